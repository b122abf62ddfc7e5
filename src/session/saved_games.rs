//! Finding and opening saved games: the one place that says which is meant by `last` or `resume`.

use std::collections::HashSet;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use connect4::record::{Listed, Name, Record, Slot, Store, Timestamp, printable};

use super::index::{self, Care, Index, OwnChanges, folder_time};
use super::summary::{Summary, identified};
use crate::repl::{Failure, SavedGame, WhichGame};

/// The user's own folder of games. Clones share what is known of it.
#[derive(Clone)]
pub struct SavedGames {
    /// `None` if the system has no place for one.
    store: Option<Store>,
    index: Arc<Mutex<Index>>,
    /// Apart from the index, so that a move never waits for that.
    own_changes: Arc<Mutex<OwnChanges>>,
}

impl SavedGames {
    pub fn usual() -> SavedGames {
        SavedGames {
            store: Store::usual(),
            index: Arc::default(),
            own_changes: Arc::default(),
        }
    }

    pub fn store(&self) -> Result<&Store, Failure> {
        self.store.as_ref().ok_or(Failure::NoFolder)
    }

    /// As the folder is now.
    pub(super) fn index(&self, care: Care) -> Result<MutexGuard<'_, Index>, Failure> {
        let store = self.store()?;
        let mut index = locked(&self.index);
        let own = std::mem::take(&mut *locked(&self.own_changes));
        index
            .refresh(store, own, care)
            .map_err(|cause| cannot_list(store, cause))?;
        Ok(index)
    }

    /// Every write to the folder goes through here. `change` says which games it has touched.
    pub(super) fn change<T>(
        &self,
        change: impl FnOnce(&Store) -> (T, Vec<String>),
    ) -> Result<T, Failure> {
        let store = self.store()?;
        let before = folder_time(store);
        let (result, names) = change(store);
        locked(&self.own_changes).note(names, [before, folder_time(store)]);
        Ok(result)
    }

    /// Leaves the index ready for the next start, and gives what has gone wrong with it.
    pub fn close(&self) -> Option<Failure> {
        // Leaving does not wait for a first look at a large folder.
        let is_unwritten = self.index.try_lock().ok()?.is_unwritten;
        if (is_unwritten || !locked(&self.own_changes).is_empty())
            && let Err(failure) = self.index(Care::OnlyIfQuick)
        {
            return Some(failure);
        }
        self.take_trouble()
    }

    pub(super) fn take_trouble(&self) -> Option<Failure> {
        self.index.try_lock().ok()?.trouble.take()
    }

    /// Newest first. Each damaged file goes to `warn` when its turn comes.
    pub fn list(
        &self,
        mut warn: impl FnMut(Failure),
    ) -> Result<impl Iterator<Item = SavedGame>, Failure> {
        let store = self.store()?;
        let files = store.list().map_err(|cause| cannot_list(store, cause))?;
        let games = files.into_iter().map(readable);
        Ok(games.filter_map(move |game| game.map_err(&mut warn).ok()))
    }

    /// The name of the game that is meant. The one `in_hand` is not waiting to be resumed. Damaged
    /// files that might have been meant go to `warn`.
    pub fn find(
        &self,
        which: &WhichGame,
        in_hand: Option<&str>,
        warn: impl FnMut(Failure),
    ) -> Result<String, Failure> {
        if let WhichGame::Named(name) = which {
            return Ok(name.clone());
        }
        let index = self.index(Care::Usual)?;
        let results = &index.results;
        let mut games = results.games.iter().filter(|game| !game.is_retry);
        let found = match which {
            WhichGame::Unfinished => {
                games.find(|game| game.can_go_on && Some(index.name(game)) != in_hand)
            }
            WhichGame::Last => games.find(|game| game.was_played),
            WhichGame::Rematch => games.next().map(|game| results.furthest(game)),
            // Someone who tries out both ends has the guest's save here too.
            _ => games.next().map(|latest| {
                let is_hosts =
                    |game: &&Summary| game.link() == latest.link() && !game.is_a_guests_save();
                let is_guests = latest.is_a_guests_save();
                games
                    .find(|game| is_guests && is_hosts(game))
                    .unwrap_or(latest)
            }),
        };
        self.warn_of_damage(&index, found.map(|game| game.file.date), warn);
        match found {
            Some(game) => Ok(index.name(game).to_owned()),
            None if *which == WhichGame::Unfinished => Err(Failure::NoUnfinishedGame),
            None => Err(Failure::NoGameYet),
        }
    }

    /// The game that the last evening of all these people got to.
    pub(super) fn last_evening(&self, people: &[Name]) -> Result<Option<String>, Failure> {
        let index = self.index(Care::Usual)?;
        let results = &index.results;
        let is_theirs =
            |game: &&Summary| people.iter().all(|name| results.is_played_by(game, name));
        let latest = results.counted().find(is_theirs);
        let game = latest.map(|game| {
            if game.can_go_on {
                game
            } else {
                results.furthest(game)
            }
        });
        Ok(game.map(|game| index.name(game).to_owned()))
    }

    /// Names the damaged files that were changed since a time, in seconds.
    pub(super) fn warn_of_damage(
        &self,
        index: &Index,
        since: Option<i64>,
        mut warn: impl FnMut(Failure),
    ) {
        let Ok(store) = self.store() else { return };
        for name in &index.damaged {
            let path = store.path_of(name);
            let changed = path.metadata().and_then(|file| file.modified());
            let changed = changed.map_or(0, |time| Timestamp::from(time).seconds());
            if Some(changed) >= since
                && let Err(cause) = index::read(&path, name)
            {
                warn(Failure::CannotOpen { path, cause });
            }
        }
    }

    /// A game as its file has it, and the slot that goes on saving it.
    pub fn open(&self, name: &str) -> Result<(SavedGame, Slot), Failure> {
        let store = self.store()?;
        let path = store.find(name);
        let path = path.ok_or_else(|| Failure::NoSuchGame(name.to_owned()))?;
        let opened = store.open(name).and_then(|(record, slot)| {
            let date = match record.date {
                Some(date) => date,
                None => Timestamp::from(path.metadata()?.modified()?),
            };
            let name = printable(name);
            Ok((SavedGame { name, date, record }, slot))
        });
        opened.map_err(|cause| Failure::CannotOpen { path, cause })
    }

    /// The same, as the record knows it: a game from an earlier version gets its identity.
    pub(super) fn open_identified(&self, name: &str) -> Result<(SavedGame, Slot), Failure> {
        let (mut game, slot) = self.open(name)?;
        game.record = identified(game.record, name, game.date);
        Ok((game, slot))
    }

    /// The `remote` numbers of the latest evenings with another machine. A folder that cannot be
    /// listed has none.
    pub(super) fn latest_links(&self) -> Vec<u32> {
        let Ok(index) = self.index(Care::Usual) else {
            return Vec::new();
        };
        let mut seen = HashSet::new();
        let links = index.results.games.iter().filter_map(|game| game.link());
        links.filter(|&id| seen.insert(id)).take(100).collect()
    }

    /// The saves from the same evening as the host's game, newest first. A folder that cannot be
    /// listed has none, and the first save will say what is wrong with it.
    pub(super) fn shared_with(&self, hosts: &Record) -> Vec<SavedGame> {
        let Ok(index) = self.index(Care::Usual) else {
            return Vec::new();
        };
        let link = hosts.remote.map(|remote| remote.id);
        let open = |summary| {
            let name = index.name(summary).to_owned();
            let (game, _) = self.open_identified(&name).ok()?;
            Some(SavedGame { name, ..game })
        };
        let games = index.results.games.iter();
        games
            .filter(|game| game.link() == link)
            .filter_map(open)
            .collect()
    }
}

pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn cannot_list(store: &Store, cause: std::io::Error) -> Failure {
    let folder = store.folder().into();
    Failure::CannotList { folder, cause }
}

fn readable(file: Listed) -> Result<SavedGame, Failure> {
    let (name, path, date) = (file.name, file.path, file.date);
    let record = file
        .record
        .map_err(|cause| Failure::CannotOpen { path, cause })?;
    Ok(SavedGame { name, date, record })
}
