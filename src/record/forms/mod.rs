//! The forms in which games are written. A text is first recognised, then cut into games, and only
//! then is each game parsed.

mod form;
mod json;
mod moves;
mod saved;

pub use form::Form;
pub use moves::move_string;
