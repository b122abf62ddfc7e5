//! Two seats and their series, as a state machine: an [`Event`] goes in and [`Output`]s come out.
//! Nothing here draws, reads a clock or touches a file. Start with `machine`.

mod arguments;
pub mod assist;
mod bot_turn;
mod coaching;
mod command;
mod configure;
mod game_in_hand;
mod keywords;
mod machine;
mod moves;
pub mod opening;
pub mod party;
pub mod players;
mod puzzle_supply;
mod puzzling;
mod reading;
mod remote;
mod reply;
mod request;
pub mod sequel;
pub mod series;
pub mod setting;
#[cfg(test)]
mod tests;
mod timekeeper;

pub use arguments::{lesson, theme, win_in};
pub use command::{ArgumentError, Call, Command, Graphics, ListenAt, Part, Typo, WhichGame, Wish};
pub use configure::Change;
pub use keywords::{Face, Section};
pub use machine::{Event, Repl};
pub use players::{Place, PlayerKind, auto};
pub use puzzle_supply::{
    Drill, Drills, Learner, Origin, PlayedSide, PuzzleOrder, PuzzleSupply, key as puzzle_key,
};
pub use reading::{MAX_LINE_BYTES, ascii_digit, name_so_far, parse};
pub use remote::{Presence, is_claimable};
pub use reply::{Breach, Output, Question, Refusal, Reply, Talk};
pub use request::{
    Advice, Answer, Failure, FileFault, PuzzleNote, PuzzleResult, Report, Request, SavedGame, Task,
};
pub use sequel::Branch;
pub use setting::{Opponent, Setting};
