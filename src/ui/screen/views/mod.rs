//! What can be in front on the screen, and the parts that those views share.

mod animation;
mod help;
mod play;
mod prompt;
mod replay;
mod scoreboard;
mod watch;

pub use play::PlayView;
pub use replay::ReplayView;
pub use watch::WatchView;
