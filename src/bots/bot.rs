//! What a bot is, and the four that play without the solver: `random`, `rocky`, `medium` and `hard`.

use fastrand::Rng;

use super::lookahead::{Effort, Lookahead, Value};
use crate::rules::Game;
use crate::solver::Control;

/// Anything that can play.
pub trait Bot: Send {
    /// What to call it.
    fn name(&self) -> &str;

    /// A column from [`Game::valid_moves`]. The game is not over.
    fn choose(&mut self, game: &Game) -> usize;

    /// Whether its latest move was a guess, although it sets out to play perfectly.
    fn has_guessed(&self) -> bool {
        false
    }

    /// Restarts the bot's random choices, so that the same seed repeats the same games.
    fn reseed(&mut self, _seed: u64) {}
}

pub struct Random(pub Rng);

impl Random {
    pub const NAME: &str = "random";
}

impl Bot for Random {
    fn name(&self) -> &str {
        Random::NAME
    }

    fn choose(&mut self, game: &Game) -> usize {
        any_move(game, &mut self.0)
    }

    fn reseed(&mut self, seed: u64) {
        self.0.seed(seed);
    }
}

pub struct Rocky(pub Rng);

impl Rocky {
    pub const NAME: &str = "rocky";
}

impl Bot for Rocky {
    fn name(&self) -> &str {
        Rocky::NAME
    }

    fn choose(&mut self, game: &Game) -> usize {
        urgent_move(game).unwrap_or_else(|| any_move(game, &mut self.0))
    }

    fn reseed(&mut self, seed: u64) {
        self.0.seed(seed);
    }
}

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

/// A win in one, or else the block of one.
pub fn urgent_move(game: &Game) -> Option<usize> {
    let win_for = |player| game.winning_moves(player).next();
    win_for(game.turn()).or_else(|| win_for(game.turn().other()))
}

/// Drawing again until a column has room is uniform, and quicker than listing the columns.
pub fn any_move(game: &Game, rng: &mut Rng) -> usize {
    loop {
        let column = rng.u32(..game.rules().columns() as u32) as usize;
        if game.board().next_available_row(column).is_some() || game.is_over() {
            return column;
        }
    }
}
