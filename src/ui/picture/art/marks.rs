//! What is drawn over the toy, to point something out.

use std::f32::consts::TAU;

use super::relief::{coverage, length, ramp};
use crate::ui::picture::bitmap::{Bitmap, Pixels};
use crate::ui::picture::rgb::Rgb;

/// White with a dark edge, so that it shows on a disc of any colour.
pub fn dot(diameter: usize) -> Bitmap {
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

pub fn halo(hole_diameter: usize) -> Bitmap {
    let width = halo_width(hole_diameter);
    let inner = hole_diameter as f32 / 2.0 - 0.5;
    let outer = inner + (0.13 * inner).max(1.5);
    Bitmap::centred(Pixels::square(width), |x, y| {
        let distance = length(x, y);
        let glow = 0.6 * ramp(distance, width as f32 / 2.0, inner);
        let opacity = coverage(distance - outer).max(glow) * coverage(inner - distance);
        Rgb::WHITE.with_opacity(opacity)
    })
}

pub fn arrow(width: usize, colour: Rgb) -> Bitmap {
    let half = width as f32 / 2.0;
    Bitmap::centred(Pixels::square(width), |x, y| {
        let above_top = -0.45 * half - y;
        let beyond_sides = 0.8 * x.abs() + 0.6 * (y - 0.85 * half);
        colour.with_opacity(coverage(above_top.max(beyond_sides)))
    })
}

/// With five points, each with a light and a dark side.
pub fn star(width: usize, colour: Rgb) -> Bitmap {
    let radius = width as f32 / 2.0;
    let point = TAU / 5.0;
    Bitmap::centred(Pixels::square(width), |x, y| {
        // Every point is the same, so turn the nearest one upright.
        let angle = (x.atan2(-y) + point / 2.0).rem_euclid(point) - point / 2.0;
        let across = length(x, y) * angle.sin();
        let along = length(x, y) * angle.cos();
        let distance = 0.91 * across.abs() + 0.41 * (along - radius);
        let rgb = colour.towards(Rgb::BLACK, 0.16 * coverage(-across));
        rgb.with_opacity(coverage(distance))
    })
}
