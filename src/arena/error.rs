//! What goes wrong: a tournament that cannot begin, and a bot that fails to move.

use std::{fmt, io};

use crate::bots::LevelError;
use crate::record::{Fault, NameError};

/// Why a contender or a tournament cannot begin.
#[derive(Debug)]
#[non_exhaustive]
pub enum ArenaError {
    /// No such built-in bot, or not for this board.
    Level(LevelError),
    /// The text before `=` is not a name.
    Name(NameError),
    /// The text after `cmd:` is empty, or has an unclosed quote.
    BadCommand,
    /// The program could not be started, or a built-in bot has too little memory.
    CannotStart {
        /// The first word of its command line, or the built-in bot's name.
        program: String,
        /// What the system said.
        cause: io::Error,
    },
    /// There are fewer than two contenders.
    TooFewContenders,
    /// No opening of this many random moves leaves a game to play.
    OpeningTooLong(usize),
    /// The position at this place in [`from`](super::Settings::from), from 0, is won or drawn.
    PositionIsOver(usize),
    /// The position at this place has another board or winning length than the tournament.
    PositionOfOtherRules(usize),
}

const MORE_HANDLES: &str =
    "each program takes three for each job, so use fewer jobs or raise the limit (`ulimit -n`)";

pub(super) fn is_out_of_handles(error: &io::Error) -> bool {
    #[cfg(unix)]
    let codes = [libc::EMFILE, libc::ENFILE];
    #[cfg(windows)]
    let codes = [windows_sys::Win32::Foundation::ERROR_TOO_MANY_OPEN_FILES.cast_signed()];
    error
        .raw_os_error()
        .is_some_and(|code| codes.contains(&code))
}

impl From<LevelError> for ArenaError {
    fn from(error: LevelError) -> ArenaError {
        ArenaError::Level(error)
    }
}

impl From<NameError> for ArenaError {
    fn from(error: NameError) -> ArenaError {
        ArenaError::Name(error)
    }
}

impl fmt::Display for ArenaError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            ArenaError::Level(error @ LevelError::Unknown(_)) => {
                write!(f, "{error}, or give a program as \"cmd:python3 bot.py\"")
            }
            ArenaError::Level(error) => error.fmt(f),
            ArenaError::Name(error) => error.fmt(f),
            ArenaError::BadCommand => {
                write!(f, "`cmd:` needs a command line, with every quote closed")
            }
            ArenaError::CannotStart { program, cause } if is_out_of_handles(cause) => {
                write!(
                    f,
                    "cannot start `{program}`: out of file handles; {MORE_HANDLES}"
                )
            }
            ArenaError::CannotStart { program, cause } => {
                write!(f, "cannot start `{program}`: {cause}")?;
                // A system that is out of memory or of processes needs no interpreter.
                if matches!(
                    cause.kind(),
                    io::ErrorKind::OutOfMemory | io::ErrorKind::WouldBlock
                ) {
                    return Ok(());
                }
                write!(
                    f,
                    "; a script needs its interpreter, as in \"cmd:python3 bot.py\""
                )
            }
            ArenaError::TooFewContenders => write!(f, "it takes at least two contenders"),
            ArenaError::PositionIsOver(place) => {
                write!(
                    f,
                    "position {} is over, and leaves no game to play",
                    place + 1
                )
            }
            ArenaError::PositionOfOtherRules(place) => write!(
                f,
                "position {} has another board or winning length than the tournament",
                place + 1
            ),
            ArenaError::OpeningTooLong(moves) => {
                write!(
                    f,
                    "an opening of {moves} random moves leaves no game to play on this board"
                )
            }
        }
    }
}

impl std::error::Error for ArenaError {}

/// How a bot failed to move, with all that its author needs to mend it. It prints as one sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Forfeit {
    /// The kind of failure.
    pub fault: Fault,
    /// What happened, such as `it gave no reply within 500 ms`.
    pub detail: String,
    /// The start of what the bot wrote for this move, safe to print.
    pub said: String,
    /// The last lines of its standard error, safe to print.
    pub stderr: Vec<String>,
    /// The likely mend.
    pub advice: &'static str,
}

impl Forfeit {
    pub(super) fn new(
        fault: Fault,
        detail: impl Into<String>,
        advice: &'static str,
    ) -> Box<Forfeit> {
        Box::new(Forfeit {
            fault,
            detail: detail.into(),
            said: String::new(),
            stderr: Vec::new(),
            advice,
        })
    }

    /// A saved game keeps nothing but the fault.
    pub(super) fn recalled(fault: Fault) -> Box<Forfeit> {
        let advice = "Play a game without resuming, to see the details.";
        Forfeit::new(fault, "that was in an earlier run", advice)
    }
}

impl fmt::Display for Forfeit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.fault.as_str(), self.detail)
    }
}

impl std::error::Error for Forfeit {}
