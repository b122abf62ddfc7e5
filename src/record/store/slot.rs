//! Saving one game again and again, without ever overwriting someone else's changes.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::folder::{self, game_path, read_bytes};
use super::lock::Lock;
use super::random_name::random_name;
use super::recent;
use crate::record::atomic_write::Draft;
use crate::record::error::ReadError;
use crate::record::game_record::Record;
use crate::record::reader::Reader;

/// Where one game is saved, move after move.
#[derive(Debug)]
pub struct Slot {
    folder: PathBuf,
    saved: Option<SavedFile>,
}

/// The file as its slot last read or wrote it.
#[derive(Debug)]
struct SavedFile {
    name: String,
    bytes: Vec<u8>,
    /// It was made after the lock got stuck, so the lock's holder is not about to replace it.
    is_newer_than_lock: bool,
}

impl Slot {
    pub(super) fn unsaved(folder: &Path) -> Slot {
        Slot {
            folder: folder.to_owned(),
            saved: None,
        }
    }

    pub(super) fn opened(folder: &Path, name: &str, bytes: Vec<u8>) -> Slot {
        let saved = SavedFile {
            name: name.to_owned(),
            bytes,
            is_newer_than_lock: false,
        };
        Slot {
            folder: folder.to_owned(),
            saved: Some(saved),
        }
    }

    /// The game's name, once it has been saved.
    pub fn name(&self) -> Option<&str> {
        self.saved.as_ref().map(|saved| saved.name.as_str())
    }

    /// Saves atomically. If anyone else has changed the file meanwhile, theirs stays and this game
    /// moves to a new name. A record that contradicts itself is refused, since it would not open.
    pub fn save(&mut self, record: &Record) -> io::Result<()> {
        let text = record.to_text();
        if let Err(error) = Reader::default().parse(&text) {
            return Err(io::Error::new(io::ErrorKind::InvalidInput, error));
        }
        let bytes = text.into_bytes();
        folder::create(&self.folder)?;
        let draft = Draft::beside(&game_path(&self.folder, "game"), &bytes)?;
        let lock = Lock::take(&self.folder);
        let name = match &self.saved {
            Some(saved) if !saved.is_contested(&lock) && saved.is_unchanged(&self.folder)? => {
                draft.replace(&game_path(&self.folder, &saved.name))?;
                saved.name.clone()
            }
            _ => self.take_new_name(&draft)?,
        };
        // Retries would push the games worth a reminder off the list.
        if !record.is_retry() {
            // The game is safe by now, and an error would say that it is not.
            let _ = recent::put_first(&self.folder, &name);
        }
        self.saved = Some(SavedFile {
            name,
            bytes,
            is_newer_than_lock: lock.is_stuck(),
        });
        Ok(())
    }

    /// Removes the file, unless someone else has changed it. The next save takes a new name.
    pub fn discard(&mut self) -> io::Result<()> {
        let Some(saved) = self.saved.take() else {
            return Ok(());
        };
        let lock = Lock::take(&self.folder);
        if saved.is_contested(&lock) {
            return Err(io::Error::other("another program holds the folder's lock"));
        }
        if saved.is_unchanged(&self.folder)? {
            fs::remove_file(game_path(&self.folder, &saved.name))?;
        }
        Ok(())
    }

    fn take_new_name(&self, draft: &Draft) -> io::Result<String> {
        let mut taken = 0;
        loop {
            let name = random_name(taken);
            if draft.take_if_free(&game_path(&self.folder, &name))? {
                return Ok(name);
            }
            taken += 1;
        }
    }
}

impl SavedFile {
    /// Whether the lock's holder may have checked this file, and replace it when it wakes.
    fn is_contested(&self, lock: &Lock) -> bool {
        lock.is_stuck() && !self.is_newer_than_lock
    }

    /// A failure to read is an error: taken for a change, it would start a new file at each move.
    fn is_unchanged(&self, folder: &Path) -> io::Result<bool> {
        let path = game_path(folder, &self.name);
        if !path.is_file() {
            return Ok(false);
        }
        match read_bytes(&path) {
            Ok(bytes) => Ok(bytes == self.bytes),
            // This slot could read the file before, so someone else has taken it over.
            Err(ReadError::Io(error)) if error.kind() == io::ErrorKind::PermissionDenied => {
                Ok(false)
            }
            Err(ReadError::Io(error)) => Err(error),
            Err(_too_large) => Ok(false),
        }
    }
}
