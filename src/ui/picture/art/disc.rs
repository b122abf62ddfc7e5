//! A disc: a raised rim, a sunken face, and an emblem that stands out of it.

use super::relief::{Plastic, coverage, length, light, ramp};
use crate::ui::picture::bitmap::{Bitmap, Pixels};
use crate::ui::picture::rgb::Rgb;

const NIGHT: Rgb = Rgb([16, 24, 52]);
const GHOST_OPACITY: f32 = 0.34;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Emblem {
    Diamond,
    Ring,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tone {
    Normal,
    /// Where a disc would land.
    Ghost,
    /// Outside the winning line.
    Faded,
    /// For a moment, as the line lights up.
    Flash,
}

pub fn draw(diameter: usize, colour: Rgb, emblem: Emblem, tone: Tone) -> Bitmap {
    let radius = diameter as f32 / 2.0;
    let plastic = plastic(colour);
    let height = |x: f32, y: f32| radius * height(x / radius, y / radius, emblem);
    Bitmap::centred(Pixels::square(diameter), |x, y| {
        // The floor of the face is darker than what stands on it, so that even a tiny emblem shows.
        let floor = sunken(x / radius, y / radius, emblem);
        let sheen = -0.12 * (0.5 * x + y) / radius;
        let rgb = plastic.lit(light(height, x, y) - 0.3 * floor + sheen);
        let opacity = coverage(length(x, y) - radius + 0.5);
        match tone {
            Tone::Normal => rgb.with_opacity(opacity),
            Tone::Ghost => plastic.lit(-floor).with_opacity(opacity * GHOST_OPACITY),
            Tone::Faded => rgb
                .towards(plastic.shadow, 0.6)
                .towards(NIGHT, 0.4)
                .with_opacity(opacity),
            Tone::Flash => rgb.towards(Rgb::WHITE, 0.55).with_opacity(opacity),
        }
    })
}

/// Weak channels fall off faster than strong ones, so that yellow darkens to amber and not to olive.
fn plastic(colour: Rgb) -> Plastic {
    let darken = |channel: u8| (f32::from(channel).powi(2) / 255.0 * 0.62) as u8;
    Plastic {
        shadow: Rgb(colour.0.map(darken)),
        colour,
        highlight: colour.towards(Rgb::WHITE, 0.65),
    }
}

/// Here and below, the disc's radius is 1.
fn height(x: f32, y: f32, emblem: Emblem) -> f32 {
    let distance = length(x, y);
    let edge = 0.09 * ramp(distance, 1.03, 0.86);
    let face = -0.06 * ramp(distance, 0.72, 0.62);
    let emblem = match emblem {
        Emblem::Diamond => 0.42 * (0.47 - x.abs() - y.abs()).max(0.0),
        Emblem::Ring => 0.06 * ramp((distance - 0.33).abs(), 0.13, 0.01),
    };
    edge + face + emblem
}

/// 1 on the floor of the face, and 0 on the rim and the emblem.
fn sunken(x: f32, y: f32, emblem: Emblem) -> f32 {
    let distance = length(x, y);
    let from_emblem = match emblem {
        Emblem::Diamond => 0.7 * (x.abs() + y.abs() - 0.46),
        Emblem::Ring => (distance - 0.33).abs() - 0.1,
    };
    ramp(distance, 0.70, 0.64) * ramp(from_emblem, -0.02, 0.02)
}
