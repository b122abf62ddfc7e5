//! What every form of grid comes down to: some marks, and the ways in which they may be laid out.

mod layout;
mod mark;
mod read;

pub use layout::Order;
pub use mark::{Mark, symbols};
pub use read::{Cells, Turn, Upright, both_readings};
