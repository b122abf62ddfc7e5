//! The full-screen face: one loop, and a stack of views.

mod event_loop;
mod modes;
mod painter;
mod start;
mod terminal;
mod title;
mod tournament_feed;
mod view;
mod views;

pub use painter::print;
pub use start::{Opening, play, watch};
