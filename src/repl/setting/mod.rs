//! The settings of a game, and how their values are read. `table` lists them, and what one does to a
//! game is in `configure`.

mod table;

use std::num::NonZeroU32;

use connect4::arena::{ArenaError, Contender};
use connect4::bots::{Level, LevelError};
use connect4::record::{Colour, Name, NameError, Record, Series, TimeControl, TimeControlError};
use connect4::rules::{Game, Rules, RulesError};

pub(super) use self::table::first_word;
pub use self::table::{Choices, Group, SETTINGS, SettingRow, WhenLinked};
use super::assist::{AssistChoice, AssistError};
use super::opening::StartChoice;
use super::party::{PartyError, PartyOrder};
use super::players::{self, Place, auto};

/// A pair from Okabe and Ito's palette, which people with any common colour blindness tell apart.
pub const SAFE_COLOURS: [Colour; 2] = [Colour::Orange, Colour::Sky];
pub const OFF: &str = "off";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Setting {
    Name(Place, Name),
    /// By place.
    Discs([Colour; 2]),
    Opponent(Opponent),
    Board(BoardChange),
    FirstTo(Option<NonZeroU32>),
    /// By place.
    Clock(Option<[TimeControl; 2]>),
    Start(StartChoice),
    Assist(AssistChoice),
    Party(PartyOrder),
    // The rest have no word.
    /// This opponent takes this place, and the side that moves first.
    FirstOpponent(Place, Opponent),
    /// Of the bot's choices, and of the deals.
    Seed(u64),
    /// All of the game's moves are only set-up. `first` is who made the first of them.
    Position {
        game: Box<Game>,
        first: Place,
    },
}

