//! What the saved games have to say about the one in hand: its true score, its party, and on a
//! fresh board the evening before.

use std::sync::{Arc, OnceLock};
use std::thread;

use connect4::record::{Name, Record, Slot};

use super::background::Waker;
use super::index::Care;
use super::progress::ProgressKeeper;
use super::saved_games::SavedGames;
use super::summary::{Summary, identified};
use crate::repl::{Failure, SavedGame, opening, party, players, series};

/// A saved game as the record has it now, and the slot that goes on saving it.
pub fn open(
    games: &SavedGames,
    progress: &mut ProgressKeeper,
    name: &str,
) -> Result<(SavedGame, Slot), Failure> {
    let (mut game, slot) = games.open_identified(name)?;
    bring_up_to_date(games, progress, &mut game.record)?;
    Ok((game, slot))
}

/// The same for a game from anywhere else. Unless it is a copy of a saved one, nobody knows how its
/// moves came about.
pub fn hand_in(
    games: &SavedGames,
    progress: &mut ProgressKeeper,
    record: &mut Record,
) -> Result<(), Failure> {
    let was_helped = record.is_helped;
    record.is_helped |= !opening::is_blank(&record.game);
    let (Some(_), Some(date), Ok(_)) = (record.series, record.date, games.store()) else {
        return Ok(());
    };
    *record = identified(record.clone(), "", date);
    let is_saved = |game: &Summary| Some(game.id) == record.id();
    if games.index(Care::Usual)?.results.counted().any(is_saved) {
        record.is_helped = was_helped;
    }
    bring_up_to_date(games, progress, record)
}

fn bring_up_to_date(
    games: &SavedGames,
    progress: &mut ProgressKeeper,
    record: &mut Record,
) -> Result<(), Failure> {
    let old_level = progress.old_level(record);
    let mut index = games.index(Care::Usual)?;
    index.results.fill_in_names(record);
    if index.results.is_stale(record) {
        (record.identity, record.party) = (None, None);
        series::join(record, 0).is_retry = true;
    }
    record.background = Some(Box::new(index.results.background(record, old_level)));
    // Each game of a party is saved with all the meetings so far, so the latest has them all.
    let id = record.party.as_ref().map(|party| party.id);
    if let Some(latest) = index
        .results
        .counted()
        .find(|game| id.is_some() && game.party() == id)
    {
        let (latest, _) = games.open(index.name(latest))?;
        if latest.record.id() != record.id() {
            record.party = party::as_it_stands(&latest.record).map(Box::new);
        }
    }
    Ok(())
}

/// The names that have been given in a game.
pub fn given_names(record: &Record) -> Vec<Name> {
    let names = record
        .players
        .iter()
        .filter(|name| !players::is_default(name));
    names.cloned().collect()
}

/// The last evening, which is looked for in the background so that the first frame need not wait.
pub struct LastEvening(Arc<OnceLock<Option<Record>>>);

impl LastEvening {
    /// It is only an offer, so without a thread or a readable folder there is none. `resume` would
    /// say what is wrong.
    pub fn look_for(games: SavedGames, record: &Record, waker: Waker) -> LastEvening {
        let found = Arc::<OnceLock<_>>::default();
        let (shared, people) = (Arc::clone(&found), given_names(record));
        let look = move || {
            let name = games.last_evening(&people).ok()??;
            let mut progress = ProgressKeeper::new(games.clone(), false);
            let (game, _) = open(&games, &mut progress, &name).ok()?;
            let can_be_resumed = players::program(&game.record).is_none();
            can_be_resumed.then_some(game.record)
        };
        let started = thread::Builder::new().spawn(move || {
            shared.get_or_init(look);
            waker.wake();
        });
        if started.is_err() {
            found.get_or_init(|| None);
        }
        LastEvening(found)
    }

    /// `None` until the search has ended.
    pub fn found(&self) -> Option<Option<&Record>> {
        self.0.get().map(Option::as_ref)
    }
}
