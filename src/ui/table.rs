//! Columns of text that line up in any script.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

const GAP: &str = "  ";

/// Flush right where `is_number` says so.
pub fn write_table(
    out: &mut impl Write,
    rows: &[Vec<String>],
    is_number: impl Fn(usize) -> bool,
) -> io::Result<()> {
    let widths = column_widths(rows);
    for row in rows {
        let cells = row
            .iter()
            .zip(&widths)
            .enumerate()
            .map(|(column, (text, width))| {
                let padding = " ".repeat(width - text.width());
                if is_number(column) {
                    padding + text
                } else {
                    format!("{text}{padding}")
                }
            });
        writeln!(out, "{}", cells.collect::<Vec<_>>().join(GAP).trim_end())?;
    }
    Ok(())
}

pub fn table_width(rows: &[Vec<String>]) -> usize {
    let with_gaps: usize = column_widths(rows)
        .iter()
        .map(|width| width + GAP.len())
        .sum();
    with_gaps.saturating_sub(GAP.len())
}

fn column_widths(rows: &[Vec<String>]) -> Vec<usize> {
    let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
    let widest = |column: usize| {
        rows.iter()
            .filter_map(|row| row.get(column))
            .map(|text| text.width())
            .max()
    };
    (0..columns).filter_map(widest).collect()
}
