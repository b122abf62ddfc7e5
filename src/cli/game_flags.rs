//! What the flags do to a game, new or old.

use anyhow::{Result, bail};
use connect4::record::Record;
use connect4::rules::{Player, Status};

use super::args::{Players, fresh_seed};
use super::errors::usage;
use crate::repl::{Opponent, Place, configure, series};

/// Says whether it is still the same game. Against someone else it is another, and the saved one
/// stays as it was.
pub fn apply(record: &mut Record, opponent: Option<&Opponent>, players: &Players) -> Result<bool> {
    let fresh = fastrand::u32(..);
    series::join(record, fresh);
    let seating = |record: &Record| record.bot.as_ref().map(|bot| (bot.kind.clone(), bot.side));
    let seated_before = seating(record);
    let mut is_same_board = true;
    for setting in [&players.first_to, &players.clock, &players.discs]
        .into_iter()
        .flatten()
    {
        if record.status() != Status::InProgress && configure::needs_fresh_board(record, setting) {
            *record = series::next_game(record, fresh);
            is_same_board = false;
        }
    }
    match opponent {
        Some(opponent) => seat(record, opponent, players, fresh),
        // Only the name of a built-in bot is taken from a file, never a command.
        None => {
            if let Some(bot) = &record.bot
                && configure::level(record).is_none()
            {
                bail!(
                    "this game is against `{}`, which is not a built-in bot; \
                     name it again with --vs \"cmd:...\"",
                    record.name(bot.side)
                );
            }
        }
    }
    if let Some(bot) = &mut record.bot {
        let own_seed = if seated_before.is_some() {
            bot.seed
        } else {
            fresh_seed()
        };
        bot.seed = players.seed.unwrap_or(own_seed);
    }
    name(record, players);
    for setting in [&players.first_to, &players.clock, &players.discs]
        .into_iter()
        .flatten()
    {
        configure::apply(record, setting, fresh).map_err(usage)?;
    }
    Ok(is_same_board && seating(record) == seated_before)
}

fn seat(record: &mut Record, opponent: &Opponent, players: &Players, fresh: u32) {
    let mut side = configure::opponents_side(record);
    if players.bot_first && side != Player::One {
        // The person takes their name and their place along to the other side.
        if record.bot.is_some() || names_only_the_person(players) {
            series::swap_sides(record);
        }
        side = Player::One;
    }
    configure::seat(record, opponent, side, fresh);
}

fn name(record: &mut Record, players: &Players) {
    let sides = if names_only_the_person(players) {
        [Player::Two, Player::One]
    } else if players.bot_first {
        Player::BOTH
    } else {
        Place::BOTH.map(|place| place.side(record))
    };
    for (side, given) in sides.into_iter().zip([&players.p1, &players.p2]) {
        if let Some(given) = given {
            record.players[side.index()] = given.clone();
        }
    }
}

/// Someone who gives one name and lets the bot start means their own.
fn names_only_the_person(players: &Players) -> bool {
    players.bot_first && players.p1.is_some() && players.p2.is_none()
}
