//! Two seats and their series, as a state machine: an [`Event`] goes in and [`Output`]s come out.
//! Nothing here draws, reads a clock or touches a file. Start with `machine`.

pub mod assist;
mod bot_turn;
mod coaching;
mod command;
mod configure;
mod digits;
mod game_in_hand;
mod keywords;
mod machine;
mod moves;
pub mod opening;
pub mod party;
pub mod players;
mod puzzle_supply;
mod puzzling;
mod remote;
mod reply;
mod request;
pub mod series;
pub mod setting;
#[cfg(test)]
mod tests;
mod timekeeper;

pub use command::{ArgumentError, Command, Graphics, ListenAt, Part, Typo, WhichGame, Wish};
pub use configure::Change;
pub use digits::ascii_digit;
pub use keywords::{Face, MAX_LINE_BYTES, Section, name_so_far, parse, win_in};
pub use machine::{Event, Repl};
pub use players::{Place, PlayerKind, auto};
pub use puzzle_supply::{Origin, PlayedSide, PuzzleOrder, PuzzleSupply};
pub use remote::{Presence, is_claimable};
pub use reply::{Breach, Output, Question, Refusal, Reply, Talk};
pub use request::{Advice, Answer, Failure, FileFault, Report, Request, SavedGame, Task};
pub use series::Branch;
pub use setting::{Opponent, Setting};
