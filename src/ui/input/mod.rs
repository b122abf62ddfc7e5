//! Waiting for whatever comes first: input, a signal, background work or a deadline.

#[cfg_attr(not(unix), expect(dead_code))]
mod answer;
#[cfg(unix)]
mod answers_now;
mod arrival;
#[cfg(unix)]
mod decoder;
#[cfg_attr(unix, path = "inbox_unix.rs")]
#[cfg_attr(not(unix), path = "inbox_portable.rs")]
mod inbox;
mod key;
mod lines;

pub use answer::TerminalAnswer;
#[cfg(unix)]
pub use answers_now::answers_now;
pub use arrival::{Arrival, Reading};
pub use inbox::{Inbox, Waker};
pub use key::{Input, Key, Point};
pub use lines::{LineBuffer, read_line};
