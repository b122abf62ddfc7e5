//! The rules: a [`Board`] of any size, and the [`Game`] played on it.
//!
//! Columns count from 0, left to right, and rows from 0, bottom to top. [`Numbering`] converts to
//! and from the numbers that people use.

mod board;
mod game;
mod lines;
mod numbering;
mod parse;
mod player;
mod size;

pub use board::{Board, Cell, MoveError};
pub use game::{Game, Status};
pub use lines::PossibleLine;
pub use numbering::Numbering;
pub(crate) use numbering::numbers;
pub use parse::ParseGameError;
pub use player::Player;
pub use size::{Rules, RulesError};
