//! Real pixels: what a picture is made of, and the two protocols that carry it to a terminal.
//! Nothing here knows the rules of the game or touches the terminal.

mod art;
mod bitmap;
mod kitty;
mod layers;
mod palette;
mod patches;
mod rgb;
mod sender;
mod sixel;

pub use art::{Emblem, FrameShape, Sprite, Tone};
pub use bitmap::{Pixels, Rect};
pub use kitty::DELETE_ALL_IMAGES;
pub use layers::{Layer, Picture};
pub use rgb::Rgb;
pub use sender::{Pictures, Protocol, Sender};
