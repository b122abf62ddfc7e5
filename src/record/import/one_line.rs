//! A game or a position on a line of its own: moves, cells, a link, or rows between slashes.

use super::cells::{Cells, Turn, Upright, flat_cells, read_flat};
use super::defaults::Defaults;
use super::error::{BoardError, ImportError, ImportRefusal, ListError, both_readings};
use super::marks::{Mark, is_one_of, unquoted};
use super::move_list;
use crate::record::error::quoted;
use crate::record::game_record::Record;
use crate::record::moves::{is_number, play_lines};
use crate::record::passage::{NumberedLine, Passage};
use crate::rules::{Game, Rules};

/// Whether a line is a game by itself, rather than a move or a round of a longer list.
pub fn is_whole_game(line: &str, rules: Rules) -> bool {
    match move_list::after_label(line) {
        Some(moves) => move_list::is_whole_game(moves, rules),
        None => move_list::is_whole_game(line, rules) || is_more_than_moves(line, rules),
    }
}

/// Whether a line has one of the forms here other than bare moves.
pub fn is_more_than_moves(line: &str, rules: Rules) -> bool {
    is_link(line)
        || move_list::after_label(line).is_some()
        || is_fen(line)
        || flat_cells(line, rules).is_some()
}

pub fn parse(line: NumberedLine, defaults: Defaults) -> Result<Record, ImportRefusal> {
    let refusal = |cause: BoardError| ImportRefusal::at(line.number, cause);
    if is_link(line.text) {
        return parse_link(line, defaults).map(Record::new);
    }
    let after_label = move_list::after_label(line.text);
    let text = after_label.unwrap_or(line.text);
    if is_fen(text) {
        return parse_fen(text, defaults.rules).map_err(refusal);
    }
    let first_line = line.number;
    let as_moves = match after_label {
        Some(text) => move_list::parse_labelled(NumberedLine { text, ..line }, defaults),
        None => move_list::parse(Passage { text, first_line }, defaults),
    };
    let as_moves = as_moves.map(Record::new);
    let Some(cells) = flat_cells(text, defaults.rules) else {
        return as_moves;
    };
    // On a very small board, 0, 1 and 2 can be a whole game's columns.
    match (as_moves, read_flat(&cells, defaults.rules)) {
        (Ok(moves), Ok(cells)) if moves.game.board() != cells.game.board() => {
            let cause = both_readings(("as moves", &moves), ("as cells", &cells));
            Err(ImportRefusal::at(line.number, cause))
        }
        (Ok(moves), _) => Ok(moves),
        (Err(_), cells) => cells.map_err(refusal),
    }
}

/// For a line that lies within another form, and so has no number of its own.
pub fn parse_text(text: &str, defaults: Defaults) -> Result<Record, ImportError> {
    parse(NumberedLine { number: 1, text }, defaults).map_err(|refusal| refusal.cause)
}

const LINK_KEYS: [&str; 3] = ["pos", "position", "moves"];

/// A link in a sentence counts only if it has moves, so that a title may name a site.
fn is_link(line: &str) -> bool {
    let is_alone = !line.contains(char::is_whitespace) && line.contains("://");
    is_alone || parameters(line, &LINK_KEYS).next().is_some()
}

/// A link with moves in it, alone or in a sentence. It is never fetched.
fn parse_link(line: NumberedLine, defaults: Defaults) -> Result<Game, ImportRefusal> {
    let refusal = |cause: ListError| ImportRefusal::at(line.number, cause);
    let mut found = parameters(line.text, &LINK_KEYS);
    let (key, moves) = found.next().ok_or(refusal(ListError::NoMovesInLink))?;
    if let Some((_, other)) = found.find(|(_, other)| *other != moves) {
        return Err(refusal(ListError::TwoLinks(quoted(moves), quoted(other))));
    }
    if let Some(number) = number_after_link(line.text) {
        return Err(refusal(ListError::BrokenLink(quoted(number))));
    }
    // `pos` is the solver's, which knows only the standard game and counts from 1.
    let defaults = if key.eq_ignore_ascii_case("pos") {
        Defaults::default()
    } else {
        let stated = defaults.with_stated_rules(|keys| number_parameter(line.text, keys));
        stated.map_err(|cause| ImportRefusal::at(line.number, cause))?
    };
    let text = &unescaped(moves);
    let moves = [NumberedLine { text, ..line }].into_iter();
    let empty = Game::new(defaults.rules);
    Ok(play_lines(empty, moves, defaults.numbering)?)
}

