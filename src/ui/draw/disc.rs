//! How a person's discs look.

use connect4::record::{Colour, Record};
use connect4::rules::Player;

use crate::repl::Place;

/// A person keeps it through rematches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Disc {
    pub colour: Colour,
    pub pattern: DiscPattern,
}

/// What tells the sides apart without colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DiscPattern {
    /// For the person in the first place on the screen.
    First,
    Second,
}

impl Disc {
    pub const USUAL: [Disc; 2] = [
        Disc {
            colour: Colour::Red,
            pattern: DiscPattern::First,
        },
        Disc {
            colour: Colour::Yellow,
            pattern: DiscPattern::Second,
        },
    ];

    /// For the first place on the screen, and the second.
    pub fn by_place(record: &Record) -> [Disc; 2] {
        Place::BOTH.map(|place| Disc::pair(record)[place.side(record).index()])
    }

    /// For the side that moves first, and the other.
    pub fn pair(record: &Record) -> [Disc; 2] {
        let Some(series) = &record.series else {
            return Disc::USUAL;
        };
        Player::BOTH.map(|side| Disc {
            colour: series.colours[side.index()],
            pattern: if side == series.p1 {
                DiscPattern::First
            } else {
                DiscPattern::Second
            },
        })
    }
}
