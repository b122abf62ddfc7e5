//! Random first moves that leave a game worth playing.

use fastrand::Rng;

use crate::rules::Game;

const ATTEMPTS: usize = 200;

/// `position` with `moves` more random moves, after none of which the next player could win at once;
/// `None` if this seed finds none.
pub fn random_opening(position: &Game, moves: usize, seed: u64) -> Option<Game> {
    let mut rng = Rng::with_seed(seed);
    (0..ATTEMPTS).find_map(|_| {
        (0..moves).try_fold(position.clone(), |game, _| {
            after_quiet_move(&game, &mut rng)
        })
    })
}

fn after_quiet_move(game: &Game, rng: &mut Rng) -> Option<Game> {
    let mut columns: Vec<_> = game.valid_moves().collect();
    rng.shuffle(&mut columns);
    let is_quiet =
        |next: &Game| !next.is_over() && next.winning_moves(next.turn()).next().is_none();
    let after = |column| {
        let mut next = game.clone();
        next.make_move(column).ok()?;
        Some(next)
    };
    columns.into_iter().filter_map(after).find(is_quiet)
}
