#![doc = include_str!("docs/links.txt")]
#![doc = include_str!("docs/library.md")]

pub mod arena;
pub mod bots;
pub mod coach;
#[cfg(doc)]
pub mod docs;
pub mod record;
pub mod rules;
pub mod solver;
mod words;
