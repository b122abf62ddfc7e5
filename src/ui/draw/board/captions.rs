//! The text under the board: the columns' numbers, and what the coach makes of each column.

use connect4::coach::{Analysis, Value};
use connect4::solver::Outcome;

use super::geometry::Geometry;
use super::grid::Grid;
use super::view::{BoardView, Pointer};
use crate::ui::draw::paint::Paint;
use crate::ui::draw::style::Style;

/// `style` is for the columns that nothing points at.
pub fn write_numbers(grid: &mut Grid, view: &BoardView, geometry: Geometry, style: Style) {
    let y = geometry.frame_bottom();
    for column in 0..geometry.rules.columns() {
        let is_pointed_at = view
            .pointers
            .iter()
            .any(|&(pointed, pointer)| pointed == column && pointer != Pointer::Resting);
        let style = if is_pointed_at {
            style.reversed()
        } else {
            style
        };
        let number = view.numbering.number(column).to_string();
        let x = geometry.centre_of(column);
        if geometry.number_rows() == 2 {
            let digits = format!("{number:>2}");
            grid.write_centred(x, y, &digits[..1], style);
            grid.write_centred(x, y + 1, &digits[1..], style);
        } else if geometry.pitch > number.len() + 2 {
            grid.write_centred(x, y, &format!(" {number} "), style);
        } else {
            grid.write_centred(x, y, &number, style);
        }
    }
}

pub fn write_labels(grid: &mut Grid, analysis: &Analysis, geometry: Geometry) {
    let best = analysis.best_columns();
    for (column, value) in analysis.values().iter().enumerate() {
        let Some(value) = *value else { continue };
        let style = match value {
            Value::Proven(Outcome::Win(_)) => Style::ink(Paint::Good),
            Value::Proven(Outcome::Loss(_)) => Style::ink(Paint::Bad),
            _ => Style::PLAIN,
        };
        let style = if best.contains(&column) {
            style.bold().reversed()
        } else {
            style
        };
        let text = label(value, geometry.pitch - 1);
        grid.write_centred(
            geometry.centre_of(column),
            geometry.height() - 1,
            &text,
            style,
        );
    }
}

/// The fullest spelling of a value that fits in `width`.
fn label(value: Value, width: usize) -> String {
    let spellings = match value {
        Value::Proven(Outcome::Win(moves)) => {
            [format!("win {moves}"), format!("W{moves}"), "W".into()]
        }
        Value::Proven(Outcome::Loss(moves)) => {
            [format!("loss {moves}"), format!("L{moves}"), "L".into()]
        }
        Value::Proven(Outcome::Draw) => ["draw", "D", "D"].map(String::from),
        Value::Estimate(worth) => [format!("~{worth:+}"), format!("{worth:+}"), "~".into()],
    };
    let in_full = (width > "loss in 99".len()).then(|| value.to_string());
    in_full
        .into_iter()
        .chain(spellings)
        .find(|text| text.len() <= width)
        .unwrap_or_default()
}
