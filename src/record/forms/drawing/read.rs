//! From the lines of one grid to its position.

use super::line::{Line, lines};
use super::row::{Row, Separator};
use super::{captions, rows};
use crate::record::error::{ReadError, quoted};
use crate::record::forms::cells::{Cells, Upright, both_readings};
use crate::record::forms::defaults::Defaults;
use crate::record::forms::one_line;
use crate::record::game_record::Record;
use crate::record::passage::{NumberedLine, Passage};
use crate::rules::Rules;

/// The lines of a drawing, by their kind.
#[derive(Default)]
struct Drawing<'a> {
    rows: Vec<Row<'a>>,
    dashes: Vec<Row<'a>>,
    labelled: Option<usize>,
    captions: Vec<&'a str>,
    games: Vec<NumberedLine<'a>>,
}

pub fn parse(text: Passage, defaults: Defaults) -> Result<Record, ReadError> {
    let drawing = Drawing::of(text, defaults.rules)?;
    let rows = rows::with_dashes(drawing.rows, drawing.dashes);
    let Some(first) = rows.first() else {
        return Err(ReadError::at(text.first_line, "there is no grid here"));
    };
    let separator = first.separator;
    let first_line = first.line;
    let refusal = |cause| ReadError::at(first_line, cause);
    let rows = rows::cells(rows, drawing.labelled, defaults.rules)?;
    let width = rows.first().map_or(0, Vec::len);
    let mut cells = Cells {
        marks: rows.concat(),
        turn: None,
    };
    let marks = cells.distinct();
    let captions = || drawing.captions.iter();
    cells.turn = captions().find_map(|caption| captions::turn(caption, &marks));
    let usual = match captions().find_map(|caption| captions::connect(caption)) {
        Some(connect) => Rules::new(width, rows.len(), connect),
        None => Ok(defaults.rules),
    };
    let usual = usual.map_err(|error| refusal(error.to_string()))?;
    // A picture is drawn as people see it. An array may be printed either way up.
    let upright = match separator {
        Separator::Bars | Separator::Frame | Separator::Boxes => Upright::TopFirst,
        Separator::List => Upright::Unknown,
        _ if marks.iter().all(|mark| mark.is_number()) => Upright::Unknown,
        _ => Upright::TopFirst,
    };
    let mut record = cells.read_lines(width, upright, usual).map_err(refusal)?;
    for &line in &drawing.games {
        record = same_game(&record, line, defaults)?;
    }
    Ok(record)
}

/// The game on `line`, which tells how the grid came about.
fn same_game(grid: &Record, line: NumberedLine, defaults: Defaults) -> Result<Record, ReadError> {
    let rules = grid.game.rules();
    let game = one_line::parse(line, Defaults { rules, ..defaults })?;
    if game.game.board() == grid.game.board() {
        return Ok(game);
    }
    let cause = both_readings(("by the grid", grid), ("by this line", &game));
    Err(ReadError::at(line.number, cause))
}

impl<'a> Drawing<'a> {
    fn of(text: Passage<'a>, usual: Rules) -> Result<Drawing<'a>, ReadError> {
        let mut drawing = Drawing::default();
        for (number, line) in lines(text, usual) {
            match line {
                Line::Empty | Line::Border => {}
                Line::Row(row) => drawing.rows.push(row),
                Line::Dashes(row) => drawing.dashes.push(row),
                Line::Labels(count) => drawing.labelled = Some(count),
                Line::Caption(text) => drawing.captions.push(text),
                Line::Game(text) => drawing.games.push(NumberedLine { number, text }),
                Line::Damaged(text) => {
                    let cause = format!(
                        "{} is not a row of the grid; if this line is a title, start it with #",
                        quoted(text)
                    );
                    return Err(ReadError::at(number, cause));
                }
            }
            if drawing.rows.len() + drawing.dashes.len() > 3 * Rules::MAX_SIDE {
                let cause = format!("a grid has at most {} rows", Rules::MAX_SIDE);
                return Err(ReadError::at(number, cause));
            }
        }
        Ok(drawing)
    }
}
