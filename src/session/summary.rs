//! The little that the record needs of one saved game, and the people that it names.

use std::collections::HashMap;
use std::num::{NonZeroU8, NonZeroU32, NonZeroU64};

use bytemuck::{CheckedBitPattern, NoUninit, Pod, Zeroable};
use connect4::record::{
    Assist, Colour, Identity, Name, Record, Scoreline, Series, Timestamp, move_string,
};
use connect4::rules::{Player, Rules, Status};

use crate::repl::{Place, PlayerKind, assist, auto, opening, party, players};

/// A game given up before anyone could have a line would pass for a flawless one.
const SHORTEST_REVIEWED: usize = 7;
const NO_ASSIST: i8 = i8::MIN;

/// Pairs go by the places on the screen. There may be 100,000 in memory, and the index holds their
/// very bytes, so it is small and has no gaps.
#[derive(Clone, Copy, NoUninit, CheckedBitPattern)]
#[repr(C)]
pub struct Summary {
    pub file: FileNote,
    pub id: u64,
    pub ended: Option<NonZeroU64>,
    /// `None` for a result that an earlier version saved.
    pub revised: Option<NonZeroU64>,
    pub series: u32,
    earlier_wins: [u32; 2],
    earlier_draws: u32,
    pub players: [Spelling; 2],
    /// Of the party or of the link.
    company_id: u32,
    pub first_to: Option<NonZeroU32>,
    /// Who has no name here, and may have been given one later in the series.
    pub awaits_name: Places,
    /// Half of it for each place.
    colours: u8,
    /// The first place's step less the second's, or `NO_ASSIST`. Only `auto` can be at 0.
    assist: i8,
    progress: GameProgress,
    pub was_played: bool,
    company: Company,
    pub does_party_go_on: bool,
    pub is_retry: bool,
    pub is_reviewable: bool,
    bot: Places,
    pub level_beaten: Option<NonZeroU8>,
    /// The level that `auto` played at, and the one that this game leads to.
    pub auto_level: Option<NonZeroU8>,
    pub auto_next: Option<NonZeroU8>,

    // `Results::settle` works out the rest.
    /// Another file speaks for this game.
    pub is_copy: bool,
    pub can_go_on: bool,
    /// On the last game of a series that is decided.
    pub series_winner: Places,
}

/// Which file a summary is of, and how to tell that it has changed.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct FileNote {
    /// The game's own, in seconds.
    pub date: i64,
    /// The file's, in nanoseconds.
    pub time: u64,
    pub size: u32,
    /// Where its name starts among those of the index.
    pub name: u32,
}

#[derive(Clone, Copy, PartialEq, NoUninit, CheckedBitPattern)]
#[repr(u8)]
pub enum Places {
    Neither,
    First,
    Second,
    Both,
}

impl Places {
    pub fn such_that(test: impl Fn(usize) -> bool) -> Places {
        match [0, 1].map(test) {
            [false, false] => Places::Neither,
            [true, false] => Places::First,
            [false, true] => Places::Second,
            [true, true] => Places::Both,
        }
    }

    pub fn has(self, place: usize) -> bool {
        self == Places::Both || self == [Places::First, Places::Second][place]
    }
}

#[derive(Clone, Copy, PartialEq, NoUninit, CheckedBitPattern)]
#[repr(u8)]
enum GameProgress {
    Unfinished,
    WonByP1,
    WonByP2,
    Drawn,
}

#[derive(Clone, Copy, PartialEq, NoUninit, CheckedBitPattern)]
#[repr(u8)]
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
            earlier_wins: sides.map(|side| series.wins[side.index()]),
            earlier_draws: series.draws,
            first_to: series.first_to,
            players: sides.map(|side| people.spelling(record.name(side))),
            // The results of earlier versions stay under the names that they had.
            awaits_name: Places::such_that(|place| {
                let is_old_result = record.is_over() && identity.revised.is_none();
                *record.name(sides[place]) == Place::BOTH[place].default_name() && !is_old_result
            }),
            colours: colour(sides[0]) | colour(sides[1]) << 4,
            assist: match record.assisted {
                Some(Assist { side, step }) if side == sides[0] => step as i8,
                Some(Assist { step, .. }) => -(step as i8),
                None if assist::is_auto(record) => 0,
                None => NO_ASSIST,
            },
            progress: match record.status() {
                Status::Won(winner) if winner == sides[0] => GameProgress::WonByP1,
                Status::Won(_) => GameProgress::WonByP2,
                Status::Draw => GameProgress::Drawn,
                _ => GameProgress::Unfinished,
            },
            was_played: opening::has_begun(record)
                || game.undone_moves().len() > 0
                || record.is_over(),
            company,
            company_id,
            does_party_go_on: party::goes_on(record)
                || (!party::is_on(record) && !record.is_over() && opening::has_begun(record)),
            is_retry: series.is_retry,
            is_reviewable: game.rules() == Rules::STANDARD
                && record.setup == 0
                && game.moves().len() >= SHORTEST_REVIEWED,
            bot: Places::such_that(|place| PlayerKind::of(record, sides[place]) == PlayerKind::Bot),
            level_beaten: players::level_beaten(record).and_then(number),
            auto_level: auto::level(record).and_then(number),
            auto_next: auto::next_level(record).and_then(number),
            is_copy: false,
            can_go_on: false,
            series_winner: Places::Neither,
        }
    }

    pub fn counts(&self) -> bool {
        !self.is_copy && !self.is_retry
    }

    /// The score that it began with, by the sides as for [`result`](Summary::result).
    pub fn earlier(&self, is_reversed: bool) -> Scoreline {
        let (wins, draws) = (self.earlier_wins, self.earlier_draws);
        let score = Scoreline { wins, draws };
        if is_reversed { score.reversed() } else { score }
    }

    /// In its series, which saving it again never changes.
    pub fn place(&self) -> u32 {
        self.earlier(false).games()
    }

    pub fn last_saved(&self) -> (i64, u64) {
        (self.file.date, self.file.time)
    }

    pub fn is_over(&self) -> bool {
        self.result(false) != Status::InProgress
    }

    /// With the first place as [`Player::One`], or the other way round.
    pub fn result(&self, is_reversed: bool) -> Status {
        let first = Player::BOTH[usize::from(is_reversed)];
        match self.progress {
            GameProgress::Unfinished => Status::InProgress,
            GameProgress::WonByP1 => Status::Won(first),
            GameProgress::WonByP2 => Status::Won(first.other()),
            GameProgress::Drawn => Status::Draw,
        }
    }

    /// With the sides as for [`result`](Summary::result).
    pub fn assist(&self, is_reversed: bool) -> Option<Assist> {
        let side = Player::BOTH[usize::from((self.assist < 0) != is_reversed)];
        Assist::new(side, self.assist.unsigned_abs())
    }

    pub fn was_assist_on(&self) -> bool {
        self.assist != NO_ASSIST
    }

    pub fn colour(&self, place: usize) -> Option<Colour> {
        Colour::ALL
            .get(usize::from(self.colours >> (4 * place) & 0xf))
            .copied()
    }

    /// The players who are not bots, with their places.
    pub fn people(&self) -> impl Iterator<Item = (usize, Spelling)> + use<> {
        let (bot, places) = (self.bot, self.players.into_iter().enumerate());
        places.filter(move |&(place, _)| !bot.has(place))
    }

    pub fn bots_opponent(&self) -> Spelling {
        self.players[usize::from(self.bot.has(0))]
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
    if record.is_over() && identity.ended.is_none() {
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
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(transparent)]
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
