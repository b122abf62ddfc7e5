//! How far each person has come in puzzles and lessons, which leave no saved game. It is kept in
//! `progress.json`, beside the games.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::time::Duration;

use connect4::bots::Level;
use connect4::coach::{Difficulty, LESSONS};
use connect4::record::Name;
use serde::{Deserialize, Serialize};

use super::error::StoreError;
use super::files::{create_folder, lock};
use super::json_file;
use super::practice::Practice;
use crate::evening::{Naming, numbered_level};

const FORMAT: u32 = 1;
const FILE: &str = "progress.json";
const LOCK_PATIENCE: Duration = Duration::from_secs(2);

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
    pub puzzle_step: usize,
    pub puzzles_solved: u32,
    /// The names of those that are done.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub lessons: BTreeSet<String>,
    #[serde(flatten)]
    pub practice: Practice,
}

impl Progress {
    /// With no file yet, nobody has any.
    pub fn read(home: &Path) -> Result<Progress, StoreError> {
        let path = home.join(FILE);
        let is_sound = |progress: &Progress| progress.people.values().all(Attainment::is_possible);
        json_file::read(&path, FORMAT, is_sound)
            .map_err(|fault| StoreError::NoProgress { path, fault })
    }

    /// Reads the file afresh, so that another window's changes stay. A damaged one is left alone.
    pub fn update(home: &Path, change: impl FnOnce(&mut Progress)) -> Result<(), StoreError> {
        let locked = create_folder(home)
            .and_then(|()| lock(&home.join(".progress.json.lock"), LOCK_PATIENCE));
        let _lock = locked.map_err(StoreError::CannotSaveProgress)?;
        let mut progress = Progress::read(home)?;
        change(&mut progress);
        json_file::write(&home.join(FILE), FORMAT, progress).map_err(StoreError::CannotSaveProgress)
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

    pub fn entry(&mut self, name: &Name) -> &mut Attainment {
        let all = self.of(name);
        self.people.retain(|key, _| !is_called(key, name));
        self.people.entry(name.to_string()).or_insert(all)
    }
}

impl Attainment {
    pub fn old_level(&self) -> Option<Level> {
        numbered_level(self.level?)
    }

    pub fn difficulty(&self) -> Difficulty {
        Difficulty::from_step(self.puzzle_step).unwrap_or_default()
    }

    pub fn lessons_done(&self) -> usize {
        let names = LESSONS.iter().map(|lesson| lesson.name);
        names.filter(|&name| self.lessons.contains(name)).count()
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
