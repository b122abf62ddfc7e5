//! A depth-limited search for boards of any size. It counts work, never time, so its answers are
//! the same on every machine.

mod lines;
mod search;
mod value;

pub use search::{Effort, Lookahead};
pub use value::Value;
