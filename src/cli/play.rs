//! The commands that sit down at a board: a new game, `resume`, `replay` and `review`.

use std::ffi::{OsStr, OsString};
use std::io::{self, IsTerminal, Write};

use anyhow::{Context, Result, bail};
use connect4::arena::{ArenaError, Contender, Settings};
use connect4::bots::Level;
use connect4::coach::Review;
use connect4::record::{BotSeat, Name, Record, Slot, Store, printable};
use connect4::rules::{Game, Numbering, Player, Rules, Status};
use connect4::solver::{Control, Options};

use super::args::Players;
use super::display::Display;
use super::source::Source;
use super::{fresh_seed, usage};
use crate::repl::{Answer, Autosave, Sitting, Thinker};
use crate::ui::screen::{self, Opening};
use crate::ui::{plain, signals};

pub fn new_game(
    rules: Rules,
    numbering: Numbering,
    players: &Players,
    display: &Display,
) -> Result<()> {
    let store = Store::usual().filter(|_| saves(players));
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

/// `replay` and `review`.
pub fn view(source: &Source, game: &OsStr, opening: Opening, display: &Display) -> Result<()> {
    let (mut record, _) = source.open(game)?;
    if display.screen().is_some() {
        // Whoever plays on from here does so without a bot that cannot be had.
        let rules = record.game.rules();
        record.bot.take_if(|bot| {
            bot.kind
                .as_str()
                .parse::<Level>()
                .and_then(|level| level.bot(rules))
                .is_err()
        });
        return sit_down(
            record,
            None,
            source.numbering,
            &Players::default(),
            opening,
            display,
        );
    }
    let mut out = io::BufWriter::new(io::stdout());
    match opening {
        Opening::Review => {
            plain::write_review(&mut out, &record, &review(&record.game)?, source.numbering)?
        }
        _ => plain::write_replay(&mut out, &record, source.numbering)?,
    }
    Ok(out.flush()?)
}

pub fn review_as_json(source: &Source, game: &OsStr) -> Result<()> {
    let (record, _) = source.open(game)?;
    Ok(writeln!(
        io::stdout(),
        "{}",
        review(&record.game)?.to_json()
    )?)
}

fn review(game: &Game) -> Result<Review> {
    match plain::review_with_progress(&Thinker::new(None, Control::default()), game) {
        Some(Answer::Review(review)) => Ok(review),
        Some(Answer::Failed(error)) => Err(error.into()),
        _ => bail!("the review was interrupted"),
    }
}

/// A game is saved if a person is typing it.
fn saves(players: &Players) -> bool {
    !players.no_save && io::stdin().is_terminal()
}

fn sit_down(
    mut record: Record,
    slot: Option<Slot>,
    numbering: Numbering,
    players: &Players,
    opening: Opening,
    display: &Display,
) -> Result<()> {
    let seating = |record: &Record| record.bot.as_ref().map(|bot| (bot.kind.clone(), bot.side));
    let seated_before = seating(&record);
    let opponent = seat_players(&mut record, players)?;
    // Against someone else it is another game, and the saved one stays as it was.
    let slot = slot.filter(|_| seating(&record) == seated_before);
    let control = Control::default();
    let seat = opponent.as_ref().map(|opponent| {
        let mut options = Options::default();
        options.control = control.clone();
        opponent.seat(record.game.rules(), Settings::default().time, options)
    });
    let thinker = Thinker::new(seat.transpose().map_err(refusal)?, control);
    let autosave = if saves(players) {
        Autosave::on(Store::usual(), slot)
    } else {
        Autosave::off()
    };
    let mut sitting = Sitting::new(record, numbering, autosave);

    let result = match (display.screen(), opening) {
        (Some(look), _) => screen::run(&mut sitting, &thinker, opening, look),
        (None, opening) => {
            if opponent.is_some_and(|opponent| opponent.level().is_none()) {
                let thinker = thinker.clone();
                signals::on_ending(move || {
                    thinker.dismiss();
                    signals::die_if_signalled();
                })?;
            }
            let greeting = if let Opening::Play { greeting } = opening {
                greeting
            } else {
                None
            };
            plain::play(&mut sitting, &thinker, greeting)
        }
    };
    thinker.dismiss();
    Ok(result?)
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

/// A program that will not start is a failure. Everything else was wrong on the command line.
pub fn refusal(error: ArenaError) -> anyhow::Error {
    match error {
        ArenaError::CannotStart { .. } => error.into(),
        _ => usage(error),
    }
}
