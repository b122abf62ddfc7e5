//! Matches and tournaments, for built-in bots and for other programs.
//!
//! [The manual](crate::docs::arena) has the protocol and the ratings, and the front page [an
//! example](crate#writing-a-bot).

mod contender;
mod distinct;
mod error;
mod played;
mod program;
mod rating;
mod schedule;
mod standings;
mod tournament;

pub use contender::{Contender, Seat};
pub use distinct::DistinctGames;
pub use error::{ArenaError, Forfeit};
pub use played::{Activity, Listener, Observer, Played};
pub use rating::{Rating, Tally};
pub use schedule::{Settings, all_pairs};
pub use standings::{ForfeitReport, Standing, Standings};
pub use tournament::Tournament;
