//! All the cells on one line: Kaggle's row by row, or the UCI data set's column by column.

use super::cells::{Cells, Mark, Order, symbols};
use super::fields::{is_one_of, items};
use crate::record::game_record::Record;
use crate::rules::Rules;

/// How the UCI data set ends a line.
const LABELS: [&str; 3] = ["win", "loss", "draw"];

/// The cells, if the line has those of a board or too many for a row, and at most a label.
pub fn cells(line: &str, usual: Rules) -> Option<Cells<'_>> {
    if line.matches('[').nth(1).is_some() {
        return None;
    }
    let line = without_label(line);
    let too_many = Rules::MAX_SIDE * Rules::MAX_SIDE + 1;

    let marks: Option<Vec<_>> = items(line).take(too_many).map(Mark::known).collect();
    let marks = match marks {
        Some(marks) => marks,
        None if items(line).all(|item| item.len() > 4) => {
            let run_together = items(line).flat_map(symbols).take(too_many);
            run_together.map(Mark::known).collect::<Option<_>>()?
        }
        None => return None,
    };
    // A row may have a label at either end.
    let is_no_row =
        marks.len() > Rules::MAX_SIDE + 2 && marks.iter().any(|mark| mark.may_be_empty());
    let is_board = rules_with(marks.len(), usual).is_some();
    (is_board || is_no_row).then_some(Cells { marks, turn: None })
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
