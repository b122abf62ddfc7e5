//! Columns of text that line up in any script.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

/// Writes `rows` with two spaces between columns, flush right where `is_number` says so.
pub fn write_table(
    out: &mut impl Write,
    rows: &[Vec<String>],
    is_number: impl Fn(usize) -> bool,
) -> io::Result<()> {
    let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
    let widest = |column: usize| {
        rows.iter()
            .filter_map(|row| row.get(column))
            .map(|text| text.width())
            .max()
    };
    let widths: Vec<_> = (0..columns).filter_map(widest).collect();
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
        writeln!(out, "{}", cells.collect::<Vec<_>>().join("  ").trim_end())?;
    }
    Ok(())
}
