//! The blue frame with its holes, and the foot that it stands on.

use super::relief::{Plastic, coverage, length, light, ramp, rounded_box};
use crate::ui::picture::bitmap::{Bitmap, Pixels, Rect};
use crate::ui::picture::rgb::{Rgb, Rgba};

const FRAME: Plastic = Plastic {
    shadow: Rgb([10, 41, 122]),
    colour: Rgb([31, 92, 214]),
    highlight: Rgb([122, 173, 255]),
};
const FOOT: Plastic = Plastic {
    shadow: Rgb([8, 26, 82]),
    colour: Rgb([20, 61, 163]),
    highlight: Rgb([82, 133, 235]),
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FrameShape {
    pub columns: usize,
    pub rows: usize,
    /// A hole and its share of the plastic.
    pub slot: Pixels,
    /// With the foot.
    pub height: usize,
}

impl FrameShape {
    /// How much higher the frame is than its slots, in slots.
    pub const EXTRA_HEIGHT: f32 = 0.42;

    pub fn size(self) -> Pixels {
        Pixels {
            width: self.slots().right + self.slots().left,
            height: self.height,
        }
    }

    /// Where the slots are, from the top left corner.
    pub fn slots(self) -> Rect {
        let size = Pixels {
            width: self.columns * self.slot.width,
            height: self.rows * self.slot.height,
        };
        Rect::new(self.overhang() + self.border(), self.border(), size)
    }

    /// A disc is a little larger than its hole, as in the toy.
    pub fn disc_diameter(self) -> usize {
        self.diameter(0.91)
    }

    pub fn hole_diameter(self) -> usize {
        self.diameter(0.83)
    }

    /// An even number of pixels, so that things of different sizes can share a centre.
    pub fn diameter(self, slots: f32) -> usize {
        2 * self.scaled(slots / 2.0).max(1)
    }

    /// A length in pixels, for one in slots.
    pub fn scaled(self, slots: f32) -> usize {
        (self.slot.width.min(self.slot.height) as f32 * slots).round() as usize
    }

    fn border(self) -> usize {
        self.scaled(0.09)
    }

    /// How far the foot sticks out on each side.
    fn overhang(self) -> usize {
        self.scaled(0.13)
    }
}

pub fn draw(shape: FrameShape) -> Bitmap {
    let slot = slot(shape);
    let slots = shape.slots();
    let surround = surround(shape);
    let mut frame = Bitmap::from_fn(shape.size(), |x, y| {
        if slots.contains(x, y) {
            Rgba::CLEAR
        } else {
            surround(x as f32 + 0.5, y as f32 + 0.5)
        }
    });
    for top in (slots.top..slots.bottom).step_by(shape.slot.height) {
        for left in (slots.left..slots.right).step_by(shape.slot.width) {
            frame.overlay(
                Rect::new(0, 0, frame.size()),
                &slot,
                Rect::new(left, top, shape.slot),
            );
        }
    }
    frame
}

/// A hole with a bevelled edge, and the shadow that the edge casts on whatever is behind it.
fn slot(shape: FrameShape) -> Bitmap {
    let radius = shape.hole_diameter() as f32 / 2.0;
    let bevel = (0.12 * radius).max(1.0);
    let height = |x, y| 0.6 * bevel * ramp(length(x, y), radius - bevel, radius + bevel);
    Bitmap::from_fn(shape.slot, |x, y| {
        // The centre is a corner of four pixels, like that of every disc.
        let x = x as f32 + 0.5 - (shape.slot.width / 2) as f32;
        let y = y as f32 + 0.5 - (shape.slot.height / 2) as f32;
        let plastic = FRAME.lit(light(height, x, y) * 1.7);
        let from_light = length(x - 0.05 * radius, y - 0.1 * radius);
        let shadow = 0.24 * ramp(from_light, 0.9 * radius, 1.04 * radius);
        plastic
            .with_opacity(coverage(radius - length(x, y)))
            .over(Rgb::BLACK.with_opacity(shadow))
    })
}

/// The colour at each point of the border around the slots, and of the foot.
fn surround(shape: FrameShape) -> impl Fn(f32, f32) -> Rgba {
    let width = shape.size().width as f32;
    let height = shape.height as f32;
    let bevel = shape.scaled(0.05).max(1) as f32;

    let body_width = width - 2.0 * shape.overhang() as f32;
    let corner = shape.scaled(0.26) as f32;
    // The body's lower corners are out of sight, below the picture.
    let body = move |x, y: f32| rounded_box(x, y - height, body_width, 2.0 * height, corner);

    let foot_height = height - (shape.slots().bottom + shape.border()) as f32;
    let foot_middle = height - foot_height / 2.0;
    let foot_corner = (0.4 * foot_height).min(shape.overhang() as f32);
    let foot = move |x, y: f32| rounded_box(x, y - foot_middle, width, foot_height, foot_corner);

    move |x, y| {
        let x = x - width / 2.0;
        moulded(FOOT, foot, bevel, x, y).over(moulded(FRAME, body, bevel, x, y))
    }
}

/// A point of a flat piece of plastic, whose edge is rounded off.
fn moulded(plastic: Plastic, shape: impl Fn(f32, f32) -> f32, bevel: f32, x: f32, y: f32) -> Rgba {
    let distance = shape(x, y);
    // Most points are nowhere near the edge, and light is slow to work out.
    if distance > 0.5 {
        Rgba::CLEAR
    } else if distance < -bevel - 0.5 {
        plastic.colour.with_opacity(1.0)
    } else {
        let height = |x, y| 0.5 * bevel * ramp(shape(x, y), bevel, -bevel);
        plastic
            .lit(2.0 * light(height, x, y))
            .with_opacity(coverage(distance))
    }
}
