//! All the cells on one line: Kaggle's row by row, or the UCI data set's column by column.

use super::cells::{Cells, Mark, Order, symbols};
use super::fields::{is_one_of, items};
use crate::record::game_record::Record;
use crate::rules::Rules;

/// How the UCI data set ends a line.
const LABELS: [&str; 3] = ["win", "loss", "draw"];

/// The cells, if the line has those of the usual board or the standard one, and at most a label.
pub fn cells(line: &str, usual: Rules) -> Option<Cells<'_>> {
    let line = without_label(line);
    let too_many = usual.cells().max(Rules::STANDARD.cells()) + 1;
    let mut written: Vec<_> = items(line).take(too_many).collect();
    if written.len() <= Rules::MAX_SIDE && written.iter().all(|item| item.len() > 4) {
        written = items(line).flat_map(symbols).take(too_many).collect();
    }
    rules_with(written.len(), usual)?;
    let marks = written.into_iter().map(Mark::known);
    Some(Cells {
        marks: marks.collect::<Option<_>>()?,
        turn: None,
    })
}

pub fn read(cells: &Cells, usual: Rules) -> Result<Record, String> {
    let count = cells.marks.len();
    let Some(rules) = rules_with(count, usual) else {
        return Err(format!(
            "there are {count} cells, where the board has {}; \
             give its size with --columns and --rows",
            usual.cells()
        ));
    };
    let top = Order::RowsFromTop.on(rules);
    let bottom = Order::RowsFromBottom.on(rules);
    let columns = Order::ColumnsFromBottom.on(rules);
    let distinct = cells.distinct();
    let is_uci = |mark: &Mark| matches!(mark.name(), "X" | "O" | "B");
    if distinct.iter().all(|mark| mark.is_number()) {
        cells.read(&[&[top], &[bottom]])
    } else if distinct.iter().all(is_uci) && distinct.iter().any(|mark| mark.name() == "B") {
        cells.read(&[&[columns]])
    } else {
        cells.read(&[&[top, bottom, columns]])
    }
}

/// The board that has `count` cells.
pub fn rules_with(count: usize, usual: Rules) -> Option<Rules> {
    let standard = Rules::STANDARD;
    if count == usual.cells() {
        Some(usual)
    } else if count == standard.cells() {
        Rules::new(standard.columns(), standard.rows(), usual.connect()).ok()
    } else {
        None
    }
}

fn without_label(line: &str) -> &str {
    let line = line.trim_end_matches(|c: char| c.is_whitespace() || ",;\"'".contains(c));
    for label in LABELS {
        if let Some((cells, end)) = line.split_at_checked(line.len().saturating_sub(label.len()))
            && is_one_of(end, &LABELS)
        {
            return cells;
        }
    }
    line
}
