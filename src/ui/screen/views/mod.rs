//! What can be in front on the screen, and the parts that those views share.

mod animation;
mod coach_marks;
mod games;
mod help;
mod menu;
mod menu_entries;
mod messages;
mod paste;
mod play;
mod prompt;
mod replay;
mod scoreboard;
mod setup;
mod side_line;
mod status;
mod watch;

pub use play::PlayView;
pub use replay::ReplayView;
pub use watch::WatchView;
