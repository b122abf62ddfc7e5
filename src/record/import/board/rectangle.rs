//! From the fields of a board's lines to its rectangle of cells, without borders, frames and labels.

use super::row::{Row, Separator, is_frame, row_number};
use crate::record::import::error::{Refusal, Result, at};
use crate::record::import::marks::Mark;
use crate::rules::Rules;

/// Keeps only those lines of dashes that are empty rows.
pub fn drop_borders(rows: &mut Vec<Row>) {
    let mut sure = rows.clone();
    sure.retain(|row| !row.is_dashes());
    let Some(first) = sure.first() else {
        let middle = rows.get(rows.len() / 2).map(|row| row.text.trim());
        return rows.retain(|row| Some(row.text.trim()) == middle);
    };
    let is_used = |dash| sure.iter().any(|row| row.fields.contains(&dash));
    let is_empty = |mark| mark == Mark::DOT || mark == Mark::ZERO;
    let has_empty_cells = |row: &Row| row.has_blank_cell() || row.known_marks().any(is_empty);
    let is_full = !sure.iter().any(has_empty_cells);
    rows.retain(|row| {
        let is_alike = row.separator == first.separator
            && (first.separator != Separator::Nothing
                || row.fields.len() <= first.fields.len() + 1);
        let is_above_full_rows = is_full && row.line < first.line;
        !row.is_dashes() || (is_alike && (row.shown().all(is_used) || is_above_full_rows))
    });
}

/// The cells of each row, all of one length. `labelled` is how many columns have labels.
pub fn cells<'a>(
    mut rows: Vec<Row<'a>>,
    labelled: Option<usize>,
    usual: Rules,
) -> Result<Vec<Vec<Mark<'a>>>> {
    let had_labels = at_both_edges(&mut rows, |rows, _| {
        // In a table, the labels are inside the frame.
        let frame = usize::from(is_edge_blank(rows));
        let has_labels = are_labels(&column(rows, frame));
        drop_columns(rows, if has_labels { frame + 1 } else { 0 });
        has_labels
    });
    let is_shown_empty = |mark: Mark| mark.may_be_empty() && mark.name() != "O";
    if rows.iter().any(|row| row.known_marks().any(is_shown_empty)) {
        at_both_edges(&mut rows, |rows, _| {
            for Row { fields, .. } in rows.iter_mut() {
                fields.drain(..fields.iter().take_while(|it| it.is_empty()).count());
            }
            drop_columns(rows, usize::from(is_edge_ruled(rows, usual)));
        });
        rows.retain(|row| !row.fields.is_empty() || row.separator != Separator::Delimiters);
    } else if rows[0].separator == Separator::Delimiters {
        restore_empty_rows(&mut rows, labelled.unwrap_or(usual.columns()), usual.rows())?;
    } else if matches!(rows[0].separator, Separator::Bars | Separator::Frame) {
        drop_frame(&mut rows, had_labels, labelled, usual)?;
    }
    refuse_unequal(&rows, labelled)?;
    let marks = |row: &Row<'a>| {
        let marks: Result<_> = row.fields.iter().map(|it| Mark::of_cell(it)).collect();
        marks.map_err(|cause| at(row.line, cause))
    };
    rows.iter().map(marks).collect()
}

/// Does `work` at the left edge, which it is told is number 0, and in a mirror at the right one.
fn at_both_edges<T>(rows: &mut [Row], work: impl Fn(&mut [Row], usize) -> T) -> [T; 2] {
    [0, 1].map(|edge| {
        let done = work(rows, edge);
        rows.iter_mut().for_each(|row| row.fields.reverse());
        done
    })
}

fn column<'a>(rows: &[Row<'a>], index: usize) -> Vec<&'a str> {
    let field = |row: &Row<'a>| row.fields.get(index).copied().unwrap_or_default();
    rows.iter().map(field).collect()
}

fn drop_columns(rows: &mut [Row], count: usize) {
    for row in rows {
        row.fields.drain(..count.min(row.fields.len()));
    }
}

fn is_edge_blank(rows: &[Row]) -> bool {
    column(rows, 0).concat().is_empty()
}

