use crate::rules::Game;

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
