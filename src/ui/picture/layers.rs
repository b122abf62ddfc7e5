//! A picture as a list of sprites, which is cheap to make for every frame and to compare.

use super::art::Sprite;
use super::bitmap::{Pixels, Rect};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    /// A whole number of characters each way.
    pub size: Pixels,
    /// The part where the terminal's background shows only through holes.
    pub holes: Rect,
    /// Another picture follows at once, so this one may be sent roughly.
    pub is_in_motion: bool,
    /// In any order: a sprite knows what it is in front of.
    pub layers: Vec<Layer>,
}

/// A sprite, and where its top left corner is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Layer {
    pub sprite: Sprite,
    pub left: usize,
    pub top: usize,
}

impl Layer {
    pub fn rect(self) -> Rect {
        Rect::new(self.left, self.top, self.sprite.size())
    }
}
