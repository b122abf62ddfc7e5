//! What a person can ask for.

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    /// The column may lie past the board's right edge.
    Play(usize),
    Undo,
    Redo,
    New,
    /// Start a game of its own from the first moves of this one, which stays as it is.
    Branch {
        moves: usize,
        is_retry: bool,
    },
    Hint,
    Analysis,
    Review,
    Save(String),
    Yes,
    No,
    Help,
    Quit,
    /// It waits its turn like any command, so that answers come in the order typed.
    Mistyped(Typo),
}

/// Why a line is no command.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Typo {
    Empty,
    TooLong,
    /// A number that no board has, such as `-1`.
    NoSuchColumn,
    Unknown,
    /// The word is known, but not what follows it. This says what is allowed.
    Argument(String),
}
