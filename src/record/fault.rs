use crate::rules::Game;

/// How a bot forfeits a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Fault {
    /// No reply came in time.
    Timeout,
    /// The program ended, or could not be started again.
    Crash,
    /// The reply was not a column number.
    BadReply,
    /// The column was full, or off the board.
    IllegalMove,
}

impl Fault {
    /// `timeout`, `crash`, `bad-reply` or `illegal-move`.
    pub fn as_str(self) -> &'static str {
        match self {
            Fault::Timeout => "timeout",
            Fault::Crash => "crash",
            Fault::BadReply => "bad-reply",
            Fault::IllegalMove => "illegal-move",
        }
    }

    /// The fault that a file gives for `game`.
    pub(super) fn parse(text: &str, game: &Game) -> Result<Fault, &'static str> {
        if game.is_over() {
            return Err("a game that was played to its end cannot have a forfeit");
        }
        [
            Fault::Timeout,
            Fault::Crash,
            Fault::BadReply,
            Fault::IllegalMove,
        ]
        .into_iter()
        .find(|fault| fault.as_str().eq_ignore_ascii_case(text))
        .ok_or("a forfeit is timeout, crash, bad-reply or illegal-move")
    }
}
