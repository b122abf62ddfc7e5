//! A sitting at the board: parse a command, apply it, say what happened. Nothing here draws.

mod autosave;
mod command;
pub mod phrases;
mod sitting;
mod thinker;

pub use autosave::Autosave;
pub use command::{Command, HELP, MAX_LINE_BYTES};
pub use sitting::{Reply, Sitting};
pub use thinker::{Answer, Task, Thinker};
