//! The saved file: a heading with the format's version, `key: value` lines, and `end`.
//!
//! A new key goes in the table in `syntax` with the format that brings it, and gets a line in
//! `write` and one in `read`. A file is written in the oldest format that has all of its keys.

mod clock;
mod fields;
mod file_text;
mod read;
mod remote;
mod series;
mod syntax;
mod write;

pub use read::parse;
pub use syntax::{has_heading, is_end, is_saved, without_titles};
