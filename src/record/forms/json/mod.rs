//! Games and positions in JSON, and in what people take for it.

mod board;
mod find;
mod game;
mod kaggle;
mod read;
mod syntax;
mod value;
mod write;

pub use find::{cut_item, cut_value, items_of_list, starts_json};
pub use read::parse;
