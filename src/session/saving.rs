//! Writing the game in hand: to its own file after every move, and as a copy on request.

use std::path::{Path, PathBuf};

use connect4::record::{Record, Slot, Store, Timestamp, printable, write_atomically};
use connect4::rules::Status;

use crate::repl::{Failure, Report, series};

/// Saves after every move, without ever getting in the game's way.
pub struct Autosave {
    is_wanted: bool,
    /// `None` if there is nowhere to save.
    store: Option<Store>,
    slot: Option<Slot>,
    /// Why the last save failed.
    trouble: Option<Failure>,
}

/// What has become of the game in hand.
pub enum Keeping<'a> {
    /// Nobody asked for it to be saved.
    Off,
    Failing,
    /// It has no name until its first move.
    Saved(Option<&'a str>),
}

impl Autosave {
    pub(super) fn new(is_wanted: bool, store: Option<Store>) -> Autosave {
        Autosave {
            is_wanted,
            store,
            slot: None,
            trouble: None,
        }
    }

    /// For as long as the game is not safe.
    pub fn trouble(&self) -> Option<&Failure> {
        self.trouble.as_ref()
    }

    /// The name under which the game, as it stands, can be resumed.
    pub fn name(&self) -> Option<&str> {
        if !self.is_wanted || self.trouble.is_some() {
            return None;
        }
        self.slot.as_ref()?.name()
    }

    pub fn keeping(&self) -> Keeping<'_> {
        match (self.is_wanted, &self.trouble) {
            (false, _) => Keeping::Off,
            (true, Some(_)) => Keeping::Failing,
            (true, None) => Keeping::Saved(self.name()),
        }
    }

    /// From now on saves go to this slot, or with none to a new file.
    pub(super) fn go_on_with(&mut self, slot: Option<Slot>) {
        self.slot = slot;
    }

    /// Tries every time, so that the game is safe again as soon as the disk allows.
    pub(super) fn save(&mut self, mut record: Record) -> Option<Report> {
        if !self.is_wanted {
            return None;
        }
        record.date = Some(Timestamp::now());
        let was_safe = self.trouble.is_none();
        let old_name = self.slot.as_ref().and_then(Slot::name).map(printable);
        self.trouble = self.write(&record).err();
        if let (Some(theirs), Some(ours)) = (old_name, self.name().map(printable))
            && theirs != ours
        {
            return Some(Report::PartedWays { theirs, ours });
        }
        (was_safe && self.trouble.is_some()).then_some(Report::SavingFailed)
    }

    /// Leaves the game's file as it is. The next save starts a new one.
    pub(super) fn shelve(&mut self, record: Box<Record>) -> Option<Report> {
        if !self.is_wanted {
            self.slot = None;
        }
        // An empty board was saved only for its set-up and score, which the next game takes along.
        if !has_moves(&record) && record.remote.is_none() && record.status() == Status::InProgress {
            let discarded = self.slot.take()?.discard();
            return discarded
                .err()
                .map(|error| Report::Failed(Failure::CannotDiscard(error)));
        }
        let name = self.name().map(printable);
        self.slot = None;
        let name = name?;
        (record.status() == Status::InProgress).then_some(Report::Shelved { name, record })
    }

    fn write(&mut self, record: &Record) -> Result<(), Failure> {
        let store = self.store.as_ref().ok_or(Failure::NowhereToSave)?;
        let slot = self.slot.get_or_insert_with(|| store.new_slot());
        let result = if is_worth_keeping(record) {
            slot.save(record)
        } else {
            slot.discard()
        };
        result.map_err(|cause| Failure::CannotSave {
            folder: store.folder().into(),
            cause,
        })
    }
}

fn is_worth_keeping(record: &Record) -> bool {
    has_moves(record)
        || record.status() != Status::InProgress
        || series::games_scored(record) > 0
        || record.remote.is_some()
}

/// A first move taken back leaves no game. One undone from further on is kept for `redo`.
fn has_moves(record: &Record) -> bool {
    !record.game.moves().is_empty() || record.game.undone_moves().len() > 2
}

/// `save FILE`.
#[derive(Default)]
pub struct Copier {
    /// Where this game was last copied to, and what was written.
    last: Option<(PathBuf, String)>,
}

impl Copier {
    /// Only this game's own last copy, still unchanged, is replaced without asking.
    pub fn write(&mut self, record: &Record, file: &str, may_overwrite: bool) -> Report {
        let path = path_meant_by(file);
        if path.is_file() && !may_overwrite && !self.is_own(&path) {
            return Report::FileExists(file.to_owned());
        }
        let mut record = record.clone();
        record.date = Some(Timestamp::now());
        let text = record.to_text();
        let shown = printable(&path.to_string_lossy());
        match write_atomically(&path, text.as_bytes()) {
            Ok(()) => {
                self.last = Some((path, text));
                Report::Copied(shown)
            }
            Err(cause) => Report::Failed(Failure::CannotCopy { path, cause }),
        }
    }

    fn is_own(&self, path: &Path) -> bool {
        let Some((own, text)) = &self.last else {
            return false;
        };
        own == path
            && path
                .metadata()
                .is_ok_and(|file| file.len() == text.len() as u64)
            && std::fs::read(path).is_ok_and(|found| found == text.as_bytes())
    }
}

/// People type `~` here as they would in a shell.
fn path_meant_by(text: &str) -> PathBuf {
    match (text.strip_prefix("~/"), std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => text.into(),
    }
}
