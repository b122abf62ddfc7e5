use std::fmt;
use std::str::FromStr;

use super::bot::Bot;
use super::perfect::Perfect;
use super::searching::{Hard, Medium};
use super::simple::{Random, Rocky};
use crate::record::printable;
use crate::rules::Rules;
use crate::solver::{Options, Solver};

/// The built-in bots, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Level {
    /// Any legal column, uniformly.
    Random,
    /// Wins if it can, otherwise blocks a win, otherwise plays at random. Also called `easy`.
    Rocky,
    /// Looks a few moves ahead, and now and then forgets to.
    Medium,
    /// A deep search with an evaluation.
    Hard,
    /// The solver. It plays only the standard game.
    Perfect,
}

impl Level {
    /// Every level, weakest first.
    pub const ALL: &[Level] = &[
        Level::Random,
        Level::Rocky,
        Level::Medium,
        Level::Hard,
        Level::Perfect,
    ];

    /// The name that [`str::parse`] reads.
    pub fn name(self) -> &'static str {
        match self {
            Level::Random => Random::NAME,
            Level::Rocky => Rocky::NAME,
            Level::Medium => Medium::NAME,
            Level::Hard => Hard::NAME,
            Level::Perfect => Perfect::NAME,
        }
    }

    /// A bot for games with these rules.
    pub fn bot(self, rules: Rules) -> Result<Box<dyn Bot>, LevelError> {
        self.bot_with(rules, Options::default())
    }

    /// As [`bot`](Level::bot), with the solver's options for `perfect`. Cancelling their control
    /// makes any bot answer at once, with some legal move.
    ///
    /// `perfect` reserves its table here, and a smaller one if memory is short. If it is then
    /// handed a game with other rules, which it cannot solve, it plays as `hard`.
    pub fn bot_with(self, rules: Rules, options: Options) -> Result<Box<dyn Bot>, LevelError> {
        let rng = fastrand::Rng::new();
        Ok(match self {
            Level::Random => Box::new(Random(rng)),
            Level::Rocky => Box::new(Rocky(rng)),
            Level::Medium => Box::new(Medium::new(rng)),
            Level::Hard => Box::new(Hard::new(rng, options.control)),
            Level::Perfect if Solver::supports(rules) => {
                Box::new(Perfect::new(rng, options).ok_or(LevelError::OutOfMemory)?)
            }
            Level::Perfect => return Err(LevelError::NotStandard(rules)),
        })
    }
}

impl FromStr for Level {
    type Err = LevelError;

    fn from_str(text: &str) -> Result<Level, LevelError> {
        let name = if text.eq_ignore_ascii_case("easy") {
            Level::Rocky.name()
        } else {
            text
        };
        let found = Level::ALL
            .iter()
            .find(|level| level.name().eq_ignore_ascii_case(name));
        found
            .copied()
            .ok_or_else(|| LevelError::Unknown(printable(text)))
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Why there is no such bot.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LevelError {
    /// No built-in bot has this name.
    Unknown(String),
    /// `perfect` cannot play by these rules.
    NotStandard(Rules),
    /// There is no memory for even the smallest table that `perfect` can play with.
    OutOfMemory,
}

impl fmt::Display for LevelError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            LevelError::Unknown(name) => write!(
                f,
                "there is no bot called `{name:.40}`; \
                 choose random, rocky (or easy), medium, hard or perfect"
            ),
            LevelError::OutOfMemory => write!(
                f,
                "there is too little memory for `perfect`; free some, or choose `hard`"
            ),
            LevelError::NotStandard(rules) => {
                write!(
                    f,
                    "`perfect` plays only {}; for {rules}, choose `hard`",
                    Rules::STANDARD
                )
            }
        }
    }
}

impl std::error::Error for LevelError {}
