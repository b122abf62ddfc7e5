//! A standard game from its moves. `record` reads every other notation.

use std::str::FromStr;

use super::{Game, MoveError, Numbering};

/// One digit for each move on the standard board, counted from 1. No text, or `-`, is no move.
///
/// ```
/// # use connect4::rules::Game;
/// let game: Game = "4453".parse()?;
/// assert_eq!(game.moves(), [3, 3, 4, 2]);
/// # Ok::<(), connect4::rules::ParseGameError>(())
/// ```
impl FromStr for Game {
    type Err = ParseGameError;

    fn from_str(text: &str) -> Result<Game, ParseGameError> {
        let mut game = Game::default();
        let digits = if text == "-" { "" } else { text };
        for (index, found) in digits.chars().enumerate() {
            let column = found
                .to_digit(10)
                .and_then(|number| Numbering::FromOne.column(number as usize))
                .ok_or(ParseGameError::NotAColumn(index, found))?;
            game.make_move(column)
                .map_err(|cause| ParseGameError::Refused(index, cause))?;
        }
        Ok(game)
    }
}

/// Why a text is no [`Game`]. Moves count from 0 in the value and from 1 in its message.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseGameError {
    /// This move is a character that names no column.
    #[error("move {number}: {1:?} is not a column", number = .0 + 1)]
    NotAColumn(usize, char),
    /// This move cannot be played.
    #[error("move {number}: {1}", number = .0 + 1)]
    Refused(usize, MoveError),
}
