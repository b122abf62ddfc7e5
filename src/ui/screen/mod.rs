//! The full-screen face.

mod animation;
mod app;
mod claim;
mod play;
mod prompt;
mod scoreboard;
mod terminal;
mod viewer;
mod watch;

pub use app::{Opening, run};
pub use terminal::size;
pub use watch::watch;
