//! Commands that wait, in order, because a move among them has to follow the bot's.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::command::Command;

/// Once a bot has thought this long, `quit` and `undo` no longer wait behind moves typed ahead.
const PATIENCE: Duration = Duration::from_millis(500);
/// More than any game has moves.
const MOST_COMMANDS: usize = 1024;

#[derive(Default)]
pub struct TypeAhead(VecDeque<Command>);

impl TypeAhead {
    pub fn push(&mut self, command: Command) {
        if self.0.len() < MOST_COMMANDS || is_urgent(&command) {
            self.0.push_back(command);
        }
    }

    /// The next command that need not wait for a bot that has been thinking since some time.
    pub fn pop(&mut self, thinking_since: Option<Instant>, now: Instant) -> Option<Command> {
        if let Some(since) = thinking_since
            && needs_the_turn(self.0.front()?)
        {
            if now < since + PATIENCE {
                return None;
            }
            let urgent = self.0.iter().position(is_urgent)?;
            self.0.drain(..urgent);
        }
        self.0.pop_front()
    }

    /// When a command will stop waiting.
    pub fn deadline(&self, thinking_since: Instant) -> Option<Instant> {
        self.0
            .iter()
            .any(is_urgent)
            .then_some(thinking_since + PATIENCE)
    }
}

fn needs_the_turn(command: &Command) -> bool {
    matches!(
        command,
        Command::Play(_) | Command::Advise(_) | Command::Resign | Command::NextPuzzle
    )
}

fn is_urgent(command: &Command) -> bool {
    matches!(command, Command::Quit | Command::Undo)
}
