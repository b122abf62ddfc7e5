//! What each line of a drawing is.

use super::row::Row;
use crate::record::forms::cells::symbols;
use crate::record::forms::fields::items;
use crate::record::forms::{one_line, titles};
use crate::record::passage::{NumberedLine, Passage, content};
use crate::rules::Rules;

pub enum Line<'a> {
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

impl Line<'_> {
    pub fn is_drawn(&self) -> bool {
        matches!(
            self,
            Line::Row(_) | Line::Dashes(_) | Line::Border | Line::Labels(_) | Line::Damaged(_)
        )
    }

    pub fn is_row(&self) -> bool {
        matches!(self, Line::Row(_) | Line::Dashes(_))
    }
}

/// Each line of `text`, with its number.
pub fn lines(text: Passage<'_>, usual: Rules) -> impl Iterator<Item = (usize, Line<'_>)> + Clone {
    let mut has_signs = false;
    text.raw_lines().map(move |raw| {
        let line = classify(raw, usual, has_signs);
        if let Line::Row(row) = &line {
            has_signs = row.known_marks().any(|mark| !mark.is_number());
        }
        (raw.number, line)
    })
}

/// Below a row that `has_signs`, `0 1 2` is labels; elsewhere it is cells.
fn classify(raw: NumberedLine<'_>, usual: Rules, has_signs: bool) -> Line<'_> {
    let Some(text) = content(raw.text) else {
        return comment_or_row(raw, usual);
    };
    if let Some(count) = column_labels(text)
        && (has_signs || count > 3 || !text.contains('0'))
    {
        return Line::Labels(count);
    }
    let row = Row::cut(raw.number, raw.text, usual.columns());
    let is_frame_only = text.chars().all(is_frame) && row.shown().next().is_some();
    match (row.is_cells(), is_frame_only) {
        (true, false) => Line::Row(row),
        (true, true) => Line::Dashes(row),
        (false, true) => Line::Border,
        // Around an array in a program.
        _ if text.ends_with("= {") || text.chars().all(|c| "[]{}(),;".contains(c)) => Line::Border,
        _ if titles::is_caption(text, usual) => Line::Caption(text),
        _ if one_line::is_more_than_moves(text, usual) => Line::Game(text),
        _ if text.chars().all(|c| c.is_ascii_digit()) && text.contains(|c| c > '2') => {
            Line::Game(text)
        }
        _ => Line::Damaged(text),
    }
}

/// A line that starts with `#` is a row if `#` is one of the discs.
fn comment_or_row(raw: NumberedLine<'_>, usual: Rules) -> Line<'_> {
    if !raw.text.trim_start().starts_with('#') {
        return Line::Empty;
    }
    let row = Row::cut(raw.number, raw.text, usual.columns());
    let is_sign = |field: &str| !field.contains(|c: char| c.is_ascii_digit());
    let has_signs = row.shown().all(is_sign) && !raw.text.chars().all(is_frame);
    if row.is_cells() && has_signs && row.fields.len() > 3 {
        Line::Row(row)
    } else {
        Line::Empty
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
