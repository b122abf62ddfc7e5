//! A position in any text. The board is the rectangle of cells in it, and the rest is its caption.
//!
//! `row` finds the cells of a line, `find` the lines of one board, `rectangle` strips the frame and
//! the labels, and `reading` turns the cells into a game. `line` has boards that fill one line.

mod find;
mod line;
mod reading;
mod rectangle;
mod row;

use super::caption::{stated_connect, stated_turn};
use super::context::Context;
use super::error::{Refusal, Result, at};
use super::marks::{Mark, items, symbols};
use crate::record::error::quoted;
use crate::record::game_record::Record;
use crate::record::passage::{NumberedLine, Passage};
use crate::rules::Rules;
use find::Line;
pub use find::{column_labels, cut_board, is_drawing, is_row};
pub use line::on_one_line;
pub use reading::{Cells, Order, Shape, rules_with};
use row::{Row, Separator};

/// A board with a row to a line, and the lines beside it that tell a game.
pub fn parse<'a>(
    text: Passage<'a>,
    context: &mut Context,
) -> Result<(Record, Vec<NumberedLine<'a>>)> {
    let usual = context.rules;
    let (mut rows, mut remarks, mut games) = (Vec::<Row>::new(), Vec::new(), Vec::new());
    let (mut doubtful, mut labelled) = (Vec::new(), None);
    for (line, kind) in find::lines(text, usual) {
        // Such as `heights: 0 0 1 2`, below rows that have no words before them.
        let is_apart = |row: &Row| row.is_led() && rows.first().is_some_and(|it| !it.is_led());
        match kind {
            Line::Empty | Line::Border => {}
            Line::Labels(count) => labelled = Some(count),
            Line::Words => remarks.push(line.text),
            Line::Game => games.push(line),
            Line::Row(_) if rows.len() > 3 * Rules::MAX_SIDE => {
                return Err(Refusal::TooManyRows);
            }
            Line::Row(row) if !is_apart(&row) => rows.push(row),
            Line::Row(_) | Line::Doubtful => doubtful.push(line),
        }
    }
    rectangle::drop_borders(&mut rows);
    let first = rows.first().ok_or(Refusal::NoGrid)?.clone();
    for line in doubtful {
        let is_within = (first.line..rows[rows.len() - 1].line).contains(&line.number);
        if is_within || is_like(line.text, &rows) {
            return Err(at(line.number, Refusal::NotARow(quoted(line.text))));
        }
        remarks.push(line.text);
    }
    remarks.extend(rows.iter().flat_map(|row| row.words));

    let lines = rectangle::cells(rows, labelled, usual)?;
    let (width, height) = (lines.first().map_or(0, Vec::len), lines.len());
    let kinds = Mark::kinds(&lines.concat());
    let is_framed = matches!(
        first.separator,
        Separator::Bars | Separator::Frame | Separator::Boxes
    );
    let is_numbers = !is_framed && kinds.iter().all(|mark| mark.is_number());
    let shape = match labelled {
        _ if is_numbers || first.separator == Separator::List => Shape::Array,
        Some(_) => Shape::Known(Order::RowsFromTop),
        None => Shape::Picture,
    };

    let caption = &mut context.caption;
    // A separator at the end of each row might be a column that was left blank.
    let has_lost_column = first.fields.len() == usual.columns() && width < usual.columns();
    if first.separator == Separator::Delimiters && has_lost_column {
        caption.doubts_rules = Some(true);
    }
    remarks.iter().for_each(|remark| caption.add(remark));
    let turn = remarks.iter().find_map(|it| stated_turn(it, &kinds));
    caption.turn = turn.or(caption.turn.take());
    if let Some(connect) = remarks.iter().find_map(|it| stated_connect(it)) {
        context.rules = Rules::new(width, height, connect)?;
    }
    context.has_history |= games.iter().any(|line| line.text.len() > 2);
    let record = Cells::in_lines(lines, shape)?.read(context);
    Ok((record.map_err(|cause| at(first.line, cause))?, games))
}

/// Whether a line has so many of the signs in `rows` that it is one of them, damaged. To pass over
/// it would make a lower board.
fn is_like(line: &str, rows: &[Row]) -> bool {
    let is_cell = |text: &str| rows.iter().any(|row| row.fields.contains(&text));
    let (mut like, mut all) = (0, 0);
    for item in items(line).take(100) {
        for symbol in symbols(item) {
            like += usize::from(is_cell(symbol) || is_cell(item));
            all += 1;
        }
    }
    let is_parted = line.contains(['|', '│', ',', ';', '\t', '[']);
    2 * like >= all.min(rows[0].fields.len()) || (is_parted && rows.iter().any(Row::has_blank_cell))
}
