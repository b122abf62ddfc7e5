//! Saving one game again and again, without ever overwriting someone else's changes.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use super::files::{Draft, create_folder, game_path, open_ordinary, read_bytes, write_cache};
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
        create_folder(&self.folder)?;
        let draft = Draft::beside(&game_path(&self.folder, "game"), &bytes)?;
        let lock = Lock::take(&self.folder, LOCK_FILE, LOCK_TRIES);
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
            let _ = note_as_recent(&self.folder, &name);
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
        let lock = Lock::take(&self.folder, LOCK_FILE, LOCK_TRIES);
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

const LOCK_FILE: &str = ".lock";
const LOCK_TRIES: u32 = 100;
const LOCK_PAUSE: Duration = Duration::from_millis(1);

/// Keeps other windows out for the instant between checking a file and replacing it.
pub enum Lock {
    /// Held until it is dropped.
    Held { _file: File },
    /// Nothing here can be locked, so checking a file just before replacing it has to do.
    Impossible,
    /// Someone else holds it and does not let go, such as a program that was stopped.
    Stuck,
}

impl Lock {
    pub fn take(folder: &Path, name: &str, tries: u32) -> Lock {
        let mut options = File::options();
        options.create(true).append(true).read(true);
        // Whoever cannot open the lock's file locks the folder itself.
        let opened =
            open_ordinary(&folder.join(name), &mut options).or_else(|_| File::open(folder));
        let Ok(file) = opened else {
            return Lock::Impossible;
        };
        for _ in 0..tries {
            match file.try_lock() {
                Ok(()) => return Lock::Held { _file: file },
                Err(TryLockError::WouldBlock) => thread::sleep(LOCK_PAUSE),
                Err(TryLockError::Error(_)) => return Lock::Impossible,
            }
        }
        Lock::Stuck
    }

    pub fn is_stuck(&self) -> bool {
        matches!(self, Lock::Stuck)
    }
}

/// The names of the last few games played, so that starting a game need not list the folder. It is
/// only a reminder: no game is lost without it, so its faults stop nothing.
const RECENT_FILE: &str = ".recent";
const RECENT_KEPT: usize = 20;

/// The newest first; none if the list cannot be read.
pub fn recent_names(folder: &Path) -> Vec<String> {
    let bytes = read_bytes(&folder.join(RECENT_FILE)).unwrap_or_default();
    String::from_utf8_lossy(&bytes)
        .lines()
        .take(RECENT_KEPT)
        .map(str::to_owned)
        .collect()
}

fn note_as_recent(folder: &Path, name: &str) -> io::Result<()> {
    let mut names = recent_names(folder);
    if names.first().is_some_and(|first| first == name) {
        return Ok(());
    }
    names.retain(|other| other != name);
    names.insert(0, name.to_owned());
    // Renaming replaces a pipe or a link, where writing would wait on it or follow it.
    let text = names.join("\n");
    write_cache(&folder.join(RECENT_FILE), |mut file| {
        file.write_all(text.as_bytes())
    })
}

const ADJECTIVES: &str = "amber bold brave brisk calm cosy dusky eager fair fond glad jolly keen kind \
    lively lucky merry misty neat nimble noble proud quick quiet rosy shy sly snowy sunny swift warm wise";
const ANIMALS: &str = "bison crow duck elk finch fox frog goose hare hawk heron ibis koala lark lemur \
    lynx mole moth newt otter owl panda puma quail robin seal stoat swan tiger toad wren yak";

/// Easy to say and to type: `calm-otter`, or `calm-otter-17` once several names were `taken`.
fn random_name(taken: u64) -> String {
    let name = format!("{}-{}", any_of(ADJECTIVES), any_of(ANIMALS));
    if taken < 3 {
        return name;
    }
    format!("{name}-{}", fastrand::u64(2..taken.saturating_pow(3)))
}

fn any_of(words: &str) -> &str {
    let words: Vec<_> = words.split(' ').collect();
    words[fastrand::usize(..words.len())]
}
