//! Evenings and progress on disk, the record that follows from them, and the way in for older files.

mod error;
pub mod files;
mod folder;
pub mod game_file;
pub mod json_file;
mod older;
mod practice;
mod progress;
mod shelf;
pub mod stats;

pub use error::{FileFault, StoreError};
pub use folder::{Outcome, Store};
pub use older::{TOURNAMENT_PREFIX, handed_in};
pub use practice::{Drill, Drills, PuzzleResult, puzzle_key};
pub use progress::{Attainment, Progress};
