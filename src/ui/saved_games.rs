//! Which saved game is meant by `last`, or by `resume` with no name.

use std::collections::HashSet;

use connect4::record::{Listed, Record};
use connect4::rules::Status;

use crate::repl::{SavedGame, series};

pub const NO_FOLDER: &str = "there is no folder for saved games; set CONNECT4_HOME to one";

/// `None` for a damaged file.
pub fn readable(game: Listed) -> Option<SavedGame> {
    Some(SavedGame {
        name: game.name,
        date: game.date,
        record: game.record.ok()?,
    })
}

/// Whether a game can be `last`. A board that was only set up cannot.
pub fn was_played(record: &Record) -> bool {
    let is_untouched = record.game.moves().is_empty()
        && record.game.undone_moves().len() == 0
        && record.status() == Status::InProgress;
    !is_untouched && !series::is_retry(record)
}

/// A test to run on the games, newest first. It passes an unfinished game, and the latest game of
/// an undecided series.
pub fn can_go_on() -> impl FnMut(&Record) -> bool {
    let mut series_seen = HashSet::new();
    move |record| {
        if series::is_retry(record) {
            return false;
        }
        let is_latest = record
            .series
            .is_some_and(|series| series_seen.insert(series.id));
        record.status() == Status::InProgress || (is_latest && series::is_undecided(record))
    }
}
