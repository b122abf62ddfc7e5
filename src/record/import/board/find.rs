//! What each line is to a board, whether a text holds one, and where one of several ends.

use super::row::{Row, is_frame};
use crate::record::import::caption::is_prompt;
use crate::record::import::marks::{DELIMITERS, Mark, is_separator, items, symbols};
use crate::record::import::{Cut, one_line, titles};
use crate::record::passage::{NumberedLine, Passage, content};
use crate::rules::Rules;

pub enum Line<'a> {
    Empty,
    Row(Row<'a>),
    Border,
    /// The numbers or letters of this many columns.
    Labels(usize),
    Words,
    /// Moves or a link, which had better lead to the same position.
    Game,
    /// A damaged row if it is like the others, and else a remark.
    Doubtful,
}

impl Line<'_> {
    fn is_drawn(&self) -> bool {
        !matches!(self, Line::Empty | Line::Words | Line::Game)
    }
}

/// Each line of `text`, trimmed.
pub fn lines(
    text: Passage<'_>,
    usual: Rules,
) -> impl Iterator<Item = (NumberedLine<'_>, Line<'_>)> + Clone {
    let mut has_signs = false;
    text.raw_lines().map(move |raw| {
        let line = classify(raw, usual, has_signs);
        if let Line::Row(row) = &line
            && !row.is_dashes()
        {
            has_signs = row.known_marks().any(|mark| !mark.is_number());
        }
        let text = raw.text.trim();
        (NumberedLine { text, ..raw }, line)
    })
}

/// Below a row that `has_signs`, `0 1 2` is labels; elsewhere it is cells.
fn classify(raw: NumberedLine<'_>, usual: Rules, has_signs: bool) -> Line<'_> {
    let row = || Row::find(raw, usual.columns());
    let Some(text) = content(raw.text) else {
        // A line that starts with `#` is a row if `#` is one of the discs.
        let is_signs =
            |row: &Row| row.fields.len() > 3 && row.words == ["", ""] && !row.is_dashes();
        let may_be_row = raw.text.trim_start().starts_with('#')
            && !raw.text.contains(|c: char| c.is_ascii_digit());
        let row = may_be_row.then(row).flatten().filter(is_signs);
        return row.map_or(Line::Empty, Line::Row);
    };
    if let Some(count) = column_labels(text)
        && (has_signs || count > 3 || !text.contains('0'))
    {
        return Line::Labels(count);
    }
    let is_game = || one_line::is_more_than_moves(text, usual);
    let is_border = |c| is_frame(c) || is_separator(c);
    match row() {
        Some(row) if row.words == ["", ""] || !is_game() => Line::Row(row),
        _ if text.replace("\\n", "").chars().all(is_border) => Line::Border,
        _ if titles::is_caption(text, usual) => Line::Words,
        _ if is_game() => Line::Game,
        _ if text.chars().all(|c| c.is_ascii_digit()) && text.contains(|c| c > '2') => Line::Game,
        _ => Line::Doubtful,
    }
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
    let start = lines(text, usual).filter(|(_, line)| !matches!(line, Line::Empty));
    let (mut evident, mut of_usual_width) = (0, 0);
    for (_, line) in start.take(LINES_SEARCHED) {
        // On a small board, one line can hold a whole position.
        if let Line::Row(row) = line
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
pub fn is_row(line: NumberedLine, usual: Rules) -> bool {
    let row = Row::find(line, usual.columns());
    row.is_some_and(|row| is_unlike_moves(&row) && row.fields.len() >= usual.columns())
}

fn is_unlike_moves(row: &Row) -> bool {
    let is_no_column = |field: &str| match Mark::known(field) {
        Some(mark) => !matches!(mark.name(), "1" | "2" | "B" | "E"),
        None => !field.contains(|c: char| c.is_ascii_alphanumeric()) || field.starts_with(':'),
    };
    row.has_blank_cell() || row.shown().any(is_no_column)
}

/// The first board with the words that belong to it, and the rest.
pub fn cut_board(text: Passage<'_>, usual: Rules) -> Cut<'_> {
    text.split_before(next_board(text, usual).unwrap_or(usize::MAX))
}

/// The line at which the second board starts, with its words.
fn next_board(text: Passage, usual: Rules) -> Option<usize> {
    let mut lines = lines(text, usual);
    let (mut has_title, mut has_rows, mut is_closed) = (false, false, false);
    let mut drawn = 0;
    // Where the next board's title may start, and the first empty line below this board.
    let (mut title, mut gap) = (None, None);
    while let Some((NumberedLine { number, text }, line)) = lines.next() {
        let is_above_row = || matches!(lines.clone().next(), Some((_, Line::Row(_))));
        match &line {
            Line::Row(row) if is_closed && row.is_dashes() && !is_above_row() => continue,
            Line::Row(_) | Line::Labels(_) if is_closed => return gap.or(title).or(Some(number)),
            Line::Labels(_) => is_closed = has_rows,
            Line::Row(row) => has_rows |= !row.is_dashes(),
            Line::Words | Line::Game if has_rows => {
                is_closed = true;
                // Words between two boards go where those of the first board are.
                title = title.or((has_title && !is_prompt(text)).then_some(number));
            }
            Line::Words | Line::Game => has_title = true,
            Line::Empty if is_closed => gap = gap.or(Some(number)),
            Line::Empty if is_one_of_two(drawn, lines.clone().map(|it| it.1), usual) => {
                return Some(number);
            }
            _ => {}
        }
        drawn = if line.is_drawn() { drawn + 1 } else { 0 };
    }
    None
}

/// Whether an empty line after `height` drawn lines parts two boards. It may just be a stray one.
fn is_one_of_two<'a>(height: usize, below: impl Iterator<Item = Line<'a>>, usual: Rules) -> bool {
    let could_be_whole = height == usual.rows() || (height > 4 && 2 * height != usual.rows());
    let next = below.skip_while(|line| matches!(line, Line::Empty));
    could_be_whole && next.take_while(Line::is_drawn).take(MOST_LINES).count() == height
}
