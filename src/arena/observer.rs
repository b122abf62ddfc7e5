use super::played::Played;

/// Follows a tournament, from the threads that play it. `()` follows nothing.
pub trait Observer: Sync {
    /// A game is about to begin. To take its result from an earlier run instead of playing it,
    /// return [`Played::ended_as`].
    fn recall(&self, _start: &Played) -> Option<Played> {
        None
    }

    /// A bot is about to be asked for a move. The time spent here is not counted as its own.
    fn moving(&self, _played: &Played) {}

    /// A game has ended, or has been recalled. With several jobs, games end out of order.
    fn finished(&self, _played: &Played) {}
}

impl Observer for () {}
