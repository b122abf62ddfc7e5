//! A game as a JSON object.

mod read;
mod syntax;
mod write;

pub use read::parse;
pub use syntax::{cut_value, is_json};
