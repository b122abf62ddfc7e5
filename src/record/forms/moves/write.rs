//! Moves as `connect4` itself writes them.

use crate::rules::{Game, Numbering, Rules};

/// On wider boards a column can take two digits.
const MOST_COLUMNS_RUN_TOGETHER: usize = 9;
pub const NO_MOVES: &str = "-";

/// The moves on one line, counted from 1: `4453`, or `4,12,5` on boards of more than 9 columns, or
/// `-` if there are none.
pub fn move_string(game: &Game) -> String {
    column_list(game.rules(), game.moves().iter().copied())
}

pub fn column_list(rules: Rules, columns: impl Iterator<Item = usize>) -> String {
    let numbers: Vec<_> = columns
        .map(|column| Numbering::FromOne.number(column).to_string())
        .collect();
    if numbers.is_empty() {
        NO_MOVES.into()
    } else {
        numbers.join(if is_wide(rules) { "," } else { "" })
    }
}

pub fn is_wide(rules: Rules) -> bool {
    rules.columns() > MOST_COLUMNS_RUN_TOGETHER
}
