//! Smooth edges, and light on moulded plastic.
//!
//! A shape is given by the distance from a point to its edge, which is negative inside. A surface
//! is given by its height at each point.

use crate::ui::picture::rgb::Rgb;

/// How much of a pixel a shape covers, if the pixel's middle is this far from its edge.
pub fn coverage(distance: f32) -> f32 {
    (0.5 - distance).clamp(0.0, 1.0)
}

/// Rises smoothly from 0 to 1 as `value` goes from `start` to `end`, which may be the smaller.
pub fn ramp(value: f32, start: f32, end: f32) -> f32 {
    let part = ((value - start) / (end - start)).clamp(0.0, 1.0);
    part * part * (3.0 - 2.0 * part)
}

pub fn length(x: f32, y: f32) -> f32 {
    (x * x + y * y).sqrt()
}

/// The distance to a rectangle with round corners, from a point measured from its middle.
pub fn rounded_box(x: f32, y: f32, width: f32, height: f32, radius: f32) -> f32 {
    let beyond_x = x.abs() - width / 2.0 + radius;
    let beyond_y = y.abs() - height / 2.0 + radius;
    length(beyond_x.max(0.0), beyond_y.max(0.0)) + beyond_x.max(beyond_y).min(0.0) - radius
}

/// How far a surface faces a lamp above and to the left: 0 where it is flat, and negative in shade.
pub fn light(height: impl Fn(f32, f32) -> f32, x: f32, y: f32) -> f32 {
    let rise_to_the_right = height(x + 0.5, y) - height(x - 0.5, y);
    let rise_downwards = height(x, y + 0.5) - height(x, y - 0.5);
    0.5 * rise_to_the_right + 0.85 * rise_downwards
}

/// One colour of plastic.
#[derive(Clone, Copy)]
pub struct Plastic {
    pub shadow: Rgb,
    pub colour: Rgb,
    pub highlight: Rgb,
}

impl Plastic {
    /// From the shadow at -1 to the highlight at 1.
    pub fn lit(self, light: f32) -> Rgb {
        if light < 0.0 {
            self.colour.towards(self.shadow, -light)
        } else {
            self.colour.towards(self.highlight, light)
        }
    }
}
