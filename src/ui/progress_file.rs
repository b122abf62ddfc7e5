//! `progress.json`, beside the saved games: how far each person has come.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io;
use std::path::PathBuf;

use connect4::bots::Level;
use connect4::coach::Difficulty;
use connect4::record::{Name, Store, printable, read_text, write_atomically};
use serde::{Deserialize, Serialize};

const FORMAT: u32 = 1;
const FIRST_LEVEL: Level = Level::Three;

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
    pub fn read(store: &Store) -> Result<Progress, String> {
        let path = path(store);
        let fault = |cause: &str| {
            printable(&format!(
                "progress is not being kept, as {} {cause}",
                path.display()
            ))
        };
        match fs::metadata(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Progress::default()),
            // Opening a FIFO would hang.
            Ok(file) if !file.is_file() => return Err(fault("is not a file")),
            _ => {}
        }
        let text = File::open(&path).map_err(Into::into).and_then(read_text);
        let text = text.map_err(|error| fault(&format!("cannot be read: {error}")))?;
        if serde_json::from_str(&text).is_ok_and(|heading: Heading| heading.format > FORMAT) {
            return Err(fault("is from a newer version of connect4"));
        }
        match serde_json::from_str::<Progress>(&text) {
            Ok(progress)
                if progress.format == FORMAT
                    && progress.people.values().all(Person::is_possible) =>
            {
                Ok(progress)
            }
            _ => Err(fault("is damaged; mend it, or delete it to start afresh")),
        }
    }

    /// Reads the file afresh, so that another window's changes stay. A damaged one is left alone.
    pub fn update(store: &Store, change: impl FnOnce(&mut Progress)) -> Result<(), String> {
        let mut progress = Progress::read(store)?;
        change(&mut progress);
        let write = || {
            store.create_folder()?;
            write_atomically(
                &path(store),
                (serde_json::to_string_pretty(&progress)? + "\n").as_bytes(),
            )
        };
        write().map_err(|error: io::Error| format!("cannot save the progress: {error}"))
    }

    pub fn of(&self, name: &Name) -> Person {
        self.people.get(name.as_str()).copied().unwrap_or_default()
    }

    pub fn entry(&mut self, name: &Name) -> &mut Person {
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

    pub fn level(self) -> Level {
        self.level_reached().unwrap_or(FIRST_LEVEL)
    }

    pub fn set_level(&mut self, level: Level) {
        self.level = Level::NUMBERED
            .iter()
            .position(|&numbered| numbered == level)
            .map(|index| index + 1);
    }

    pub fn difficulty(self) -> Difficulty {
        Difficulty::from_step(self.puzzle_step).unwrap_or_default()
    }

    pub fn set_difficulty(&mut self, difficulty: Difficulty) {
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