/// The `key=value` pairs with one of `keys`, in all the links of a line.
fn parameters<'a>(line: &'a str, keys: &[&str]) -> impl Iterator<Item = (&'a str, &'a str)> {
    line.split_whitespace()
        .filter_map(|word| word.split_once(['?', '#']))
        .flat_map(|(_, query)| query.split(['?', '&', '#', '"', '\'', '<', '>', ')', ']']))
        .filter_map(|pair| pair.trim_start_matches("amp;").split_once('='))
        .filter(|(key, _)| is_one_of(key, keys))
        .map(|(key, value)| (key, value.trim_end_matches(|c| ".,;:!*_`”’".contains(c))))
}

/// The rest of a link that was broken in two, perhaps.
fn number_after_link(line: &str) -> Option<&str> {
    let mut words = line.split_whitespace();
    let link = words.find(|word| parameters(word, &LINK_KEYS).next().is_some())?;
    let next = words.next()?;
    let is_open = link.ends_with(|c: char| c.is_ascii_digit() || c == '=' || c == ',');
    (is_open && is_number(next.trim_end_matches(['.', ',']))).then_some(next)
}

fn number_parameter(line: &str, keys: &[&str]) -> Result<Option<usize>, ImportError> {
    let Some((key, value)) = parameters(line, keys).next() else {
        return Ok(None);
    };
    let refusal = |_| ListError::BadParameter(key.to_owned(), quoted(value));
    Ok(Some(value.parse().map_err(refusal)?))
}

fn unescaped(moves: &str) -> String {
    moves
        .replace("%2C", ",")
        .replace("%2c", ",")
        .replace("%20", " ")
        .replace('+', " ")
}

const FEN_MARKS: &str = "xoryb.-_";

pub fn is_fen(line: &str) -> bool {
    let (board, _) = board_and_words(line);
    let is_row = |row: &str| {
        let is_cell = |c: char| c.is_ascii_digit() || FEN_MARKS.contains(c.to_ascii_lowercase());
        (1..=Rules::MAX_SIDE).contains(&row.len()) && row.chars().all(is_cell)
    };
    let rows = || board.split('/');
    // Digits alone are a date, unless they are an empty board or one of 0, 1 and 2.
    let has_cells = board.contains(|c: char| c != '/' && !c.is_ascii_digit())
        || rows().all(|row| Some(row) == rows().next())
        || is_in_numbers(board);
    (Rules::MIN_SIDE..=Rules::MAX_SIDE).contains(&rows().count()) && rows().all(is_row) && has_cells
}

/// Rows from the top between slashes, as in chess: `7/7/7/7/3o3/2xx3 o`.
fn parse_fen(line: &str, usual: Rules) -> Result<Record, BoardError> {
    let (board, mut after) = board_and_words(line);
    let row = if is_in_numbers(board) {
        plain_row
    } else {
        counted_row
    };
    let rows: Vec<_> = board.split('/').map(row).collect();
    let width = rows[0].len();
    if let Some(odd) = rows.iter().position(|row| row.len() != width) {
        return Err(BoardError::UnequalFenRow(odd + 1, rows[odd].len(), width));
    }
    let to_move = |word| {
        let mark = Mark::known(word).ok_or(BoardError::NotASide(quoted(word)));
        mark.map(Turn::ToMove)
    };
    let cells = Cells {
        marks: rows.concat(),
        turn: after.next().map(to_move).transpose()?,
    };
    cells.read_lines(width, Upright::TopFirst, usual)
}

/// The board, and the words after it.
fn board_and_words(line: &str) -> (&str, impl Iterator<Item = &str>) {
    let mut words = unquoted(line).split_whitespace();
    (words.next().unwrap_or_default(), words)
}

fn is_in_numbers(board: &str) -> bool {
    let is_row = |row: &str| row.len() >= Rules::MIN_SIDE && row.chars().all(|c| "012".contains(c));
    board.split('/').all(is_row)
}

fn plain_row(row: &str) -> Vec<Mark<'static>> {
    row.split_inclusive(|_| true)
        .filter_map(Mark::known)
        .collect()
}

/// A number stands for as many empty cells.
fn counted_row(row: &str) -> Vec<Mark<'static>> {
    let mut marks = Vec::new();
    for piece in row.split_inclusive(|c: char| !c.is_ascii_digit()) {
        let sign = piece.trim_start_matches(|c: char| c.is_ascii_digit());
        let digits = &piece[..piece.len() - sign.len()];
        if !digits.is_empty() {
            let too_many = Rules::MAX_SIDE + 1;
            let empty = digits.parse().unwrap_or(too_many).min(too_many);
            marks.resize(marks.len() + empty, Mark::DOT);
        }
        marks.extend(plain_row(sign));
    }
    marks
}
