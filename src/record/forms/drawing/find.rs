//! Whether a text is a drawing, and where one grid of several ends.

use super::line::{Line, lines};
use super::row::Row;
use crate::record::forms::fields::DELIMITERS;
use crate::record::passage::Passage;
use crate::rules::Rules;

/// A grid starts within this many lines that say something.
const LINES_SEARCHED: usize = 100;
/// The highest grid, with a border around each row and labels at both ends.
const MOST_LINES: usize = 2 * Rules::MAX_SIDE + 5;

pub fn is_drawing(text: Passage, usual: Rules) -> bool {
    if text.raw_lines().nth(1).is_none() {
        return false;
    }
    let start = lines(text, usual).filter(|(_, line)| !matches!(line, Line::Empty));
    let mut evident = 0;
    let mut of_usual_width = 0;
    for (_, line) in start.take(LINES_SEARCHED) {
        // On a small board, one line can hold a whole position.
        if let Line::Row(row) | Line::Dashes(row) = line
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
            Line::Row(_) | Line::Dashes(_) | Line::Labels(_) if is_closed => {
                if matches!(line, Line::Dashes(_)) && !is_above_rows(lines.clone()) {
                    continue;
                }
                // Words between two grids go where those of the first grid are.
                let start = if has_title { gap.or(words) } else { gap };
                return Some(start.unwrap_or(number));
            }
            Line::Labels(_) => is_closed = has_rows,
            Line::Row(_) => has_rows = true,
            Line::Caption(_) | Line::Game(_) if has_rows => {
                is_closed = true;
                words.get_or_insert(number);
            }
            Line::Caption(_) | Line::Game(_) => has_title = true,
            Line::Empty if is_closed => _ = gap.get_or_insert(number),
            Line::Empty if is_one_of_two(drawn, lines.clone(), usual) => return Some(number),
            _ => {}
        }
        drawn = if line.is_drawn() { drawn + 1 } else { 0 };
    }
    None
}

fn is_above_rows<'a>(mut below: impl Iterator<Item = (usize, Line<'a>)>) -> bool {
    below.next().is_some_and(|(_, line)| line.is_row())
}

/// Whether an empty line after `height` drawn lines parts two grids. It may just be a stray one.
fn is_one_of_two<'a>(
    height: usize,
    below: impl Iterator<Item = (usize, Line<'a>)>,
    usual: Rules,
) -> bool {
    let could_be_whole = height == usual.rows() || (height > 4 && 2 * height != usual.rows());
    if !could_be_whole {
        return false;
    }
    let below = below.map(|(_, line)| line);
    let next = below.skip_while(|line| matches!(line, Line::Empty));
    next.take_while(Line::is_drawn).take(MOST_LINES).count() == height
}
