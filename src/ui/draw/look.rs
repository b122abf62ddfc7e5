//! How things are to be drawn: what the user asked for, and what the terminal can do.

use clap::ValueEnum;

use crate::ui::picture::Pictures;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colours {
    None,
    Sixteen,
    Many,
}

/// What the board is to be made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Graphics {
    Auto,
    Kitty,
    Sixel,
    Text,
}

/// Which block characters round a disc off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blocks {
    /// Those that stand on the bottom of a character, which come in all eight heights.
    Standing,
    /// Those that hang from its top. They are coarser, and for fonts that leave a gap at the bottom.
    Hanging,
}

#[derive(Clone, Copy, Debug)]
pub struct Look {
    pub colours: Colours,
    pub ascii: bool,
    pub animate: bool,
    pub graphics: Graphics,
    /// `None` while the board is text.
    pub pictures: Option<Pictures>,
    pub blocks: Blocks,
    /// Whether the terminal's background is light, if it has said.
    pub is_light: Option<bool>,
}

impl Look {
    /// Text, until the terminal has said what else it can do.
    pub fn new(colours: Colours, ascii: bool, animate: bool, graphics: Graphics) -> Look {
        let look = Look {
            colours,
            ascii,
            animate,
            graphics: Graphics::Text,
            pictures: None,
            blocks: Blocks::Standing,
            is_light: None,
        };
        if look.is_solid() {
            Look { graphics, ..look }
        } else {
            look
        }
    }

    pub fn glyph(self, unicode: &'static str, ascii: &'static str) -> &'static str {
        if self.ascii { ascii } else { unicode }
    }

    /// Whether the frame is a sheet of colour with holes in it, rather than an outline.
    pub fn is_solid(self) -> bool {
        self.colours != Colours::None && !self.ascii
    }
}
