//! Every colour on the screen, by what it is for.

use connect4::record::Colour;

use crate::ui::picture::Rgb;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paint {
    Frame,
    /// What the frame stands on.
    Foot,
    /// The frame around discs of one character, and a hole in it.
    Backing,
    Socket,
    White,
    Disc(Colour),
    /// The pattern on a disc.
    Pattern(Colour),
    /// A pattern that is a thin character, and so has to be darker.
    Engraving(Colour),
    /// Text that can be read on a disc.
    Ink(Colour),
    /// A disc outside the winning line, and its pattern.
    Faded(Colour),
    FadedPattern(Colour),
    /// Where a disc would land, on a dark background and on a light one.
    Ghost(Colour),
    PaleGhost(Colour),
    Good,
    Bad,
}

/// A colour's number among 256, and its foreground code among 16.
pub type Codes = (u8, u8);

impl Paint {
    pub fn codes(self) -> Codes {
        const GREY: u8 = 90;
        match self {
            Paint::Frame => (26, 34),
            Paint::Foot => (19, 34),
            Paint::Backing => (18, 34),
            Paint::Socket => (26, 30),
            Paint::White | Paint::Ink(Colour::Red) => (231, 97),
            Paint::Ink(_) => (16, 30),
            Paint::Disc(colour) => shades(colour).disc,
            Paint::Pattern(colour) => shades(colour).pattern,
            Paint::Engraving(Colour::Red) => (52, 30),
            Paint::Engraving(colour) => (shades(colour).faded, GREY),
            Paint::Faded(colour) => (shades(colour).faded, GREY),
            Paint::FadedPattern(colour) => (shades(colour).faded_pattern, shades(colour).disc.1),
            Paint::Ghost(colour) => (shades(colour).ghost, GREY),
            Paint::PaleGhost(colour) => (shades(colour).pale_ghost, GREY),
            Paint::Good => (28, 32),
            Paint::Bad => (196, 31),
        }
    }
}

/// A disc's colour in a picture.
pub fn rgb(colour: Colour) -> Rgb {
    Rgb(shades(colour).rgb)
}

struct Shades {
    rgb: [u8; 3],
    disc: Codes,
    pattern: Codes,
    faded: u8,
    faded_pattern: u8,
    ghost: u8,
    pale_ghost: u8,
}

fn shades(colour: Colour) -> Shades {
    let (rgb, disc, pattern, [faded, faded_pattern, ghost, pale_ghost]) = match colour {
        Colour::Red => ([235, 51, 56], (196, 91), (124, 30), [88, 52, 52, 224]),
        Colour::Yellow => ([255, 204, 36], (220, 93), (178, 33), [94, 52, 58, 229]),
        Colour::Orange => ([255, 138, 31], (208, 33), (166, 31), [94, 52, 94, 223]),
        Colour::Sky => ([148, 222, 255], (117, 96), (74, 36), [60, 17, 23, 195]),
        Colour::Green => ([56, 204, 102], (41, 92), (35, 32), [22, 234, 22, 194]),
        Colour::Pink => ([255, 133, 199], (212, 95), (169, 35), [96, 53, 53, 225]),
        // Not quite white, or it would look like a hole on a light background.
        _ => ([232, 232, 237], (253, 97), (248, 37), [242, 238, 238, 255]),
    };
    Shades {
        rgb,
        disc,
        pattern,
        faded,
        faded_pattern,
        ghost,
        pale_ghost,
    }
}
