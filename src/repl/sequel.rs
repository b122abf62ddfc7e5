//! How one game leads to the next, and takes the score along.

use connect4::record::{Clock, Record};
use connect4::rules::{Game, Player};

use super::players::auto;
use super::series::{champion, join, start_afresh, swap_sides};
use super::{assist, opening, party};

/// A fresh board for the same two, begun as their series has it. After a decided
/// series a new one begins, with `fresh_id`. At a party it is for the next two, once these are done.
pub fn next_game(record: &Record, fresh_id: u32) -> Record {
    let mut next = following(record, 0, fresh_id);
    next.game = Game::new(record.game.rules());
    if let Some(bot) = &mut next.bot {
        bot.seed = fastrand::Rng::with_seed(bot.seed).u32(..).into();
    }
    if let Some(level) = auto::next_level(record) {
        auto::set_level(&mut next, level);
    }
    if record.series_winner().is_some() {
        start_afresh(&mut next, fresh_id);
    }
    assist::set(&mut next, assist::next(record));
    if opening::carry_over(record, &mut next) {
        swap_sides(&mut next);
    }
    next.party = None;
    match party::as_it_stands(record).filter(|_| party::is_on(record)) {
        Some(party) if party::is_meeting_on(record) => next.party = Some(Box::new(party)),
        Some(party) => party::seat_next(&mut next, party, fresh_id),
        None => {}
    }
    next
}

/// Whether a game was left unfinished in a series or at a party that has been won since. If so it
/// goes on outside of that, with no score.
pub fn leave_if_over(record: &mut Record, fresh_id: u32) -> bool {
    let is_party_over = party::is_on(record) && !party::goes_on(record);
    let is_won = champion(record).is_some() || is_party_over;
    if !is_won || record.is_over() {
        return false;
    }
    start_afresh(record, fresh_id);
    join(record, fresh_id).first_to = None;
    record.party = None;
    true
}

/// A game of its own from the first moves of this one, which stays as it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Branch {
    pub moves: usize,
    /// A second try from a review, which counts nowhere.
    pub is_retry: bool,
    /// Whoever opens a game from the shell need not have played it, and starts with no score.
    pub keeps_score: bool,
}

pub fn branch(record: &Record, branch: Branch, fresh_id: u32) -> Record {
    let mut next = following(record, branch.moves, fresh_id);
    next.remote = None;
    next.party = None;
    next.is_helped = !next.game.moves().is_empty();
    if !branch.keeps_score {
        start_afresh(&mut next, fresh_id);
    }
    // A copy of a whole game is no second result.
    join(&mut next, fresh_id).is_retry = branch.is_retry || next.game.is_over();
    next
}

/// With `record` scored, the clocks wound up and only its first `moves` moves played.
fn following(record: &Record, moves: usize, fresh_id: u32) -> Record {
    let mut next = record.clone();
    let series = join(&mut next, fresh_id);
    series.wins = Player::BOTH.map(|player| record.wins(player));
    series.draws = record.draws();
    series.is_retry = false;
    next.identity = None;
    next.background = None;
    next.is_helped = false;
    next.assisted = None;
    next.forfeit = None;
    next.ending = None;
    next.setup = record.setup.min(moves);
    next.clock = record
        .clock
        .map(|clock| Clock::with_odds(Player::BOTH.map(|side| clock.control_of(side))));
    while next.game.moves().len() > moves {
        next.game.undo();
    }
    next
}
