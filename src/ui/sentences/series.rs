//! The running score.

use connect4::record::Record;
use connect4::rules::Player;

use super::game::count;
use crate::repl::{auto, series};

/// `Score: Ada has 2, Bo has 1, with 1 draw.`
pub fn score(record: &Record) -> String {
    let [first, second] =
        Player::BOTH.map(|side| format!("{} has {}", record.name(side), record.wins(side)));
    match record.draws() {
        0 => format!("Score: {first}, {second}."),
        draws => format!("Score: {first}, {second}, with {}.", count(draws, "draw")),
    }
}

/// `Ada wins the series, 3 to 1!`, if this game decided it.
pub fn series_won(record: &Record) -> Option<String> {
    let winner = series::champion(record)?;
    Some(format!(
        "{} wins the series, {} to {}!",
        record.name(winner),
        record.wins(winner),
        record.wins(winner.other())
    ))
}

/// What the score does not say: how long the series is and who has match point, or that it is won,
/// or that this game does not count; and where `auto` stands.
pub fn series_state(record: &Record) -> Vec<String> {
    let mut sentences = race(record);
    sentences.extend(auto_level(record));
    sentences
}

fn auto_level(record: &Record) -> Option<String> {
    let level = auto::level(record)?;
    let bot = record.name(record.bot.as_ref()?.side);
    Some(match auto::next_level(record)? {
        next if next == level => format!("{bot} plays at {level}."),
        next => format!("{bot} goes from {level} to {next}."),
    })
}

fn race(record: &Record) -> Vec<String> {
    if series::is_retry(record) {
        return vec!["A retry: it does not count.".into()];
    }
    if let Some(won) = series_won(record) {
        return vec![won];
    }
    let Some(first_to) = record.series.and_then(|series| series.first_to) else {
        return Vec::new();
    };
    let mut sentences = vec![format!("First to {first_to}.")];
    match Player::BOTH.map(|player| series::has_match_point(record, player)) {
        [true, true] => sentences.push("Both have match point.".into()),
        [true, false] => sentences.push(format!("{} has match point.", record.name(Player::One))),
        [false, true] => sentences.push(format!("{} has match point.", record.name(Player::Two))),
        [false, false] => {}
    }
    sentences
}

/// All that a number after each name does not say.
pub fn standing(record: &Record) -> Vec<String> {
    let draws = (record.draws() > 0).then(|| format!("{} so far.", count(record.draws(), "draw")));
    draws.into_iter().chain(series_state(record)).collect()
}
