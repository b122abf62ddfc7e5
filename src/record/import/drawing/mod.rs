//! A grid with a row to a line, in any frame and with any labels and words around it.

mod lines;
mod row;
mod rows;

use super::cells::{Cells, Turn, Upright};
use super::defaults::Defaults;
use super::error::{BoardError, ImportRefusal, both_readings};
use super::marks::Mark;
use super::one_line;
use crate::record::error::quoted;
use crate::record::game_record::Record;
use crate::record::passage::{NumberedLine, Passage};
use crate::rules::Rules;
use lines::{DrawnLine, lines};
pub use lines::{column_labels, cut_grid, is_drawing, is_row};
use row::{Row, Separator};

/// The lines of a drawing, by their kind.
#[derive(Default)]
struct SortedLines<'a> {
    rows: Vec<Row<'a>>,
    dashes: Vec<Row<'a>>,
    labelled: Option<usize>,
    captions: Vec<&'a str>,
    games: Vec<NumberedLine<'a>>,
}

pub fn parse(text: Passage, defaults: Defaults) -> Result<Record, ImportRefusal> {
    let drawing = SortedLines::of(text, defaults.rules)?;
    let rows = rows::with_dashes(drawing.rows, drawing.dashes);
    let Some(first) = rows.first() else {
        return Err(ImportRefusal::at(text.first_line, BoardError::NoGrid));
    };
    let separator = first.separator;
    let first_line = first.line;
    let rows = rows::cells(rows, drawing.labelled, defaults.rules)?;
    let width = rows.first().map_or(0, Vec::len);
    let mut cells = Cells {
        marks: rows.concat(),
        turn: None,
    };
    let marks = cells.distinct();
    let captions = || drawing.captions.iter();
    cells.turn = captions().find_map(|caption| stated_turn(caption, &marks));
    let usual = match captions().find_map(|caption| stated_connect(caption)) {
        Some(connect) => Rules::new(width, rows.len(), connect),
        None => Ok(defaults.rules),
    };
    let usual = usual.map_err(|error| ImportRefusal::at(first_line, error))?;
    // A picture is drawn as people see it. An array may be printed either way up.
    let upright = match separator {
        Separator::Bars | Separator::Frame | Separator::Boxes => Upright::TopFirst,
        Separator::List => Upright::Unknown,
        _ if marks.iter().all(|mark| mark.is_number()) => Upright::Unknown,
        _ => Upright::TopFirst,
    };
    let record = cells.read_lines(width, upright, usual);
    let mut record = record.map_err(|cause| ImportRefusal::at(first_line, cause))?;
    for &line in &drawing.games {
        record = same_game(&record, line, defaults)?;
    }
    Ok(record)
}

/// The game on `line`, which tells how the grid came about.
fn same_game(
    grid: &Record,
    line: NumberedLine,
    defaults: Defaults,
) -> Result<Record, ImportRefusal> {
    let rules = grid.game.rules();
    let game = one_line::parse(line, Defaults { rules, ..defaults })?;
    if game.game.board() == grid.game.board() {
        return Ok(game);
    }
    let cause = both_readings(("by the grid", grid), ("by this line", &game));
    Err(ImportRefusal::at(line.number, cause))
}

impl<'a> SortedLines<'a> {
    fn of(text: Passage<'a>, usual: Rules) -> Result<SortedLines<'a>, ImportRefusal> {
        let mut drawing = SortedLines::default();
        for (number, line) in lines(text, usual) {
            match line {
                DrawnLine::Empty | DrawnLine::Border => {}
                DrawnLine::Row(row) => drawing.rows.push(row),
                DrawnLine::Dashes(row) => drawing.dashes.push(row),
                DrawnLine::Labels(count) => drawing.labelled = Some(count),
                DrawnLine::Caption(text) => drawing.captions.push(text),
                DrawnLine::Game(text) => drawing.games.push(NumberedLine { number, text }),
                DrawnLine::Damaged(text) => {
                    return Err(ImportRefusal::at(number, BoardError::NotARow(quoted(text))));
                }
            }
            if drawing.rows.len() + drawing.dashes.len() > 3 * Rules::MAX_SIDE {
                return Err(ImportRefusal::at(number, BoardError::TooManyRows));
            }
        }
        Ok(drawing)
    }
}

const TO_MOVE: [&str; 8] = [
    "to move",
    "to play",
    "s turn",
    "turn:",
    "next:",
    "is next",
    "next player",
    "current player",
];
const MOVED_FIRST: [&str; 6] = [
    "moved first",
    "moves first",
    "went first",
    "goes first",
    "starts",
    "started",
];

/// `O to move`, `Yellow went first`. `marks` are those of the grid.
fn stated_turn<'a>(caption: &str, marks: &[Mark<'a>]) -> Option<Turn<'a>> {
    let caption = caption.to_lowercase();
    let says = |phrases: &[&str]| phrases.iter().any(|phrase| caption.contains(phrase));
    if says(&TO_MOVE) {
        named_side(&caption, marks).map(Turn::ToMove)
    } else if says(&MOVED_FIRST) {
        named_side(&caption, marks).map(Turn::MovedFirst)
    } else {
        None
    }
}

/// The length in `Connect 5`. `Connect 4` is only the name of the game.
fn stated_connect(caption: &str) -> Option<usize> {
    let mut pairs = words(caption).zip(words(caption).skip(1));
    let (_, length) = pairs.find(|(word, _)| word.eq_ignore_ascii_case("connect"))?;
    let could_be_a_line = |length: &usize| matches!(length, 3 | 5..=20);
    length.parse().ok().filter(could_be_a_line)
}

/// The one disc that the words name.
fn named_side<'a>(caption: &str, marks: &[Mark<'a>]) -> Option<Mark<'a>> {
    let mut named = None;
    let mut previous = "";
    for word in words(caption) {
        let is_named = |mark: &&Mark| {
            Mark::new(word).is_some_and(|word| word.name().eq_ignore_ascii_case(mark.name()))
        };
        // `Turn: 2` counts moves.
        if let Some(&mark) = marks.iter().find(is_named)
            && !mark.is_always_empty()
            && (!mark.is_number() || previous != "turn")
            && named.replace(mark).is_some_and(|other| other != mark)
        {
            return None;
        }
        previous = word;
    }
    named
}

fn words(caption: &str) -> impl Iterator<Item = &str> {
    caption
        .split(|c: char| c.is_whitespace() || c == '’' || (c.is_ascii_punctuation() && c != '-'))
        .filter(|word| !word.is_empty())
}
