//! Puts numbered moves in the order of their numbers.

use super::tokens::{PlacedToken, Token};
use crate::record::error::{ReadError, quoted};

/// Sorts the moves by their numbers and drops those. Each number stands for a move, or each for a
/// round. Moves without numbers stay as they are.
pub fn in_order(tokens: Vec<PlacedToken>) -> Result<Vec<PlacedToken>, ReadError> {
    if !has_move_numbers(&tokens) {
        return Ok(tokens);
    }
    let mut groups: Vec<_> = tokens
        .chunk_by(|_, next| move_number(next).is_none())
        .collect();
    groups.sort_by_key(|group| move_number(&group[0]));
    let size = (groups[0].len() - 1).clamp(1, 2);
    for (expected, group) in (1..).zip(&groups) {
        let first = group[0];
        let moves = group.len() - 1;
        let cause = match move_number(&first) {
            None => format!(
                "{} comes before the first move number",
                quoted(first.token.text())
            ),
            Some(0) => "move numbers start at 1".to_owned(),
            Some(found) if found < expected => format!("the move number {found} is used twice"),
            Some(found) if found > expected => format!("the move number {expected} is missing"),
            _ if moves == size || (moves == 1 && expected == groups.len()) => continue,
            _ => format!("the move number {expected} is followed by {moves} moves, not {size}"),
        };
        return Err(ReadError::at(first.line, cause));
    }
    let moves = groups.iter().flat_map(|group| &group[1..]);
    Ok(moves.copied().collect())
}

pub fn has_move_numbers(tokens: &[PlacedToken]) -> bool {
    tokens.iter().any(|placed| move_number(placed).is_some())
}

fn move_number(placed: &PlacedToken) -> Option<usize> {
    match placed.token {
        Token::MoveNumber(number) => Some(number),
        _ => None,
    }
}
