//! The settings of a game, in one table.
//!
//! A row of [`SETTINGS`] is a word at the prompt, a line of `help`, a flag and an entry in the menu.
//! What a setting does to a game is in `configure`.

use std::num::NonZeroU32;

use connect4::arena::{ArenaError, Contender};
use connect4::bots::{Level, LevelError};
use connect4::record::{Colour, Name, NameError, Record, Series, TimeControl, TimeControlError};
use connect4::rules::{Game, Rules, RulesError};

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
    Clock(Option<TimeControl>),
    Party(PartyOrder),
    // The rest have no word.
    /// This opponent takes this place, and the side that moves first.
    FirstOpponent(Place, Opponent),
    /// Of the bot's choices.
    Seed(u64),
    /// All of the game's moves are only set-up. `first` is who made the first of them.
    Position {
        game: Box<Game>,
        first: Place,
    },
}

impl Setting {
    pub fn when_linked(&self) -> WhenLinked {
        let word = match self {
            Setting::Name(Place::P1, _) => "p1",
            Setting::Name(Place::P2, _) => "p2",
            Setting::Discs(_) => "discs",
            Setting::Opponent(_) | Setting::FirstOpponent(..) | Setting::Seed(_) => "vs",
            Setting::Board(_) | Setting::Position { .. } => "size",
            Setting::FirstTo(_) => "first-to",
            Setting::Clock(_) => "clock",
            Setting::Party(_) => "party",
        };
        let row = SETTINGS.iter().find(|row| row.word() == word);
        row.expect("those words are in the table").when_linked
    }

    pub fn opponent(&self) -> Option<&Opponent> {
        match self {
            Setting::Opponent(opponent) | Setting::FirstOpponent(_, opponent) => Some(opponent),
            _ => None,
        }
    }
}

pub struct SettingRow {
    /// The word, and an example of what follows it.
    pub usage: &'static str,
    pub aliases: &'static [&'static str],
    /// For `help`.
    pub meaning: &'static str,
    /// For `--help`: what the flag's value is called, and what it does. `None` for the board's own
    /// flags, which every command takes.
    pub flag: Option<(&'static str, &'static str)>,
    /// In the menu: its group, and what it is called there.
    pub label: (Group, &'static str),
    /// Shown in the menu while the entry is selected.
    pub advice: &'static str,
    pub choices: Choices,
    pub when_linked: WhenLinked,
    pub read: fn(&str) -> Result<Setting, SettingError>,
}

impl SettingRow {
    pub fn word(&self) -> &'static str {
        first_word(self.usage)
    }
}

pub(super) fn first_word(usage: &str) -> &str {
    usage.split_once(' ').map_or(usage, |(word, _)| word)
}

/// Of the menu's entries, in their order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Group {
    Players,
    Match,
    Board,
    Look,
    More,
}

/// What the menu offers.
pub enum Choices {
    Name(Place),
    Colours,
    Party,
    /// Each is spelt as at the prompt.
    Values {
        usual: fn(&Record) -> &'static [&'static str],
        /// `None` is off.
        current: fn(&Record) -> Option<String>,
    },
}

/// When something may be done in a game between two machines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WhenLinked {
    Always,
    /// By whoever has this place.
    ByOwner(Place),
    /// It leaves the shared game, and so ends the link.
    WhileAlone,
    /// By the host, until a guest has seen the game.
    BeforeTheGuest,
    Never,
}

