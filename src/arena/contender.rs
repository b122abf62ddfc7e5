//! Who can enter, and an entrant made ready to play.

use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;
use std::{fmt, io};

use super::Forfeit;
use super::program::Program;
use crate::bots::{Bot, Level, LevelError};
use crate::record::{Fault, Name, NameError, printable};
use crate::rules::{Game, Numbering, Rules};
use crate::solver::Options;

/// An entry: a built-in bot, a command line, or a [`Bot`] of your own.
///
/// It parses from `[NAME=]LEVEL` or `[NAME=]cmd:COMMAND LINE`.
#[derive(Clone)]
pub struct Contender {
    name: Name,
    source: Source,
}

#[derive(Clone)]
enum Source {
    BuiltIn(Level),
    /// The program and its arguments.
    Command(Vec<String>),
    Custom(Arc<dyn Fn() -> Box<dyn Bot> + Send + Sync>),
}

impl Contender {
    /// A bot written in Rust. `make` is called once for its name, and once for each job.
    pub fn from_bot<B: Bot + 'static>(
        make: impl Fn() -> B + Send + Sync + 'static,
    ) -> Result<Contender, ArenaError> {
        let name = Name::new(make().name())?;
        Ok(Contender {
            name,
            source: Source::Custom(Arc::new(move || Box::new(make()))),
        })
    }

    /// The same entry under another name.
    #[must_use]
    pub fn named(self, name: Name) -> Contender {
        Contender { name, ..self }
    }

    /// What it is called in the standings.
    pub fn name(&self) -> &Name {
        &self.name
    }

    /// The level, if it is built in.
    pub fn level(&self) -> Option<Level> {
        match self.source {
            Source::BuiltIn(level) => Some(level),
            Source::Command(_) | Source::Custom(_) => None,
        }
    }

    /// Makes the bot, or starts the program, which gets `time` for each move. Cancelling the
    /// control in `options` makes either answer at once, with a result that means nothing.
    pub fn seat(&self, rules: Rules, time: Duration, options: Options) -> Result<Seat, ArenaError> {
        Ok(Seat(match &self.source {
            Source::BuiltIn(level) => Occupant::Bot(level.bot_with(rules, options)?),
            Source::Custom(make) => Occupant::Bot(make()),
            Source::Command(words) => {
                let program = Program::start(words.clone(), time, options.control);
                let refusal = |cause| ArenaError::CannotStart {
                    program: printable(&words[0]),
                    cause,
                };
                Occupant::Program(Box::new(program.map_err(refusal)?))
            }
        }))
    }
}

impl FromStr for Contender {
    type Err = ArenaError;

    fn from_str(text: &str) -> Result<Contender, ArenaError> {
        let named = text.split_once('=').filter(|_| !text.starts_with("cmd:"));
        let (name, what) = named.map_or((None, text), |(name, what)| (Some(name), what));
        let (default_name, source) = match what.strip_prefix("cmd:") {
            Some(line) => {
                // Windows paths are full of backslashes, which are not escapes there.
                let line = if cfg!(windows) {
                    line.replace('\\', "\\\\")
                } else {
                    line.to_owned()
                };
                let words = shlex::split(&line).filter(|words| !words.is_empty());
                let words = words.ok_or(ArenaError::BadCommand)?;
                (name_for(&words), Source::Command(words))
            }
            None => (what.to_lowercase(), Source::BuiltIn(what.parse()?)),
        };
        Ok(Contender {
            name: Name::new(name.unwrap_or(&default_name))?,
            source,
        })
    }
}

/// The last file on a command line, or else the program: `bot` for `python3 bot.py`.
fn name_for(words: &[String]) -> String {
    let is_file = |word: &&String| {
        let extension = Path::new(word)
            .extension()
            .and_then(|extension| extension.to_str());
        extension.is_some_and(|e| e.len() <= 4 && e.bytes().all(|byte| byte.is_ascii_alphabetic()))
    };
    let file = Path::new(words.iter().rfind(is_file).unwrap_or(&words[0]));
    let stem = file
        .file_stem()
        .map(|stem| format!("{:.24}", stem.to_string_lossy()));
    stem.filter(|stem| !stem.trim().is_empty())
        .unwrap_or_else(|| "program".into())
}

impl fmt::Debug for Contender {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Contender")
            .field("name", &self.name)
            .finish_non_exhaustive()
    }
}

/// A [`Contender`] that is ready to play. Dropping it stops its program, and all that that started.
pub struct Seat(Occupant);

enum Occupant {
    Bot(Box<dyn Bot>),
    Program(Box<Program>),
}

impl Seat {
    /// A legal column in a game that is not over. After a forfeit a program is started afresh.
    #[inline]
    pub fn choose(&mut self, game: &Game) -> Result<usize, Box<Forfeit>> {
        match &mut self.0 {
            Occupant::Program(program) => program.choose(game),
            Occupant::Bot(bot) => match bot.choose(game) {
                column if game.board().next_available_row(column).is_some() => Ok(column),
                column => Err(Forfeit::new(
                    Fault::IllegalMove,
                    format!("column {} is not open", Numbering::FromOne.number(column)),
                    "Return one of `game.valid_moves()`, which count from 0.",
                )),
            },
        }
    }

    /// As [`Bot::reseed`]. A program is not told.
    pub fn reseed(&mut self, seed: u64) {
        if let Occupant::Bot(bot) = &mut self.0 {
            bot.reseed(seed);
        }
    }

    /// Whether the next move will include a program's start-up.
    #[inline]
    pub(super) fn is_starting(&self) -> bool {
        matches!(&self.0, Occupant::Program(program) if program.is_starting())
    }
}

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
    /// The program could not be started.
    CannotStart {
        /// The first word of its command line.
        program: String,
        /// What the system said.
        cause: io::Error,
    },
    /// There are fewer than two contenders.
    TooFewContenders,
    /// No opening of this many random moves leaves a game to play.
    OpeningTooLong(usize),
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
            ArenaError::CannotStart { program, cause } => {
                write!(
                    f,
                    "cannot start `{program}`: {cause}; a script needs its interpreter, \
                 as in \"cmd:python3 bot.py\""
                )
            }
            ArenaError::TooFewContenders => write!(f, "it takes at least two contenders"),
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
