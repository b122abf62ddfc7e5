//! Sitting down at a board: a new game, and `resume`.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::time::Instant;

use anyhow::{Context, Result, bail};
use connect4::arena::Contender;
use connect4::bots::Level;
use connect4::record::{BotSeat, Name, Record, Slot, Store, printable};
use connect4::rules::{Game, Numbering, Player, Rules, Status};

use super::args::{Players, fresh_seed};
use super::display::Display;
use super::errors::refusal;
use super::source::Source;
use crate::repl::Repl;
use crate::ui::driver::{Autosave, Driver, Worker};
use crate::ui::input::Inbox;
use crate::ui::plain;
use crate::ui::screen::{self, Opening};

pub fn new_game(
    rules: Rules,
    numbering: Numbering,
    players: &Players,
    display: &Display,
) -> Result<()> {
    let store = if saves(players) { Store::usual() } else { None };
    let reminder = store
        .and_then(|store| store.recently_unfinished())
        .map(|(name, _)| {
            printable(&format!(
                "Type a column, then Enter. Unfinished game: connect4 resume {name}"
            ))
        });
    let opening = Opening::Play {
        greeting: reminder.as_deref(),
    };
    sit_down(
        Record::new(Game::new(rules)),
        None,
        numbering,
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
    let (record, slot) = match game {
        Some(game) => source.open(&game)?,
        None => {
            let latest = source.newest(|record| record.status() == Status::InProgress)?;
            let latest =
                latest.context("there is no unfinished game; `connect4` starts a new one")?;
            source.open_saved(&latest.name, &latest.path)?
        }
    };
    sit_down(
        record,
        slot,
        source.numbering,
        players,
        Opening::Play { greeting: None },
        display,
    )
}

/// A game is saved if a person is typing it.
fn saves(players: &Players) -> bool {
    !players.no_save && io::stdin().is_terminal()
}

pub fn sit_down(
    mut record: Record,
    mut slot: Option<Slot>,
    numbering: Numbering,
    players: &Players,
    opening: Opening,
    display: &Display,
) -> Result<()> {
    let seating = |record: &Record| record.bot.as_ref().map(|bot| (bot.kind.clone(), bot.side));
    let seated_before = seating(&record);
    let opponent = seat_players(&mut record, players)?;
    // Against someone else it is another game, and the saved one stays as it was.
    if seating(&record) != seated_before {
        slot = None;
    }
    // From here on a signal lets the opponent's program be stopped.
    let mut inbox = Inbox::open()?;
    let mut worker = Worker::default();
    if let Some(opponent) = &opponent {
        worker
            .seat(opponent, record.game.rules())
            .map_err(refusal)?;
    }
    let autosave = Autosave::new(saves(players), Store::usual(), slot);
    let repl = Repl::new(record, numbering, Instant::now());
    let mut driver = Driver::new(repl, autosave, worker, inbox.waker());
    match (display.screen(), opening) {
        (Some(look), _) => screen::play(&mut driver, &mut inbox, opening, look)?,
        (None, Opening::Play { greeting }) => plain::play(&mut driver, &mut inbox, greeting)?,
        (None, _) => plain::play(&mut driver, &mut inbox, None)?,
    }
    Ok(())
}

/// Applies the flags to a game, new or old, and returns the bot that plays in it.
fn seat_players(record: &mut Record, players: &Players) -> Result<Option<Contender>> {
    let opponent = match (&players.vs, &record.bot) {
        (Some(text), saved) => {
            let opponent: Contender = text.parse().map_err(refusal)?;
            let usual_side = saved.as_ref().map_or(Player::Two, |bot| bot.side);
            let side = if players.bot_first {
                Player::One
            } else {
                usual_side
            };
            if saved.is_some() && side != usual_side {
                record.players.reverse();
            }
            let kind = Name::new(opponent.level().map_or(BotSeat::PROGRAM, Level::name))?;
            let seed = saved.as_ref().map_or_else(fresh_seed, |bot| bot.seed);
            record.players[side.index()] = opponent.name().clone();
            record.bot = Some(BotSeat { kind, side, seed });
            Some(opponent)
        }
        // Only the name of a built-in bot is taken from a file, never a command.
        (None, Some(bot)) => match bot.kind.as_str().parse::<Level>() {
            Ok(level) => Some(level.name().parse()?),
            Err(_) => bail!(
                "this game is against `{}`, which is not a built-in bot; \
                 name it again with --vs \"cmd:...\"",
                record.name(bot.side)
            ),
        },
        (None, None) => None,
    };
    if let (Some(bot), Some(seed)) = (&mut record.bot, players.seed) {
        bot.seed = seed;
    }
    // Someone who gives one name and lets the bot start means their own.
    let names = match (&players.p1, &players.p2) {
        (own, None) if players.bot_first => [&None, own],
        (first, second) => [first, second],
    };
    for (name, given) in record.players.iter_mut().zip(names) {
        if let Some(given) = given {
            name.clone_from(given);
        }
    }
    Ok(opponent)
}
