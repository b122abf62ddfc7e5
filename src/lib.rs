#![doc = include_str!("docs/library.md")]
#![doc = ""]
#![doc = include_str!("docs/playing.md")]

pub mod arena;
pub mod bots;
pub mod coach;
pub mod record;
pub mod rules;
pub mod solver;
