//! What goes wrong: a tournament that cannot begin, and a bot that fails to move.

use std::io;

use crate::bots::LevelError;
use crate::record::{Fault, NameError};

/// Why a contender or a tournament cannot begin.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ArenaError {
    /// No such built-in bot, or not for this board.
    #[error("{0}{advice}", advice = level_advice(.0))]
    Level(LevelError),
    /// The text before `=` is not a name.
    #[error(transparent)]
    Name(#[from] NameError),
    /// The text after `cmd:` is empty, or has an unclosed quote.
    #[error("`cmd:` needs a command line, with every quote closed")]
    BadCommand,
    /// The program could not be started, or a built-in bot has too little memory.
    #[error("cannot start `{program}`: {}", with_advice(cause))]
    CannotStart {
        /// The first word of its command line, or the built-in bot's name.
        program: String,
        /// What the system said.
        cause: io::Error,
    },
    /// There are fewer than two contenders.
    #[error("it takes at least two contenders")]
    TooFewContenders,
    /// No opening of this many random moves leaves a game to play.
    #[error("an opening of {0} random moves leaves no game to play on this board")]
    OpeningTooLong(usize),
    /// The position at this place in [`from`](super::Settings::from), from 0, is won or drawn.
    #[error("position {} is over, and leaves no game to play", .0 + 1)]
    PositionIsOver(usize),
    /// The position at this place has another board or winning length than the tournament.
    #[error("position {} has another board or winning length than the tournament", .0 + 1)]
    PositionOfOtherRules(usize),
}

// `#[from]` would make it the source too, and a report would say it twice.
impl From<LevelError> for ArenaError {
    fn from(error: LevelError) -> ArenaError {
        ArenaError::Level(error)
    }
}

fn level_advice(error: &LevelError) -> &'static str {
    match error {
        LevelError::Unknown(_) => ", or give a program as \"cmd:python3 bot.py\"",
        _ => "",
    }
}

fn with_advice(cause: &io::Error) -> String {
    match cause.kind() {
        _ if is_out_of_handles(cause) => "out of file handles; each program takes three for each \
            job, so use fewer jobs or raise the limit (`ulimit -n`)"
            .into(),
        // A system that is out of memory or of processes needs no interpreter.
        io::ErrorKind::OutOfMemory | io::ErrorKind::WouldBlock => cause.to_string(),
        _ => format!("{cause}; a script needs its interpreter, as in \"cmd:python3 bot.py\""),
    }
}

pub(super) fn is_out_of_handles(error: &io::Error) -> bool {
    #[cfg(unix)]
    let codes = [libc::EMFILE, libc::ENFILE];
    #[cfg(windows)]
    let codes = [windows_sys::Win32::Foundation::ERROR_TOO_MANY_OPEN_FILES.cast_signed()];
    error
        .raw_os_error()
        .is_some_and(|code| codes.contains(&code))
}

/// How a bot failed to move, with all that its author needs to mend it. It prints as one sentence.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}: {detail}", fault.as_str())]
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
