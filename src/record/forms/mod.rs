//! The forms in which games are written. A text is first recognised, then cut into games, and only
//! then is each game parsed.

mod cells;
mod defaults;
mod drawing;
mod fen;
mod fields;
mod flat;
mod form;
mod json;
mod kata;
mod labelled;
mod link;
mod moves;
mod one_line;
mod recognise;
mod saved;
mod table;
mod titles;
mod transcript;

pub use defaults::Defaults;
pub use form::Form;
pub use moves::move_string;
pub use recognise::{recognise, spans_lines};
