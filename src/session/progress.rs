//! How far each person has come in puzzles and lessons, which leave no saved game. It is kept in
//! `progress.json`, beside the games.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use connect4::bots::Level;
use connect4::coach::{Difficulty, LESSONS, Lesson};
use connect4::record::{Name, Record, Store};
use connect4::rules::{Player, Rules};
use serde::{Deserialize, Serialize};

use super::json_file;
use super::practice::Practice;
use super::saved_games::SavedGames;
use crate::repl::{
    Failure, Learner, Origin, PlayedSide, PlayerKind, PuzzleNote, PuzzleOrder, PuzzleSupply, auto,
    players, series,
};

/// Looks progress up for puzzles, and notes what comes of them.
pub struct ProgressKeeper {
    games: SavedGames,
    /// Progress is kept when games are.
    is_kept: bool,
    /// In this run and by whom, in case it is not kept.
    lessons_done: BTreeSet<(String, &'static str)>,
    /// What went wrong and has not been told yet.
    trouble: Option<Failure>,
}

impl ProgressKeeper {
    pub fn new(games: SavedGames, is_kept: bool) -> ProgressKeeper {
        ProgressKeeper {
            games,
            is_kept,
            lessons_done: BTreeSet::new(),
            trouble: None,
        }
    }

    pub fn take_trouble(&mut self) -> Option<Failure> {
        self.trouble.take()
    }

    /// Someone who has given no name gets the slips of everyone who played here.
    pub fn supply(&mut self, order: PuzzleOrder, name: &Name) -> Result<PuzzleSupply, Failure> {
        let mut games = Vec::new();
        if order.origin == Origin::Mine {
            for game in self.games.list(drop)? {
                games.extend(sides_played(&game.record, name));
            }
        }
        let (person, today) = (self.person(name), today());
        let learner = Learner {
            difficulty: person.difficulty(),
            tried: person.practice.tried(),
            games,
            drills: self.is_kept.then(|| person.practice.drills(today)),
        };
        Ok(PuzzleSupply::new(order, learner, today, fastrand::u64(..)))
    }

    pub fn remember_puzzle(&mut self, name: &Name, note: &PuzzleNote) {
        self.remember(name, |person| {
            let is_newly_solved = person.practice.note(&note.drill, note.result, today());
            person.puzzles_solved = person.puzzles_solved.saturating_add(is_newly_solved.into());
            if let Some(difficulty) = note.difficulty {
                person.puzzle_step = difficulty.step();
            }
        });
    }

    pub fn remember_lesson(&mut self, name: &Name, lesson: &Lesson) {
        self.lessons_done.insert((name.folded(), lesson.name));
        self.remember(name, |person| _ = person.lessons.insert(lesson.name.into()));
    }

    pub fn lessons(&mut self, name: &Name) -> Vec<bool> {
        let done = self.person(name).lessons;
        let is_done = |lesson: &Lesson| {
            done.contains(lesson.name) || self.lessons_done.contains(&(name.folded(), lesson.name))
        };
        LESSONS.iter().map(is_done).collect()
    }

    /// In a game against `auto`: where that stood for the person when earlier versions kept it here.
    pub fn old_level(&mut self, record: &Record) -> Option<Level> {
        auto::level(record)?;
        self.person(players::persons_name(record)).old_level()
    }

    fn person(&mut self, name: &Name) -> Attainment {
        match self.games.store().map(Progress::read) {
            Ok(Ok(progress)) => return progress.of(name),
            Ok(Err(failure)) => self.trouble = Some(failure),
            // That is told when there is something to keep.
            Err(_no_folder) => {}
        }
        Attainment::default()
    }

    fn remember(&mut self, name: &Name, change: impl FnOnce(&mut Attainment)) {
        let update = |progress: &mut Progress| change(progress.entry(name));
        if self.is_kept
            && let Err(failure) = Progress::update(&self.games, update)
        {
            self.trouble = Some(failure);
        }
    }
}

fn today() -> jiff::civil::Date {
    jiff::Zoned::now().date()
}

fn sides_played(record: &Record, name: &Name) -> Vec<PlayedSide> {
    if record.game.rules() != Rules::STANDARD || series::is_retry(record) {
        return Vec::new();
    }
    let is_theirs = |&side: &Player| {
        PlayerKind::of(record, side) == PlayerKind::Person
            && (players::is_default(name) || record.name(side).is_same_as(name))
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
const FILE: &str = "progress.json";

/// The file.
#[derive(Default, Serialize, Deserialize)]
pub struct Progress {
    pub people: BTreeMap<String, Attainment>,
    /// Each side's mistakes in the latest games, by their moves, so that `stats` reviews each once.
    #[serde(default)]
    pub mistakes: BTreeMap<String, [usize; 2]>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Attainment {
    /// Where earlier versions left `auto`, from 1 to 10.
    level: Option<u8>,
    puzzle_step: usize,
    pub puzzles_solved: u32,
    /// The names of those that are done.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    lessons: BTreeSet<String>,
    #[serde(flatten)]
    practice: Practice,
}

impl Progress {
    /// With no file yet, nobody has any.
    pub fn read(store: &Store) -> Result<Progress, Failure> {
        let path = path(store);
        let is_sound = |progress: &Progress| progress.people.values().all(Attainment::is_possible);
        json_file::read(&path, FORMAT, is_sound)
            .map_err(|fault| Failure::NoProgress { path, fault })
    }

    /// Reads the file afresh, so that another window's changes stay. A damaged one is left alone.
    pub fn update(games: &SavedGames, change: impl FnOnce(&mut Progress)) -> Result<(), Failure> {
        let update = |store| {
            let mut progress = Progress::read(store)?;
            change(&mut progress);
            json_file::write(&path(store), FORMAT, progress).map_err(Failure::CannotSaveProgress)
        };
        let store = games.store()?;
        let updated = games.change(|_| (store.alone_with(FILE, || update(store)), Vec::new()))?;
        updated.map_err(Failure::CannotSaveProgress)?
    }

    /// Earlier versions told `ada` from `Ada`, and those entries are one person's.
    pub fn of(&self, name: &Name) -> Attainment {
        let own = self.people.iter().filter(|(key, _)| is_called(key, name));
        own.fold(Attainment::default(), |sum, (_, more)| Attainment {
            level: sum.level.max(more.level),
            puzzle_step: sum.puzzle_step.max(more.puzzle_step),
            puzzles_solved: sum.puzzles_solved.saturating_add(more.puzzles_solved),
            lessons: &sum.lessons | &more.lessons,
            practice: sum.practice.with(&more.practice),
        })
    }

    fn entry(&mut self, name: &Name) -> &mut Attainment {
        let all = self.of(name);
        self.people.retain(|key, _| !is_called(key, name));
        self.people.entry(name.to_string()).or_insert(all)
    }
}

impl Attainment {
    pub fn old_level(&self) -> Option<Level> {
        players::numbered_level(self.level?)
    }

    pub fn difficulty(&self) -> Difficulty {
        Difficulty::from_step(self.puzzle_step).unwrap_or_default()
    }

    pub fn lessons_done(&self) -> usize {
        LESSONS
            .iter()
            .filter(|lesson| self.lessons.contains(lesson.name))
            .count()
    }

    fn is_possible(&self) -> bool {
        self.level.is_some() == self.old_level().is_some()
            && Difficulty::from_step(self.puzzle_step).is_some()
            && self.practice.is_possible()
    }
}

fn is_called(key: &str, name: &Name) -> bool {
    Name::new(key).is_ok_and(|key| key.is_same_as(name))
}

fn path(store: &Store) -> PathBuf {
    store.folder().join(FILE)
}
