//! Writing the game in hand: to its own file after every move, and as a copy on request.

use std::path::{Path, PathBuf};

use connect4::record::{Record, Slot, Timestamp, printable, write_atomically};

use super::saved_games::SavedGames;
use crate::repl::{Failure, Report, opening, series};

/// Saves after every move, without ever getting in the game's way.
pub struct Autosave {
    is_wanted: bool,
    games: SavedGames,
    in_hand: GameFile,
    /// Earlier games whose last save failed.
    left_unsaved: Vec<GameFile>,
    /// Why the last save failed.
    trouble: Option<Failure>,
}

#[derive(Default)]
struct GameFile {
    slot: Option<Slot>,
    /// What it should hold, and does not.
    unsaved: Option<Record>,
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
    pub(super) fn new(is_wanted: bool, games: SavedGames) -> Autosave {
        Autosave {
            is_wanted,
            games,
            in_hand: GameFile::default(),
            left_unsaved: Vec::new(),
            trouble: None,
        }
    }

    /// For as long as some game is not safe.
    pub fn trouble(&self) -> Option<&Failure> {
        self.trouble.as_ref()
    }

    /// The name under which the game, as it stands, can be resumed.
    pub fn name(&self) -> Option<&str> {
        let is_safe = self.is_wanted && self.in_hand.unsaved.is_none();
        self.in_hand.name().filter(|_| is_safe)
    }

    pub fn keeping(&self) -> Keeping<'_> {
        match (self.is_wanted, &self.in_hand.unsaved) {
            (false, _) => Keeping::Off,
            (true, Some(_)) => Keeping::Failing,
            (true, None) => Keeping::Saved(self.name()),
        }
    }

    /// The earlier games that could not be saved.
    pub fn lost(&self) -> impl Iterator<Item = &Record> {
        self.left_unsaved.iter().flat_map(|file| &file.unsaved)
    }

    /// Whether every game so far is on the disk.
    pub(super) fn is_safe(&self) -> bool {
        self.is_wanted && self.trouble.is_none()
    }

    /// From now on saves go to this slot, or with none to a new file.
    pub(super) fn go_on_with(&mut self, slot: Option<Slot>) {
        self.in_hand.slot = slot;
    }

    pub(super) fn save(&mut self, mut record: Record) -> Option<Report> {
        if !self.is_wanted {
            return None;
        }
        record.date = Some(Timestamp::now());
        self.in_hand.unsaved = Some(record);
        let was_safe = self.trouble.is_none();
        let old_name = self.in_hand.name().map(printable);
        self.write_unsaved();
        if let (Some(theirs), Some(ours)) = (old_name, self.name().map(printable))
            && theirs != ours
        {
            return Some(Report::PartedWays { theirs, ours });
        }
        (was_safe && self.trouble.is_some()).then_some(Report::SavingFailed)
    }

    /// At every save and on leaving, so that all is safe again as soon as the disk allows.
    pub(super) fn write_unsaved(&mut self) {
        self.trouble = None;
        for file in self.left_unsaved.iter_mut().chain([&mut self.in_hand]) {
            if let Err(failure) = file.write(&self.games) {
                self.trouble = Some(failure);
            }
        }
        self.left_unsaved.retain(|file| file.unsaved.is_some());
    }

    /// Leaves the game's file as it is. The next save starts a new one.
    pub(super) fn shelve(&mut self, record: Box<Record>) -> Option<Report> {
        let name = self.name().map(printable);
        let mut file = std::mem::take(&mut self.in_hand);
        let is_unfinished = !record.is_over();
        // An empty board was saved only for its settings and score, which the next game takes along.
        if self.is_wanted && !has_moves(&record) && record.remote.is_none() && is_unfinished {
            let discarded = file.change(&self.games, Slot::discard).ok()?;
            return discarded
                .err()
                .map(|error| Report::Failed(Failure::CannotDiscard(error)));
        }
        self.left_unsaved
            .extend(file.unsaved.is_some().then_some(file));
        let name = name?;
        is_unfinished.then_some(Report::Shelved { name, record })
    }
}

impl GameFile {
    fn name(&self) -> Option<&str> {
        self.slot.as_ref()?.name()
    }

    fn write(&mut self, games: &SavedGames) -> Result<(), Failure> {
        let Some(record) = self.unsaved.clone() else {
            return Ok(());
        };
        let folder = games
            .store()
            .map_err(|_| Failure::NowhereToSave)?
            .folder()
            .into();
        let written = self.change(games, |slot| {
            if is_worth_keeping(&record) {
                slot.save(&record)
            } else {
                slot.discard()
            }
        })?;
        written.map_err(|cause| Failure::CannotSave { folder, cause })?;
        self.unsaved = None;
        Ok(())
    }

    fn change<T>(
        &mut self,
        games: &SavedGames,
        change: impl FnOnce(&mut Slot) -> T,
    ) -> Result<T, Failure> {
        games.change(|store| {
            let slot = self.slot.get_or_insert_with(|| store.new_slot());
            let before = slot.name().map(str::to_owned);
            let result = change(slot);
            let after = slot.name().map(str::to_owned);
            (result, before.into_iter().chain(after).collect())
        })
    }
}

fn is_worth_keeping(record: &Record) -> bool {
    has_moves(record)
        || record.is_over()
        || series::games_scored(record) > 0
        || record.remote.is_some()
        || record.party.is_some()
}

/// A first move taken back leaves no game. One undone from further on is kept for `redo`.
fn has_moves(record: &Record) -> bool {
    opening::has_begun(record) || record.game.undone_moves().len() > 2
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
