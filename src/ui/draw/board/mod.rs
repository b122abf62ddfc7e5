//! The frame, its discs, and what hovers above it: in characters, or as a picture.

mod blocks;
mod captions;
mod characters;
mod disc_glyphs;
mod geometry;
mod pieces;
mod pixels;
mod round_disc;
mod sheet;
mod view;

pub use geometry::Geometry;
pub use pixels::picture;
pub use view::{BoardView, Fall, Ghost, Glow, Pointer, Tag};

use super::look::Look;
use super::paint::Paint;
use super::style::Style;
use super::text::Line;
use geometry::Medium;
use sheet::Sheet;

/// If the board is a [`picture`], its place in these lines is left blank.
pub fn draw(view: &BoardView, geometry: Geometry, look: Look) -> Vec<Line> {
    let mut sheet = Sheet::new(geometry.width(), geometry.height());
    let mut number_style = Style::BOLD;
    if let Medium::Characters { slot_rows } = geometry.medium {
        characters::draw(&mut sheet, view, geometry, slot_rows, look);
        if look.is_solid() {
            number_style = Style::on(Paint::White, Paint::Foot).bold();
        }
    }
    captions::write_numbers(&mut sheet, view, geometry, number_style);
    if let Some(Some(analysis)) = view.labels {
        captions::write_labels(&mut sheet, analysis, geometry);
    }
    sheet.into_lines()
}
