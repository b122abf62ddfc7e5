//! A position without a history, and the search for moves that reach it.

mod discs;
mod error;
mod interleave;
mod order;

pub use discs::Grid;
pub use error::GridError;
