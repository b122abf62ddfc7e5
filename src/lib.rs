#![doc = include_str!("docs/library.md")]
#![doc = ""]
#![doc = include_str!("docs/playing.md")]
#![doc = ""]
#![doc = include_str!("docs/people.md")]
#![doc = ""]
#![doc = include_str!("docs/even.md")]
//!
#![doc = include_str!("docs/drawing.md")]
//!
#![doc = include_str!("docs/network.md")]
#![doc = ""]
#![doc = include_str!("docs/protocol.md")]

pub mod arena;
pub mod bots;
pub mod coach;
pub mod record;
pub mod rules;
pub mod solver;
