//! The bots that search a limited distance, on any board.

use fastrand::Rng;

use super::bot::Bot;
use super::lookahead::{Effort, Lookahead, Value};
use super::simple::{any_move, urgent_move};
use crate::rules::Game;
use crate::solver::Control;

pub struct Medium {
    rng: Rng,
    lookahead: Lookahead,
}

impl Medium {
    pub const NAME: &str = "medium";

    /// How far it looks, drawn afresh for each move. Looking one disc ahead misses double threats.
    const DEPTHS: [u32; 8] = [1, 1, 2, 3, 3, 4, 4, 4];
    /// One move in this many is made without looking ahead at all, even under a threat.
    const HASTE: u32 = 8;
    /// About the worth of an open pair or two.
    const VAGUENESS: i32 = 14;

    pub fn new(rng: Rng) -> Medium {
        Medium {
            rng,
            lookahead: Lookahead::new(Control::default()),
        }
    }
}

impl Bot for Medium {
    fn name(&self) -> &str {
        Medium::NAME
    }

    fn choose(&mut self, game: &Game) -> usize {
        if urgent_move(game).is_none() && self.rng.u32(..Medium::HASTE) == 0 {
            let one = any_move(game, &mut self.rng);
            let other = any_move(game, &mut self.rng);
            return std::cmp::min_by_key(one, other, |&column| game.rules().off_centre(column));
        }
        let depth = Medium::DEPTHS[self.rng.u32(..Medium::DEPTHS.len() as u32) as usize];
        let effort = Effort {
            depth,
            ..Effort::HARD
        };
        pick(
            game,
            &mut self.lookahead,
            effort,
            Medium::VAGUENESS,
            &mut self.rng,
        )
    }

    fn reseed(&mut self, seed: u64) {
        self.rng.seed(seed);
    }
}

pub struct Hard {
    rng: Rng,
    lookahead: Lookahead,
}

impl Hard {
    pub const NAME: &str = "hard";

    /// Just enough to vary its games.
    const VAGUENESS: i32 = 3;

    pub fn new(rng: Rng, control: Control) -> Hard {
        Hard {
            rng,
            lookahead: Lookahead::new(control),
        }
    }
}

impl Bot for Hard {
    fn name(&self) -> &str {
        Hard::NAME
    }

    fn choose(&mut self, game: &Game) -> usize {
        pick(
            game,
            &mut self.lookahead,
            Effort::HARD,
            Hard::VAGUENESS,
            &mut self.rng,
        )
    }

    fn reseed(&mut self, seed: u64) {
        self.rng.seed(seed);
    }
}

/// The best column once each estimate is off by up to `vagueness`.
fn pick(
    game: &Game,
    lookahead: &mut Lookahead,
    effort: Effort,
    vagueness: i32,
    rng: &mut Rng,
) -> usize {
    if let Some(column) = urgent_move(game) {
        return column;
    }
    let findings = lookahead.search(game, effort);
    let blurred = findings
        .into_iter()
        .enumerate()
        .filter_map(|(column, finding)| {
            let value = match finding?.value(game) {
                Value::Estimate(worth) => Value::Estimate(worth + rng.i32(-vagueness..=vagueness)),
                proven => proven,
            };
            Some((value.rank(), rng.u32(..), column))
        });
    blurred
        .max()
        .map_or_else(|| any_move(game, rng), |(_, _, column)| column)
}
