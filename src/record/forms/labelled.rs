//! Moves after a label, as `connect4` prints them on leaving: `Moves: 4453`.

use super::defaults::Defaults;
use super::fields::is_one_of;
use super::moves::play_lines;
use crate::record::error::ReadError;
use crate::record::passage::NumberedLine;
use crate::rules::Game;

const LABELS: [&str; 3] = ["moves", "position", "history"];
const FROM_ONE: &str = "(counted from 1)";

/// What follows the label. A label with no moves after it is only a title.
pub fn moves_of(line: &str) -> Option<&str> {
    let (label, moves) = line.split_once([':', '='])?;
    let moves = moves.trim();
    let is_column = |letter: char| ('a'..='g').contains(&letter.to_ascii_lowercase());
    let mut letters = moves.chars().filter(|c| c.is_alphabetic()).peekable();
    let is_in_letters = letters.peek().is_some() && letters.all(is_column);
    let has_moves = moves.contains(|c: char| c.is_ascii_digit()) || is_in_letters || moves == "-";
    (is_one_of(label.trim(), &LABELS) && has_moves).then_some(moves)
}

/// `moves` is what [`moves_of`] gave.
pub fn parse(mut moves: NumberedLine, mut defaults: Defaults) -> Result<Game, ReadError> {
    if let Some(text) = moves.text.strip_suffix(FROM_ONE) {
        moves.text = text.trim_end();
        defaults = defaults.counted_from_one();
    }
    let empty = Game::new(defaults.rules);
    play_lines(empty, [moves].into_iter(), defaults.numbering)
}
