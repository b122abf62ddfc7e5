//! What the parts of the toy look like. Each is computed at the size that is asked for.

mod digits;
mod disc;
mod frame;
mod marks;
mod relief;
mod sprite;

pub use disc::{Emblem, Tone};
pub use frame::FrameShape;
pub use sprite::Sprite;
