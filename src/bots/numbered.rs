//! `level-1` to `level-10`. Each plays the move that looks best to it, so its mistakes come from
//! what it does not see and never from a throw of the dice.

use std::cmp::Reverse;

use fastrand::Rng;

use super::bot::Bot;
use super::lookahead::{Effort, Lookahead, Slant, Value};
use super::simple::{any_move, urgent_move};
use super::skill::Skill;
use crate::rules::{Game, Rules};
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
        rng: Rng,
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
            rng,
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
        let notices = |slant| {
            let overlooked = match slant {
                Slant::Straight => skill.overlooked_straights,
                Slant::Diagonal => skill.overlooked_diagonals,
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
