//! From the game in hand to another: the next one, a branch, a new set-up or a saved game.

use std::time::Instant;

use connect4::rules::Status;

use crate::repl::command::Typo;
use crate::repl::configure::{self, Change};
use crate::repl::game_in_hand::GameInHand;
use crate::repl::players::{Place, auto};
use crate::repl::reply::{Refusal, Reply};
use crate::repl::request::{Request, SavedGame};
use crate::repl::series::{self, Branch};
use crate::repl::setting::Setting;

pub fn next_game(hand: &mut GameInHand, now: Instant) {
    let id = hand.fresh_number();
    let is_rematch = hand.record().status() != Status::InProgress;
    hand.leave_for(series::next_game(hand.record(), id), now);
    if auto::level(hand.record()).is_some() {
        hand.request(Request::Reseat);
    }
    hand.reply(if is_rematch {
        Reply::Rematch
    } else {
        Reply::NewGame
    });
}

pub fn branch(hand: &mut GameInHand, branch: Branch, now: Instant) {
    let id = hand.fresh_number();
    hand.leave_for(series::branch(hand.record(), branch, id), now);
    hand.reply(Reply::Branched);
}

/// Takes up a saved game, or the one that comes after it.
pub fn resume(hand: &mut GameInHand, game: SavedGame, is_between_games: bool, now: Instant) {
    let mut record = game.record;
    if is_between_games {
        record = series::next_game(&record, hand.fresh_number());
        record.remote = None;
    }
    hand.take_up(record, now);
    hand.unlink();
    if auto::level(hand.record()).is_some() {
        hand.request(Request::Reseat);
    }
    hand.reply(Reply::Resumed {
        name: game.name,
        date: game.date,
        is_between_games,
    });
}

/// Nothing changes until the setting is known to work, which for a bot takes a request.
pub fn set(
    hand: &mut GameInHand,
    setting: Setting,
    is_flag: bool,
    now: Instant,
) -> Result<(), Refusal> {
    let fresh = hand.fresh_number();
    let mut change = configure::change(hand.record(), setting, is_flag, fresh)
        .map_err(|error| Refusal::Mistyped(Typo::Argument(error.into())))?;
    keep_the_persons_name(hand, &mut change);
    let needs_seating = change.setting.opponent().is_some()
        || auto::level(&change.record).is_some()
        || change.record.game.rules() != hand.record().game.rules();
    if needs_seating {
        hand.request(Request::Seat(Box::new(change)));
    } else {
        make(hand, change, now);
    }
    Ok(())
}

/// Someone who makes way for a bot gets their name back with `vs human`.
fn keep_the_persons_name(hand: &mut GameInHand, change: &mut Change) {
    let (before, next) = (hand.record(), &mut change.record);
    match (Place::of_bot(before), Place::of_bot(next), &change.setting) {
        (None, Some(place), _) => hand.stand_in_for = Some(before.name(place.side(before)).clone()),
        (Some(place), Some(_), Setting::Name(named, name)) if *named == place => {
            hand.stand_in_for = Some(name.clone())
        }
        (Some(place), None, _) => {
            if let Some(name) = hand.stand_in_for.take() {
                next.players[place.side(next).index()] = name;
            }
        }
        _ => {}
    }
}

pub fn make(hand: &mut GameInHand, change: Change, now: Instant) {
    if change.is_another_game {
        hand.leave_for(change.record, now);
        hand.save();
    } else {
        hand.amend(change.record);
    }
    hand.reply(Reply::Set {
        setting: change.setting,
        is_fresh_board: change.is_fresh_board,
    });
}
