//! Sitting down at a board: a new game, `resume` and `rematch`.

use std::ffi::OsString;
use std::io::{self, IsTerminal};

use anyhow::{Context, Result};
use connect4::record::{Record, Slot, Store, printable};
use connect4::rules::{Game, Numbering, Status};

use super::args::{BoardFlags, Players};
use super::display::Display;
use super::seated::Seated;
use super::source::Source;
use crate::repl::series;
use crate::ui::screen::Opening;
use crate::ui::{saved_games, sentences};

pub fn new_game(source: &Source, players: &Players, display: &Display) -> Result<()> {
    let store = if saves(players) {
        source.store.as_ref()
    } else {
        None
    };
    let reminder = store.and_then(Store::recently_unfinished).map(|(name, _)| {
        printable(&format!(
            "Type a column, then Enter. For your unfinished game, type resume {name}"
        ))
    });
    let opening = Opening::Play {
        greeting: reminder.as_deref(),
    };
    sit_down(
        Record::new(Game::new(source.rules)),
        None,
        source.numbering,
        players,
        opening,
        display,
    )
}

pub fn resume(
    source: &Source,
    game: Option<OsString>,
    players: &Players,
    display: &Display,
) -> Result<()> {
    let (mut record, mut slot) = match &game {
        Some(game) => source.open(game)?,
        None => {
            let latest = source.newest(saved_games::can_go_on())?.context(
                "there is no unfinished game; `connect4` starts a new one, \
                 and `connect4 rematch` goes on with the last score",
            )?;
            source.open_saved(&latest.name, &latest.path)?
        }
    };
    let name = match slot.as_ref().and_then(Slot::name) {
        Some(name) => Some(name.to_owned()),
        None => game
            .as_ref()
            .map(|game| game.to_string_lossy().into_owned()),
    };
    let is_between_games = game.is_none() && record.status() != Status::InProgress;
    if is_between_games {
        record = series::next_game(&record, fastrand::u32(..));
        record.remote = None;
        slot = None;
    }
    let greeting = match (name, record.date) {
        (Some(name), date) if date.is_some() || slot.is_some() => Some(sentences::resumed(
            &name,
            date,
            &record,
            is_between_games,
            display.voice(),
        )),
        _ => None,
    };
    let opening = Opening::Play {
        greeting: greeting.as_deref(),
    };
    sit_down(record, slot, source.numbering, players, opening, display)
}

pub fn rematch(
    source: &Source,
    board: &BoardFlags,
    players: &Players,
    display: &Display,
) -> Result<()> {
    let last = source.newest(|record| !series::is_retry(record))?;
    let last = last.context("no game has been saved yet; `connect4` starts one")?;
    let before = last.record?;
    let mut record = series::next_game(&before, fastrand::u32(..));
    record.remote = None;
    record.game = Game::new(board.rules_or(record.game.rules())?);
    let mut greeting =
        sentences::resumed(&last.name, Some(last.date), &record, true, display.voice());
    if before.status() == Status::InProgress {
        greeting += &format!(
            " That one is unfinished: to go back to it, type resume {}",
            printable(&last.name)
        );
    }
    sit_down(
        record,
        None,
        source.numbering,
        players,
        Opening::Play {
            greeting: Some(&greeting),
        },
        display,
    )
}

/// A game is saved if a person is typing it.
pub fn saves(players: &Players) -> bool {
    !players.no_save && io::stdin().is_terminal()
}

pub fn sit_down(
    record: Record,
    slot: Option<Slot>,
    numbering: Numbering,
    players: &Players,
    opening: Opening,
    display: &Display,
) -> Result<()> {
    Seated::new(record, slot, numbering, players, saves(players))?.play(opening, display)
}
