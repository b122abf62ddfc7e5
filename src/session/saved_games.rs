//! Finding and opening saved games: the one place that says which is meant by `last` or `resume`.

use std::collections::HashSet;

use connect4::record::{Listed, Record, Slot, Store, Timestamp, printable};
use connect4::rules::Status;

use crate::repl::{Failure, SavedGame, WhichGame, series};

/// The user's own folder of games.
#[derive(Clone)]
pub struct SavedGames {
    /// `None` if the system has no place for one.
    store: Option<Store>,
}

impl SavedGames {
    pub fn usual() -> SavedGames {
        SavedGames {
            store: Store::usual(),
        }
    }

    pub fn store(&self) -> Result<&Store, Failure> {
        self.store.as_ref().ok_or(Failure::NoFolder)
    }

    /// Newest first. Each damaged file goes to `warn` when its turn comes.
    pub fn list(
        &self,
        mut warn: impl FnMut(Failure),
    ) -> Result<impl Iterator<Item = SavedGame>, Failure> {
        let store = self.store()?;
        let files = store.list().map_err(|cause| Failure::CannotList {
            folder: store.folder().into(),
            cause,
        })?;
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
        let mut games = self
            .list(warn)?
            .filter(|game| !series::is_retry(&game.record));
        let found = match which {
            WhichGame::Unfinished => {
                let mut can_go_on = can_go_on();
                let found =
                    games.find(|game| can_go_on(&game.record) && Some(&*game.name) != in_hand);
                found.ok_or(Failure::NoUnfinishedGame)
            }
            WhichGame::Last => games
                .find(|game| was_played(&game.record))
                .ok_or(Failure::NoGameYet),
            _ => games.next().ok_or(Failure::NoGameYet),
        };
        Ok(found?.name)
    }

    /// A game, and the slot that goes on saving it.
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

    /// The saves from the same evening as the host's game, newest first. A folder that cannot be
    /// listed has none, and the first save will say what is wrong with it.
    pub(super) fn shared_with(&self, hosts: &Record) -> Vec<SavedGame> {
        let id = |record: &Record| record.remote.map(|remote| remote.id);
        let games = self.list(drop).into_iter().flatten();
        games.filter(|game| id(&game.record) == id(hosts)).collect()
    }
}

fn readable(file: Listed) -> Result<SavedGame, Failure> {
    let Listed {
        name,
        path,
        date,
        record,
        ..
    } = file;
    let record = record.map_err(|cause| Failure::CannotOpen { path, cause })?;
    Ok(SavedGame { name, date, record })
}

/// A board that was only set up was not.
fn was_played(record: &Record) -> bool {
    !record.game.moves().is_empty()
        || record.game.undone_moves().len() > 0
        || record.status() != Status::InProgress
}

/// A test to run on the games, newest first. It passes an unfinished game, and the latest game of
/// an undecided series.
fn can_go_on() -> impl FnMut(&Record) -> bool {
    let mut series_seen = HashSet::new();
    move |record| {
        let is_latest = record
            .series
            .is_some_and(|series| series_seen.insert(series.id));
        record.status() == Status::InProgress || (is_latest && series::is_undecided(record))
    }
}
