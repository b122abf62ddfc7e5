//! Why an importer refuses a text. Forms lie within one another, so all of them share this type.

use crate::record::error::{AtLine, ReadError};
use crate::record::game_record::Record;
use crate::record::moves::{NotationError, move_string};

pub type Result<T, E = Refusal> = std::result::Result<T, E>;

/// A line and a cause. The line 0 stands for the first line of the game.
pub struct Refusal(pub usize, pub String);

/// Returns a [`Refusal`] with this cause, and perhaps `at` a line.
macro_rules! refuse {
    (at $line:expr, $($cause:tt)+) => {
        return Err($crate::record::import::error::Refusal($line, format!($($cause)+)))
    };
    ($($cause:tt)+) => { refuse!(at 0, $($cause)+) };
}
pub(super) use refuse;

/// For `map_err`, to put a refusal on a line.
pub fn at(line: usize) -> impl Fn(Refusal) -> Refusal {
    move |refusal| Refusal(line, refusal.1)
}

impl<E: std::error::Error> From<E> for Refusal {
    fn from(cause: E) -> Refusal {
        Refusal(0, cause.to_string())
    }
}

impl From<AtLine<NotationError>> for Refusal {
    fn from(error: AtLine<NotationError>) -> Refusal {
        Refusal(error.line, error.cause.to_string())
    }
}

impl From<Refusal> for ReadError {
    fn from(Refusal(line, cause): Refusal) -> ReadError {
        ReadError::at(line.max(1), cause)
    }
}

/// Refuses two ways to read a text unless they give one position. `hows` tell each way.
pub fn agree(hows: [&str; 2], first: &Record, second: &Record) -> Result<()> {
    if first.game.board() != second.game.board() {
        let ([a, b], [one, two]) = (hows, [first, second].map(|it| move_string(&it.game)));
        refuse!("this can be read in two ways: {a} it is {one}, and {b} it is {two}");
    }
    Ok(())
}
