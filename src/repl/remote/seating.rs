//! The game that each side sits down to.

use connect4::record::{Clock, Ending, Name, Reader, Record, Remote, Start};
use connect4::rules::Player;

use super::merge;
use super::state::state_of;
use crate::repl::opening::{self, StartChoice};
use crate::repl::players::{self, Place};
use crate::repl::setting::{Opponent, time_controls};
use crate::repl::{assist, configure, sequel, series, timekeeper};

/// `record` with a guest in the place of the bot, or of the second person. If it was last played
/// against another machine, `before` says how.
pub fn for_host(record: &Record, before: Option<Remote>, fresh: u32) -> Record {
    let mut next = record.clone();
    // A guest gets no result for a game that someone else played.
    if before.is_none() && record.is_over() {
        next = sequel::next_game(record, fresh);
    }
    let side = players::opponents_side(&next);
    configure::seat(&mut next, &Opponent::Human, side, fresh);
    next.remote = Some(before.unwrap_or(Remote::new(fresh, side)));
    if before.is_none()
        && is_unused(&next)
        && side == Player::One
        && !opening::has_one_starter(&next)
    {
        series::swap_sides(&mut next);
    }
    next
}

/// Whether nobody has anything to lose in it.
pub fn is_unused(record: &Record) -> bool {
    !opening::has_begun(record) && series::games_scored(record) == 0
}

/// The host's saved file. Unless the guest knows format 3, it is in format 2.
pub fn text_for_guest(record: &Record, knows_format_3: bool) -> String {
    let mut record = record.clone();
    record.party = None;
    if !knows_format_3 {
        (record.identity, record.is_helped, record.assisted) = (None, false, None);
        record.remote = record.remote.map(Remote::as_of_format_2);
        if let Some(Ending::Abandoned(loser)) = record.ending {
            record.ending = Some(Ending::Resigned(loser));
        }
    }
    record.to_text()
}

/// Turns off all that evens a game, for a guest that knows none of it. Returns the settings' words.
pub fn make_plain(record: &mut Record) -> Vec<&'static str> {
    let mut words = Vec::new();
    let is_under_way = timekeeper::is_under_way(record);
    if let Some(series) = &mut record.series {
        if std::mem::replace(&mut series.start, Start::Turns) != Start::Turns {
            words.push("start");
        }
        if series.assist.take().is_some() | std::mem::take(&mut series.is_assist_auto) {
            words.push("assist");
        }
    }
    if let Some(odds) = record.clock.filter(|clock| clock.has_odds()) {
        let [first, second] = Player::BOTH.map(|side| odds.control_of(side));
        let longer = std::cmp::max_by_key(second, first, |control| control.base());
        let mut clock = Clock::new(longer);
        if is_under_way {
            clock.left = odds.left.map(|left| left.min(clock.control.base()));
        }
        record.clock = Some(clock);
        words.push("time odds");
    }
    words
}

/// A fresh board and no score, for someone who takes the seat that was another's.
pub fn for_newcomer(record: &Record, name: Option<&Name>, fresh: u32) -> Record {
    let mut next = sequel::next_game(record, fresh);
    let side = next.remote.map_or(Player::Two, |remote| remote.side);
    let name = name
        .cloned()
        .unwrap_or(Place::of(side, &next).default_name());
    players::set_name(&mut next, side, &name);
    configure::change_hands(&mut next, fresh);
    next.remote = Some(Remote::new(fresh, side));
    next
}

/// The host's saved file, if it is one that two people can play.
pub fn read_hosts(text: &str) -> Option<Record> {
    let record = Reader::default().parse(text).ok()?;
    (record.remote.is_some() && record.series.is_some() && record.bot.is_none()).then_some(record)
}

/// The host's game, from the other side.
pub fn for_guest(hosts: &Record) -> Record {
    let mut record = hosts.clone();
    record.party = None;
    if let Some(remote) = &mut record.remote {
        remote.side = remote.side.other();
        remote.proposal = None;
        remote.withdrawn_undo = None;
        remote.has_withdrawn_rematch = false;
    }
    record
}

/// Whether `own` is a guest's save from the same evening as the host's game.
pub fn is_guests_copy(own: &Record, hosts: &Record) -> bool {
    let key = |record: &Record| {
        record
            .remote
            .map(|remote| (remote.id, Place::of(remote.side, record)))
    };
    key(own).is_some() && key(own) == key(&for_guest(hosts))
}

/// Whether `own` holds the very game that the host has gone back to, with the same result.
pub fn is_same_result(own: &Record, hosts: &Record) -> bool {
    let key = |record: &Record| {
        let earlier = record.series.map(|series| (series.wins, series.draws));
        (record.game.moves().to_vec(), record.status(), earlier)
    };
    is_guests_copy(own, hosts) && hosts.is_over() && key(own) == key(hosts)
}

/// Whether the two can go on from these copies. They cannot if the host has gone back to an
/// earlier save, or has played on alone.
pub fn can_agree(own: &Record, hosts: &Record) -> bool {
    let settings = |record: &Record| {
        let fixed = assist::of(record).filter(|_| !assist::is_auto(record));
        let assist = fixed.map(|assist| (Place::of(assist.side, record), assist.step));
        (
            record.game.rules(),
            time_controls(record),
            StartChoice::of(record),
            assist,
            assist::is_auto(record),
        )
    };
    is_guests_copy(own, hosts)
        && settings(own) == settings(hosts)
        && can_follow(own, hosts)
        && can_follow(hosts, own)
}

fn can_follow(follower: &Record, leader: &Record) -> bool {
    let Some(theirs) = leader.remote else {
        return false;
    };
    let state = state_of(leader, theirs);
    let mut record = follower.clone();
    loop {
        match merge::next_step(&record, &state, 0) {
            Ok(Some((next, _))) => record = next,
            Ok(None) => return true,
            Err(_) => return false,
        }
    }
}
