//! `setup` in plain mode: lines are gathered, never obeyed, until one ends the grid.

use connect4::record::{MAX_BYTES, Reader, Record};

use crate::repl::{Command, Place, Repl, Setting, Typo};

#[derive(Default)]
pub struct GridEntry(String);

/// How the entry has ended.
pub enum Entered {
    Position(Box<Record>),
    Nothing(Command),
}

impl GridEntry {
    /// `None` while more lines are wanted.
    pub fn add(&mut self, line: &str, repl: &Repl) -> Option<Entered> {
        let refusal = |cause: String| Entered::Nothing(Command::Mistyped(Typo::Argument(cause)));
        match line.trim().to_lowercase().as_str() {
            "done" => Some(
                match Reader::new(repl.game().rules(), repl.numbering()).parse(&self.0) {
                    Ok(record) => Entered::Position(Box::new(record)),
                    Err(error) => refusal(format!("that is no position: {error}")),
                },
            ),
            "cancel" => Some(refusal("the game is as it was".into())),
            "quit" => Some(Entered::Nothing(Command::Quit)),
            _ => {
                // The reader refuses what is over its limit.
                if self.0.len() <= MAX_BYTES {
                    self.0 += &format!("{line}\n");
                }
                None
            }
        }
    }
}

impl Entered {
    pub fn into_command(self) -> Command {
        match self {
            Entered::Position(record) => Command::Set(Setting::Position {
                game: Box::new(record.game),
                first: Place::P1,
            }),
            Entered::Nothing(command) => command,
        }
    }
}
