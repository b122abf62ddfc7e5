//! From the fields of a grid's lines to rows of cells, without borders, frames and labels.

use super::row::{Row, Separator, row_number};
use crate::record::import::error::{BoardError, ImportRefusal};
use crate::record::import::marks::Mark;
use crate::rules::Rules;

#[derive(Clone, Copy)]
enum Edge {
    Left,
    Right,
}

/// Adds to `rows` those `dashes` that are empty rows rather than borders.
pub fn with_dashes<'a>(mut rows: Vec<Row<'a>>, mut dashes: Vec<Row<'a>>) -> Vec<Row<'a>> {
    match rows.first() {
        Some(first) => dashes.retain(|line| is_empty_row(line, first, &rows)),
        None => {
            let middle = dashes.get(dashes.len() / 2).map(|line| line.text.trim());
            dashes.retain(|line| Some(line.text.trim()) == middle);
        }
    }
    rows.append(&mut dashes);
    rows.sort_by_key(|row| row.line);
    rows
}

fn is_empty_row(dashes: &Row, first: &Row, rows: &[Row]) -> bool {
    let is_like_the_rows = dashes.separator == first.separator
        && (first.separator != Separator::Nothing || dashes.fields.len() <= first.fields.len() + 1);
    let is_used = |dash| rows.iter().any(|row| row.fields.contains(&dash));
    let has_empty_cells = rows.iter().any(|row| {
        let inside = &row.fields[1..row.fields.len() - 1];
        inside.contains(&"") || row.known_marks().any(is_shown_empty)
    });
    let is_above_full_rows = !has_empty_cells && dashes.line < first.line;
    is_like_the_rows && (dashes.shown().all(is_used) || is_above_full_rows)
}

fn is_shown_empty(mark: Mark) -> bool {
    mark == Mark::DOT || mark == Mark::ZERO
}

/// The cells of each row, all of one length. `labelled` is how many columns have labels.
pub fn cells<'a>(
    mut rows: Vec<Row<'a>>,
    labelled: Option<usize>,
    usual: Rules,
) -> Result<Vec<Vec<Mark<'a>>>, ImportRefusal> {
    let had_labels = [Edge::Left, Edge::Right].map(|edge| drop_labels(&mut rows, edge));
    let shows_empty_cells = rows.iter().any(|row| {
        row.known_marks()
            .any(|mark| mark.may_be_empty() && mark.name() != "O")
    });
    if shows_empty_cells {
        for row in &mut rows {
            drop_empty_ends(row);
        }
        rows.retain(|row| !row.fields.is_empty() || row.separator != Separator::Delimiters);
    } else {
        let columns = labelled.unwrap_or(usual.columns());
        match rows[0].separator {
            Separator::Bars | Separator::Frame => {
                drop_frame(&mut rows, had_labels, labelled, usual)?
            }
            Separator::Delimiters => restore_empty_rows(&mut rows, columns, usual.rows())?,
            _ => {}
        }
    }
    refuse_unequal(&rows, labelled)?;
    rows.iter().map(marks).collect()
}

fn marks<'a>(row: &Row<'a>) -> Result<Vec<Mark<'a>>, ImportRefusal> {
    let mark =
        |field: &&'a str| Mark::of_cell(field).map_err(|cause| ImportRefusal::at(row.line, cause));
    row.fields.iter().map(mark).collect()
}

impl Edge {
    fn of<'a>(self, row: &Row<'a>) -> &'a str {
        let field = match self {
            Edge::Left => row.fields.first(),
            Edge::Right => row.fields.last(),
        };
        field.copied().unwrap_or_default()
    }

    fn is_empty(self, rows: &[Row]) -> bool {
        rows.iter().all(|row| self.of(row).is_empty())
    }

    fn drop(self, rows: &mut [Row]) {
        for row in rows.iter_mut().filter(|row| !row.fields.is_empty()) {
            match self {
                Edge::Left => row.fields.remove(0),
                Edge::Right => row.fields.remove(row.fields.len() - 1),
            };
        }
    }
}

/// Drops numbers or letters that count the rows up or down, and says whether there were any.
fn drop_labels(rows: &mut [Row], edge: Edge) -> bool {
    // In a table, the labels are inside the frame.
    let mut inside = rows.to_vec();
    let is_framed = edge.is_empty(rows);
    if is_framed {
        edge.drop(&mut inside);
    }
    let labels: Vec<_> = inside.iter().map(|row| edge.of(row)).collect();
    if !are_labels(&labels) {
        return false;
    }
    edge.drop(&mut inside);
    rows.clone_from_slice(&inside);
    true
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

fn drop_empty_ends(row: &mut Row) {
    while row.fields.pop_if(|field| field.is_empty()).is_some() {}
    let leading = row.fields.iter().take_while(|field| field.is_empty());
    row.fields.drain(..leading.count());
}

/// Where a space is an empty cell, what lies outside the outer bars may be two more columns.
fn drop_frame(
    rows: &mut [Row],
    had_labels: [bool; 2],
    labelled: Option<usize>,
    usual: Rules,
) -> Result<(), ImportRefusal> {
    let edges = [Edge::Left, Edge::Right].into_iter().zip(had_labels);
    let outside: Vec<_> = edges.filter(|(_, had_labels)| !had_labels).collect();
    let width = rows[0].fields.len();
    if labelled == Some(width) || !outside.iter().all(|(edge, _)| edge.is_empty(rows)) {
        return Ok(());
    }
    let is_indented = rows.iter().all(|row| row.text.starts_with(' '));
    if is_indented && labelled.is_none() && (width, rows.len()) == (usual.columns(), usual.rows()) {
        if rows.iter().all(|row| row.text.ends_with(' ')) {
            return Ok(());
        }
        let cause = BoardError::MayBeFramed(width, width - outside.len());
        return Err(ImportRefusal::at(rows[0].line, cause));
    }
    for (edge, _) in outside {
        edge.drop(rows);
    }
    Ok(())
}

/// A spreadsheet that leaves its empty cells blank shows neither its height nor its width.
fn restore_empty_rows(
    rows: &mut Vec<Row>,
    columns: usize,
    height: usize,
) -> Result<(), ImportRefusal> {
    let first = rows[0].clone();
    let has_blanks = |row: &Row| row.fields[..row.fields.len().saturating_sub(1)].contains(&"");
    let is_full = rows.len() >= height && !rows.iter().any(has_blanks);
    if Edge::Right.is_empty(rows) && (is_full || first.fields.len() == columns + 1) {
        Edge::Right.drop(rows);
    }
    if is_full {
        return Ok(());
    }
    rows.retain(|row| row.shown().next().is_some());
    if rows.len() > height || rows.iter().any(|row| row.fields.len() != columns) {
        return Err(ImportRefusal::at(first.line, BoardError::SizeNotShown));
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

fn refuse_unequal(rows: &[Row], labelled: Option<usize>) -> Result<(), ImportRefusal> {
    let widths = || rows.iter().map(|row| row.fields.len());
    let commonest = widths().max_by_key(|&width| widths().filter(|&other| other == width).count());
    let width = commonest.unwrap_or(0);
    if let Some(odd) = rows.iter().find(|row| row.fields.len() != width) {
        let cause = BoardError::UnequalRow(odd.fields.len(), width);
        return Err(ImportRefusal::at(odd.line, cause));
    }
    match (labelled, rows.first()) {
        (Some(labelled), Some(first)) if labelled != width => {
            let cause = BoardError::UnequalLabels(width, labelled);
            Err(ImportRefusal::at(first.line, cause))
        }
        _ => Ok(()),
    }
}
