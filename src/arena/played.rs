//! One game of a tournament, and the time that its moves took.

use std::time::Duration;

use super::forfeit::Forfeit;
use crate::record::Record;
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
    /// How many of the first moves are those of a position in [`from`](super::Settings::from).
    pub setup: usize,
    /// Why the player to move lost without moving.
    pub forfeit: Option<Box<Forfeit>>,
    /// Whether it is from an earlier run. Then its moves are not timed, and of a forfeit only the
    /// fault is known.
    pub is_recalled: bool,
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

    /// This game as it went in an earlier run; `None` unless `record` goes on from here to an end.
    pub fn ended_as(&self, record: &Record) -> Option<Played> {
        let game = &record.game;
        let fault = record.forfeit.filter(|_| !game.is_over());
        let fits = game.rules() == self.game.rules()
            && game.moves().starts_with(self.game.moves())
            && (game.is_over() || fault.is_some());
        fits.then(|| Played {
            game: game.clone(),
            forfeit: fault.map(Forfeit::recalled),
            is_recalled: true,
            ..*self
        })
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
