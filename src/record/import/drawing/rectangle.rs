//! From a board's rows to its rectangle of cells, by taking off what all the rows share.

use super::row::{BARS, Row, is_frame, label};
use crate::record::import::error::{Result, at, refuse};
use crate::record::import::marks::{Mark, symbols};

const NO_SIZE: &str = "blank cells do not show this grid's size; write . in them, or give --size";

/// Keeps only those lines of dashes that are empty rows.
pub fn drop_borders(rows: &mut Vec<Row>) {
    let sure = Vec::from_iter(rows.iter().filter(|it| !it.is_dashes()).cloned());
    let like = sure.first().or(rows.get(rows.len() / 2));
    let like = like.cloned().unwrap_or_default();
    let has = |dash| {
        sure.iter()
            .flat_map(|it| &it.fields)
            .filter(|it| **it == dash)
            .count()
    };
    // A frame has its sign at both ends of each row.
    let is_used = |dash| has(dash) > 0 && (shows_empty(dash) || has(dash) != 2 * sure.len());
    let is_gap = |it: &str| Mark::known(it).is_some_and(Mark::is_no_disc);
    let is_full = !(sure.iter()).any(|it| it.has_blank_cell() || it.shown().any(is_gap));
    let is_run = |it: &Row| it.fields.len() > 1 && it.text.contains(&it.fields[..2].concat());
    rows.retain(|row| {
        let is_alike = (row.separator, row.wrapper) == (like.separator, like.wrapper);
        let is_alike = is_alike && is_run(&like) && row.fields.len() <= like.fields.len() + 1;
        let is_above = (is_full && row.line < like.line) || sure.is_empty();
        let is_empty = row.shown().all(is_used) || (is_above && row.shown().any(shows_empty));
        let is_ruled = row.separator == ' ' && is_run(row);
        !row.is_dashes() || (is_empty && (is_alike || !is_ruled))
    });
}

fn shows_empty(text: &str) -> bool {
    Mark::known(text).is_some_and(|it| it.may_be_empty() && it.0 != "O")
}

/// The cells of each row, all of one length. Blank ones need the `columns` and the `height`.
pub fn cells(mut rows: Vec<Row<'_>>, columns: usize, height: usize) -> Result<Vec<Vec<Mark<'_>>>> {
    place_among_blanks(&mut rows, columns)?;
    let (written, separator) = (rows[0].fields.len(), rows[0].separator);
    let had_more = at_both_edges(&mut rows, |rows| drop_shared(rows, columns));
    // A spreadsheet pads its rows with blanks, but not between their cells or before only some.
    let is_gapped = |it: &Row| {
        it.fields
            .windows(2)
            .any(|it| it[0].is_empty() && !it[1].is_empty())
    };
    let is_padded = separator == ',' && (rows.iter().all(is_gapped) || !rows.iter().any(is_gapped));
    let is_binary = rows.iter().flat_map(Row::shown).all(|it| "01".contains(it));
    let has_blanks = (is_binary || !is_padded) && rows.iter().any(Row::has_blank_cell);
    if !has_blanks && rows.iter().flat_map(Row::shown).any(shows_empty) {
        rows.retain(|it| it.shown().next().is_some());
        at_both_edges(&mut rows, |rows| {
            (rows.iter_mut())
                .for_each(|row| while row.fields.pop_if(|it| it.is_empty()).is_some() {})
        });
    } else if "|,".contains(separator) {
        let is_blank = at_both_edges(&mut rows, |rows| column(rows, 0).concat().is_empty());
        let is_framed = separator == '|' && (0..2).all(|it| is_blank[it] || had_more[it]);
        // Where a space is an empty cell, what lies outside the outer bars may be two more columns.
        let mut spare = [false, written == columns + 1 && is_blank[1]];
        if is_framed && (written != columns || rows.iter().any(|it| it.text.starts_with(BARS))) {
            spare = had_more.map(|it| !it);
        } else if is_framed && (had_more[0] || rows.iter().any(|it| it.text.ends_with(BARS))) {
            refuse!("{NO_SIZE}");
        }
        for Row { fields, .. } in &mut rows {
            fields.pop_if(|_| spare[1]);
            fields.drain(..usize::from(spare[0]).min(fields.len()));
        }
        if separator == ',' && rows.iter().any(|it| it.fields.contains(&"")) {
            restore_empty_rows(&mut rows, columns, height)?;
        }
    }
    let widths = || rows.iter().map(|row| row.fields.len());
    let width = widths().max_by_key(|&width| widths().filter(|&it| it == width).count());
    let is_all = |at, sign| column(&rows, at).iter().all(|it| *it == sign);
    let has_more = width == Some(columns + 1) && (is_all(0, "*") || is_all(columns, ""));
    if has_more || (separator == ',' && written == columns && width < Some(columns)) {
        refuse!("is the outermost column a part of the board? Number the columns below it");
    }
    let mut lines = Vec::new();
    for Row { line, fields, .. } in &rows {
        if let Some(width) = width.filter(|&it| it != fields.len()) {
            refuse!(
                at * line,
                "this row has {} cells, where the others have {width}",
                fields.len()
            );
        }
        let marks: Result<_> = fields.iter().map(|it| Mark::of_cell(it)).collect();
        lines.push(marks.map_err(at(*line))?);
    }
    Ok(lines)
}

/// Where the rows are discs among spaces, as in `|  X O  |`, their places tell the columns.
fn place_among_blanks(rows: &mut [Row], columns: usize) -> Result<()> {
    let is_inside = |it: &Row| matches!((it.wrapper, it.separator), (Some('"' | '|'), ' '));
    let marks = Vec::from_iter(rows.iter().flat_map(Row::shown).filter_map(Mark::new));
    let is_spelt_out = marks.contains(&Mark::DOT) || marks.contains(&Mark("-1"));
    if is_spelt_out || !rows.iter().all(is_inside) || Mark::kinds(&marks).len() > 2 {
        return Ok(());
    }
    // Each has the distance between two cells, the first one's place, and the spaces left over.
    for (step, first, spare) in [
        (1, 0, 0),
        (2, 0, -1),
        (2, 0, 0),
        (2, 1, 0),
        (2, 1, 1),
        (3, 1, 0),
    ] {
        let is_placed = |(at, it): (usize, &str)| it.trim().is_empty() || at % step == first;
        let is_long = |it| symbols(it).count() == (step * columns).saturating_add_signed(spare);
        if (rows.iter()).all(|it| is_long(it.text) && symbols(it.text).enumerate().all(is_placed)) {
            for row in rows {
                let cells = symbols(row.text).skip(first).step_by(step);
                row.fields = cells.map(str::trim).collect();
            }
            return Ok(());
        }
    }
    if (rows.iter()).any(|it| symbols(it.text).count() > 2 * it.fields.len() + 1) {
        refuse!("{NO_SIZE}");
    }
    Ok(())
}

/// Does `work` at the left edge, and in a mirror at the right one.
fn at_both_edges<T>(rows: &mut [Row], work: impl Fn(&mut [Row]) -> T) -> [T; 2] {
    [(); 2].map(|()| {
        let done = work(rows);
        rows.iter_mut().for_each(|row| row.fields.reverse());
        done
    })
}

fn column<'a>(rows: &[Row<'a>], index: usize) -> Vec<&'a str> {
    Vec::from_iter((rows.iter()).map(|row| *row.fields.get(index).unwrap_or(&"")))
}

