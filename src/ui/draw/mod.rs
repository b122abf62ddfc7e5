//! From a scene to lines of styled text. Nothing here touches the terminal.

mod board;
mod buttons;
mod chart;
mod frame;
mod large;
mod layout;
mod look;
mod style;
mod text;

pub use board::{BoardView, Fall, Ghost, Glow, Pointer, lone_disc};
pub use buttons::Button;
pub use chart::{CHART_ROWS, chart};
pub use frame::{Canvas, Frame, Page};
pub use large::large;
pub use layout::{Scene, beside_board};
pub use look::{Blocks, Colours, Disc, Look};
pub use style::Style;
pub use text::{Line, Target};
