//! What is drawn over the toy to point something out: dots, halos, arrows, stars and numbers.

use std::f32::consts::TAU;

use super::bitmap::{Bitmap, Pixels, Rgb, coverage, length, ramp};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mark {
    /// On the last disc played.
    Dot,
    /// A ring of light around a hole.
    Halo,
    /// It points down.
    Arrow(Rgb),
    Star(Rgb),
    Number(usize),
    /// With so many sides.
    Polygon(usize),
}

impl Mark {
    pub(super) fn draw(self, width: usize) -> Bitmap {
        match self {
            Mark::Dot => dot(width),
            Mark::Halo => halo(width),
            Mark::Arrow(colour) => arrow(width, colour),
            Mark::Star(colour) => star(width, colour),
            Mark::Number(value) => number(width, value),
            Mark::Polygon(sides) => polygon(width, sides),
        }
    }
}

/// White with a dark edge, so that it shows on a disc of any colour.
fn dot(diameter: usize) -> Bitmap {
    let radius = diameter as f32 / 2.0;
    Bitmap::centred(Pixels::square(diameter), |x, y| {
        let edge = Rgb::BLACK.with_opacity(0.45 * coverage(length(x, y) - radius + 0.3));
        let middle = Rgb::WHITE.with_opacity(coverage(length(x, y) - 0.7 * radius));
        middle.over(edge)
    })
}

pub fn halo_width(hole_diameter: usize) -> usize {
    hole_diameter + 2 * (hole_diameter / 6)
}

/// With a dark line inside it, or it would melt into a light background.
fn halo(hole_diameter: usize) -> Bitmap {
    let width = halo_width(hole_diameter);
    let inner = hole_diameter as f32 / 2.0 - 0.5;
    let outer = inner + (0.13 * inner).max(1.5);
    Bitmap::centred(Pixels::square(width), |x, y| {
        let distance = length(x, y);
        let glow = 0.6 * ramp(distance, width as f32 / 2.0, inner);
        let opacity = coverage(distance - outer).max(glow) * coverage(inner - distance);
        let line =
            coverage(distance - inner - 0.5) * coverage(inner - (0.06 * inner).max(1.2) - distance);
        Rgb::WHITE
            .with_opacity(opacity)
            .over(Rgb::BLACK.with_opacity(0.85 * line))
    })
}

fn arrow(width: usize, colour: Rgb) -> Bitmap {
    let half = width as f32 / 2.0;
    Bitmap::centred(Pixels::square(width), |x, y| {
        let above_top = -0.45 * half - y;
        let beyond_sides = 0.8 * x.abs() + 0.6 * (y - 0.85 * half);
        colour.with_opacity(coverage(above_top.max(beyond_sides)))
    })
}

/// With five points, each with a light and a dark side.
fn star(width: usize, colour: Rgb) -> Bitmap {
    let radius = width as f32 / 2.0;
    let point = TAU / 5.0;
    Bitmap::centred(Pixels::square(width), |x, y| {
        // Every point is the same, so turn the nearest one upright.
        let angle = (x.atan2(-y) + point / 2.0).rem_euclid(point) - point / 2.0;
        let across = length(x, y) * angle.sin();
        let along = length(x, y) * angle.cos();
        let distance = 0.91 * across.abs() + 0.41 * (along - radius);
        let rgb = colour.towards(Rgb::BLACK, 0.16 * coverage(-across));
        // A dark edge, for a light background.
        rgb.towards(Rgb::BLACK, 0.6 * coverage(-distance - 1.2))
            .with_opacity(coverage(distance))
    })
}

type Spot = (f32, f32);

/// Each digit as one stroke of a pen, so that it needs no font, through points of a box that is
/// 4 wide and 8 high. A point is two figures: how far across, and how far down.
const STROKES: [&str; 10] = [
    "10 30 41 47 38 18 07 01 10",
    "11 20 28",
    "01 10 30 41 43 08 48",
    "00 40 23 33 44 47 38 18 07",
    "38 30 06 46",
    "40 00 03 33 44 47 38 08",
    "30 20 03 07 18 38 47 44 33 04",
    "00 40 18",
    "10 30 41 43 05 07 18 38 47 45 03 01 10",
    "44 15 04 01 10 30 41 45 28 18",
];
/// From one digit to the next, in the same units.
const ADVANCE: f32 = 6.5;
const PEN_RADIUS: f32 = 0.8;

/// In the middle of a square as wide as a disc.
fn number(width: usize, number: usize) -> Bitmap {
    let digits = number.to_string();
    let text_width = ADVANCE * (digits.len() - 1) as f32 + 4.0;
    let mut segments = Vec::new();
    for (index, digit) in digits.bytes().enumerate() {
        let left = ADVANCE * index as f32 - text_width / 2.0;
        let spot = |point: &str| {
            let figure = |index: usize| f32::from(point.as_bytes()[index] - b'0');
            (left + figure(0), figure(1) - 4.0)
        };
        let spots: Vec<_> = STROKES[usize::from(digit - b'0')]
            .split(' ')
            .map(spot)
            .collect();
        segments.extend(spots.windows(2).map(|ends| (ends[0], ends[1])));
    }
    let unit = (width as f32 / 18.0).min(width as f32 / (text_width + 4.0));
    with_pen(width, unit, &segments)
}

/// Standing on a side.
fn polygon(width: usize, sides: usize) -> Bitmap {
    let corner = |index: usize| {
        let (across, down) = ((index as f32 + 0.5) * TAU / sides as f32).sin_cos();
        (4.6 * across, 4.6 * down)
    };
    let edges: Vec<_> = (0..sides)
        .map(|index| (corner(index), corner(index + 1)))
        .collect();
    with_pen(width, width as f32 / 18.0, &edges)
}

/// White with a dark edge, so that it shows on any background. `unit` is in pixels.
fn with_pen(width: usize, unit: f32, segments: &[(Spot, Spot)]) -> Bitmap {
    Bitmap::centred(Pixels::square(width), |x, y| {
        let distances = segments
            .iter()
            .map(|&(from, to)| distance((x / unit, y / unit), from, to));
        let from_ink = (distances.fold(f32::MAX, f32::min) - PEN_RADIUS) * unit;
        let edge = Rgb::BLACK.with_opacity(0.85 * coverage(from_ink - (0.6 * unit).max(1.0)));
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
