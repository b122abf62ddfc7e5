//! From a scene to lines of styled text. Nothing here touches the terminal.

mod board;
mod chart;
mod frame;
mod layout;
mod sprites;
mod style;
mod text;

pub use board::{BoardView, Fall, Pointer};
pub use chart::chart;
pub use frame::{Frame, Target};
pub use layout::{Scene, beside_board};
pub use style::{Colours, Look, Style};
pub use text::Line;
