//! Two seats and their series, as a state machine: an [`Event`] goes in and [`Output`]s come out.
//! Nothing here draws, reads a clock or touches a file.

pub mod auto;
mod bot_turn;
mod changing_games;
mod coaching;
mod command;
pub mod configure;
mod event;
mod game_in_hand;
mod keywords;
mod machine;
mod moves;
mod parser;
mod puzzle_supply;
mod puzzling;
mod remote;
mod reply;
mod request;
mod seat;
pub mod series;
pub mod setting;
mod task;
#[cfg(test)]
mod tests;
mod timekeeper;
mod type_ahead;

pub use command::{Branch, Command, ListenAt, Part, Typo, Wish};
pub use event::Event;
pub use keywords::{SETUP, TOPICS, Topic};
pub use machine::Repl;
pub use parser::{MAX_LINE_BYTES, parse};
pub use puzzle_supply::{Origin, PlayedSide, PuzzleOrder, PuzzleSupply};
pub use remote::Presence;
pub use reply::{Breach, Output, Question, Refusal, Reply};
pub use request::{Change, Report, Request, SavedGame};
pub use seat::Seat;
pub use setting::{Opponent, Place, Setting};
pub use task::{Advice, Answer, Task};
