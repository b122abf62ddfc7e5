//! The record, as it follows from the saved games: each pair's results, and each person's career.

use std::collections::{BTreeMap, HashMap};
use std::time::{Duration, Instant};

use connect4::bots::Level;
use connect4::coach::Coach;
use connect4::record::{Record, Store, move_string};
use connect4::rules::{Player, Rules, Status};
use connect4::solver::SolveError;
use serde::Serialize;

use super::progress::{Person, Progress};
use crate::repl::{Failure, Place, PlayerKind, players, series};

/// Mistakes are counted in this many of the latest games.
const GAMES_REVIEWED: usize = 40;
/// A game given up before anyone could have a line would pass for a flawless one.
const SHORTEST_GAME: usize = 7;
/// What is not reviewed by then is left for the next time, so that `stats` stays quick.
const REVIEWING_TIME: Duration = Duration::from_millis(300);

/// Whether a game has a result that goes in the record.
pub fn counts(record: &Record) -> bool {
    record.status() != Status::InProgress && !series::is_retry(record)
}

#[derive(Serialize)]
pub struct Pair<'a> {
    pub players: [&'a str; 2],
    pub wins: [u32; 2],
    pub draws: u32,
}

/// The pairs who played last come first, each in the places of their latest game.
pub fn pairs(games: &[Record]) -> Vec<Pair<'_>> {
    let mut pairs: Vec<Pair> = Vec::new();
    let mut index_of = HashMap::new();
    for record in games {
        let mut sides = Place::BOTH.map(|place| place.side(record));
        let players = sides.map(|side| record.name(side).as_str());
        let mut in_any_order = players;
        in_any_order.sort_unstable();
        let index = *index_of.entry(in_any_order).or_insert(pairs.len());
        if index == pairs.len() {
            pairs.push(Pair {
                players,
                wins: [0; 2],
                draws: 0,
            });
        }
        let pair = &mut pairs[index];
        if pair.players != players {
            sides.reverse();
        }
        match record.status() {
            Status::Won(winner) => pair.wins[usize::from(winner != sides[0])] += 1,
            _ => pair.draws += 1,
        }
    }
    pairs
}

#[derive(Default)]
pub struct Career {
    pub remembered: Person,
    pub level_beaten: Option<Level>,
    /// In each reviewed game, newest first.
    pub mistakes: Vec<usize>,
}

#[derive(Default)]
pub struct Careers {
    pub by_name: BTreeMap<String, Career>,
    /// How many games there was no time to count the mistakes of.
    pub unreviewed: usize,
}

impl Careers {
    /// `games` are those that count, newest first. What cannot be found out goes to `warn`.
    pub fn of(games: &[Record], store: &Store, mut warn: impl FnMut(Failure)) -> Careers {
        let progress = Progress::read(store).map_err(&mut warn);
        let is_damaged = progress.is_err();
        let progress = progress.unwrap_or_default();
        let latest = games.iter().filter(|record| is_reviewable(record));
        let latest: Vec<_> = latest.take(GAMES_REVIEWED).collect();
        let mistakes = count_mistakes(&latest, &progress.mistakes, &mut warn);

        let mut careers = Careers::default();
        for (name, &remembered) in &progress.people {
            careers.entry(name).remembered = remembered;
        }
        for (name, level) in games.iter().filter_map(level_beaten) {
            let career = careers.entry(name);
            career.level_beaten = career.level_beaten.max(Some(level));
        }
        for record in latest {
            match mistakes.get(&move_string(&record.game)) {
                Some(&counts) => careers.add_mistakes(record, counts),
                None => careers.unreviewed += 1,
            }
        }
        if mistakes != progress.mistakes && !is_damaged {
            Progress::update(store, |progress| progress.mistakes = mistakes).unwrap_or_else(warn);
        }
        careers
    }

    fn entry(&mut self, name: &str) -> &mut Career {
        self.by_name.entry(name.to_owned()).or_default()
    }

    fn add_mistakes(&mut self, record: &Record, counts: [usize; 2]) {
        for side in Player::BOTH {
            if PlayerKind::of(record, side) != PlayerKind::Bot {
                let career = self.entry(record.name(side).as_str());
                career.mistakes.push(counts[side.index()]);
            }
        }
    }
}

fn is_reviewable(record: &Record) -> bool {
    record.game.rules() == Rules::STANDARD
        && record.setup == 0
        && record.game.moves().len() >= SHORTEST_GAME
}

fn level_beaten(record: &Record) -> Option<(&str, Level)> {
    let level = players::level(record).filter(|level| Level::NUMBERED.contains(level))?;
    let person = players::opponents_side(record).other();
    let has_won = record.status() == Status::Won(person) && record.setup == 0;
    has_won.then(|| (record.name(person).as_str(), level))
}

/// By the games' moves. One review is always finished, so that each run gets further.
fn count_mistakes(
    records: &[&Record],
    known: &BTreeMap<String, [usize; 2]>,
    mut warn: impl FnMut(Failure),
) -> BTreeMap<String, [usize; 2]> {
    let start = Instant::now();
    let mut coach = Coach::default();
    let mut counts = BTreeMap::new();
    let mut failure: Option<SolveError> = None;
    for record in records {
        let moves = move_string(&record.game);
        if let Some(&count) = known.get(&moves).or(counts.get(&moves)) {
            counts.insert(moves, count);
        } else if start.elapsed() < REVIEWING_TIME && failure.is_none() {
            match coach.review(&record.game, |_| {}) {
                Ok(review) => {
                    _ = counts.insert(moves, Player::BOTH.map(|side| review.mistakes(side)))
                }
                Err(error) => failure = Some(error),
            }
        }
    }
    if let Some(error) = failure {
        warn(Failure::CannotReview(error));
    }
    counts
}
