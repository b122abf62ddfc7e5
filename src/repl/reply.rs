//! What comes out of the REPL. Each face puts it into words or pictures of its own.

use connect4::coach::{Hint, Review};
use connect4::solver::SolveError;

use super::command::Typo;
use super::request::{Report, Request};

#[derive(Debug, PartialEq, Eq)]
pub enum Output {
    /// For the people.
    Reply(Reply),
    /// For the disk. It is done before the replies after it are shown.
    Request(Request),
}

#[derive(Debug, PartialEq, Eq)]
pub enum Reply {
    /// The last so many discs were played. Only `redo` against a bot plays two.
    Moved {
        discs: usize,
    },
    TookBack {
        column: usize,
    },
    /// The bot to move did.
    Forfeited {
        detail: String,
    },
    NewGame,
    Rematch,
    Branched,
    /// A hint is on its way.
    Thinking,
    Hint(Hint),
    AnalysisSwitched {
        is_on: bool,
    },
    /// The labels for the columns are ready.
    Analysed,
    ReviewStarted,
    ReviewProgress(usize),
    Reviewed(Review),
    CoachFailed(SolveError),
    Asks(Question),
    Declined(Question),
    Report(Report),
    /// Nothing has changed.
    Refused(Refusal),
    Help,
    Quit,
}

/// What `yes` would agree to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Question {
    Overwrite(String),
}

#[derive(Debug, PartialEq, Eq)]
pub enum Refusal {
    Mistyped(Typo),
    ColumnFull(usize),
    GameOver,
    NothingToUndo,
    NothingToRedo,
    NothingToReview,
}
