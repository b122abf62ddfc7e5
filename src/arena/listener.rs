//! Hearing what the programs of a tournament read and write.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::forfeit::Forfeit;

/// Hears each program of a tournament as it runs, on any thread.
pub trait Listener: Send + Sync {
    /// `contender` is a place in the list of entries. `game` is the [`index`](super::Played::index)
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

/// The way from one program to the listener, if there is one.
#[derive(Default)]
pub(super) struct Tap {
    listener: Option<Arc<dyn Listener>>,
    contender: usize,
    /// From 1, and 0 before the first.
    game_number: AtomicU64,
}

impl Tap {
    pub fn new(listener: Option<Arc<dyn Listener>>, contender: usize) -> Tap {
        Tap {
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
