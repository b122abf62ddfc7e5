//! What can be in front on the screen, and the parts that those views share.

mod animation;
mod games;
mod help;
mod lessons;
mod menu;
mod menu_entries;
mod panel;
mod play;
mod prompt;
mod replay;
mod review;
mod scoreboard;
mod setup;
mod side_line;
mod stats;
mod watch;

pub use play::PlayView;
pub use replay::ReplayView;
pub use watch::{TournamentFeed, WatchView};
