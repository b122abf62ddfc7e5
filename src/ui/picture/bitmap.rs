//! A rectangle of pixels.

use super::rgb::Rgba;

/// A size in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pixels {
    pub width: usize,
    pub height: usize,
}

impl Pixels {
    pub fn square(side: usize) -> Pixels {
        Pixels {
            width: side,
            height: side,
        }
    }
}

/// The right and bottom edges are just outside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rect {
    pub left: usize,
    pub top: usize,
    pub right: usize,
    pub bottom: usize,
}

impl Rect {
    pub fn new(left: usize, top: usize, size: Pixels) -> Rect {
        Rect {
            left,
            top,
            right: left + size.width,
            bottom: top + size.height,
        }
    }

    pub fn size(self) -> Pixels {
        Pixels {
            width: self.right - self.left,
            height: self.bottom - self.top,
        }
    }

    pub fn contains(self, x: usize, y: usize) -> bool {
        (self.left..self.right).contains(&x) && (self.top..self.bottom).contains(&y)
    }

    pub fn overlap(self, other: Rect) -> Option<Rect> {
        let shared = Rect {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        };
        (shared.left < shared.right && shared.top < shared.bottom).then_some(shared)
    }
}

pub struct Bitmap {
    size: Pixels,
    pixels: Vec<Rgba>,
}

impl Bitmap {
    pub fn from_fn(size: Pixels, pixel_at: impl Fn(usize, usize) -> Rgba) -> Bitmap {
        let mut pixels = Vec::with_capacity(size.width * size.height);
        for y in 0..size.height {
            pixels.extend((0..size.width).map(|x| pixel_at(x, y)));
        }
        Bitmap { size, pixels }
    }

    /// `pixel_at` is given the middle of each pixel, measured from the middle of the bitmap.
    pub fn centred(size: Pixels, pixel_at: impl Fn(f32, f32) -> Rgba) -> Bitmap {
        let from_middle = |place: usize, length: usize| place as f32 + 0.5 - length as f32 / 2.0;
        Bitmap::from_fn(size, |x, y| {
            pixel_at(from_middle(x, size.width), from_middle(y, size.height))
        })
    }

    pub fn size(&self) -> Pixels {
        self.size
    }

    pub fn row(&self, y: usize) -> &[Rgba] {
        &self.pixels[y * self.size.width..][..self.size.width]
    }

    /// Lays `front` over this bitmap. The rectangles say where the two lie in one picture.
    pub fn overlay(&mut self, place: Rect, front: &Bitmap, front_place: Rect) {
        let Some(shared) = place.overlap(front_place) else {
            return;
        };
        for y in shared.top..shared.bottom {
            let start = (y - place.top) * self.size.width + shared.left - place.left;
            let behind = &mut self.pixels[start..][..shared.size().width];
            let front = &front.row(y - front_place.top)[shared.left - front_place.left..];
            for (behind, front) in behind.iter_mut().zip(front) {
                *behind = front.over(*behind);
            }
        }
    }
}
