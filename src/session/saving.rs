//! Writing the evening after every action, and a copy of one game on request.

use std::fs::Metadata;
use std::path::{Path, PathBuf};

use connect4::record::{Record, Timestamp, printable};

use crate::evening::{Evening, Revision};
use crate::repl::{Event, Failure, GameCopy, Repl, Report};
use crate::store::files::write_atomically;
use crate::store::{Outcome, Store, StoreError};

/// Saves without ever getting in the game's way.
#[derive(Default)]
pub struct Autosave {
    /// Evenings that were left, and could not be saved.
    left: Vec<Evening>,
    /// Why the last save failed.
    trouble: Option<StoreError>,
}

impl Autosave {
    /// For as long as some game is not safe.
    pub fn trouble(&self) -> Option<&StoreError> {
        self.trouble.as_ref()
    }

    /// The games that could not be saved, but for the one in hand.
    pub fn lost(&self, own: &Evening) -> Vec<Record> {
        let evenings = self.left.iter().chain(self.trouble.as_ref().map(|_| own));
        let in_hand = own.in_hand().id;
        let lost_in = |evening: &Evening| -> Vec<_> {
            let others = evening.games().iter().filter(|bout| bout.id != in_hand);
            let lost = others.filter(|bout| bout.is_unsaved() && !bout.is_blank());
            lost.map(|bout| evening.record(bout)).collect()
        };
        evenings.flat_map(lost_in).collect()
    }

    /// Writes all that is not safe yet, and gives what the REPL has to hear of it.
    pub(super) fn save(
        &mut self,
        store: &Store,
        repl: &mut Repl,
        hosts: Option<Revision>,
    ) -> Option<Event> {
        let (own, left) = repl.evenings_mut();
        // What has been shown as played is never given up for what a file says.
        let was_failing = self.trouble.take().is_some();
        self.left.append(left);
        for mut evening in std::mem::take(&mut self.left) {
            if let Err(failure) = store.save(&mut evening, true) {
                self.trouble = Some(failure);
                self.left.push(evening);
            }
        }
        let saved = match hosts {
            _ if !own.is_unsaved() => Ok(Outcome::Saved),
            Some(revision) => store.save_copy(own, revision).map(|()| Outcome::Saved),
            None => store.save(own, was_failing),
        };
        match saved {
            Ok(Outcome::Saved) => {}
            Ok(Outcome::Overtaken) => return Some(Event::Overtaken),
            Err(failure) => self.trouble = Some(failure),
        }
        (self.trouble.is_some() && !was_failing).then_some(Event::Report(Report::SavingFailed))
    }
}

/// `save FILE`.
#[derive(Default)]
pub struct Copier {
    /// Where a game was last copied to, its id, and what was written.
    last: Option<(PathBuf, Option<String>, String)>,
}

impl Copier {
    /// Only this game's own last copy, still unchanged, is replaced without asking.
    pub fn write(&mut self, copy: GameCopy) -> Event {
        let (mut record, path) = (copy.record, path_meant_by(&copy.file));
        let id = record.notes.iter().find(|note| note.key == "id");
        let id = id.map(|note| note.value.clone());
        if path.is_file() && !copy.may_overwrite && !self.is_own(&path, &id) {
            return Event::FileExists(copy.file);
        }
        record.date = Some(Timestamp::now());
        let (text, shown) = (record.to_text(), printable(&path.to_string_lossy()));
        Event::Report(match write_atomically(&path, text.as_bytes()) {
            Ok(()) => {
                self.last = Some((path, id, text));
                Report::Copied(shown)
            }
            Err(cause) => Report::Failed(Failure::CannotCopy { path, cause }),
        })
    }

    fn is_own(&self, path: &Path, id: &Option<String>) -> bool {
        self.last.as_ref().is_some_and(|(own, own_id, text)| {
            let is_as_long = |file: Metadata| file.len() == text.len() as u64;
            (own.as_path(), own_id) == (path, id)
                && path.metadata().is_ok_and(is_as_long)
                && std::fs::read(path).is_ok_and(|found| found == text.as_bytes())
        })
    }
}

/// People type `~` here as they would in a shell.
fn path_meant_by(text: &str) -> PathBuf {
    match (text.strip_prefix("~/"), dirs::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => text.into(),
    }
}
