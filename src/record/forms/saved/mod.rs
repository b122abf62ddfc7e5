//! The saved file: a heading with the format's version, `key: value` lines, and `end`.
//!
//! A new key goes in the table in `syntax`, is written in `write` and is read in `read`.

mod fields;
mod read;
mod syntax;
mod write;

pub use read::parse;
pub use syntax::{is_end, is_saved, without_titles};
