//! Makes the solver's two data files. It serves `connect4 build` and is not part of the public API.

mod opening_book;
mod samples;
mod training;

pub use opening_book::{BookBuilder, MAX_BOOK_POSITIONS};
pub use samples::{Sample, Sampler};
pub use training::train;
