//! Whether the lines of a text are whole games, or parts of one game.

use super::tokens::{Token, tokens};
use super::write::{NO_MOVES, is_wide};
use crate::rules::Rules;

/// Whether a line is a game by itself, rather than a move or a round of a longer list.
pub fn is_whole_game(line: &str, rules: Rules) -> bool {
    let longest_round = if is_wide(rules) { 1 } else { 2 };
    let start: Vec<_> = tokens(line).take(longest_round + 1).collect();
    let is_run_together = match start[..] {
        [Token::Digits(text)] => text.len() > 1 && !is_wide(rules),
        [Token::Letters(text)] => text.len() > 1,
        _ => false,
    };
    let is_left_open = line.ends_with([',', ';']) || line.contains('[') != line.contains(']');
    line == NO_MOVES
        || is_run_together
        || (start.len() > longest_round && !is_numbered(line) && !is_left_open)
}

pub fn is_numbered(line: &str) -> bool {
    tokens(line).any(|token| matches!(token, Token::MoveNumber(_)))
}
