//! What the saved games have to say about the one in hand: its true score, its party, its people's
//! colours and level, and on a fresh board the evening before.

use std::sync::{Arc, OnceLock};
use std::thread;

use connect4::bots::Level;
use connect4::record::{Background, Name, Record, Slot};

use super::background::Waker;
use super::index::Care;
use super::progress::ProgressKeeper;
use super::saved_games::SavedGames;
use super::summary::{Summary, identified};
use crate::repl::{Failure, Place, PlayerKind, SavedGame, auto, party, players, series};

/// A saved game as the record has it now, and the slot that goes on saving it.
pub fn open(
    games: &SavedGames,
    progress: &mut ProgressKeeper,
    name: &str,
) -> Result<(SavedGame, Slot), Failure> {
    let (mut game, slot) = games.open(name)?;
    game.record = identified(game.record, name, game.date);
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
    let has_moves = !record.game.moves().is_empty() || record.game.undone_moves().len() > 0;
    let was_helped = record.is_helped;
    record.is_helped |= has_moves;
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
    let old_level = old_level(progress, record);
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

pub fn background(
    games: &SavedGames,
    progress: &mut ProgressKeeper,
    record: &Record,
) -> Result<Background, Failure> {
    let old_level = old_level(progress, record);
    Ok(games
        .index(Care::Usual)?
        .results
        .background(record, old_level))
}

fn old_level(progress: &mut ProgressKeeper, record: &Record) -> Option<Level> {
    auto::level(record).and_then(|_| progress.old_level(players::persons_name(record)))
}

/// If the opponent is `auto`, it takes the level that the person has reached.
pub fn level(
    games: &SavedGames,
    progress: &mut ProgressKeeper,
    record: &mut Record,
) -> Result<(), Failure> {
    if auto::level(record).is_some() && games.store().is_ok() {
        let old_level = old_level(progress, record);
        let index = games.index(Care::Usual)?;
        let level = index
            .results
            .auto_level(players::persons_name(record), old_level);
        auto::set_level(record, level.unwrap_or(auto::FIRST_LEVEL));
    }
    Ok(())
}

/// Gives the person in a place the colour that they last had, unless it is the other's own too.
pub fn colour(games: &SavedGames, record: &mut Record, place: Place) -> Result<(), Failure> {
    let side = place.side(record);
    if PlayerKind::of(record, side) != PlayerKind::Person || players::is_default(record.name(side))
    {
        return Ok(());
    }
    let index = games.index(Care::Usual)?;
    let [own, others] = [side, side.other()].map(|side| index.results.colour(record.name(side)));
    if let (Some(own), Some(series)) = (own, &mut record.series) {
        match series.colours[side.other().index()] {
            taken if taken != own => series.colours[side.index()] = own,
            _ if others == Some(own) => {}
            _ => series.colours.reverse(),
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
