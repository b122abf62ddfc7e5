//! A depth-limited search for boards of any size. It counts work, never time, so its answers are
//! the same on every machine.

mod alpha_beta;
mod board;
mod deepening;
mod finding;
mod value;

pub use board::Slant;
pub use deepening::{Effort, Lookahead};
pub use finding::Finding;
pub use value::Value;
