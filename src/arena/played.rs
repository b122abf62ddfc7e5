//! One game of a tournament, and the time that its moves took.

use std::time::Duration;

use super::forfeit::Forfeit;
use crate::rules::{Game, Status};

/// A game of a tournament.
#[derive(Clone, Debug)]
pub struct Played {
    /// Its place in the schedule, from 0.
    pub index: u64,
    /// The places in the list of entries of the first player and the second.
    pub contenders: [usize; 2],
    /// The moves, random opening included.
    pub game: Game,
    /// Why the player to move lost without moving.
    pub forfeit: Option<Box<Forfeit>>,
    pub(super) times: [MoveTimes; 2],
}

impl Played {
    /// How the game stands, counting a forfeit as a loss.
    #[inline]
    pub fn status(&self) -> Status {
        if self.forfeit.is_some() {
            Status::Won(self.game.turn().other())
        } else {
            self.game.status()
        }
    }
}

/// The time that some moves took.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct MoveTimes {
    pub moves: u64,
    pub total: Duration,
    pub worst: Duration,
}

impl MoveTimes {
    #[inline]
    pub fn add_move(&mut self, time: Duration) {
        self.add(MoveTimes {
            moves: 1,
            total: time,
            worst: time,
        });
    }

    #[inline]
    pub fn add(&mut self, other: MoveTimes) {
        self.moves += other.moves;
        self.total += other.total;
        self.worst = self.worst.max(other.worst);
    }
}
