//! Numbers and pips, drawn with a pen so that they need no font.

use super::relief::{coverage, length};
use crate::ui::picture::bitmap::{Bitmap, Pixels};
use crate::ui::picture::rgb::Rgb;

type Spot = (f32, f32);

/// Each digit as one stroke through points of a box that is 4 wide and 8 high.
const STROKES: [&[(u8, u8)]; 10] = [
    &[
        (1, 0),
        (3, 0),
        (4, 1),
        (4, 7),
        (3, 8),
        (1, 8),
        (0, 7),
        (0, 1),
        (1, 0),
    ],
    &[(1, 1), (2, 0), (2, 8)],
    &[(0, 1), (1, 0), (3, 0), (4, 1), (4, 3), (0, 8), (4, 8)],
    &[
        (0, 0),
        (4, 0),
        (2, 3),
        (3, 3),
        (4, 4),
        (4, 7),
        (3, 8),
        (1, 8),
        (0, 7),
    ],
    &[(3, 8), (3, 0), (0, 6), (4, 6)],
    &[
        (4, 0),
        (0, 0),
        (0, 3),
        (3, 3),
        (4, 4),
        (4, 7),
        (3, 8),
        (0, 8),
    ],
    &[
        (3, 0),
        (2, 0),
        (0, 3),
        (0, 7),
        (1, 8),
        (3, 8),
        (4, 7),
        (4, 4),
        (3, 3),
        (0, 4),
    ],
    &[(0, 0), (4, 0), (1, 8)],
    &[
        (1, 0),
        (3, 0),
        (4, 1),
        (4, 3),
        (0, 5),
        (0, 7),
        (1, 8),
        (3, 8),
        (4, 7),
        (4, 5),
        (0, 3),
        (0, 1),
        (1, 0),
    ],
    &[
        (4, 4),
        (1, 5),
        (0, 4),
        (0, 1),
        (1, 0),
        (3, 0),
        (4, 1),
        (4, 5),
        (2, 8),
        (1, 8),
    ],
];
/// From one digit to the next, in the same units.
const ADVANCE: f32 = 6.5;

/// In the middle of a square as wide as a disc.
pub fn number(width: usize, number: usize) -> Bitmap {
    let digits = number.to_string();
    let text_width = ADVANCE * (digits.len() - 1) as f32 + 4.0;
    let mut segments = Vec::new();
    for (index, digit) in digits.bytes().enumerate() {
        let left = ADVANCE * index as f32 - text_width / 2.0;
        let spot = |(x, y): (u8, u8)| (left + f32::from(x), f32::from(y) - 4.0);
        let stroke = STROKES[usize::from(digit - b'0')];
        segments.extend(stroke.windows(2).map(|ends| (spot(ends[0]), spot(ends[1]))));
    }
    with_pen(
        width,
        (width as f32 / 18.0).min(width as f32 / (text_width + 4.0)),
        0.8,
        &segments,
    )
}

/// As on a die.
pub fn pips(width: usize, count: usize) -> Bitmap {
    let spot = |index: usize| (6.0 * index as f32 - 3.0 * (count - 1) as f32, 0.0);
    let dots: Vec<_> = (0..count).map(|index| (spot(index), spot(index))).collect();
    with_pen(width, width as f32 / 18.0, 2.0, &dots)
}

/// White with a dark edge, so that it shows on any background. `unit` is in pixels.
fn with_pen(width: usize, unit: f32, radius: f32, segments: &[(Spot, Spot)]) -> Bitmap {
    Bitmap::centred(Pixels::square(width), |x, y| {
        let distances = segments
            .iter()
            .map(|&(from, to)| distance((x / unit, y / unit), from, to));
        let from_ink = (distances.fold(f32::MAX, f32::min) - radius) * unit;
        let edge = Rgb::BLACK.with_opacity(0.75 * coverage(from_ink - (0.6 * unit).max(1.0)));
        Rgb::WHITE.with_opacity(coverage(from_ink)).over(edge)
    })
}

fn distance((x, y): Spot, (from_x, from_y): Spot, (to_x, to_y): Spot) -> f32 {
    let run = to_x - from_x;
    let rise = to_y - from_y;
    let along =
        ((x - from_x) * run + (y - from_y) * rise) / (run * run + rise * rise).max(f32::EPSILON);
    let along = along.clamp(0.0, 1.0);
    length(x - from_x - along * run, y - from_y - along * rise)
}
