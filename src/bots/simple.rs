//! The bots that do not search.

use fastrand::Rng;

use super::bot::Bot;
use crate::rules::Game;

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
