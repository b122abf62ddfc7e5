//! What each line of a drawing is, whether a text is a drawing, and where one grid of several ends.

use super::row::Row;
use crate::record::import::marks::{DELIMITERS, items, symbols};
use crate::record::import::{one_line, titles};
use crate::record::passage::{NumberedLine, Passage, content};
use crate::rules::Rules;

pub enum DrawnLine<'a> {
    Empty,
    Row(Row<'a>),
    /// `- - - -`: an empty row or a border, as the other rows will show.
    Dashes(Row<'a>),
    Border,
    /// The numbers or letters of this many columns.
    Labels(usize),
    Caption(&'a str),
    /// Moves or a link, which had better lead to the same position.
    Game(&'a str),
    Damaged(&'a str),
}

impl DrawnLine<'_> {
    fn is_drawn(&self) -> bool {
        matches!(
            self,
            DrawnLine::Row(_)
                | DrawnLine::Dashes(_)
                | DrawnLine::Border
                | DrawnLine::Labels(_)
                | DrawnLine::Damaged(_)
        )
    }

    fn is_row(&self) -> bool {
        matches!(self, DrawnLine::Row(_) | DrawnLine::Dashes(_))
    }
}

/// Each line of `text`, with its number.
pub fn lines(
    text: Passage<'_>,
    usual: Rules,
) -> impl Iterator<Item = (usize, DrawnLine<'_>)> + Clone {
    let mut has_signs = false;
    text.raw_lines().map(move |raw| {
        let line = classify(raw, usual, has_signs);
        if let DrawnLine::Row(row) = &line {
            has_signs = row.known_marks().any(|mark| !mark.is_number());
        }
        (raw.number, line)
    })
}

/// Below a row that `has_signs`, `0 1 2` is labels; elsewhere it is cells.
fn classify(raw: NumberedLine<'_>, usual: Rules, has_signs: bool) -> DrawnLine<'_> {
    let Some(text) = content(raw.text) else {
        return comment_or_row(raw, usual);
    };
    if let Some(count) = column_labels(text)
        && (has_signs || count > 3 || !text.contains('0'))
    {
        return DrawnLine::Labels(count);
    }
    let row = Row::cut(raw.number, raw.text, usual.columns());
    let is_frame_only = text.chars().all(is_frame) && row.shown().next().is_some();
    match (row.is_cells(), is_frame_only) {
        (true, false) => DrawnLine::Row(row),
        (true, true) => DrawnLine::Dashes(row),
        (false, true) => DrawnLine::Border,
        // Around an array in a program.
        _ if text.ends_with("= {") || text.chars().all(|c| "[]{}(),;".contains(c)) => {
            DrawnLine::Border
        }
        _ if titles::is_caption(text, usual) => DrawnLine::Caption(text),
        _ if one_line::is_more_than_moves(text, usual) => DrawnLine::Game(text),
        _ if text.chars().all(|c| c.is_ascii_digit()) && text.contains(|c| c > '2') => {
            DrawnLine::Game(text)
        }
        _ => DrawnLine::Damaged(text),
    }
}

/// A line that starts with `#` is a row if `#` is one of the discs.
fn comment_or_row(raw: NumberedLine<'_>, usual: Rules) -> DrawnLine<'_> {
    if !raw.text.trim_start().starts_with('#') {
        return DrawnLine::Empty;
    }
    let row = Row::cut(raw.number, raw.text, usual.columns());
    let is_sign = |field: &str| !field.contains(|c: char| c.is_ascii_digit());
    let has_signs = row.shown().all(is_sign) && !raw.text.chars().all(is_frame);
    if row.is_cells() && has_signs && row.fields.len() > 3 {
        DrawnLine::Row(row)
    } else {
        DrawnLine::Empty
    }
}

fn is_frame(c: char) -> bool {
    const BOX_DRAWING: std::ops::RangeInclusive<char> = '\u{2500}'..='\u{259f}';
    c.is_whitespace() || "-=+_~|*^v:#‾¯/\\—–".contains(c) || BOX_DRAWING.contains(&c)
}

/// How many columns a line such as `1 2 3 4`, `0123`, `a b c d` or `c1,c2,c3` names.
pub fn column_labels(line: &str) -> Option<usize> {
    let most = Rules::MAX_SIDE + 1;
    let pieces = items(line).flat_map(|item| item.split(|c| c != 'v' && is_frame(c) && c != '_'));
    let mut labels: Vec<_> = pieces
        .filter(|piece| !piece.is_empty())
        .take(most)
        .collect();
    if let [run] = labels[..] {
        labels = symbols(run).take(most).collect();
    }
    let first = label_number(labels.first()?)?;
    let is_next = |(number, label): (usize, &&str)| label_number(label) == Some(number);
    let count_up = first <= 1 && (first..).zip(&labels).all(is_next);
    (count_up && labels.len() >= Rules::MIN_SIDE).then_some(labels.len())
}

fn label_number(label: &str) -> Option<usize> {
    const KEYCAP: [char; 2] = ['\u{fe0f}', '\u{20e3}'];
    const NAMES: [&str; 9] = [
        "one", "two", "three", "four", "five", "six", "seven", "eight", "nine",
    ];
    if let Some(index) = NAMES.iter().position(|name| *name == label) {
        return Some(index + 1);
    }
    match label.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => {
            Some(usize::from(letter.to_ascii_lowercase() - b'a') + 1)
        }
        _ => {
            let number = label.trim_start_matches(|c: char| c.is_ascii_alphabetic() || c == '_');
            number.trim_end_matches(KEYCAP).parse().ok()
        }
    }
}

/// A grid starts within this many lines that say something.
const LINES_SEARCHED: usize = 100;
/// The highest grid, with a border around each row and labels at both ends.
const MOST_LINES: usize = 2 * Rules::MAX_SIDE + 5;

pub fn is_drawing(text: Passage, usual: Rules) -> bool {
    if text.raw_lines().nth(1).is_none() {
        return false;
    }
    let start = lines(text, usual).filter(|(_, line)| !matches!(line, DrawnLine::Empty));
    let mut evident = 0;
    let mut of_usual_width = 0;
    for (_, line) in start.take(LINES_SEARCHED) {
        // On a small board, one line can hold a whole position.
        if let DrawnLine::Row(row) | DrawnLine::Dashes(row) = line
            && row.shown().count() != usual.cells()
        {
            evident += usize::from(is_unlike_moves(&row));
            of_usual_width += usize::from(row.shown().count() == usual.columns());
        }
    }
    // A spreadsheet may leave its empty cells blank, and so whole rows.
    let is_blank_row = |line: &str| {
        let line = line.trim_end_matches('\n');
        line.len() + 1 == usual.columns() && line.chars().all(|c| DELIMITERS.contains(&c))
    };
    let start = text.raw_lines().take(LINES_SEARCHED);
    let blank = start.filter(|line| is_blank_row(line.text)).count();
    evident >= Rules::MIN_SIDE
        || of_usual_width >= usual.rows()
        || (evident > 0 && evident + blank >= usual.rows())
}

/// Whether a line is a row of the usual width, so that more rows are likely to follow.
pub fn is_row(line: &str, usual: Rules) -> bool {
    let row = Row::cut(1, line, usual.columns());
    row.is_cells() && is_unlike_moves(&row) && row.fields.len() >= usual.columns()
}

fn is_unlike_moves(row: &Row) -> bool {
    let is_column = |name: &str| matches!(name, "1" | "2" | "B" | "E");
    let has_blank_cell = row.fields[1..row.fields.len() - 1].contains(&"");
    has_blank_cell || row.known_marks().any(|mark| !is_column(mark.name()))
}

/// The first grid with the words that belong to it, and the rest.
pub fn cut_grid(text: Passage<'_>, usual: Rules) -> Option<(Passage<'_>, Passage<'_>)> {
    text.lines().next()?;
    Some(match next_grid(text, usual) {
        Some(number) => text.split_before(number),
        None => text.split_at(text.text.len()),
    })
}

/// The line at which the second grid starts, with its words.
fn next_grid(text: Passage, usual: Rules) -> Option<usize> {
    let mut lines = lines(text, usual);
    let mut has_title = false;
    let mut has_rows = false;
    let mut is_closed = false;
    let mut drawn = 0;
    // Where the words below the grid start, and the first empty line among them.
    let mut words = None;
    let mut gap = None;
    while let Some((number, line)) = lines.next() {
        match line {
            DrawnLine::Row(_) | DrawnLine::Dashes(_) | DrawnLine::Labels(_) if is_closed => {
                if matches!(line, DrawnLine::Dashes(_)) && !is_above_rows(lines.clone()) {
                    continue;
                }
                // Words between two grids go where those of the first grid are.
                let start = if has_title { gap.or(words) } else { gap };
                return Some(start.unwrap_or(number));
            }
            DrawnLine::Labels(_) => is_closed = has_rows,
            DrawnLine::Row(_) => has_rows = true,
            DrawnLine::Caption(_) | DrawnLine::Game(_) if has_rows => {
                is_closed = true;
                words.get_or_insert(number);
            }
            DrawnLine::Caption(_) | DrawnLine::Game(_) => has_title = true,
            DrawnLine::Empty if is_closed => _ = gap.get_or_insert(number),
            DrawnLine::Empty if is_one_of_two(drawn, lines.clone(), usual) => return Some(number),
            _ => {}
        }
        drawn = if line.is_drawn() { drawn + 1 } else { 0 };
    }
    None
}

fn is_above_rows<'a>(mut below: impl Iterator<Item = (usize, DrawnLine<'a>)>) -> bool {
    below.next().is_some_and(|(_, line)| line.is_row())
}

/// Whether an empty line after `height` drawn lines parts two grids. It may just be a stray one.
fn is_one_of_two<'a>(
    height: usize,
    below: impl Iterator<Item = (usize, DrawnLine<'a>)>,
    usual: Rules,
) -> bool {
    let could_be_whole = height == usual.rows() || (height > 4 && 2 * height != usual.rows());
    if !could_be_whole {
        return false;
    }
    let below = below.map(|(_, line)| line);
    let next = below.skip_while(|line| matches!(line, DrawnLine::Empty));
    next.take_while(DrawnLine::is_drawn)
        .take(MOST_LINES)
        .count()
        == height
}
