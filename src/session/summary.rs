//! The little that the record needs of one saved game, and the people that it names.

use std::collections::HashMap;
use std::num::{NonZeroU8, NonZeroU64};

use connect4::record::{Colour, Identity, Name, Record, Scoreline, Series, Timestamp, move_string};
use connect4::rules::{Player, Rules, Status};
use serde::{Deserialize, Serialize};

use crate::repl::{Place, PlayerKind, auto, party, players};

/// A game given up before anyone could have a line would pass for a flawless one.
const SHORTEST_REVIEWED: usize = 7;

/// Pairs go by the places on the screen. It is kept small, as there may be 100,000 in memory.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Summary {
    pub file: FileNote,
    pub id: u64,
    pub ended: Option<NonZeroU64>,
    /// `None` for a result that an earlier version saved.
    pub revised: Option<NonZeroU64>,
    pub series: u32,
    /// The score that it began with. The number of those games is its place in the series.
    pub earlier: Scoreline,
    pub first_to: Option<NonZeroU8>,
    pub players: [Spelling; 2],
    pub awaits_name: [bool; 2],
    pub colours: [u8; 2],
    progress: GameProgress,
    company: Company,
    /// Of the party or of the link.
    company_id: u32,
    pub does_party_go_on: bool,
    pub is_retry: bool,
    pub is_reviewable: bool,
    bots_place: Option<u8>,
    pub level_beaten: Option<NonZeroU8>,
    /// The level that `auto` played at, and the one that this game leads to.
    pub auto: Option<[NonZeroU8; 2]>,

    // `Results::settle` works out the rest.
    /// Another file speaks for this game.
    pub is_copy: bool,
    pub can_go_on: bool,
    /// A place, on the last game of a series that is decided.
    pub series_winner: Option<u8>,
}

/// Which file a summary is of, and how to tell that it has changed.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct FileNote {
    /// The game's date in seconds, and the file's time in nanoseconds.
    pub saved: (i64, u64),
    pub size: u32,
    /// Where its name starts among those of the index.
    pub name: u32,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
enum GameProgress {
    /// Only set up.
    Unplayed,
    Unfinished,
    WonByP1,
    WonByP2,
    Drawn,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
enum Company {
    Nobody,
    Party,
    /// On another machine, in the second place.
    Guest,
    Host,
}

impl Summary {
    /// `record` has been [`identified`].
    pub fn of(record: &Record, people: &mut People) -> Summary {
        let identity = record.identity.unwrap_or_default();
        let series = record.series.unwrap_or(Series::new(0));
        let sides = Place::BOTH.map(|place| place.side(record));
        let number = |level| NonZeroU8::new(players::level_number(level)?);
        let colour = |side: Player| {
            let mut all = (0..).zip(Colour::ALL);
            all.find(|&(_, colour)| colour == series.colours[side.index()])
                .map_or(0, |(index, _)| index)
        };
        let game = &record.game;
        let (company, company_id) = match (&record.party, record.remote) {
            (Some(party), _) => (Company::Party, party.id),
            (_, Some(remote)) if remote.side == sides[1] => (Company::Guest, remote.id),
            (_, Some(remote)) => (Company::Host, remote.id),
            (None, None) => (Company::Nobody, 0),
        };
        Summary {
            file: FileNote::default(),
            id: identity.id,
            ended: identity.ended,
            revised: identity.revised,
            series: series.id,
            earlier: Scoreline {
                wins: sides.map(|side| series.wins[side.index()]),
                draws: series.draws,
            },
            first_to: series.first_to.and_then(|wins| wins.try_into().ok()),
            players: sides.map(|side| people.spelling(record.name(side))),
            // The results of earlier versions stay under the names that they had.
            awaits_name: Place::BOTH.map(|place| {
                let is_old_result =
                    record.status() != Status::InProgress && identity.revised.is_none();
                *record.name(place.side(record)) == place.default_name() && !is_old_result
            }),
            colours: sides.map(colour),
            progress: match record.status() {
                Status::Won(winner) if winner == sides[0] => GameProgress::WonByP1,
                Status::Won(_) => GameProgress::WonByP2,
                Status::Draw => GameProgress::Drawn,
                _ if game.moves().is_empty() && game.undone_moves().len() == 0 => {
                    GameProgress::Unplayed
                }
                _ => GameProgress::Unfinished,
            },
            company,
            company_id,
            does_party_go_on: party::goes_on(record)
                || (!party::is_on(record)
                    && record.status() == Status::InProgress
                    && !game.moves().is_empty()),
            is_retry: series.is_retry,
            is_reviewable: game.rules() == Rules::STANDARD
                && record.setup == 0
                && game.moves().len() >= SHORTEST_REVIEWED,
            bots_place: (0..2).find(|&place| {
                PlayerKind::of(record, sides[usize::from(place)]) == PlayerKind::Bot
            }),
            level_beaten: players::level_beaten(record).and_then(number),
            auto: auto::level(record)
                .zip(auto::next_level(record))
                .and_then(|(level, next)| Some([number(level)?, number(next)?])),
            is_copy: false,
            can_go_on: false,
            series_winner: None,
        }
    }

