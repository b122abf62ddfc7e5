//! What evens a series out: how its games start, and the assist that one player has.

use crate::rules::{Player, Status};

/// How each game of a series begins.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    /// On an empty board, with each player first in turn.
    Turns,
    /// Whoever has this side now is first in every game after this one.
    By(Player),
    /// From this game's set-up position, with the sides changed.
    Again,
    /// From discs that are dealt by `seed`. A return game has the same ones, with the sides changed.
    Fair { seed: u64, is_return: bool },
    /// One player places three discs, and the other chooses a side.
    Swap { is_swapped: bool },
}

/// Whose bad moves are held back, and how far ahead that looks.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Assist {
    pub side: Player,
    /// From 1 to [`Assist::TOP_STEP`].
    pub step: u8,
}

impl Assist {
    pub const TOP_STEP: u8 = 8;

    pub fn new(side: Player, step: u8) -> Option<Assist> {
        (1..=Assist::TOP_STEP)
            .contains(&step)
            .then_some(Assist { side, step })
    }

    /// Where `assist auto` goes from `before`: a step towards whoever lost.
    pub fn after(before: Option<Assist>, result: Status) -> Option<Assist> {
        let Status::Won(winner) = result else {
            return before;
        };
        match before {
            None => Assist::new(winner.other(), 1),
            Some(Assist { side, step }) if side == winner => Assist::new(side, step - 1),
            Some(Assist { side, step }) => Assist::new(side, step + 1).or(before),
        }
    }

    pub fn reversed(self) -> Assist {
        Assist {
            side: self.side.other(),
            ..self
        }
    }
}
