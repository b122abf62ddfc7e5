//! One thing about the set-up, and how it is spelt. Flags, typed words and the menu all come here.

use std::num::NonZeroU32;

use connect4::arena::Contender;
use connect4::bots::Level;
use connect4::coach::Puzzle;
use connect4::record::{Colour, Name, Record, Series, TimeControl};
use connect4::rules::{Game, Player, Rules};

use super::auto;

/// A pair from Okabe and Ito's palette, which people with any common colour blindness tell apart.
pub const SAFE_COLOURS: [Colour; 2] = [Colour::Orange, Colour::Sky];
const OFF: &str = "off";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Setting {
    Name(Place, Name),
    Opponent(Opponent),
    Size(BoardSize),
    Connect(usize),
    FirstTo(Option<NonZeroU32>),
    Clock(Option<TimeControl>),
    /// By place.
    Discs([Colour; 2]),
    /// All of the game's moves are only set-up. `first` is who made the first of them.
    Position {
        game: Box<Game>,
        first: Place,
    },
}

/// Where a person is on the screen, whoever starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    P1,
    P2,
}

impl Place {
    pub const BOTH: [Place; 2] = [Place::P1, Place::P2];

    pub fn side(self, record: &Record) -> Player {
        let first = record.series.map_or(Player::One, |series| series.p1);
        match self {
            Place::P1 => first,
            Place::P2 => first.other(),
        }
    }

    pub fn of(side: Player, record: &Record) -> Place {
        if Place::P1.side(record) == side {
            Place::P1
        } else {
            Place::P2
        }
    }

    pub fn default_name(self) -> Name {
        Name::of(Player::BOTH[self as usize])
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BoardSize {
    pub columns: usize,
    pub rows: usize,
}

// Each error below says what is allowed.

pub fn name(text: &str) -> Result<Name, String> {
    Name::new(text).map_err(|error| error.to_string())
}

pub fn opponent(text: &str) -> Result<Opponent, String> {
    if text.eq_ignore_ascii_case("human") {
        return Ok(Opponent::Human);
    }
    if text.eq_ignore_ascii_case(auto::NAME) {
        return Ok(Opponent::Auto);
    }
    match text.parse::<Contender>() {
        Ok(bot) => {
            let name = bot.name().clone();
            Ok(match bot.level() {
                Some(level) => Opponent::Bot { name, level },
                None => Opponent::Program {
                    name,
                    contender: text.to_owned(),
                },
            })
        }
        Err(error) if text.contains(['=', ':']) => Err(error.to_string()),
        Err(_) => {
            let unknown = if text.is_empty() {
                String::new()
            } else {
                format!("there is no bot called `{text:.40}`; ")
            };
            Err(format!(
                "{unknown}choose human, random, easy, medium, hard, perfect, level-1 to level-10, auto or cmd:PROGRAM"
            ))
        }
    }
}

pub fn size(text: &str) -> Result<BoardSize, String> {
    let sides = Rules::MIN_SIDE..=Rules::MAX_SIDE;
    let text = text.to_lowercase().replace("by", "x");
    if let Some((columns, rows)) = text.split_once(['x', '×', '*'])
        && let (Ok(columns), Ok(rows)) = (columns.trim().parse(), rows.trim().parse())
        && sides.contains(&columns)
        && sides.contains(&rows)
    {
        return Ok(BoardSize { columns, rows });
    }
    Err(format!(
        "a size is columns by rows, like 8x7, each from {} to {}",
        sides.start(),
        sides.end()
    ))
}

pub fn connect(text: &str) -> Result<usize, String> {
    text.parse().map_err(|_| {
        format!(
            "connect must be from {} to the board's longer side",
            Rules::MIN_SIDE
        )
    })
}

pub fn first_to(text: &str) -> Result<Option<NonZeroU32>, String> {
    match text.parse::<NonZeroU32>() {
        Ok(wins) if wins.get() <= Series::MAX_FIRST_TO => Ok(Some(wins)),
        _ if text.eq_ignore_ascii_case(OFF) => Ok(None),
        _ => Err(format!(
            "a series takes from 1 to {} wins, or is {OFF}",
            Series::MAX_FIRST_TO
        )),
    }
}

pub fn clock(text: &str) -> Result<Option<TimeControl>, String> {
    if text.eq_ignore_ascii_case(OFF) {
        return Ok(None);
    }
    text.replace("plus", "+")
        .parse()
        .map(Some)
        .map_err(|error| format!("{error}; or {OFF}"))
}

pub fn win_in(text: &str) -> Result<usize, String> {
    let lengths = Puzzle::WIN_IN;
    match text.parse() {
        Ok(length) if lengths.contains(&length) => Ok(length),
        _ => Err(format!(
            "a puzzle is a win in {} to {} moves",
            lengths.start(),
            lengths.end()
        )),
    }
}

pub fn discs(text: &str) -> Result<[Colour; 2], String> {
    if text.eq_ignore_ascii_case("safe") {
        return Ok(SAFE_COLOURS);
    }
    let words = text.split([' ', ',']).filter(|word| !word.is_empty());
    match words.map(str::parse).collect::<Vec<_>>()[..] {
        [Ok(first), Ok(second)] if first != second => Ok([first, second]),
        _ => Err(format!(
            "choose two of {}; or safe, for colour blindness",
            Colour::ALL.map(Colour::name).join(", ")
        )),
    }
}
