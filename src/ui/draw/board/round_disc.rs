//! The shape of a disc of two rows or more. It is cut from a circle, so any size will do.

use super::blocks::{Block, Mask};
use crate::ui::draw::disc::DiscPattern;
use crate::ui::draw::look::Blocks;

/// In characters. An odd width has a middle, for the pattern and the column's number.
pub fn width(rows: usize, blocks: Blocks) -> usize {
    match rows {
        ..=2 => 4,
        3 if blocks == Blocks::Hanging => 7,
        3..=8 => 2 * rows - 1,
        9..=13 => 2 * rows - 3,
        _ => 2 * rows - 5,
    }
}

/// Places are in characters, from the top left of a slot.
pub struct RoundDisc {
    pub width: usize,
    pub rows: usize,
    blocks: Blocks,
    /// Row by row.
    parts: Vec<Part>,
}

/// What each shape makes of one character.
#[derive(Clone, Copy)]
pub struct Part {
    pub x: usize,
    pub y: usize,
    pub mask: Mask,
    pub outline: Block,
    /// A small one in the middle.
    pub dot: Block,
    diamond: Block,
    /// What a ring goes round.
    face: Block,
}

impl Part {
    pub fn pattern(self, pattern: DiscPattern) -> Block {
        match pattern {
            DiscPattern::First => self.diamond,
            DiscPattern::Second => self.face,
        }
    }
}

impl RoundDisc {
    pub fn new(rows: usize, blocks: Blocks) -> RoundDisc {
        let mut disc = RoundDisc {
            width: width(rows, blocks),
            rows,
            blocks,
            parts: Vec::new(),
        };
        disc.parts = (0..rows * disc.width)
            .map(|index| disc.part(index % disc.width, index / disc.width))
            .collect();
        disc
    }

    pub fn parts(&self) -> impl Iterator<Item = Part> {
        self.parts.iter().copied()
    }

    /// The row that has the middle of the disc, or ends there.
    pub fn middle_row(&self) -> usize {
        (self.rows - 1) / 2
    }

    /// A symbol can only be centred on a row, so with an even number of them it takes [`Part::dot`].
    pub fn has_middle_row(&self) -> bool {
        self.rows % 2 == 1
    }

    pub fn is_at_side(&self, x: usize) -> bool {
        x == 0 || x == self.width - 1
    }

    /// What a disc covers of `part` when it is `drop` rows too low.
    pub fn displaced(&self, part: Part, drop: f32) -> Mask {
        self.cut(part.x, part.y as f32 - drop, is_in_disc)
    }

    fn part(&self, x: usize, y: usize) -> Part {
        let cut = |shape| self.cut(x, y as f32, shape);
        let is_corner = self.is_at_side(x) && (y == 0 || y == self.rows - 1);
        // On a small disc, a quarter of a character looks rounder than the block that fits best.
        let mask = if is_corner && self.rows <= 3 && self.blocks == Blocks::Standing {
            Mask::of(|across, down| (across > 0.5) == (x == 0) && (down > 0.5) == (y == 0))
        } else {
            cut(is_in_disc)
        };
        Part {
            x,
            y,
            mask,
            outline: mask.nearest_block(self.blocks),
            dot: cut(|x, y| x * x + y * y < 0.04).nearest_block(self.blocks),
            diamond: cut(|x, y| x.abs() + y.abs() < 0.56).nearest_block(self.blocks),
            face: cut(|x, y| x * x + y * y < 0.44).nearest_block(self.blocks),
        }
    }

    /// `shape` is asked about points measured from the disc's centre, in radii.
    fn cut(&self, x: usize, y: f32, shape: fn(f32, f32) -> bool) -> Mask {
        let (top, bottom) = self.extent();
        let middle = self.width as f32 / 2.0;
        let radius = middle.min(self.rows as f32);
        Mask::of(|across, down| {
            shape(
                (x as f32 + across - middle) / radius,
                2.0 * (y + down - top) / (bottom - top) - 1.0,
            )
        })
    }

    /// How many rows down its slot the disc starts and ends. A character is about twice as high as
    /// wide, and the rest is chosen by eye, so that the blocks at hand leave no bump at either end.
    fn extent(&self) -> (f32, f32) {
        let rows = self.rows as f32;
        let gap = (rows - self.width as f32 / 2.0) / 2.0;
        match (self.rows, self.blocks) {
            (2, Blocks::Standing) => (0.2, 1.8),
            (3, Blocks::Standing) => (0.14, 2.86),
            (2 | 3, Blocks::Hanging) => (0.1, rows),
            (_, Blocks::Standing) => (gap + 0.06, rows - gap - 0.06),
            (_, Blocks::Hanging) => (gap + 0.13, rows - gap - 0.13),
        }
    }
}

fn is_in_disc(x: f32, y: f32) -> bool {
    x * x + y * y < 1.0
}
