//! How far each person has come, in puzzles and against `auto`. It is kept in `progress.json`,
//! beside the saved games.

use std::collections::BTreeMap;
use std::io;
use std::path::PathBuf;

use connect4::bots::Level;
use connect4::coach::Difficulty;
use connect4::record::{Name, ReadError, Record, Store, read_ordinary, write_atomically};
use connect4::rules::{Game, Player, Rules};
use serde::{Deserialize, Serialize};

use super::saved_games::SavedGames;
use crate::repl::{
    Failure, Origin, PlayedSide, PlayerKind, ProgressFault, PuzzleOrder, PuzzleSupply, auto,
    players, series,
};

/// Looks progress up for puzzles and `auto`, and notes what comes of them.
pub struct ProgressKeeper {
    games: SavedGames,
    /// Progress is kept when games are.
    is_kept: bool,
    /// What went wrong and has not been told yet.
    trouble: Option<Failure>,
    counted: Option<Counted>,
}

/// The latest result against `auto` that moved someone's level.
struct Counted {
    game: Game,
    played_at: Level,
    level_before: Level,
}

impl ProgressKeeper {
    pub fn new(games: SavedGames, is_kept: bool) -> ProgressKeeper {
        ProgressKeeper {
            games,
            is_kept,
            trouble: None,
            counted: None,
        }
    }

    pub fn take_trouble(&mut self) -> Option<Failure> {
        self.trouble.take()
    }

    /// Someone who has given no name gets the missed wins of everyone who played here.
    pub fn supply(&mut self, order: PuzzleOrder, name: &Name) -> Result<PuzzleSupply, Failure> {
        let mut games = Vec::new();
        if order.origin == Origin::Mine {
            for game in self.games.list(drop)? {
                games.extend(sides_played(&game.record, name));
            }
        }
        let today = jiff::Zoned::now().date();
        Ok(PuzzleSupply::new(
            order,
            self.person(name).difficulty(),
            today,
            games,
            fastrand::u64(..),
        ))
    }

    pub fn remember_puzzle(
        &mut self,
        name: &Name,
        is_solved: bool,
        difficulty: Option<Difficulty>,
    ) {
        self.remember(name, |person| {
            person.puzzles_solved = person.puzzles_solved.saturating_add(is_solved.into());
            if let Some(difficulty) = difficulty {
                person.set_difficulty(difficulty);
            }
        });
    }

    /// If the opponent is `auto`, it takes the level that the person has reached.
    pub fn recall_level(&mut self, record: &mut Record) {
        if auto::level(record).is_some() {
            let level = self.person(players::persons_name(record)).level();
            auto::set_level(record, level);
        }
    }

    /// After a game against `auto`, and again if its end is taken back.
    pub fn remember_level(&mut self, record: &Record) {
        let Some((played_at, next)) = auto::level(record).zip(auto::next_level(record)) else {
            return;
        };
        if series::is_retry(record) {
            return;
        }
        let name = players::persons_name(record);
        if PlayerKind::to_move(record).is_none() {
            let level_before = self.person(name).level_reached().unwrap_or(played_at);
            // A game at another level, such as an old one resumed, can only raise it.
            if played_at == level_before || next > played_at.max(level_before) {
                self.remember(name, |person| person.set_level(next));
                self.counted = Some(Counted {
                    game: record.game.clone(),
                    played_at,
                    level_before,
                });
            }
        } else if let Some(counted) = self.counted.take()
            && counted.played_at == played_at
            && counted.game.moves().starts_with(record.game.moves())
        {
            self.remember(name, |person| person.set_level(counted.level_before));
        }
    }

    fn person(&mut self, name: &Name) -> Person {
        match self.games.store().map(Progress::read) {
            Ok(Ok(progress)) => return progress.of(name),
            Ok(Err(failure)) => self.trouble = Some(failure),
            // That is told when there is something to keep.
            Err(_no_folder) => {}
        }
        Person::default()
    }

    fn remember(&mut self, name: &Name, change: impl FnOnce(&mut Person)) {
        let update = |store| Progress::update(store, |progress| change(progress.entry(name)));
        if self.is_kept
            && let Err(failure) = self.games.store().and_then(update)
        {
            self.trouble = Some(failure);
        }
    }
}

