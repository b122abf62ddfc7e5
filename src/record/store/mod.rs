//! The folder where games are saved as they are played.

mod folder;
mod listing;
mod lock;
mod random_name;
mod recent;
mod saved_games;
mod slot;

pub use folder::read_ordinary;
pub use listing::Listed;
pub use saved_games::Store;
pub use slot::Slot;
