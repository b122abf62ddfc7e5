//! The folder where games are saved as they are played.

use std::env;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use super::file::Draft;
use super::read::read_limited;
use super::{ReadError, Reader, Record, Timestamp};
use crate::rules::Status;

const EXTENSION: &str = "c4";
/// The names of the last few games played, so that starting a game need not list the folder.
const RECENT: &str = ".recent";
const RECENT_KEPT: usize = 20;
const LOCK: &str = ".lock";

const ADJECTIVES: &str = "amber bold brave brisk calm cosy dusky eager fair fond glad jolly keen kind \
    lively lucky merry misty neat nimble noble proud quick quiet rosy shy sly snowy sunny swift warm wise";
const ANIMALS: &str = "bison crow duck elk finch fox frog goose hare hawk heron ibis koala lark lemur \
    lynx mole moth newt otter owl panda puma quail robin seal stoat swan tiger toad wren yak";

/// A folder of saved games, each under a name like `calm-otter`.
#[derive(Clone, Debug)]
pub struct Store {
    folder: PathBuf,
}

/// One file of a [`Store`].
#[derive(Debug)]
#[non_exhaustive]
pub struct Listed {
    /// The name that [`Store::open`] takes.
    pub name: String,
    /// Where the file is.
    pub path: PathBuf,
    /// The game's date, or failing that the file's.
    pub date: Timestamp,
    /// The game, or what is wrong with the file.
    pub record: Result<Record, ReadError>,
}

impl Store {
    /// The games in `folder`, which is made by the first save.
    pub fn new(folder: impl Into<PathBuf>) -> Store {
        Store {
            folder: folder.into(),
        }
    }

    /// `CONNECT4_HOME`, or the platform's place for application state; `None` if there is neither.
    pub fn usual() -> Option<Store> {
        let var = |name| {
            env::var_os(name)
                .filter(|value| !value.is_empty())
                .map(PathBuf::from)
        };
        let state = if cfg!(windows) {
            var("LOCALAPPDATA")
        } else if cfg!(target_os = "macos") {
            env::home_dir().map(|home| home.join("Library/Application Support"))
        } else {
            let given = var("XDG_STATE_HOME").filter(|path| path.is_absolute());
            given.or_else(|| env::home_dir().map(|home| home.join(".local/state")))
        };
        var("CONNECT4_HOME")
            .or(state.map(|state| state.join("connect4")))
            .map(Store::new)
    }

    /// Where the games are.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The file of the game with this name, if there is one.
    pub fn find(&self, name: &str) -> Option<PathBuf> {
        let plain = !name.is_empty() && !name.contains(std::path::is_separator);
        Some(self.path(name)).filter(|path| plain && path.is_file())
    }

    /// A game, and the slot that goes on saving it under the same name.
    pub fn open(&self, name: &str) -> Result<(Record, Slot), ReadError> {
        let path = self
            .find(name)
            .ok_or(io::Error::from(io::ErrorKind::NotFound))?;
        let bytes = read_limited(File::open(path)?)?;
        let record = Reader::default().read(&bytes[..])?;
        Ok((
            record,
            Slot {
                store: self.clone(),
                saved: Some((name.to_owned(), bytes)),
            },
        ))
    }

    /// A slot for a new game, which gets its name when first saved.
    pub fn new_slot(&self) -> Slot {
        Slot {
            store: self.clone(),
            saved: None,
        }
    }

