//! Why a text is no game.

use std::error::Error;
use std::{fmt, io};

use super::name::printable;

/// The most that one game may take, and so a file of one game or a line in a file of many.
pub const MAX_BYTES: usize = 1 << 20;

/// Why text or a file could not be read as a game.
#[derive(Debug)]
#[non_exhaustive]
pub enum ReadError {
    /// The file could not be opened or read.
    Io(io::Error),
    /// There are more than [`MAX_BYTES`].
    TooLarge,
    /// One game was wanted, and there are this many.
    SeveralGames(usize),
    /// The text is not a game, or not a legal one.
    Invalid {
        /// Counted from 1; `None` if the text has only one line, or no one line is at fault.
        line: Option<usize>,
        /// What is wrong, safe to print.
        cause: String,
    },
}

impl ReadError {
    /// Where a typed cause becomes the text that the public error holds.
    pub(super) fn at(line: usize, cause: impl fmt::Display) -> ReadError {
        ReadError::Invalid {
            line: Some(line),
            cause: printable(&cause.to_string()),
        }
    }
}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> ReadError {
        ReadError::Io(error)
    }
}

impl<E: Error> From<AtLine<E>> for ReadError {
    fn from(error: AtLine<E>) -> ReadError {
        ReadError::at(error.line, error.cause)
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            ReadError::Io(error) if error.kind() == io::ErrorKind::NotFound => {
                write!(f, "no such file")
            }
            ReadError::Io(error) => fmt::Display::fmt(error, f),
            ReadError::TooLarge => write!(f, "too large: the limit is {} MiB", MAX_BYTES >> 20),
            ReadError::SeveralGames(count) => write!(
                f,
                "this reads as {count} games; \
                 give one game, with its moves on one line or one to a line"
            ),
            ReadError::Invalid {
                line: Some(line),
                cause,
            } => write!(f, "line {line}: {cause}"),
            ReadError::Invalid { line: None, cause } => f.write_str(cause),
        }
    }
}

impl Error for ReadError {}

/// What is wrong, and in which line.
pub struct AtLine<E> {
    pub line: usize,
    pub cause: E,
}

impl<E> AtLine<E> {
    pub fn at(line: usize, cause: impl Into<E>) -> AtLine<E> {
        let cause = cause.into();
        AtLine { line, cause }
    }
}

/// A piece of the input, cut short enough for a message. It prints in backquotes.
#[derive(Debug)]
pub struct Quoted(String);

pub fn quoted(text: &str) -> Quoted {
    match text.char_indices().nth(24) {
        Some((end, _)) => Quoted(format!("{}...", &text[..end])),
        None => Quoted(text.to_owned()),
    }
}

impl fmt::Display for Quoted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}`", self.0)
    }
}