pub static SETTINGS: &[SettingRow] = &[
    SettingRow {
        usage: "p1 Ada",
        label: (Group::Players, "First player"),
        aliases: &[],
        meaning: "the first player's name",
        flag: Some(("NAME", "The name of the first player [default: Player 1]")),
        advice: "Type a name, or pick someone who has played here.",
        choices: Choices::Name(Place::P1),
        when_linked: WhenLinked::ByOwner(Place::P1),
        read: |text| Ok(Setting::Name(Place::P1, Name::new(text)?)),
    },
    SettingRow {
        usage: "p2 Bo",
        label: (Group::Players, "Second player"),
        aliases: &[],
        meaning: "the second's",
        flag: Some(("NAME", "The name of the second player [default: Player 2]")),
        advice: "Type a name, or pick someone who has played here.",
        choices: Choices::Name(Place::P2),
        when_linked: WhenLinked::ByOwner(Place::P2),
        read: |text| Ok(Setting::Name(Place::P2, Name::new(text)?)),
    },
    SettingRow {
        usage: "discs safe",
        label: (Group::Look, "Discs"),
        aliases: &["colours", "colors"],
        meaning: "or any two colours",
        flag: Some((
            "COLOURS",
            "Two colours, as in green,pink; or safe, for colour blindness",
        )),
        advice: "safe is for colour blindness.",
        choices: Choices::Colours,
        when_linked: WhenLinked::Always,
        read: discs,
    },
    SettingRow {
        usage: "vs medium",
        label: (Group::Players, "Opponent"),
        aliases: &[],
        meaning: "play a bot, or vs human",
        flag: Some((
            "BOT",
            "Play a bot: random, easy, medium, hard, perfect, level-1 to level-10, auto or \"cmd:...\"",
        )),
        advice: "auto finds your level. It starts a new score.",
        choices: Choices::Values {
            usual: |_| {
                &[
                    "human", "auto", "random", "easy", "medium", "hard", "perfect",
                ]
            },
            current: |record| Some(current_opponent(record)),
        },
        when_linked: WhenLinked::WhileAlone,
        read: |text| opponent(text).map(Setting::Opponent),
    },
    SettingRow {
        usage: "size 8x7",
        label: (Group::Board, "Size"),
        aliases: &[],
        meaning: "columns by rows",
        flag: None,
        advice: "Columns by rows, from 3 to 20. It starts a new game.",
        choices: Choices::Values {
            usual: |_| &["5x4", "6x5", "7x6", "8x7", "9x7", "10x8"],
            current: |record| {
                let rules = record.game.rules();
                Some(format!("{}x{}", rules.columns(), rules.rows()))
            },
        },
        when_linked: WhenLinked::BeforeTheGuest,
        read: |text| size(text).map(Setting::Board),
    },
    SettingRow {
        usage: "connect 5",
        label: (Group::Board, "In a row"),
        aliases: &[],
        meaning: "discs in a winning line",
        flag: None,
        advice: "How many in a line win. It starts a new game.",
        choices: Choices::Values {
            usual: lengths_that_fit,
            current: |record| Some(record.game.rules().connect().to_string()),
        },
        when_linked: WhenLinked::BeforeTheGuest,
        read: |text| {
            Ok(Setting::Board(BoardChange {
                connect: Some(connect(text)?),
                ..BoardChange::default()
            }))
        },
    },
    SettingRow {
        usage: "first-to 3",
        label: (Group::Match, "First to"),
        aliases: &[],
        meaning: "play a series, or off",
        flag: Some(("N", "Play a series, until one side has N wins")),
        advice: "How many wins take the series.",
        choices: Choices::Values {
            usual: |_| &[OFF, "2", "3", "5", "10"],
            current: |record| Some(record.series?.first_to?.to_string()),
        },
        when_linked: WhenLinked::BeforeTheGuest,
        read: first_to,
    },
    SettingRow {
        usage: "clock 3+2",
        label: (Group::Match, "Clock"),
        aliases: &[],
        meaning: "minutes+seconds, or off",
        flag: Some((
            "TIME",
            "Minutes each, plus seconds a move: 5, 3+2 or 0:30+1",
        )),
        advice: "Minutes each, plus seconds a move. It starts a new game.",
        choices: Choices::Values {
            usual: |_| &[OFF, "0:30+1", "1", "3+2", "5", "10+5"],
            current: |record| Some(record.clock?.control.to_string()),
        },
        when_linked: WhenLinked::BeforeTheGuest,
        read: clock,
    },
    SettingRow {
        usage: "party A,B,C",
        label: (Group::Players, "Party"),
        aliases: &[],
        meaning: "3 to 12 take turns",
        flag: Some((
            "NAMES",
            "3 to 12 names, as in Ada,Bo,Cy; all play all, or end with ,winner-stays",
        )),
        advice: "3 to 12 names between commas. One may be a bot.",
        choices: Choices::Party,
        when_linked: WhenLinked::Never,
        read: |text| Ok(Setting::Party(PartyOrder::parse(text)?)),
    },
];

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

fn clock(text: &str) -> Result<Setting, SettingError> {
    if text.eq_ignore_ascii_case(OFF) {
        return Ok(Setting::Clock(None));
    }
    let control = text.replace("plus", "+").parse();
    Ok(Setting::Clock(Some(control.map_err(SettingError::Clock)?)))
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
    #[error("{0}; or {OFF}")]
    Clock(TimeControlError),
}