    /// Every saved game, damaged ones too, newest first.
    pub fn list(&self) -> io::Result<Vec<Listed>> {
        let entries = match fs::read_dir(&self.folder) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries?,
        };
        let mut games = Vec::new();
        for entry in entries {
            let path = entry?.path();
            let name = path
                .file_stem()
                .filter(|_| path.extension().is_some_and(|e| e == EXTENSION));
            let (Some(name), Ok(file)) = (name, path.metadata()) else {
                continue;
            };
            if file.is_file() {
                let modified = file.modified().unwrap_or(SystemTime::UNIX_EPOCH);
                let record = Reader::default().open(&path);
                let date = record.as_ref().ok().and_then(|record| record.date);
                let (name, date) = (
                    name.to_string_lossy().into_owned(),
                    date.unwrap_or_else(|| modified.into()),
                );
                games.push((
                    modified,
                    Listed {
                        name,
                        path,
                        date,
                        record,
                    },
                ));
            }
        }
        games.sort_by_cached_key(|(modified, game)| {
            std::cmp::Reverse((game.date, *modified, game.name.clone()))
        });
        Ok(games.into_iter().map(|(_, game)| game).collect())
    }

    /// The newest unfinished game of the last few played. Quick however many are saved.
    pub fn recently_unfinished(&self) -> Option<(String, Record)> {
        self.recent().into_iter().find_map(|name| {
            let (record, _) = self.open(&name).ok()?;
            let is_under_way =
                record.status() == Status::InProgress && !record.game.moves().is_empty();
            is_under_way.then_some((name, record))
        })
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.join(format!("{name}.{EXTENSION}"))
    }

    fn recent(&self) -> Vec<String> {
        let file = File::open(self.folder.join(RECENT)).ok();
        let bytes = file
            .and_then(|file| read_limited(file).ok())
            .unwrap_or_default();
        String::from_utf8_lossy(&bytes)
            .lines()
            .take(RECENT_KEPT)
            .map(str::to_owned)
            .collect()
    }

    /// The list is only a reminder, so nothing is lost if it cannot be written.
    fn mark_recent(&self, name: &str) {
        let mut names = self.recent();
        if names.first().is_none_or(|first| first != name) {
            names.retain(|other| other != name);
            names.insert(0, name.to_owned());
            let _ = fs::write(self.folder.join(RECENT), names.join("\n"));
        }
    }

    /// Held for the instant between checking a file and replacing it. `None` if its holder is
    /// stuck.
    fn lock(&self) -> Option<File> {
        let file = File::options()
            .create(true)
            .append(true)
            .read(true)
            .open(self.folder.join(LOCK))
            .ok()?;
        for _ in 0..100 {
            match file.try_lock() {
                Err(fs::TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(1)),
                // Where files cannot be locked, the check alone has to do.
                Ok(()) | Err(fs::TryLockError::Error(_)) => return Some(file),
            }
        }
        None
    }
}

/// Where one game is saved, move after move.
#[derive(Debug)]
pub struct Slot {
    store: Store,
    /// The name, and the file as this slot last read or wrote it.
    saved: Option<(String, Vec<u8>)>,
}

impl Slot {
    /// The game's name, once it has been saved.
    pub fn name(&self) -> Option<&str> {
        self.saved.as_ref().map(|(name, _)| name.as_str())
    }

    /// Saves atomically. If anyone else has changed the file meanwhile, theirs stays and this game
    /// moves to a new name.
    pub fn save(&mut self, record: &Record) -> io::Result<()> {
        let bytes = record.to_text().into_bytes();
        fs::create_dir_all(&self.store.folder)?;
        let draft = Draft::beside(&self.store.path("game"), &bytes)?;
        let lock = self.store.lock();
        let name = match &self.saved {
            Some((name, before)) if lock.is_some() && self.holds(name, before) => {
                draft.replace(&self.store.path(name))?;
                name.clone()
            }
            _ => self.take_new_name(&draft)?,
        };
        self.store.mark_recent(&name);
        self.saved = Some((name, bytes));
        Ok(())
    }

    /// Removes the file, unless someone else has changed it. The next save takes a new name.
    pub fn discard(&mut self) -> io::Result<()> {
        let lock = self.store.lock();
        match self.saved.take() {
            Some((name, bytes)) if lock.is_some() && self.holds(&name, &bytes) => {
                fs::remove_file(self.store.path(&name))
            }
            _ => Ok(()),
        }
    }

    fn holds(&self, name: &str, bytes: &[u8]) -> bool {
        let file = self.store.find(name).and_then(|path| File::open(path).ok());
        file.is_some_and(|file| read_limited(file).is_ok_and(|found| found == bytes))
    }

    fn take_new_name(&self, draft: &Draft) -> io::Result<String> {
        let any = |words: &'static str| {
            fastrand::choice(words.split(' ').collect::<Vec<_>>()).unwrap_or("game")
        };
        for attempt in 0u64.. {
            let mut name = format!("{}-{}", any(ADJECTIVES), any(ANIMALS));
            if attempt >= 3 {
                name += &format!("-{}", fastrand::u64(2..attempt.pow(3)));
            }
            if draft.take_if_free(&self.store.path(&name))? {
                return Ok(name);
            }
        }
        Err(io::ErrorKind::AlreadyExists.into())
    }
}