/// Takes labels off the left edge, and a sign that only the edges have, like the `>` of a quoted
/// mail. It says whether there were any.
fn drop_shared(rows: &mut [Row], columns: usize) -> bool {
    let (edge, width) = (column(rows, 0), rows[0].fields.len());
    let inner = Vec::from_iter((1..width.max(1) - 1).flat_map(|it| column(rows, it)));
    let is_sign = edge[0].parse().is_ok_and(|c| is_frame(c) || c == '!');
    let is_shared = is_sign && edge.iter().all(|it| *it == edge[0]) && !inner.contains(&edge[0]);
    // Beside full columns, such a sign may be an empty one.
    let is_cells = shows_empty(edge[0]) && !inner.into_iter().any(shows_empty) && width <= columns;
    // In a table, the labels are inside the frame.
    let frame = usize::from(edge.concat().is_empty());
    let labels = column(rows, frame);
    let numbers = Vec::from_iter(labels.iter().map_while(|it| Some(label(it)? as isize)));
    let count_by = |step| numbers.windows(2).all(|it| it[0] + step == it[1]);
    let are_labels = numbers.len() == labels.len() && (count_by(1) || count_by(-1));
    let are_marks = labels.iter().all(|it| Mark::known(it).is_some());
    let has_more = (is_shared && !is_cells) || (are_labels && !are_marks);
    if has_more {
        (rows.iter_mut()).for_each(|it| drop(it.fields.drain(..it.fields.len().min(frame + 1))));
        drop_shared(rows, columns);
    }
    has_more
}

/// A spreadsheet that leaves its empty cells blank shows neither its height nor its width.
fn restore_empty_rows(rows: &mut Vec<Row>, columns: usize, height: usize) -> Result<()> {
    rows.retain(|row| row.shown().next().is_some());
    if rows.len() > height || rows.iter().any(|row| row.fields.len() != columns) {
        refuse!("{NO_SIZE}");
    }
    let [first, last] = [rows.first(), rows.last()].map(|it| Some(it?.shown().count()));
    let (at, mut empty) = (if first > last { rows.len() } else { 0 }, Row::default());
    empty.fields.resize(columns, "");
    rows.splice(at..at, vec![empty; height - rows.len()]);
    Ok(())
}
