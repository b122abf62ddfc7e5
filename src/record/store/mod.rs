//! The folder where games are saved as they are played.

mod files;
mod slot;

use std::cmp::Reverse;
use std::fs::DirEntry;
use std::path::{self, Path, PathBuf};
use std::time::SystemTime;
use std::{env, fs, io};

use super::error::ReadError;
use super::game_record::Record;
use super::reader::Reader;
use super::timestamp::Timestamp;
use files::{EXTENSION, game_path, read_bytes};
pub use files::{
    clear_abandoned_drafts, create_atomically, read_ordinary, write_atomically, write_cache,
};
use slot::Lock;
pub use slot::Slot;

/// A folder of saved games, each under a name like `calm-otter`.
#[derive(Clone, Debug)]
pub struct Store {
    folder: PathBuf,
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
        path_from_env("CONNECT4_HOME")
            .or_else(|| state_folder().map(|state| state.join("connect4")))
            .map(Store::new)
    }

    /// Where the games are.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Makes the folder and those above it, where they are missing, for their owner alone.
    pub fn create_folder(&self) -> io::Result<()> {
        files::create_folder(&self.folder)
    }

    /// The file of the game with this name, if there is one.
    pub fn find(&self, name: &str) -> Option<PathBuf> {
        if name.is_empty() || name.contains(path::is_separator) {
            return None;
        }
        let path = game_path(&self.folder, name);
        path.is_file().then_some(path)
    }

    /// A game, and the slot that goes on saving it under the same name.
    pub fn open(&self, name: &str) -> Result<(Record, Slot), ReadError> {
        let path = self
            .find(name)
            .ok_or(io::Error::from(io::ErrorKind::NotFound))?;
        let bytes = read_bytes(&path)?;
        let record = Reader::default().read(&bytes[..])?;
        Ok((record, Slot::opened(&self.folder, name, bytes)))
    }

    /// A slot for a new game, which gets its name when first saved.
    pub fn new_slot(&self) -> Slot {
        Slot::unsaved(&self.folder)
    }

    /// Every saved game, damaged ones too, newest first.
    pub fn list(&self) -> io::Result<Vec<Listed>> {
        let mut games = Vec::new();
        self.for_each_file(|_, file| games.extend(read_listed(file.path())))?;
        games.sort_by_cached_key(|(game, modified)| {
            Reverse((game.date, *modified, game.name.clone()))
        });
        Ok(games.into_iter().map(|(game, _)| game).collect())
    }

    /// Calls `visit` with the name and the file of each game, in no order, and reads none. It
    /// clears abandoned drafts on its way.
    #[doc(hidden)]
    pub fn for_each_file(&self, mut visit: impl FnMut(&str, &DirEntry)) -> io::Result<()> {
        let files = match fs::read_dir(&self.folder) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(()),
            files => files?,
        };
        for file in files {
            let file = file?;
            let name = PathBuf::from(file.file_name());
            match (name.file_stem(), name.extension()) {
                (Some(name), Some(ending)) if ending == EXTENSION => {
                    visit(&name.to_string_lossy(), &file)
                }
                _ => files::clear_if_abandoned(&file),
            }
        }
        Ok(())
    }

    /// Where the game with this name is, or would be.
    #[doc(hidden)]
    pub fn path_of(&self, name: &str) -> PathBuf {
        game_path(&self.folder, name)
    }

    /// Does `work` on the file `name` while no other window does.
    #[doc(hidden)]
    pub fn alone_with<T>(&self, name: &str, work: impl FnOnce() -> T) -> io::Result<T> {
        /// About as many milliseconds.
        const TRIES: u32 = 2000;
        self.create_folder()?;
        let lock = Lock::take(&self.folder, &format!(".{name}.lock"), TRIES);
        if lock.is_stuck() {
            return Err(io::Error::other("another program holds its lock"));
        }
        Ok(work())
    }

    /// The newest unfinished game of the last few played, retries aside. Quick however many are
    /// saved.
    pub fn recently_unfinished(&self) -> Option<(String, Record)> {
        slot::recent_names(&self.folder)
            .into_iter()
            .find_map(|name| {
                // A game that is gone or damaged needs no reminder; `list` says what is wrong.
                let (record, _) = self.open(&name).ok()?;
                let is_under_way = !record.is_over() && !record.game.moves().is_empty();
                (is_under_way && !record.is_retry()).then_some((name, record))
            })
    }
}

fn state_folder() -> Option<PathBuf> {
    if cfg!(windows) {
        path_from_env("LOCALAPPDATA")
    } else if cfg!(target_os = "macos") {
        env::home_dir().map(|home| home.join("Library/Application Support"))
    } else {
        path_from_env("XDG_STATE_HOME")
            .filter(|path| path.is_absolute())
            .or_else(|| env::home_dir().map(|home| home.join(".local/state")))
    }
}

fn path_from_env(name: &str) -> Option<PathBuf> {
    env::var_os(name)
        .filter(|value| !value.is_empty())
        .map(PathBuf::from)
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

/// With the file's time. `None` if another window has just discarded it.
fn read_listed(path: PathBuf) -> Option<(Listed, SystemTime)> {
    let record = read_bytes(&path).and_then(|bytes| Reader::default().read(&bytes[..]));
    if matches!(&record, Err(ReadError::Io(error)) if error.kind() == io::ErrorKind::NotFound) {
        return None;
    }
    // A file whose time cannot be found goes last.
    let modified = path.metadata().and_then(|file| file.modified());
    let modified = modified.unwrap_or(SystemTime::UNIX_EPOCH);
    let name = path.file_stem().unwrap_or_default();
    let date = record.as_ref().ok().and_then(|record| record.date);
    let game = Listed {
        name: name.to_string_lossy().into_owned(),
        date: date.unwrap_or_else(|| modified.into()),
        path,
        record,
    };
    Some((game, modified))
}
