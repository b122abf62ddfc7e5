//! Two seats and their games, as a state machine: an [`Event`] goes in and [`Output`]s come out.
//! Nothing here draws, reads a clock or touches a file.

mod coaching;
mod command;
mod event;
mod game_in_hand;
mod keywords;
mod machine;
mod reply;
mod request;
mod seat;
mod task;
#[cfg(test)]
mod tests;
mod type_ahead;

pub use command::{Command, Typo};
pub use event::Event;
pub use keywords::{MAX_LINE_BYTES, TOPICS, offered, parse};
pub use machine::Repl;
pub use reply::{Output, Question, Refusal, Reply};
pub use request::{Report, Request};
pub use seat::Seat;
pub use task::{Answer, Task};
