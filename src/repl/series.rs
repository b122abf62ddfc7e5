//! The series that a game belongs to: its score, and who has which side.

use connect4::record::{Assist, Clock, Ending, Record, Series, Start};
use connect4::rules::Player;

/// The series of a game. One from an older file, or from bare moves, gets one with this `id`.
pub fn join(record: &mut Record, id: u32) -> &mut Series {
    record.series.get_or_insert(Series::new(id))
}

pub fn is_retry(record: &Record) -> bool {
    record.series.is_some_and(|series| series.is_retry)
}

/// Who won the series with this very game.
pub fn champion(record: &Record) -> Option<Player> {
    record.series_winner().filter(|_| !is_retry(record))
}

/// Whether a series needs more games after this one.
pub fn is_undecided(record: &Record) -> bool {
    record
        .series
        .is_some_and(|series| series.first_to.is_some())
        && record.series_winner().is_none()
}

pub fn has_match_point(record: &Record, player: Player) -> bool {
    let first_to = record.series.and_then(|series| series.first_to);
    is_undecided(record)
        && first_to.is_some_and(|wins| wins.get() > 1 && wins.get() - 1 == record.wins(player))
}

/// How many games have been scored, this one included.
pub fn games_scored(record: &Record) -> u32 {
    let wins = record
        .wins(Player::One)
        .saturating_add(record.wins(Player::Two));
    wins.saturating_add(record.draws())
}

/// The same settings with no score.
pub fn start_afresh(record: &mut Record, fresh_id: u32) {
    let series = join(record, fresh_id);
    series.id = fresh_id;
    series.wins = [0; 2];
    series.draws = 0;
    record.background = None;
}

/// The two keep their names, colours, places, score and clocks, and the other one is the first to move.
pub fn swap_sides(record: &mut Record) {
    record.players.reverse();
    record.background = None;
    if let Some(bot) = &mut record.bot {
        bot.side = bot.side.other();
    }
    if let Some(remote) = &mut record.remote {
        remote.side = remote.side.other();
    }
    if let Some(series) = &mut record.series {
        series.wins.reverse();
        series.colours.reverse();
        series.p1 = series.p1.other();
        series.assist = series.assist.map(Assist::reversed);
        if let Start::By(side) = &mut series.start {
            *side = side.other();
        }
    }
    record.assisted = record.assisted.map(Assist::reversed);
    record.clock = record.clock.map(Clock::reversed);
    record.ending = record.ending.map(Ending::reversed);
}
