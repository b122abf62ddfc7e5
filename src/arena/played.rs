//! One game of a tournament, and the two ways to follow it: an observer sees its moves, and a
//! listener hears what its programs read and write.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::error::Forfeit;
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
        self.moves += 1;
        self.total += time;
        self.worst = self.worst.max(time);
    }

    #[inline]
    pub fn add(&mut self, other: MoveTimes) {
        self.moves += other.moves;
        self.total += other.total;
        self.worst = self.worst.max(other.worst);
    }
}

/// Follows a tournament, from the threads that play it. `()` follows nothing.
pub trait Observer: Sync {
    /// A game is about to begin. To take its result from an earlier run instead of playing it,
    /// return [`Played::ended_as`].
    fn recall(&self, _start: &Played) -> Option<Played> {
        None
    }

    /// A bot is about to be asked for a move. The time spent here is not counted as its own.
    fn moving(&self, _played: &Played) {}

    /// A game has ended, or has been recalled. With several jobs, games end out of order.
    fn finished(&self, _played: &Played) {}
}

impl Observer for () {}

/// Hears each program of a tournament as it runs, on any thread.
pub trait Listener: Send + Sync {
    /// `contender` is a place in the list of entries. `game` is the [`index`](Played::index)
    /// of the latest game that the program was given, if any.
    fn hear(&self, contender: usize, game: Option<u64>, activity: Activity<'_>);
}

/// One thing that a contender did or was told. Each text is one line, safe to print.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Activity<'a> {
    /// It is asked for a move.
    Request(&'a str),
    /// It wrote this on its output.
    Reply(&'a str),
    /// It wrote this on its standard error. A line of over 4 KiB comes in pieces.
    Stderr(&'a str),
    /// It lost the game by a fault.
    Forfeit(&'a Forfeit),
    /// Its process ended before its first reply, perhaps before it was even asked. This may be
    /// heard twice of one process.
    EarlyEnd(&'a Forfeit),
    /// A built-in bot [had to guess](crate::bots::Bot::has_guessed) at a move.
    Guess,
}

/// Tells the listener, if there is one, what one program does.
#[derive(Default)]
pub(super) struct Reporter {
    listener: Option<Arc<dyn Listener>>,
    contender: usize,
    /// From 1, and 0 before the first.
    game_number: AtomicU64,
}

impl Reporter {
    pub fn new(listener: Option<Arc<dyn Listener>>, contender: usize) -> Reporter {
        Reporter {
            listener,
            contender,
            game_number: AtomicU64::new(0),
        }
    }

    pub fn begin_game(&self, index: u64) {
        self.game_number.store(index + 1, Relaxed);
    }

    pub fn tell(&self, activity: Activity<'_>) {
        if let Some(listener) = &self.listener {
            let game = self.game_number.load(Relaxed).checked_sub(1);
            listener.hear(self.contender, game, activity);
        }
    }
}
