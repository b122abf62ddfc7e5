//! A grid with a row to a line, in any frame and with any labels and words around it.

mod captions;
mod find;
mod line;
mod read;
mod row;
mod rows;

pub use find::{cut_grid, is_drawing, is_row};
pub use line::column_labels;
pub use read::parse;
