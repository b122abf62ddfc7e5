//! Rows from the top between slashes, as in chess: `7/7/7/7/3o3/2xx3 o`.

use super::cells::{Cells, Mark, Turn, Upright};
use super::fields::unquoted;
use crate::record::error::quoted;
use crate::record::game_record::Record;
use crate::rules::Rules;

const MARKS: &str = "xoryb.-_";

pub fn is_fen(line: &str) -> bool {
    let (board, _) = parts(line);
    let is_row = |row: &str| {
        let is_cell = |c: char| c.is_ascii_digit() || MARKS.contains(c.to_ascii_lowercase());
        (1..=Rules::MAX_SIDE).contains(&row.len()) && row.chars().all(is_cell)
    };
    let rows = || board.split('/');
    // Digits alone are a date, unless they are an empty board or one of 0, 1 and 2.
    let has_cells = board.contains(|c: char| c != '/' && !c.is_ascii_digit())
        || rows().all(|row| Some(row) == rows().next())
        || is_in_numbers(board);
    (Rules::MIN_SIDE..=Rules::MAX_SIDE).contains(&rows().count()) && rows().all(is_row) && has_cells
}

pub fn parse(line: &str, usual: Rules) -> Result<Record, String> {
    let (board, mut after) = parts(line);
    let row = if is_in_numbers(board) { plain } else { counted };
    let rows: Vec<_> = board.split('/').map(row).collect();
    let width = rows[0].len();
    if let Some(odd) = rows.iter().position(|row| row.len() != width) {
        return Err(format!(
            "row {} from the top has {} cells, where the first has {width}",
            odd + 1,
            rows[odd].len()
        ));
    }
    let to_move = |word| {
        let mark = Mark::known(word).ok_or(format!("{} is not a side to move", quoted(word)));
        mark.map(Turn::ToMove)
    };
    let cells = Cells {
        marks: rows.concat(),
        turn: after.next().map(to_move).transpose()?,
    };
    cells.read_lines(width, Upright::TopFirst, usual)
}

/// The board, and the words after it.
fn parts(line: &str) -> (&str, impl Iterator<Item = &str>) {
    let mut words = unquoted(line).split_whitespace();
    (words.next().unwrap_or_default(), words)
}

fn is_in_numbers(board: &str) -> bool {
    let is_row = |row: &str| row.len() >= Rules::MIN_SIDE && row.chars().all(|c| "012".contains(c));
    board.split('/').all(is_row)
}

fn plain(row: &str) -> Vec<Mark<'static>> {
    row.split_inclusive(|_| true)
        .filter_map(Mark::known)
        .collect()
}

/// A number stands for as many empty cells.
fn counted(row: &str) -> Vec<Mark<'static>> {
    let mut marks = Vec::new();
    for piece in row.split_inclusive(|c: char| !c.is_ascii_digit()) {
        let sign = piece.trim_start_matches(|c: char| c.is_ascii_digit());
        let digits = &piece[..piece.len() - sign.len()];
        if !digits.is_empty() {
            let too_many = Rules::MAX_SIDE + 1;
            let empty = digits.parse().unwrap_or(too_many).min(too_many);
            marks.resize(marks.len() + empty, Mark::DOT);
        }
        marks.extend(plain(sign));
    }
    marks
}
