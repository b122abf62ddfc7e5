//! `level-1` to `level-10`. Each plays the move that looks best to it, so its mistakes come from
//! what it does not see and never from a throw of the dice.

use std::cmp::Reverse;

use fastrand::Rng;

use super::bot::{Bot, any_move, urgent_move};
use super::lookahead::{Effort, Lookahead, Value};
use crate::rules::{Game, PossibleLine, Rules};
use crate::solver::{After, Options, Position, SolveError, Solver};

pub struct Numbered {
    name: &'static str,
    skill: Skill,
    rng: Rng,
    lookahead: Lookahead,
    solver: Solver,
}

impl Numbered {
    /// `None` if it needs a table and there is no memory for one.
    pub fn new(
        name: &'static str,
        skill: Skill,
        rules: Rules,
        options: Options,
    ) -> Option<Numbered> {
        let lookahead = Lookahead::new(options.control.clone());
        let mut solver = Solver::shrinking_to_fit(options);
        if skill.foresight.is_some() && rules == Rules::STANDARD {
            solver.allocate().ok()?;
        }
        Some(Numbered {
            name,
            skill,
            rng: Rng::new(),
            lookahead,
            solver,
        })
    }

    /// The open columns, from the one that looks best to the one that looks worst.
    fn preferences(&mut self, game: &Game, depth: u32) -> Vec<usize> {
        let Numbered { skill, rng, .. } = self;
        let effort = Effort {
            depth,
            ..Effort::HARD
        };
        let notices = |line: PossibleLine| {
            let overlooked = if line.is_diagonal() {
                skill.overlooked_diagonals
            } else {
                skill.overlooked_straights
            };
            rng.u32(..100) >= overlooked
        };
        let findings = self.lookahead.search_noticing(game, effort, notices);

        let mut ranked = Vec::new();
        for (column, finding) in findings.into_iter().enumerate() {
            let Some(finding) = finding else { continue };
            let blur = rng.i32(-skill.vagueness..=skill.vagueness);
            let value = match finding.value(game) {
                Value::Estimate(worth) => Value::Estimate(worth + blur),
                proven => proven,
            };
            ranked.push((Reverse(value.rank()), rng.u32(..), column));
        }
        ranked.sort_unstable();
        ranked.into_iter().map(|(.., column)| column).collect()
    }

    fn favourite(&mut self, game: &Game, depth: u32) -> usize {
        match self.preferences(game, depth).first() {
            Some(&column) => column,
            None => any_move(game, &mut self.rng),
        }
    }

    /// The move that looks best, of those that nothing within `discs` speaks against.
    fn foresee(&mut self, game: &Game, discs: i32) -> Result<usize, SolveError> {
        let position = Position::of(game)?;
        let candidates: Vec<(usize, After)> = self
            .preferences(game, self.skill.depth)
            .into_iter()
            .filter_map(|wanted| position.moves().find(|&(column, _)| column == wanted))
            .collect();

        if !self.wins_within(position, discs)? {
            for &(column, after) in &candidates {
                match after {
                    After::Position(next) if self.wins_within(next, discs - 1)? => {}
                    _ => return Ok(column),
                }
            }
        }
        // The end is in sight: take the quickest win, or the longest defence.
        let best = self.solver.score_of(position)?;
        for (column, after) in candidates {
            if self.solver.achieves(after, best)? {
                return Ok(column);
            }
        }
        // Only a cancelled lookahead leaves columns out.
        Err(SolveError::Cancelled)
    }

    /// Whether the player to move can force a line with the next `discs` discs of both players.
    fn wins_within(&mut self, position: Position, discs: i32) -> Result<bool, SolveError> {
        let own_moves = (discs + 1) / 2;
        self.solver.beats(position, position.win_in(own_moves + 1))
    }
}

impl Bot for Numbered {
    fn name(&self) -> &str {
        self.name
    }

    fn choose(&mut self, game: &Game) -> usize {
        if let Some(column) = urgent_move(game) {
            return column;
        }
        let Some(foresight) = self.skill.foresight else {
            return self.favourite(game, self.skill.depth);
        };
        if game.rules() != Rules::STANDARD {
            return self.favourite(game, foresight.depth_without_solver);
        }
        match self.foresee(game, foresight.discs) {
            Ok(column) => column,
            // Nobody wants this move.
            Err(SolveError::Cancelled | SolveError::GameOver) => any_move(game, &mut self.rng),
            // Memory can only be lacking if the bot was made for another board, and has no table.
            Err(_) => self.favourite(game, foresight.depth_without_solver),
        }
    }

    fn reseed(&mut self, seed: u64) {
        self.rng.seed(seed);
    }
}

/// How well a numbered level plays.
#[derive(Clone, Copy, Debug)]
pub struct Skill {
    /// How many discs ahead it looks, not counting forced moves.
    depth: u32,
    /// How far off its judgement of a move may be. A clear lead is 100.
    vagueness: i32,
    /// The share of diagonal lines that it overlooks on each move, in percent.
    overlooked_diagonals: u32,
    /// The same for rows and columns.
    overlooked_straights: u32,
    /// What it asks the solver, if anything.
    foresight: Option<Foresight>,
}

/// How far the upper levels see.
#[derive(Clone, Copy, Debug)]
struct Foresight {
    /// It sees every forced win, for either side, that is over within this many discs.
    discs: i32,
    /// How many discs ahead it looks instead, on any board but the standard one.
    depth_without_solver: u32,
}

/// From `level-1` to `level-10`. The figures are tuned so that the steps are of much the same
/// height; `bots.md` has the matches to repeat after changing one.
pub const SKILLS: [Skill; 10] = [
    careless(1, 160, 92, 70),
    careless(1, 40, 70, 30),
    careless(2, 30, 48, 14),
    careless(2, 16, 22, 4),
    careless(3, 12, 10, 0),
    careless(4, 9, 3, 0),
    farsighted(27, 8, 5),
    farsighted(32, 8, 6),
    farsighted(36, 10, 9),
    farsighted(38, 16, 14),
];

const fn careless(depth: u32, vagueness: i32, diagonals: u32, straights: u32) -> Skill {
    Skill {
        depth,
        vagueness,
        overlooked_diagonals: diagonals,
        overlooked_straights: straights,
        foresight: None,
    }
}

const fn farsighted(discs: i32, vagueness: i32, depth_without_solver: u32) -> Skill {
    Skill {
        foresight: Some(Foresight {
            discs,
            depth_without_solver,
        }),
        ..careless(4, vagueness, 0, 0)
    }
}

#[cfg(test)]
mod tests;
