//! The solver as a player.

use fastrand::Rng;

use super::bot::Bot;
use super::searching::Hard;
use super::simple::{any_move, urgent_move};
use crate::rules::Game;
use crate::solver::{After, COMPLETE_DISCS, Options, Position, Score, SolveError, Solver};

/// From this many discs on, exact answers about every reply come at once.
const ENDGAME_DISCS: usize = 22;
/// Between the book and the endgame, only replies that lose within this many moves count as traps.
const TRAP_MOVES: i32 = 5;

pub struct Perfect {
    rng: Rng,
    solver: Solver,
}

impl Perfect {
    pub const NAME: &str = "perfect";

    /// `None` if there is no memory for a table. That must be known now: a move cannot fail.
    pub fn new(rng: Rng, options: Options) -> Option<Perfect> {
        let mut solver = Solver::shrinking_to_fit(options);
        solver.allocate().ok()?;
        Some(Perfect { rng, solver })
    }

    /// Of the moves that keep the score, the one with most traps. The choice rests on facts about
    /// the position, never on what is in the table, so it is the same however the bot got here.
    fn best_move(&mut self, game: &Game) -> Result<usize, SolveError> {
        let position = Position::of(game)?;
        let best = self.solver.score_of(position)?;
        let discs = game.moves().len();
        let exact = discs + 2 <= COMPLETE_DISCS as usize || discs >= ENDGAME_DISCS;
        let mut candidates = Vec::new();
        for (column, after) in position.moves() {
            let traps = self.traps(after, best, exact)?;
            candidates.push((std::cmp::Reverse(traps), self.rng.u32(..), column, after));
        }
        candidates.sort_unstable_by_key(|&(traps, lot, ..)| (traps, lot));
        // Some move keeps the score, so the last needs no search.
        let (_, _, last, _) = candidates.pop().ok_or(SolveError::GameOver)?;
        for (_, _, column, after) in candidates {
            if self.solver.achieves(after, best)? {
                return Ok(column);
            }
        }
        Ok(last)
    }

    /// How many replies to a move would improve on `best`; from a loss, to a draw at least.
    fn traps(&mut self, after: After, best: Score, exact: bool) -> Result<usize, SolveError> {
        let After::Position(position) = after else {
            return Ok(0);
        };
        let mut traps = 0;
        for (_, reply) in position.moves() {
            if let After::Position(next) = reply {
                let bar = if exact {
                    Score::LAST_MOVE_LOSS
                } else {
                    next.win_in(TRAP_MOVES + 1)
                };
                traps += usize::from(self.solver.beats(next, best.max(bar))?);
            }
        }
        Ok(traps)
    }
}

impl Bot for Perfect {
    fn name(&self) -> &str {
        Perfect::NAME
    }

    fn choose(&mut self, game: &Game) -> usize {
        if let Some(column) = urgent_move(game) {
            return column;
        }
        match self.best_move(game) {
            Ok(column) => column,
            // Nobody wants this move.
            Err(SolveError::Cancelled | SolveError::GameOver) => any_move(game, &mut self.rng),
            Err(SolveError::NotStandard(_)) => {
                Hard::new(self.rng.fork(), self.solver.control().clone()).choose(game)
            }
            Err(SolveError::OutOfMemory(_)) => unreachable!("`new` allocated the tables"),
        }
    }

    fn reseed(&mut self, seed: u64) {
        self.rng.seed(seed);
    }
}
