//! The solver as a player.

use fastrand::Rng;

use super::simple::{any_move, urgent_move};
use super::{Bot, Level};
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
    pub fn new(rng: Rng, options: Options) -> Perfect {
        Perfect {
            rng,
            solver: Solver::new(options),
        }
    }

    /// Of the moves that keep the score, the one with most traps. The choice rests on facts about
    /// the position, never on what is in the table, so it is the same however the bot got here.
    fn best_move(&mut self, game: &Game) -> Result<Option<usize>, SolveError> {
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
        let last = candidates.pop().map(|(_, _, column, _)| column);
        for (_, _, column, after) in candidates {
            if self.solver.achieves(after, best)? {
                return Ok(Some(column));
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
        Level::Perfect.name()
    }

    fn choose(&mut self, game: &Game) -> usize {
        let best = urgent_move(game).or_else(|| self.best_move(game).ok().flatten());
        best.unwrap_or_else(|| any_move(game, &mut self.rng))
    }

    fn reseed(&mut self, seed: u64) {
        self.rng.seed(seed);
    }
}
