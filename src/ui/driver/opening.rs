//! `games` and `resume` at the prompt.

use connect4::record::{Slot, Store, Timestamp, printable};
use connect4::rules::Status;

use crate::repl::{Report, SavedGame, series};
use crate::ui::saved_games::{self, NO_FOLDER};

pub struct Opened {
    pub game: SavedGame,
    /// `None` between two games of a series, since the next is a file of its own.
    pub slot: Option<Slot>,
}

pub fn list(store: Option<&Store>) -> Result<Report, String> {
    let (mut games, damaged) = all(store.ok_or(NO_FOLDER)?)?;
    games.retain(|game| !series::is_retry(&game.record));
    Ok(Report::Games { games, damaged })
}

/// With no name, the latest game that can go on, other than the one `in_hand`.
pub fn open(
    store: Option<&Store>,
    name: Option<&str>,
    in_hand: Option<&str>,
) -> Result<Opened, String> {
    let store = store.ok_or(NO_FOLDER)?;
    let Some(name) = name else {
        let mut can_go_on = saved_games::can_go_on();
        let is_wanted =
            |game: &SavedGame| can_go_on(&game.record) && Some(game.name.as_str()) != in_hand;
        let game = all(store)?.0.into_iter().find(is_wanted);
        let mut opened = by_name(
            store,
            &game
                .ok_or("there is no other unfinished game; games lists them all")?
                .name,
        )?;
        if opened.game.record.status() != Status::InProgress {
            opened.slot = None;
        }
        return Ok(opened);
    };
    if name != "last" {
        return by_name(store, name);
    }
    let last = all(store)?
        .0
        .into_iter()
        .find(|game| saved_games::was_played(&game.record));
    by_name(store, &last.ok_or("no game has been saved yet")?.name)
}

fn by_name(store: &Store, name: &str) -> Result<Opened, String> {
    let Some(path) = store.find(name) else {
        return Err(format!(
            "there is no saved game called {name:.60}; games lists them"
        ));
    };
    let (record, slot) = store
        .open(name)
        .map_err(|error| format!("cannot open {name}: {error}"))?;
    let date = match record.date {
        Some(date) => date,
        None => Timestamp::from(
            path.metadata()
                .and_then(|file| file.modified())
                .map_err(|error| format!("cannot open {name}: {error}"))?,
        ),
    };
    Ok(Opened {
        game: SavedGame {
            name: printable(name),
            date,
            record,
        },
        slot: Some(slot),
    })
}

/// Newest first, and how many files are damaged.
fn all(store: &Store) -> Result<(Vec<SavedGame>, usize), String> {
    let folder = store.folder().display();
    let files = store
        .list()
        .map_err(|error| format!("cannot list the games in {folder}: {error}"))?;
    let count = files.len();
    let games: Vec<_> = files
        .into_iter()
        .filter_map(saved_games::readable)
        .collect();
    let damaged = count - games.len();
    Ok((games, damaged))
}
