//! From a scene to lines of styled text. Nothing here touches the terminal.

mod board;
mod buttons;
mod chart;
mod chip;
mod disc;
mod frame;
mod layout;
mod look;
mod page;
mod paint;
mod style;
mod target;
mod text;

pub use board::{BoardView, Fall, Ghost, Glow, Pointer, Tag};
pub use buttons::Button;
pub use chart::{CHART_ROWS, chart};
pub use disc::Disc;
pub use frame::{Canvas, Frame};
pub use layout::{Scene, beside_board};
pub use look::{Blocks, Colours, Graphics, Look};
pub use page::Page;
pub use style::Style;
pub use target::Target;
pub use text::Line;
