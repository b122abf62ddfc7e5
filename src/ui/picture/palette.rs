//! Few colours that stand for many, as sixel needs.

use std::cmp::Reverse;

use super::rgb::Rgb;

/// Terminals offer 256 or more, but every colour costs bytes in each band that it touches.
const MOST_COLOURS: usize = 96;
/// Colours are sorted into bins by this many leading bits of each channel.
const BITS: usize = 5;

pub struct Palette {
    colours: Vec<Rgb>,
    index_by_bin: Vec<u8>,
}

impl Palette {
    /// The commonest colours come first and are kept exactly, so flat plastic is the same in
    /// neighbouring patches. A rarer one is kept if it is further than `tolerance` from all before it.
    pub fn new(pixels: impl Iterator<Item = Rgb>, tolerance: u32) -> Palette {
        let mut bins = vec![Bin::EMPTY; 1 << (3 * BITS)];
        let mut used = Vec::new();
        for colour in pixels {
            let bin = &mut bins[bin_of(colour)];
            if bin.count == 0 {
                used.push(bin_of(colour));
            }
            bin.add(colour);
        }
        used.sort_by_key(|&bin| Reverse(bins[bin].count));

        let mut colours = Vec::new();
        for &bin in &used {
            let colour = bins[bin].leader;
            let is_new = |&kept: &Rgb| distance(kept, colour) > tolerance * tolerance;
            if colours.len() < MOST_COLOURS && colours.iter().all(is_new) {
                colours.push(colour);
            }
        }
        let mut index_by_bin = vec![0; bins.len()];
        for bin in used {
            let nearest =
                (0..colours.len()).min_by_key(|&i| distance(colours[i], bins[bin].leader));
            index_by_bin[bin] = nearest.unwrap_or(0) as u8;
        }
        Palette {
            colours,
            index_by_bin,
        }
    }

    pub fn colours(&self) -> &[Rgb] {
        &self.colours
    }

    /// `colour` is one of those that the palette was made from.
    pub fn index_of(&self, colour: Rgb) -> usize {
        self.index_by_bin[bin_of(colour)].into()
    }
}

#[derive(Clone, Copy)]
struct Bin {
    count: u32,
    /// The colour with a majority, if there is one, found by Boyer and Moore's vote.
    leader: Rgb,
    lead: u32,
}

impl Bin {
    const EMPTY: Bin = Bin {
        count: 0,
        leader: Rgb::BLACK,
        lead: 0,
    };

    fn add(&mut self, colour: Rgb) {
        self.count += 1;
        if self.lead == 0 {
            self.leader = colour;
        }
        if colour == self.leader {
            self.lead += 1;
        } else {
            self.lead -= 1;
        }
    }
}

fn bin_of(Rgb(channels): Rgb) -> usize {
    let [red, green, blue] = channels.map(|channel| usize::from(channel) >> (8 - BITS));
    (red << BITS | green) << BITS | blue
}

/// Squared.
fn distance(Rgb(one): Rgb, Rgb(other): Rgb) -> u32 {
    (0..3)
        .map(|channel| u32::from(one[channel].abs_diff(other[channel])).pow(2))
        .sum()
}
