//! What lasts from one game to the next: the score, the colours, what evens the games out, and the
//! other machine.

use std::fmt;
use std::num::NonZeroU32;
use std::str::FromStr;

use crate::rules::{Player, Status};

/// The run of games between two people that a game belongs to, as it stood when that game began.
///
/// Its arrays go by the sides of this game, so they swap when the other person starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Series {
    /// Shared by the games of one run.
    pub id: u32,
    /// How many wins take the series, at most [`Series::MAX_FIRST_TO`].
    pub first_to: Option<NonZeroU32>,
    /// Each side's wins in earlier games: fewer than `first_to`, unless this game is a retry.
    pub wins: [u32; 2],
    /// The draws in earlier games.
    pub draws: u32,
    /// Each side's colour. The two differ.
    pub colours: [Colour; 2],
    /// The side played in this game by the person in the first place on the screen.
    pub p1: Player,
    /// Whether this game is a second try from a review, which counts nowhere.
    pub is_retry: bool,
    #[doc(hidden)]
    pub start: Start,
    #[doc(hidden)]
    pub assist: Option<Assist>,
    /// Whether `assist` follows the results.
    #[doc(hidden)]
    pub is_assist_auto: bool,
}

impl Series {
    /// The most wins that a series can ask for.
    pub const MAX_FIRST_TO: u32 = 99;

    /// An open-ended series with no score, in which `p1` starts with red against yellow.
    pub fn new(id: u32) -> Series {
        Series {
            id,
            first_to: None,
            wins: [0, 0],
            draws: 0,
            colours: [Colour::Red, Colour::Yellow],
            p1: Player::One,
            is_retry: false,
            start: Start::Turns,
            assist: None,
            is_assist_auto: false,
        }
    }
}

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

/// The results of some games.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Scoreline {
    pub wins: [u32; 2],
    pub draws: u32,
}

impl Scoreline {
    pub fn with(mut self, result: Status) -> Scoreline {
        let count = match result {
            Status::Won(winner) => &mut self.wins[winner.index()],
            Status::Draw => &mut self.draws,
            Status::InProgress => return self,
        };
        *count = count.saturating_add(1);
        self
    }

    pub fn games(self) -> u32 {
        let wins = self.wins[0].saturating_add(self.wins[1]);
        wins.saturating_add(self.draws)
    }

    pub fn reversed(mut self) -> Scoreline {
        self.wins.reverse();
        self
    }
}

/// What the other saved games say around one game, by its sides.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Background {
    /// The rest of its series as it is now, where [`Series`] has it as it was.
    pub series: Scoreline,
    /// All other games between its players.
    pub all_time: Scoreline,
    /// The number of the level that `auto` has for the person, with this game as it stands.
    pub auto_level: Option<u8>,
}

/// What a game between two machines keeps, so that the two agree again after either was killed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Remote {
    /// The same on both machines, for all the games that these two play. It is no secret.
    pub id: u32,
    /// The side that is played on the other machine.
    pub side: Player,
    /// How many proposals have been answered, by either side.
    pub answers: u32,
    /// Whether the latest of those answers was yes.
    pub was_agreed: bool,
    /// What this machine's player has proposed, and has no answer to yet.
    pub proposal: Option<Proposal>,
    /// What that yes was to. The first release did not keep it.
    #[doc(hidden)]
    pub agreed_to: Option<Proposal>,
    /// A yes may still be on its way to what was withdrawn: an undo, at so many moves, or a rematch.
    #[doc(hidden)]
    pub withdrawn_undo: Option<usize>,
    #[doc(hidden)]
    pub has_withdrawn_rematch: bool,
}

impl Remote {
    /// Without the keys of format 3.
    #[doc(hidden)]
    pub fn as_of_format_2(self) -> Remote {
        Remote {
            agreed_to: None,
            withdrawn_undo: None,
            has_withdrawn_rematch: false,
            ..self
        }
    }

    /// With nothing proposed so far.
    pub fn new(id: u32, side: Player) -> Remote {
        Remote {
            id,
            side,
            answers: 0,
            was_agreed: false,
            proposal: None,
            agreed_to: None,
            withdrawn_undo: None,
            has_withdrawn_rematch: false,
        }
    }
}

/// What takes both players' consent in a game between two machines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Proposal {
    /// To go back to before the proposer's last move.
    Undo,
    /// To play the next game.
    Rematch,
}

impl Proposal {
    /// `undo` or `rematch`.
    pub fn as_str(self) -> &'static str {
        match self {
            Proposal::Undo => "undo",
            Proposal::Rematch => "rematch",
        }
    }
}

/// The colour of a person's discs.
///
/// ```
/// use connect4::record::Colour;
///
/// assert_eq!("Sky".parse(), Ok(Colour::Sky));
/// assert_eq!(Colour::Sky.to_string(), "sky");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Colour {
    /// The usual colour of the first player.
    Red,
    /// The usual colour of the second player.
    Yellow,
    /// Orange.
    Orange,
    /// Light blue.
    Sky,
    /// Green.
    Green,
    /// Pink.
    Pink,
    /// White.
    White,
}

impl Colour {
    /// Every colour, in the order in which they are offered.
    pub const ALL: [Colour; 7] = [
        Colour::Red,
        Colour::Yellow,
        Colour::Orange,
        Colour::Sky,
        Colour::Green,
        Colour::Pink,
        Colour::White,
    ];

    /// Its name in small letters, as files spell it.
    pub fn name(self) -> &'static str {
        match self {
            Colour::Red => "red",
            Colour::Yellow => "yellow",
            Colour::Orange => "orange",
            Colour::Sky => "sky",
            Colour::Green => "green",
            Colour::Pink => "pink",
            Colour::White => "white",
        }
    }
}

impl FromStr for Colour {
    type Err = ColourError;

    fn from_str(text: &str) -> Result<Colour, ColourError> {
        Colour::ALL
            .into_iter()
            .find(|colour| colour.name().eq_ignore_ascii_case(text.trim()))
            .ok_or(ColourError)
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The text is not the name of a [`Colour`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a colour is {}", colour_names())]
#[non_exhaustive]
pub struct ColourError;

fn colour_names() -> String {
    let [others @ .., last] = Colour::ALL.map(Colour::name);
    format!("{} or {last}", others.join(", "))
}