/// One sign all the way down, as the `>` of a quoted mail: too many in a line to be discs.
fn is_edge_ruled(rows: &[Row], usual: Rules) -> bool {
    let edge = column(rows, 0);
    let is_sign = edge[0]
        .parse()
        .is_ok_and(|c| is_frame(c) || "<>!".contains(c));
    let is_cell = Mark::known(edge[0]).is_some() || column(rows, 1).contains(&edge[0]);
    is_sign && !is_cell && edge.len() > usual.connect() && edge.iter().all(|it| *it == edge[0])
}

fn are_labels(labels: &[&str]) -> bool {
    let number = |label: &&str| match label.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => Some(usize::from(letter.to_ascii_lowercase())),
        _ => row_number(label),
    };
    let Some(numbers) = labels.iter().map(number).collect::<Option<Vec<_>>>() else {
        return false;
    };
    let step = |from: usize, to: usize| to.checked_sub(from) == Some(1);
    let count_up = numbers.windows(2).all(|pair| step(pair[0], pair[1]));
    let count_down = numbers.windows(2).all(|pair| step(pair[1], pair[0]));
    (count_up || count_down) && labels.iter().any(|label| Mark::known(label).is_none())
}

/// Where a space is an empty cell, what lies outside the outer bars may be two more columns.
fn drop_frame(
    rows: &mut [Row],
    had_labels: [bool; 2],
    labelled: Option<usize>,
    usual: Rules,
) -> Result<()> {
    let width = rows[0].fields.len();
    let is_outside = at_both_edges(rows, |rows, edge| had_labels[edge] || is_edge_blank(rows));
    if labelled == Some(width) || is_outside != [true; 2] {
        return Ok(());
    }
    let frame = had_labels.map(|had_labels| usize::from(!had_labels));
    let is_indented = rows.iter().all(|row| row.text.starts_with(' '));
    if is_indented && labelled.is_none() && (width, rows.len()) == (usual.columns(), usual.rows()) {
        if rows.iter().all(|row| row.text.ends_with(' ')) {
            return Ok(());
        }
        let cause = Refusal::MayBeFramed(width, width - frame[0] - frame[1]);
        return Err(at(rows[0].line, cause));
    }
    at_both_edges(rows, |rows, edge| drop_columns(rows, frame[edge]));
    Ok(())
}

/// A spreadsheet that leaves its empty cells blank shows neither its height nor its width.
fn restore_empty_rows(rows: &mut Vec<Row>, columns: usize, height: usize) -> Result<()> {
    let first = rows[0].clone();
    let has_blanks = |row: &Row| row.fields[..row.fields.len().saturating_sub(1)].contains(&"");
    let is_full = rows.len() >= height && !rows.iter().any(has_blanks);
    if is_full || first.fields.len() == columns + 1 {
        at_both_edges(rows, |rows, edge| {
            drop_columns(rows, edge * usize::from(is_edge_blank(rows)))
        });
    }
    if is_full {
        return Ok(());
    }
    rows.retain(|row| row.shown().next().is_some());
    if rows.len() > height || rows.iter().any(|row| row.fields.len() != columns) {
        return Err(at(first.line, Refusal::SizeNotShown));
    }
    let empty = Row {
        fields: vec![""; columns],
        ..first
    };
    let is_bottom_first =
        rows.first().map(|row| row.shown().count()) > rows.last().map(|row| row.shown().count());
    if is_bottom_first {
        rows.reverse();
    }
    rows.splice(..0, vec![empty; height - rows.len()]);
    Ok(())
}

fn refuse_unequal(rows: &[Row], labelled: Option<usize>) -> Result<()> {
    let widths = || rows.iter().map(|row| row.fields.len());
    let commonest = widths().max_by_key(|&width| widths().filter(|&other| other == width).count());
    let width = commonest.unwrap_or(0);
    if let Some(odd) = rows.iter().find(|row| row.fields.len() != width) {
        let cause = Refusal::UnequalRow(odd.fields.len(), width);
        return Err(at(odd.line, cause));
    }
    match labelled.filter(|&labelled| labelled != width) {
        Some(labelled) => Err(Refusal::UnequalLabels(width, labelled)),
        None => Ok(()),
    }
}
