//! Who plays: each side's place on the screen, and the person, bot or other machine that sits there.

use connect4::bots::Level;
use connect4::record::{BotSeat, Name, Record};
use connect4::rules::{Player, Status};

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

    pub fn of_bot(record: &Record) -> Option<Place> {
        Some(Place::of(record.bot.as_ref()?.side, record))
    }

    pub fn other(self) -> Place {
        match self {
            Place::P1 => Place::P2,
            Place::P2 => Place::P1,
        }
    }

    pub fn word(self) -> &'static str {
        ["p1", "p2"][self as usize]
    }

    pub fn default_name(self) -> Name {
        Name::of(Player::BOTH[self as usize])
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlayerKind {
    /// At this keyboard.
    Person,
    Bot,
    /// On another machine.
    Remote,
}

impl PlayerKind {
    pub fn of(record: &Record, side: Player) -> PlayerKind {
        match &record.bot {
            Some(bot) if bot.side == side => PlayerKind::Bot,
            _ if record.remote.is_some_and(|remote| remote.side == side) => PlayerKind::Remote,
            _ => PlayerKind::Person,
        }
    }
}

/// The built-in bot that plays in a game.
pub fn level(record: &Record) -> Option<Level> {
    auto::level(record).or(record.bot.as_ref()?.kind.as_str().parse().ok())
}

/// The game's bot, if it is not a built-in one. A file never says how to start it.
pub fn program(record: &Record) -> Option<&BotSeat> {
    record.bot.as_ref().filter(|_| level(record).is_none())
}

/// The bot's side, or else that of the second place.
pub fn opponents_side(record: &Record) -> Player {
    record
        .bot
        .as_ref()
        .map_or(Place::P2.side(record), |bot| bot.side)
}

/// The name of the person at this keyboard, or of the first of two.
pub fn persons_name(record: &Record) -> &Name {
    let other_side = record
        .remote
        .map_or(opponents_side(record), |remote| remote.side);
    record.name(other_side.other())
}

/// That name, if they have chosen it.
pub fn given_name(record: &Record) -> Option<Name> {
    let name = persons_name(record);
    (!is_default(name)).then(|| name.clone())
}

pub fn is_default(name: &Name) -> bool {
    Player::BOTH.map(Name::of).contains(name)
}

/// Giving a name to someone who had none is no change of person, and nor is another letter case.
pub fn is_newcomer(before: &Name, now: &Name) -> bool {
    !is_default(before) && !before.is_same_as(now)
}

/// `name`, with a 2 after it if the `other` player has it too.
pub fn told_apart(name: &Name, other: &Name) -> Name {
    if !name.is_same_as(other) {
        return name.clone();
    }
    let start: String = name.as_str().chars().take(Name::MAX_CHARS - 2).collect();
    let numbered = [2, 3].map(|number| Name::new(&format!("{start} {number}")));
    let mut numbered = numbered.into_iter().flatten();
    let different = numbered.find(|name| !name.is_same_as(other));
    different.expect("two names cannot both be the other's")
}

/// Gives a side this name, [`told_apart`] from the other's.
pub fn set_name(record: &mut Record, side: Player, name: &Name) {
    record.players[side.index()] = told_apart(name, record.name(side.other()));
}

/// From 1 for `level-1`. `None` for the bots that have names.
pub fn level_number(level: Level) -> Option<u8> {
    let mut numbered = (1..).zip(Level::NUMBERED);
    numbered.find_map(|(number, &other)| (other == level).then_some(number))
}

pub fn numbered_level(number: u8) -> Option<Level> {
    let index = number.checked_sub(1)?;
    Level::NUMBERED.get(usize::from(index)).copied()
}

/// The level that the person has beaten in this game, with no help and from the first move.
pub fn level_beaten(record: &Record) -> Option<Level> {
    let has_won = record.status() == Status::Won(opponents_side(record).other());
    let is_helped = record.is_helped || record.assisted.is_some();
    level(record).filter(|_| has_won && record.setup == 0 && !is_helped)
}

/// `auto`: the numbered level that suits a person's results. Its saved kind is like `auto level-3`.
pub mod auto {
    use connect4::bots::Level;
    use connect4::record::{Name, Record};

    pub const NAME: &str = "auto";
    pub const FIRST_LEVEL: Level = Level::Three;

    /// `None` if the opponent is not `auto`.
    pub fn level(record: &Record) -> Option<Level> {
        let kind = record.bot.as_ref()?.kind.as_str();
        let level = kind.strip_prefix(NAME)?.trim().parse().ok()?;
        Level::NUMBERED.contains(&level).then_some(level)
    }

    pub fn kind(level: Level) -> Name {
        Name::new(&format!("{NAME} {level}")).expect("that is a name")
    }

    pub fn set_level(record: &mut Record, level: Level) {
        if let Some(bot) = &mut record.bot {
            bot.kind = kind(level);
        }
    }

    /// The level for the game after this one, as it stands.
    pub fn next_level(record: &Record) -> Option<Level> {
        let level = level(record)?;
        if let Some(number) = record.background.as_ref().and_then(|all| all.auto_level) {
            return super::numbered_level(number);
        }
        let person = record.bot.as_ref()?.side.other();
        let next = level.after_game(record.status(), person);
        let counts = record.setup == 0 && record.series.is_none_or(|series| !series.is_retry);
        let is_earned = next < level || super::level_beaten(record).is_some();
        Some(if counts && is_earned { next } else { level })
    }
}
