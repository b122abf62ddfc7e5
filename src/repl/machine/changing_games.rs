//! From the game in hand to another: the next one, a branch, new settings or a saved game.

use crate::repl::configure::{self, Change};
use crate::repl::game_in_hand::GameInHand;
use crate::repl::opening::{self, StartChoice};
use crate::repl::players::{self, Place, auto};
use crate::repl::reply::{Refusal, Reply};
use crate::repl::request::{Request, SavedGame};
use crate::repl::sequel::{self, Branch};
use crate::repl::setting::Setting;

pub fn next_game(hand: &mut GameInHand) {
    let id = hand.fresh_number();
    let is_rematch = hand.record().is_over();
    hand.leave_for(sequel::next_game(hand.record(), id));
    // The board that is left may have been the only one to know who has just joined.
    if hand.record().party.is_some() && !is_rematch {
        hand.save();
    }
    reseat(hand);
    hand.reply(if is_rematch {
        Reply::Rematch
    } else {
        Reply::NewGame
    });
}

fn reseat(hand: &mut GameInHand) {
    if auto::level(hand.record()).is_some() || hand.record().party.is_some() {
        hand.request(Request::Reseat);
    }
}

pub fn branch(hand: &mut GameInHand, branch: Branch) {
    let id = hand.fresh_number();
    hand.leave_for(sequel::branch(hand.record(), branch, id));
    hand.reply(Reply::Branched);
}

/// Takes up a saved game, or the one that comes after it.
pub fn resume(hand: &mut GameInHand, game: SavedGame, is_between_games: bool) {
    let mut record = game.record;
    if is_between_games {
        hand.last_position = opening::position(&record);
        record = sequel::next_game(&record, hand.fresh_number());
        record.remote = None;
    }
    hand.take_up(record);
    hand.unlink();
    reseat(hand);
    hand.reply(Reply::Resumed {
        name: game.name,
        date: game.date,
        is_between_games,
    });
}

/// Nothing changes until the setting is known to work, which for a bot takes a request.
pub fn set(hand: &mut GameInHand, setting: Setting, is_flag: bool) -> Result<(), Refusal> {
    let fresh = hand.fresh_number();
    let mut before = hand.record().clone();
    // Someone may think of it only once the rematch has cleared the board.
    if setting == Setting::Start(StartChoice::Again)
        && before.game.moves().is_empty()
        && let Some(game) = &hand.last_position
        && game.rules() == before.game.rules()
    {
        opening::set_up(&mut before, game.clone());
    }
    let mut change = configure::change(&before, setting, is_flag, fresh)?;
    keep_the_persons_name(hand, &mut change);
    hand.request(Request::Seat(Box::new(change)));
    Ok(())
}

/// Someone who makes way for a bot gets their name back with `vs human`.
fn keep_the_persons_name(hand: &mut GameInHand, change: &mut Change) {
    let (before, next) = (hand.record(), &mut change.record);
    if next.party.is_some() {
        return;
    }
    match (Place::of_bot(before), Place::of_bot(next), &change.setting) {
        (None, Some(place), _) => hand.stand_in_for = Some(before.name(place.side(before)).clone()),
        (Some(place), Some(_), Setting::Name(named, name)) if *named == place => {
            hand.stand_in_for = Some(name.clone())
        }
        (Some(place), None, _) => {
            if let Some(name) = hand.stand_in_for.take() {
                players::set_name(next, place.side(next), &name);
            }
        }
        _ => {}
    }
}

pub fn make(hand: &mut GameInHand, change: Change) {
    if change.is_another_game {
        hand.leave_for(change.record);
        hand.save();
    } else {
        hand.amend(change.record);
    }
    hand.reply(Reply::Set {
        setting: change.setting,
        is_fresh_board: change.is_fresh_board,
    });
}
