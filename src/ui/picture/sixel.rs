//! DEC's sixel format: <https://vt100.net/docs/vt3xx-gp/chapter14.html>.
//!
//! An image is a stack of bands, each six pixels high. A band is printed once for each colour in it,
//! with one character for the six pixels of a column.

use std::io::{self, Write};

use super::palette::Palette;
use super::rgb::Rgb;

const BAND_HEIGHT: usize = 6;

/// Draws at the cursor. `pixels` are in rows of `width`, and `None` leaves the screen as it is.
/// Colours closer together than `tolerance` are sent as one.
pub fn encode(
    out: &mut Vec<u8>,
    pixels: &[Option<Rgb>],
    width: usize,
    tolerance: u32,
) -> io::Result<()> {
    let palette = Palette::new(pixels.iter().flatten().copied(), tolerance);
    // The 1 keeps unpainted pixels, and "1;1 makes pixels square.
    write!(out, "\x1bP0;1q\"1;1;{width};{}", pixels.len() / width)?;
    for (index, colour) in palette.colours().iter().enumerate() {
        let [red, green, blue] = colour
            .0
            .map(|channel| (u32::from(channel) * 100 + 127) / 255);
        write!(out, "#{index};2;{red};{green};{blue}")?;
    }
    for (number, band) in pixels.chunks(width * BAND_HEIGHT).enumerate() {
        // After the last band, a new line could scroll the screen.
        if number > 0 {
            out.push(b'-');
        }
        write_band(out, band, width, &palette)?;
    }
    out.write_all(b"\x1b\\")
}

fn write_band(
    out: &mut Vec<u8>,
    band: &[Option<Rgb>],
    width: usize,
    palette: &Palette,
) -> io::Result<()> {
    // For each colour, a byte for each column with a bit for each row.
    let mut passes = vec![Vec::new(); palette.colours().len()];
    for (y, row) in band.chunks(width).enumerate() {
        for (x, pixel) in row.iter().enumerate() {
            let Some(colour) = *pixel else { continue };
            let pass = &mut passes[palette.index_of(colour)];
            if pass.len() <= x {
                pass.resize(x + 1, 0);
            }
            pass[x] |= 1 << y;
        }
    }
    for (index, pass) in passes.iter().enumerate() {
        if pass.is_empty() {
            continue;
        }
        write!(out, "#{index}")?;
        for run in pass.chunk_by(|one, next| one == next) {
            let symbol = b'?' + run[0];
            if run.len() > 3 {
                write!(out, "!{}", run.len())?;
                out.push(symbol);
            } else {
                out.extend(run.iter().map(|_| symbol));
            }
        }
        out.push(b'$');
    }
    Ok(())
}
