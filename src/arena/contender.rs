//! Who can enter.

use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;
use std::{fmt, io};

use super::command_line;
use super::error::ArenaError;
use super::listener::Tap;
use super::program::{Clock, Program};
use super::seat::{Occupant, Seat};
use crate::bots::{Bot, Level, LevelError};
use crate::record::{Name, printable};
use crate::rules::Rules;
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

    /// The program and its arguments, if it is a program.
    pub fn command(&self) -> Option<&[String]> {
        match &self.source {
            Source::Command(words) => Some(words),
            Source::BuiltIn(_) | Source::Custom(_) => None,
        }
    }

    /// Makes the bot, or starts the program, which gets `time` for each move. Cancelling the
    /// control in `options` makes either answer at once, with a result that means nothing.
    pub fn seat(&self, rules: Rules, time: Duration, options: Options) -> Result<Seat, ArenaError> {
        self.seat_with(
            rules,
            Clock::new(time, Duration::ZERO),
            Tap::default(),
            options,
        )
    }

    pub(super) fn seat_with(
        &self,
        rules: Rules,
        clock: Clock,
        tap: Tap,
        options: Options,
    ) -> Result<Seat, ArenaError> {
        Ok(Seat(match &self.source {
            Source::BuiltIn(level) => match level.bot_with(rules, options) {
                Err(LevelError::OutOfMemory) => {
                    return Err(ArenaError::CannotStart {
                        program: level.name().into(),
                        cause: io::ErrorKind::OutOfMemory.into(),
                    });
                }
                bot => Occupant::Bot(bot?),
            },
            Source::Custom(make) => Occupant::Bot(make()),
            Source::Command(words) => {
                let program = Program::start(words.clone(), clock, tap, options.control);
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
        let (name, what) = match text.split_once('=') {
            Some((name, what)) if !text.starts_with("cmd:") => (Some(name), what),
            _ => (None, text),
        };
        let (default_name, source) = match what.strip_prefix("cmd:") {
            Some(line) => {
                let words = command_line::split(line).ok_or(ArenaError::BadCommand)?;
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
