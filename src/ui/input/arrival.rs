//! What ends a wait.

use super::answer::TerminalAnswer;
use super::key::Input;

/// How standard input is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    /// Keys and the mouse, from a terminal in raw mode.
    Keys,
    Bytes,
    /// It is left for later.
    Nothing,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Arrival {
    Input(Input),
    #[cfg_attr(not(unix), expect(dead_code))]
    Answer(TerminalAnswer),
    Bytes(Vec<u8>),
    /// The end of the input, or the terminal has gone.
    Closed,
    /// A signal asks the program to end.
    Ending,
    /// A signal asks it to stop, as for Ctrl-Z.
    #[cfg(unix)]
    Stopping,
    /// It was stopped, and has the terminal again.
    #[cfg(unix)]
    Continued,
    Resized,
    /// Background work has news.
    Woken,
    /// The deadline has passed.
    Nothing,
}
