//! Makes the solver's two data files. It serves `connect4 build` and is not part of the public API.

mod opening_book;
mod sample;
mod sampler;
mod scales;
mod training;

pub use opening_book::{BookBuilder, MAX_BOOK_POSITIONS};
pub use sample::Sample;
pub use sampler::Sampler;
#[cfg(test)]
pub(super) use training::improve;
pub use training::train;
