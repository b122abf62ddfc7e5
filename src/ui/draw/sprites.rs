//! The shape of a disc at each size.

use connect4::rules::Player;

/// A disc, and the room that it takes in the frame.
#[derive(Debug, PartialEq, Eq)]
pub struct Sprite {
    /// From one column of the board to the next, in characters.
    pub pitch: usize,
    /// Block elements in the disc's colour. A digit is a block that hangs from the top of its
    /// character and lacks that many eighths, which only swapping the colours can draw.
    pub solid: &'static [&'static str],
    /// Without colour the first player's disc is filled and the second's is a ring.
    outlines: [&'static [&'static str]; 2],
    ascii_outlines: [&'static [&'static str]; 2],
    /// The row and the character that carry the player's mark.
    pub centre: (usize, usize),
}

impl Sprite {
    pub fn width(&self) -> usize {
        self.solid[0].chars().count()
    }

    pub fn height(&self) -> usize {
        self.solid.len()
    }

    pub fn outline(&self, player: Player, ascii: bool) -> &'static [&'static str] {
        (if ascii {
            self.ascii_outlines
        } else {
            self.outlines
        })[player.index()]
    }
}

pub static HUGE: Sprite = Sprite {
    pitch: 13,
    solid: &[
        "  ▁▄▅▆▅▄▁  ",
        " ▇███████▇ ",
        "▐█████████▌",
        " 1███████1 ",
        "  7432347  ",
    ],
    outlines: [
        &[
            "   ▄▄▄▄▄   ",
            " ▄███████▄ ",
            " █████████ ",
            " ▀███████▀ ",
            "   ▀▀▀▀▀   ",
        ],
        &[
            "  ╭─────╮  ",
            " ╭╯     ╰╮ ",
            " │       │ ",
            " ╰╮     ╭╯ ",
            "  ╰─────╯  ",
        ],
    ],
    ascii_outlines: [
        &[
            "   .###.   ",
            " .#######. ",
            " ######### ",
            " '#######' ",
            "   '###'   ",
        ],
        &[
            "   .---.   ",
            " .'     '. ",
            " |       | ",
            " '.     .' ",
            "   '---'   ",
        ],
    ],
    centre: (2, 5),
};

pub static LARGE: Sprite = Sprite {
    pitch: 8,
    solid: &[" ▄▆▇▆▄ ", "▐█████▌", " 42124 "],
    outlines: [
        &[" ▄▆▇▆▄ ", "▐█████▌", " 42124 "],
        &[" ╭───╮ ", " │   │ ", " ╰───╯ "],
    ],
    ascii_outlines: [
        &[" .###. ", " ##### ", " '###' "],
        &[" .---. ", " |   | ", " '---' "],
    ],
    centre: (1, 3),
};

pub static MEDIUM: Sprite = Sprite {
    pitch: 6,
    solid: &["▗▅▆▅▖", "▝1█1▘"],
    outlines: [&["▗▅▆▅▖", "▝1█1▘"], &["╭───╮", "╰   ╯"]],
    ascii_outlines: [&[".###.", "'###'"], &[".---.", "'   '"]],
    centre: (1, 2),
};

pub static SMALL: Sprite = Sprite {
    pitch: 4,
    solid: &["▐█▌"],
    outlines: [&["▐█▌"], &["   "]],
    ascii_outlines: [&["   "], &["   "]],
    centre: (0, 1),
};

static NARROW: Sprite = Sprite { pitch: 3, ..SMALL };

static TINY: Sprite = Sprite {
    pitch: 2,
    solid: &["█ "],
    outlines: [&["  "], &["  "]],
    ascii_outlines: [&["  "], &["  "]],
    centre: (0, 0),
};

/// Largest first.
pub static ALL: [&Sprite; 6] = [&HUGE, &LARGE, &MEDIUM, &SMALL, &NARROW, &TINY];
