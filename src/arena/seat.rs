//! An entrant made ready to play.

use super::forfeit::Forfeit;
use super::played::Played;
use super::program::Program;
use crate::bots::Bot;
use crate::record::Fault;
use crate::rules::{Game, Numbering};

/// A [`Contender`](super::Contender) that is ready to play. Dropping it stops its program, and all
/// that that started.
pub struct Seat(pub(super) Occupant);

pub(super) enum Occupant {
    Bot(Box<dyn Bot>),
    Program(Box<Program>),
}

impl Seat {
    /// A legal column in a game that is not over. After a forfeit a program is started afresh.
    #[inline]
    pub fn choose(&mut self, game: &Game) -> Result<usize, Box<Forfeit>> {
        match &mut self.0 {
            Occupant::Program(program) => program.choose(game),
            Occupant::Bot(bot) => match bot.choose(game) {
                column if game.board().next_available_row(column).is_some() => Ok(column),
                column => Err(not_open(column)),
            },
        }
    }

    /// As [`Bot::has_guessed`]. A program does not say.
    pub fn has_guessed(&self) -> bool {
        matches!(&self.0, Occupant::Bot(bot) if bot.has_guessed())
    }

    /// As [`Bot::reseed`]. A program is not told.
    pub fn reseed(&mut self, seed: u64) {
        if let Occupant::Bot(bot) = &mut self.0 {
            bot.reseed(seed);
        }
    }

    #[inline]
    pub(super) fn begin_game(&mut self, start: &Played, seed: u64) {
        match &mut self.0 {
            Occupant::Bot(bot) => bot.reseed(seed),
            Occupant::Program(program) => program.begin_game(start.index, start.game.moves().len()),
        }
    }

    /// Whether the next move will include a program's start-up.
    #[inline]
    pub(super) fn is_starting(&self) -> bool {
        matches!(&self.0, Occupant::Program(program) if program.is_starting())
    }
}

/// Out of line, so that `choose` is small enough to be inlined.
#[cold]
#[inline(never)]
fn not_open(column: usize) -> Box<Forfeit> {
    Forfeit::new(
        Fault::IllegalMove,
        format!("column {} is not open", Numbering::FromOne.number(column)),
        "Return one of `game.valid_moves()`, which count from 0.",
    )
}
