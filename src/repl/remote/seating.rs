//! The game that each side sits down to.

use connect4::record::{Reader, Record, Remote};
use connect4::rules::Status;

use super::merge;
use super::state::state_of;
use crate::repl::players::{self, Place};
use crate::repl::setting::Opponent;
use crate::repl::{configure, series};

/// `record` with a guest in the place of the bot, or of the second person. If it was last played
/// against another machine, `before` says how.
pub fn for_host(record: &Record, before: Option<Remote>, fresh: u32) -> Record {
    let mut next = record.clone();
    // A guest gets no result for a game that someone else played.
    if before.is_none() && record.status() != Status::InProgress {
        next = series::next_game(record, fresh);
    }
    let side = players::opponents_side(&next);
    configure::seat(&mut next, &Opponent::Human, side, fresh);
    next.remote = Some(before.unwrap_or(Remote::new(fresh, side)));
    let is_first_game = next.game.moves().is_empty() && series::games_scored(&next) == 0;
    if before.is_none() && is_first_game && side == next.game.turn() {
        series::swap_sides(&mut next);
    }
    next
}

/// The host's saved file in format 2, which every guest can read.
pub fn text_for_guest(record: &Record) -> String {
    let mut record = record.clone();
    (record.identity, record.is_helped, record.party) = (None, false, None);
    record.to_text()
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
    is_guests_copy(own, hosts) && hosts.status() != Status::InProgress && key(own) == key(hosts)
}

/// Whether the two can go on from these copies. They cannot if the host has gone back to an
/// earlier save, or has played on alone.
pub fn can_agree(own: &Record, hosts: &Record) -> bool {
    let setup = |record: &Record| (record.game.rules(), record.clock.map(|clock| clock.control));
    is_guests_copy(own, hosts)
        && setup(own) == setup(hosts)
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
