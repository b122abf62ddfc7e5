//! What goes into the REPL.

use std::time::Duration;

use super::command::Command;
use super::request::Report;
use super::task::Answer;
use crate::net::LinkEvent;

#[derive(Debug)]
pub enum Event {
    Command(Command),
    /// From the bot or the coach, about the current task.
    Answer(Answer),
    /// What came of a request.
    Report(Report),
    /// From the other machine.
    Link(LinkEvent),
    /// The disc of the person here hovers over this column, or over none.
    Aim(Option<usize>),
    /// The time that the REPL was waiting for has come.
    Tick,
    /// The last move takes this long to show.
    Animating(Duration),
    /// The game is out of sight, behind another view or a shell.
    Away,
    Back,
    /// The program is about to end.
    Leaving,
}
