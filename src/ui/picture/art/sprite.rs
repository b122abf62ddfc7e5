//! The things that a picture can hold.

use super::disc::{self, Emblem, Tone};
use super::frame::{self, FrameShape};
use super::{digits, marks};
use crate::ui::picture::bitmap::{Bitmap, Pixels};
use crate::ui::picture::rgb::Rgb;

/// All that is needed to draw one thing, so equal sprites are drawn and sent only once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sprite {
    Disc {
        diameter: usize,
        colour: Rgb,
        emblem: Emblem,
        tone: Tone,
    },
    Frame(FrameShape),
    /// On the last disc played.
    Dot {
        diameter: usize,
    },
    /// A ring of light around a hole.
    Halo {
        hole_diameter: usize,
    },
    /// It points down.
    Arrow {
        width: usize,
        colour: Rgb,
    },
    Star {
        width: usize,
        colour: Rgb,
    },
    Number {
        width: usize,
        number: usize,
    },
    Pips {
        width: usize,
        count: usize,
    },
}

impl Sprite {
    pub fn size(self) -> Pixels {
        match self {
            Sprite::Frame(shape) => shape.size(),
            Sprite::Disc { diameter, .. } | Sprite::Dot { diameter } => Pixels::square(diameter),
            Sprite::Halo { hole_diameter } => Pixels::square(marks::halo_width(hole_diameter)),
            Sprite::Arrow { width, .. }
            | Sprite::Star { width, .. }
            | Sprite::Number { width, .. }
            | Sprite::Pips { width, .. } => Pixels::square(width),
        }
    }

    /// Higher is nearer the viewer.
    pub(in crate::ui::picture) fn level(self) -> u8 {
        match self {
            Sprite::Disc {
                tone: Tone::Ghost, ..
            } => 0,
            Sprite::Disc { .. } => 1,
            Sprite::Frame(_) => 2,
            _ => 3,
        }
    }

    pub(in crate::ui::picture) fn draw(self) -> Bitmap {
        match self {
            Sprite::Disc {
                diameter,
                colour,
                emblem,
                tone,
            } => disc::draw(diameter, colour, emblem, tone),
            Sprite::Frame(shape) => frame::draw(shape),
            Sprite::Dot { diameter } => marks::dot(diameter),
            Sprite::Halo { hole_diameter } => marks::halo(hole_diameter),
            Sprite::Arrow { width, colour } => marks::arrow(width, colour),
            Sprite::Star { width, colour } => marks::star(width, colour),
            Sprite::Number { width, number } => digits::number(width, number),
            Sprite::Pips { width, count } => digits::pips(width, count),
        }
    }
}