fn sides_played(record: &Record, name: &Name) -> Vec<PlayedSide> {
    if record.game.rules() != Rules::STANDARD || series::is_retry(record) {
        return Vec::new();
    }
    let is_theirs = |&side: &Player| {
        PlayerKind::of(record, side) == PlayerKind::Person
            && (players::is_default(name) || record.name(side) == name)
    };
    let played = |side| PlayedSide {
        game: record.game.clone(),
        side,
        setup: record.setup,
    };
    Player::BOTH
        .into_iter()
        .filter(is_theirs)
        .map(played)
        .collect()
}

const FORMAT: u32 = 1;
const FIRST_LEVEL: Level = Level::Three;

/// The file.
#[derive(Serialize, Deserialize)]
pub struct Progress {
    format: u32,
    pub people: BTreeMap<String, Person>,
    /// Each side's mistakes in the latest games, by their moves, so that `stats` reviews each once.
    #[serde(default)]
    pub mistakes: BTreeMap<String, [usize; 2]>,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Person {
    /// Where `auto` stands, from 1 to 10.
    level: Option<usize>,
    puzzle_step: usize,
    pub puzzles_solved: u32,
}

#[derive(Deserialize)]
struct Heading {
    format: u32,
}

impl Progress {
    /// With no file yet, nobody has any.
    pub fn read(store: &Store) -> Result<Progress, Failure> {
        let path = path(store);
        let text = match read_ordinary(&path) {
            Err(ReadError::Io(error)) if error.kind() == io::ErrorKind::NotFound => {
                return Ok(Progress::default());
            }
            text => text.map_err(ProgressFault::Unreadable),
        };
        text.and_then(|text| Progress::parse(&text))
            .map_err(|fault| Failure::NoProgress { path, fault })
    }

    fn parse(text: &str) -> Result<Progress, ProgressFault> {
        if serde_json::from_str(text).is_ok_and(|heading: Heading| heading.format > FORMAT) {
            return Err(ProgressFault::TooNew);
        }
        match serde_json::from_str::<Progress>(text) {
            Ok(progress)
                if progress.format == FORMAT
                    && progress.people.values().all(Person::is_possible) =>
            {
                Ok(progress)
            }
            _ => Err(ProgressFault::Damaged),
        }
    }

    /// Reads the file afresh, so that another window's changes stay. A damaged one is left alone.
    pub fn update(store: &Store, change: impl FnOnce(&mut Progress)) -> Result<(), Failure> {
        let mut progress = Progress::read(store)?;
        change(&mut progress);
        let write = || {
            store.create_folder()?;
            write_atomically(
                &path(store),
                (serde_json::to_string_pretty(&progress)? + "\n").as_bytes(),
            )
        };
        write().map_err(Failure::CannotSaveProgress)
    }

    fn of(&self, name: &Name) -> Person {
        self.people.get(name.as_str()).copied().unwrap_or_default()
    }

    fn entry(&mut self, name: &Name) -> &mut Person {
        self.people.entry(name.to_string()).or_default()
    }
}

impl Default for Progress {
    fn default() -> Progress {
        Progress {
            format: FORMAT,
            people: BTreeMap::new(),
            mistakes: BTreeMap::new(),
        }
    }
}

impl Person {
    /// `None` before the first game against `auto`.
    pub fn level_reached(self) -> Option<Level> {
        Level::NUMBERED.get(self.level?.checked_sub(1)?).copied()
    }

    fn level(self) -> Level {
        self.level_reached().unwrap_or(FIRST_LEVEL)
    }

    fn set_level(&mut self, level: Level) {
        self.level = Level::NUMBERED
            .iter()
            .position(|&numbered| numbered == level)
            .map(|index| index + 1);
    }

    pub fn difficulty(self) -> Difficulty {
        Difficulty::from_step(self.puzzle_step).unwrap_or_default()
    }

    fn set_difficulty(&mut self, difficulty: Difficulty) {
        self.puzzle_step = difficulty.step();
    }

    fn is_possible(&self) -> bool {
        self.level.is_some() == self.level_reached().is_some()
            && Difficulty::from_step(self.puzzle_step).is_some()
    }
}

fn path(store: &Store) -> PathBuf {
    store.folder().join("progress.json")
}
