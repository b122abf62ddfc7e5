//! Random first moves that leave a game worth playing.

use fastrand::Rng;

use crate::rules::{Game, Rules};

const ATTEMPTS: usize = 200;

/// A game of `moves` random moves, after none of which the next player could win at once. If there
/// is no such opening to be found, the error holds the longest that was.
pub fn random_opening(rules: Rules, moves: usize, seed: u64) -> Result<Game, Box<Game>> {
    let mut rng = Rng::with_seed(seed);
    let mut longest = Game::new(rules);
    for _ in 0..ATTEMPTS {
        let mut game = Game::new(rules);
        while game.moves().len() < moves && play_quiet_move(&mut game, &mut rng) {}
        if game.moves().len() == moves {
            return Ok(game);
        }
        longest = std::cmp::max_by_key(longest, game, |game| game.moves().len());
    }
    Err(Box::new(longest))
}

fn play_quiet_move(game: &mut Game, rng: &mut Rng) -> bool {
    let mut columns: Vec<_> = game.valid_moves().collect();
    rng.shuffle(&mut columns);
    let is_quiet =
        |next: &Game| !next.is_over() && next.winning_moves(next.turn()).next().is_none();
    let after = |column| {
        let mut next = game.clone();
        next.make_move(column).ok().map(|_| next)
    };
    let quiet = columns.into_iter().filter_map(after).find(is_quiet);
    quiet.map(|next| *game = next).is_some()
}