impl Setting {
    pub fn opponent(&self) -> Option<&Opponent> {
        match self {
            Setting::Opponent(opponent) | Setting::FirstOpponent(_, opponent) => Some(opponent),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Opponent {
    Human,
    /// The numbered level that suits the person.
    Auto,
    Bot {
        name: Name,
        level: Level,
    },
    /// `contender` is the whole of `[NAME=]cmd:...`.
    Program {
        name: Name,
        contender: String,
    },
}

pub(super) fn opponent(text: &str) -> Result<Opponent, SettingError> {
    if text.eq_ignore_ascii_case("human") {
        return Ok(Opponent::Human);
    }
    if text.eq_ignore_ascii_case(auto::NAME) {
        return Ok(Opponent::Auto);
    }
    let bot = text.parse::<Contender>().map_err(|error| match error {
        ArenaError::Name(error) => SettingError::Name(error),
        ArenaError::BadCommand => SettingError::Command,
        _ if text.is_empty() => SettingError::NoBot,
        _ => SettingError::UnknownBot(text.to_owned()),
    })?;
    let name = bot.name().clone();
    Ok(match bot.level() {
        Some(level) => Opponent::Bot { name, level },
        None => Opponent::Program {
            name,
            contender: text.to_owned(),
        },
    })
}

fn current_opponent(record: &Record) -> String {
    match (players::level(record), &record.bot) {
        _ if auto::level(record).is_some() => auto::NAME.into(),
        (Some(Level::Rocky), _) => "easy".into(),
        (_, Some(bot)) => bot.kind.to_string(),
        (_, None) => "human".into(),
    }
}

/// What is `None` stays as it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BoardChange {
    pub columns: Option<usize>,
    pub rows: Option<usize>,
    pub connect: Option<usize>,
}

impl BoardChange {
    pub fn applied_to(self, rules: Rules) -> Result<Rules, SettingError> {
        let changed = Rules::new(
            self.columns.unwrap_or(rules.columns()),
            self.rows.unwrap_or(rules.rows()),
            self.connect.unwrap_or(rules.connect()),
        );
        changed.map_err(|error| match error {
            RulesError::Connect { connect, longest } if self.connect.is_none() => {
                SettingError::LineDoesNotFit { connect, longest }
            }
            _ => SettingError::Rules(error),
        })
    }
}

pub fn size(text: &str) -> Result<BoardChange, SettingError> {
    let text = text.to_lowercase().replace("by", "x");
    let sides = text.split_once(['x', '×', '*']);
    match sides.map(|(columns, rows)| (side(columns.trim()), side(rows.trim()))) {
        Some((Ok(columns), Ok(rows))) => Ok(BoardChange {
            columns: Some(columns),
            rows: Some(rows),
            connect: None,
        }),
        _ => Err(SettingError::Size),
    }
}

pub fn side(text: &str) -> Result<usize, SettingError> {
    match text.parse() {
        Ok(side @ Rules::MIN_SIDE..=Rules::MAX_SIDE) => Ok(side),
        _ => Err(SettingError::Side),
    }
}

pub fn connect(text: &str) -> Result<usize, SettingError> {
    text.parse().map_err(|_| SettingError::Connect)
}

fn lengths_that_fit(record: &Record) -> &'static [&'static str] {
    const LENGTHS: &[&str] = &["3", "4", "5", "6"];
    let rules = record.game.rules();
    let fitting = rules.columns().max(rules.rows()) + 1 - Rules::MIN_SIDE;
    &LENGTHS[..fitting.min(LENGTHS.len())]
}

fn first_to(text: &str) -> Result<Setting, SettingError> {
    match text.parse::<NonZeroU32>() {
        Ok(wins) if wins.get() <= Series::MAX_FIRST_TO => Ok(Setting::FirstTo(Some(wins))),
        _ if text.eq_ignore_ascii_case(OFF) => Ok(Setting::FirstTo(None)),
        _ => Err(SettingError::FirstTo),
    }
}

/// In `5/1+2` the increment is for both, and in `5+0/1+2` for the second alone.
fn clock(text: &str) -> Result<Setting, SettingError> {
    if text.eq_ignore_ascii_case(OFF) {
        return Ok(Setting::Clock(None));
    }
    let text = text.replace("plus", "+").replace("slash", "/");
    let (first, second) = text.split_once('/').unwrap_or((&text, &text));
    let first = match second.split_once('+') {
        Some((_, increment)) if !first.contains('+') => format!("{first}+{increment}"),
        _ => first.to_owned(),
    };
    Ok(Setting::Clock(Some([first.parse()?, second.parse()?])))
}

/// By place.
pub fn time_controls(record: &Record) -> Option<[TimeControl; 2]> {
    let clock = record.clock?;
    Some(Place::BOTH.map(|place| clock.control_of(place.side(record))))
}

fn current_clock(record: &Record) -> Option<String> {
    let [first, second] = time_controls(record)?.map(|control| control.to_string());
    Some(match (first.split_once('+'), second.split_once('+')) {
        _ if first == second => first,
        (Some((base, own)), Some((_, other))) if own == other => format!("{base}/{second}"),
        (None, Some(_)) => format!("{first}+0/{second}"),
        _ => format!("{first}/{second}"),
    })
}

fn discs(text: &str) -> Result<Setting, SettingError> {
    if text.eq_ignore_ascii_case("safe") {
        return Ok(Setting::Discs(SAFE_COLOURS));
    }
    let words = text.split([' ', ',']).filter(|word| !word.is_empty());
    match words.map(str::parse).collect::<Vec<_>>()[..] {
        [Ok(first), Ok(second)] if first != second => Ok(Setting::Discs([first, second])),
        _ => Err(SettingError::Discs),
    }
}

fn start(text: &str) -> Result<Setting, SettingError> {
    let mut all = StartChoice::ALL.into_iter();
    let found = all.find(|choice| choice.name().eq_ignore_ascii_case(text));
    found.map(Setting::Start).ok_or(SettingError::Start)
}

fn assist(text: &str) -> AssistChoice {
    match text.trim().to_lowercase().as_str() {
        OFF => AssistChoice::Off,
        "auto" => AssistChoice::Auto,
        _ => AssistChoice::For(text.trim().to_owned()),
    }
}

const BOTS: &str =
    "choose human, random, easy, medium, hard, perfect, level-1 to level-10, auto or cmd:PROGRAM";

/// Each says what is allowed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SettingError {
    #[error(transparent)]
    Name(#[from] NameError),
    #[error("choose two of {}; or safe, for colour blindness", Colour::ALL.map(Colour::name).join(", "))]
    Discs,
    #[error(transparent)]
    Party(#[from] PartyError),
    #[error(transparent)]
    Level(LevelError),
    #[error("{BOTS}")]
    NoBot,
    #[error("there is no bot called `{0:.40}`; {BOTS}")]
    UnknownBot(String),
    #[error("{}", ArenaError::BadCommand)]
    Command,
    #[error(
        "a size is columns by rows, like 8x7, each from {} to {}",
        Rules::MIN_SIDE,
        Rules::MAX_SIDE
    )]
    Size,
    #[error("it must be from {} to {}", Rules::MIN_SIDE, Rules::MAX_SIDE)]
    Side,
    #[error("connect must be from {} to the board's longer side", Rules::MIN_SIDE)]
    Connect,
    #[error("a line of {connect} does not fit that size; first type connect {longest}")]
    LineDoesNotFit { connect: usize, longest: usize },
    #[error(transparent)]
    Rules(RulesError),
    #[error("a series takes from 1 to {} wins, or is {OFF}", Series::MAX_FIRST_TO)]
    FirstTo,
    #[error("{0}; or 5/1+2, for a time each; or {OFF}")]
    Clock(#[from] TimeControlError),
    #[error("a start is turns, fair, swap, p1, p2 or again")]
    Start,
    #[error("no position was set up to start from again; setup copies one in")]
    NoPosition,
    #[error(transparent)]
    Assist(#[from] AssistError),
}
