//! Makes the solver's two data files. It serves `connect4 build` and is not part of the public API.

mod lessons;
mod opening_book;
mod training;

pub use lessons::{Lesson, Teacher};
pub use opening_book::{BookBuilder, MAX_BOOK_POSITIONS};
pub use training::train;
