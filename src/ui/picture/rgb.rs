//! Colours, and how they mix.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Rgb(pub [u8; 3]);

impl Rgb {
    pub const BLACK: Rgb = Rgb([0; 3]);
    pub const WHITE: Rgb = Rgb([255; 3]);

    /// `part` of the way to `other`, from 0 to 1.
    pub fn towards(self, other: Rgb, part: f32) -> Rgb {
        let part = part.clamp(0.0, 1.0);
        Rgb(std::array::from_fn(|channel| {
            let from = f32::from(self.0[channel]);
            let to = f32::from(other.0[channel]);
            (from + (to - from) * part + 0.5) as u8
        }))
    }

    pub fn is_light(self) -> bool {
        let [red, green, blue] = self.0.map(u32::from);
        3 * red + 6 * green + blue > 10 * 128
    }

    /// `opacity` is from 0 to 1.
    pub fn with_opacity(self, opacity: f32) -> Rgba {
        match (opacity * 255.0 + 0.5) as u8 {
            0 => Rgba::CLEAR,
            alpha => Rgba { rgb: self, alpha },
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rgba {
    pub rgb: Rgb,
    pub alpha: u8,
}

impl Rgba {
    pub const CLEAR: Rgba = Rgba {
        rgb: Rgb::BLACK,
        alpha: 0,
    };

    pub fn opacity(self) -> f32 {
        f32::from(self.alpha) / 255.0
    }

    /// What is seen with this in front of `behind`.
    pub fn over(self, behind: Rgba) -> Rgba {
        match (self.alpha, behind.alpha) {
            (255, _) | (_, 0) => self,
            (0, _) => behind,
            _ => {
                let opacity = self.opacity() + behind.opacity() * (1.0 - self.opacity());
                let mixed = behind.rgb.towards(self.rgb, self.opacity() / opacity);
                mixed.with_opacity(opacity)
            }
        }
    }
}