    pub fn counts(&self) -> bool {
        !self.is_copy && !self.is_retry
    }

    pub fn was_played(&self) -> bool {
        self.progress != GameProgress::Unplayed
    }

    pub fn is_over(&self) -> bool {
        self.result(false) != Status::InProgress
    }

    /// With the first place as [`Player::One`], or the other way round.
    pub fn result(&self, is_reversed: bool) -> Status {
        let first = Player::BOTH[usize::from(is_reversed)];
        match self.progress {
            GameProgress::Unplayed | GameProgress::Unfinished => Status::InProgress,
            GameProgress::WonByP1 => Status::Won(first),
            GameProgress::WonByP2 => Status::Won(first.other()),
            GameProgress::Drawn => Status::Draw,
        }
    }

    /// The players who are not bots, with their places.
    pub fn people(&self) -> impl Iterator<Item = (usize, Spelling)> + use<> {
        let bots_place = self.bots_place.map(usize::from);
        let places = self.players.into_iter().enumerate();
        places.filter(move |&(place, _)| Some(place) != bots_place)
    }

    /// In a game against a bot.
    pub fn persons_place(&self) -> usize {
        usize::from(self.bots_place == Some(0))
    }

    pub fn party(&self) -> Option<u32> {
        (self.company == Company::Party).then_some(self.company_id)
    }

    pub fn link(&self) -> Option<u32> {
        matches!(self.company, Company::Guest | Company::Host).then_some(self.company_id)
    }

    pub fn is_a_guests_save(&self) -> bool {
        self.company == Company::Host
    }
}

/// A game from an earlier version gets an identity that is the same each time that it is read. One
/// with a series is known by that, its score and its moves; one without, by the `name` of its file.
pub fn identified(mut record: Record, name: &str, date: Timestamp) -> Record {
    let series = *record
        .series
        .get_or_insert_with(|| Series::new(checksum(format!("{name} {date}").as_bytes())));
    let is_over = record.status() != Status::InProgress;
    let derived = || {
        let ([first, second], moves) = (series.wins, move_string(&record.game));
        let [one, two] = record.players.each_ref().map(Name::folded);
        let (draws, result) = (series.draws, record.status().as_str());
        let game =
            checksum(format!("{first} {second} {draws} {one} {two} {moves} {result}").as_bytes());
        Identity {
            id: u64::from(series.id) << 32 | u64::from(game),
            ..Identity::default()
        }
    };
    let mut identity = record.identity.unwrap_or_else(derived);
    if is_over && identity.ended.is_none() {
        identity.ended = NonZeroU64::new(date.seconds().max(0).unsigned_abs() * 1000);
    }
    record.identity = Some(identity);
    record
}

pub fn checksum(bytes: &[u8]) -> u32 {
    let mut sum = flate2::Crc::new();
    sum.update(bytes);
    sum.sum()
}

/// A name as it was written in some game.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Spelling(u32);

/// The same for all the spellings of a name that differ only in letter case.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Person(u32);

pub struct People {
    spellings: Vec<(Name, Person)>,
    by_name: HashMap<Name, Spelling>,
    by_folded_name: HashMap<String, Person>,
}

impl People {
    /// `Player 1` and `Player 2`.
    pub const UNNAMED: [Spelling; 2] = [Spelling(0), Spelling(1)];

    pub fn spelling(&mut self, name: &Name) -> Spelling {
        if let Some(&known) = self.by_name.get(name) {
            return known;
        }
        let number = self.spellings.len() as u32;
        let person = *self
            .by_folded_name
            .entry(name.folded())
            .or_insert(Person(number));
        self.spellings.push((name.clone(), person));
        self.by_name.insert(name.clone(), Spelling(number));
        Spelling(number)
    }

    pub fn knows(&self, spelling: Spelling) -> bool {
        (spelling.0 as usize) < self.spellings.len()
    }

    pub fn name(&self, spelling: Spelling) -> &Name {
        &self.spellings[spelling.0 as usize].0
    }

    pub fn person(&self, spelling: Spelling) -> Person {
        self.spellings[spelling.0 as usize].1
    }

    pub fn find(&self, name: &Name) -> Option<Person> {
        self.by_folded_name.get(&name.folded()).copied()
    }

    /// In the order of their numbers.
    pub fn names(&self) -> impl Iterator<Item = &Name> {
        self.spellings.iter().map(|(name, _)| name)
    }
}

impl Default for People {
    fn default() -> People {
        let mut people = People {
            spellings: Vec::new(),
            by_name: HashMap::new(),
            by_folded_name: HashMap::new(),
        };
        for place in Place::BOTH {
            people.spelling(&place.default_name());
        }
        people
    }
}
