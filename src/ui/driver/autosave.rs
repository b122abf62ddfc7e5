//! Saving after every move, without ever getting in the game's way.

use connect4::record::{Record, Slot, Store, Timestamp, printable};
use connect4::rules::Status;

use crate::repl::{Report, SavedGame, series};
use crate::ui::saved_games;
use crate::ui::sentences::Keeping;

pub struct Autosave {
    is_wanted: bool,
    /// `None` if there is nowhere to save.
    store: Option<Store>,
    slot: Option<Slot>,
    /// Why the last save failed.
    trouble: Option<String>,
}

impl Autosave {
    /// `slot` is that of a resumed game.
    pub fn new(is_wanted: bool, store: Option<Store>, slot: Option<Slot>) -> Autosave {
        Autosave {
            is_wanted,
            store,
            slot,
            trouble: None,
        }
    }

    /// A warning, for as long as the game is not safe.
    pub fn trouble(&self) -> Option<&str> {
        self.trouble.as_deref()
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

    pub(super) fn store(&self) -> Option<&Store> {
        self.store.as_ref()
    }

    /// The saves from the same evening as the host's game, newest first. A folder that cannot be
    /// listed has none, and the first save will say what is wrong with it.
    pub(super) fn saves_shared_with(&self, hosts: &Record) -> Vec<SavedGame> {
        let Some(Ok(files)) = self.store.as_ref().map(Store::list) else {
            return Vec::new();
        };
        let id = |record: &Record| record.remote.map(|remote| remote.id);
        let games = files.into_iter().filter_map(saved_games::readable);
        games.filter(|game| id(&game.record) == id(hosts)).collect()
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
        self.trouble = self.write(&record).err().map(|warning| printable(&warning));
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
                .map(|error| Report::Failed(format!("cannot remove an empty game: {error}")));
        }
        let name = self.name().map(printable);
        self.slot = None;
        let name = name?;
        (record.status() == Status::InProgress).then_some(Report::Shelved { name, record })
    }

    fn write(&mut self, record: &Record) -> Result<(), String> {
        let Some(store) = &self.store else {
            return Err(
                "Warning: this game is not being saved; set CONNECT4_HOME to a folder.".into(),
            );
        };
        let slot = self.slot.get_or_insert_with(|| store.new_slot());
        let result = if is_worth_keeping(record) {
            slot.save(record)
        } else {
            slot.discard()
        };
        let folder = store.folder().display();
        result.map_err(|error| format!("Warning: cannot save the game: {error}, in {folder}"))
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
