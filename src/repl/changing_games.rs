//! From the game in hand to another: the next one, a branch, a new set-up or a saved game.

use std::time::Instant;

use connect4::rules::Status;

use super::command::{Branch, Typo};
use super::reply::{Refusal, Reply};
use super::request::{Change, Report, Request};
use super::setting::{Place, Setting};
use super::table::Table;
use super::{series, setup};

pub fn next_game(table: &mut Table, now: Instant) {
    let id = table.fresh_number();
    let is_rematch = table.record().status() != Status::InProgress;
    table.leave_for(series::next_game(table.record(), id), now);
    table.reply(if is_rematch {
        Reply::Rematch
    } else {
        Reply::NewGame
    });
}

pub fn branch(table: &mut Table, branch: Branch, now: Instant) {
    let id = table.fresh_number();
    table.leave_for(series::branch(table.record(), branch, id), now);
    table.reply(Reply::Branched);
}

pub fn resume(table: &mut Table, name: Option<String>) {
    table.save_running_clock();
    table.request(Request::Open(name));
}

/// Nothing changes until the setting is known to work, which for a bot takes a request.
pub fn set(table: &mut Table, setting: Setting, now: Instant) -> Result<(), Refusal> {
    let refusal = |allowed| Refusal::Mistyped(Typo::Argument(allowed));
    let fresh = table.fresh_number();
    let is_fresh_board = setup::needs_fresh_board(table.record(), &setting);
    let mut record = table.record().clone();
    if is_fresh_board {
        record = series::next_game(&record, fresh);
    }
    setup::apply(&mut record, &setting, fresh).map_err(refusal)?;
    if setup::check_bot(&record).is_err() {
        return Err(Refusal::TooMuchForPerfect);
    }
    let is_new_opponent = matches!(setting, Setting::Opponent(_));
    if is_new_opponent && is_fresh_board && Place::P1.side(&record) != record.game.turn() {
        series::swap_sides(&mut record);
    }
    let needs_seating = is_new_opponent || record.game.rules() != table.record().game.rules();
    let change = Change {
        setting,
        record,
        is_fresh_board,
    };
    if needs_seating {
        table.request(Request::Seat(Box::new(change)));
    } else {
        make(table, change, now);
    }
    Ok(())
}

/// Acts on a report, or passes it on to the people.
pub fn follow(table: &mut Table, report: Report, now: Instant) {
    match report {
        Report::Seated(change) => make(table, *change, now),
        Report::Opened {
            game,
            is_between_games,
        } => {
            let mut record = game.record;
            if is_between_games {
                record = series::next_game(&record, table.fresh_number());
                record.remote = None;
            }
            table.take_up(record, now);
            table.unlink();
            table.reply(Reply::Resumed {
                name: game.name,
                date: game.date,
                is_between_games,
            });
        }
        report => table.reply(Reply::Report(report)),
    }
}

fn make(table: &mut Table, change: Change, now: Instant) {
    let Change {
        setting,
        record,
        is_fresh_board,
    } = change;
    if is_fresh_board {
        table.leave_for(record, now);
        table.save();
    } else {
        table.amend(record);
    }
    table.reply(Reply::Set {
        setting,
        is_fresh_board,
    });
}
