//! From the game in hand to another: the next one, a branch, a new set-up or a saved game.

use std::time::Instant;

use connect4::record::Record;
use connect4::rules::Status;

use super::command::{Branch, Typo};
use super::game_in_hand::GameInHand;
use super::reply::{Refusal, Reply};
use super::request::{Change, Report, Request};
use super::setting::{Opponent, Place, Setting};
use super::{auto, configure, series};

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

pub fn resume(hand: &mut GameInHand, name: Option<String>) {
    hand.save_running_clock();
    hand.request(Request::Open(name));
}

/// Nothing changes until the setting is known to work, which for a bot takes a request.
pub fn set(hand: &mut GameInHand, setting: Setting, now: Instant) -> Result<(), Refusal> {
    let refusal = |allowed| Refusal::Mistyped(Typo::Argument(allowed));
    let fresh = hand.fresh_number();
    let is_fresh_board = configure::needs_fresh_board(hand.record(), &setting);
    let mut record = hand.record().clone();
    if is_fresh_board {
        record = series::next_game(&record, fresh);
    }
    configure::apply(&mut record, &setting, fresh).map_err(refusal)?;
    if configure::check_bot(&record).is_err() {
        return Err(Refusal::TooMuchForPerfect);
    }
    keep_the_persons_name(hand, &setting, &mut record);
    let is_new_opponent = matches!(setting, Setting::Opponent(_));
    if is_new_opponent && is_fresh_board && Place::P1.side(&record) != record.game.turn() {
        series::swap_sides(&mut record);
    }
    let needs_seating = is_new_opponent
        || auto::level(&record).is_some()
        || record.game.rules() != hand.record().game.rules();
    let change = Change {
        setting,
        record,
        is_fresh_board,
    };
    if needs_seating {
        hand.request(Request::Seat(Box::new(change)));
    } else {
        make(hand, change, now);
    }
    Ok(())
}

/// Someone who makes way for a bot gets their name back with `vs human`.
fn keep_the_persons_name(hand: &mut GameInHand, setting: &Setting, next: &mut Record) {
    let side = configure::opponents_side(hand.record());
    let place = Place::of(side, hand.record());
    match (hand.record().bot.is_some(), setting) {
        (false, Setting::Opponent(_)) => hand.stand_in_for = Some(hand.record().name(side).clone()),
        (true, Setting::Name(named, name)) if *named == place => {
            hand.stand_in_for = Some(name.clone())
        }
        (true, Setting::Opponent(Opponent::Human)) => {
            if let Some(name) = hand.stand_in_for.take() {
                next.players[place.side(next).index()] = name;
            }
        }
        _ => {}
    }
}

/// Acts on a report, or passes it on to the people.
pub fn follow(hand: &mut GameInHand, report: Report, now: Instant) {
    match report {
        Report::Seated(change) => make(hand, *change, now),
        Report::Opened {
            game,
            is_between_games,
        } => {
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
        report => hand.reply(Reply::Report(report)),
    }
}

fn make(hand: &mut GameInHand, change: Change, now: Instant) {
    let Change {
        setting,
        record,
        is_fresh_board,
    } = change;
    if is_fresh_board {
        hand.leave_for(record, now);
        hand.save();
    } else {
        hand.amend(record);
    }
    hand.reply(Reply::Set {
        setting,
        is_fresh_board,
    });
}
