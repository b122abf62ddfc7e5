use std::env;
use std::io;
use std::path::{self, Path, PathBuf};

use super::folder::{self, game_path, read_bytes};
use super::listing::{self, Listed};
use super::recent;
use super::slot::Slot;
use crate::record::error::ReadError;
use crate::record::game_record::Record;
use crate::record::reader::Reader;
use crate::rules::Status;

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
        folder::create(&self.folder)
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
        listing::newest_first(&self.folder)
    }

    /// The newest unfinished game of the last few played, retries aside. Quick however many are
    /// saved.
    pub fn recently_unfinished(&self) -> Option<(String, Record)> {
        recent::names(&self.folder).into_iter().find_map(|name| {
            // A game that is gone or damaged is not worth a reminder; `list` says what is wrong.
            let (record, _) = self.open(&name).ok()?;
            let is_under_way =
                record.status() == Status::InProgress && !record.game.moves().is_empty();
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
