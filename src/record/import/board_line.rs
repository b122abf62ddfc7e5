//! A whole board on one line: all its cells in a list, or its rows between slashes.

use super::cells::{Cells, TOP_FIRST, fills_a_board};
use super::error::Result;
use super::marks::{Mark, symbols};
use super::words::{items, unquoted};
use crate::rules::Rules;

/// The cells of a board, and the words before and after them.
type Found<'a> = (Result<Cells<'a>>, Vec<&'a str>);

pub fn board(line: &str, usual: Rules) -> Option<Found<'_>> {
    between_slashes(line, usual).or_else(|| in_one_list(line, usual))
}

/// As many cells as a board has, or too many for a row.
fn in_one_list(line: &str, usual: Rules) -> Option<Found<'_>> {
    let too_many = Rules::MAX_SIDE * Rules::MAX_SIDE + 1;
    let is_board = |marks: &[Mark]| fills_a_board(marks.len(), usual);
    let (mut marks, mut words, mut has_ended) = (Vec::new(), Vec::new(), false);
    for item in line.split("\\n").flat_map(items).take(too_many) {
        let count = marks.len();
        match Mark::known(item) {
            _ if has_ended || count >= too_many => {}
            Some(mark) => marks.push(mark),
            None if item.len() > 4 && symbols(item).all(|it| Mark::known(it).is_some()) => {
                marks.extend(symbols(item).take(too_many).filter_map(Mark::known));
            }
            None => {}
        }
        if marks.len() == count {
            has_ended = is_board(&marks) || marks.len() > Rules::MAX_SIDE + 2;
            marks.retain(|_| has_ended);
            words.push(item);
        }
    }
    // A row may have a label at either end.
    let is_no_row = marks.len() > Rules::MAX_SIDE + 2 && marks.iter().any(|it| it.may_be_empty());
    (is_board(&marks) || is_no_row).then(|| (Ok(Cells::flat(marks)), words))
}

/// Rows from the top, as in chess, and perhaps the side to move: `7/7/7/7/3o3/2xx3 o`.
fn between_slashes(line: &str, usual: Rules) -> Option<Found<'_>> {
    let mut words: Vec<_> = unquoted(line).split_whitespace().take(50).collect();
    // Among other words, only the usual height tells a board from a date.
    let is_board = |(index, word): (usize, &&str)| {
        is_rows(word) && (index == 0 || word.split('/').count() == usual.rows().max(4))
    };
    let at = words.iter().enumerate().position(is_board)?;
    let board = words.remove(at);
    let rows = board.split('/').map(|it| row(it, is_in_numbers(board)));
    if words
        .get(at)
        .is_some_and(|word| Mark::known(word).is_some())
    {
        words.insert(at + 1, "to move");
    }
    Some((Cells::in_lines(rows.collect(), Some(TOP_FIRST)), words))
}

pub fn is_rows(word: &str) -> bool {
    let is_cell = |c: char| c.is_ascii_digit() || "xoryb.-_".contains(c.to_ascii_lowercase());
    let is_row = |row: &str| (1..=Rules::MAX_SIDE).contains(&row.len()) && row.chars().all(is_cell);
    let rows = || word.split('/');
    // Digits alone are a date, unless they are an empty board or one of 0, 1 and 2.
    let has_cells = word.contains(|c: char| c != '/' && !c.is_ascii_digit())
        || rows().all(|row| Some(row) == rows().next())
        || is_in_numbers(word);
    (Rules::MIN_SIDE..=Rules::MAX_SIDE).contains(&rows().count()) && rows().all(is_row) && has_cells
}

fn is_in_numbers(board: &str) -> bool {
    let is_row = |row: &str| row.len() >= Rules::MIN_SIDE && row.chars().all(|c| "012".contains(c));
    board.split('/').all(is_row)
}

/// Unless the cells are numbers themselves, a number stands for as many empty ones.
fn row(text: &str, is_in_numbers: bool) -> Vec<Mark<'static>> {
    let mut marks = Vec::new();
    for piece in text.split_inclusive(|c: char| is_in_numbers || !c.is_ascii_digit()) {
        let sign = piece.trim_start_matches(|c: char| !is_in_numbers && c.is_ascii_digit());
        let digits = &piece[..piece.len() - sign.len()];
        let empty = digits
            .parse()
            .unwrap_or(digits.len())
            .min(Rules::MAX_SIDE + 1);
        marks.resize(marks.len() + empty, Mark::DOT);
        marks.extend(Mark::known(sign).filter(|_| !sign.is_empty()));
    }
    marks
}
