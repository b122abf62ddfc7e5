//! How each person is getting on: the level beaten, puzzles solved and mistakes over time.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::time::{Duration, Instant};

use connect4::bots::Level;
use connect4::coach::Coach;
use connect4::record::{Record, Store, move_string, printable};
use connect4::rules::Rules;
use connect4::rules::{Player, Status};
use connect4::solver::SolveError;

use crate::cli::errors::warn;
use crate::repl::{SavedGame, Seat, configure};
use crate::ui::progress_file::{Person, Progress};
use crate::ui::sentences::count;

/// Mistakes are counted in this many of the latest games, and averaged over each few.
const GAMES_REVIEWED: usize = 40;
const GAMES_TO_A_MEAN: usize = 5;
/// A game given up before anyone could have a line would pass for a flawless one.
const SHORTEST_GAME: usize = 7;
/// What is not reviewed by then is left for the next time, so that `stats` stays quick.
const REVIEWING_TIME: Duration = Duration::from_millis(300);

#[derive(Default)]
struct Career {
    remembered: Person,
    level_beaten: Option<Level>,
    /// In each reviewed game, newest first.
    mistakes: Vec<usize>,
}

/// `games` are the finished ones that count, newest first.
pub fn write(out: &mut impl Write, games: &[&SavedGame], store: &Store) -> io::Result<()> {
    let progress = Progress::read(store).inspect_err(|error| warn(error));
    let is_damaged = progress.is_err();
    let progress = progress.unwrap_or_default();
    let records = || games.iter().map(|game| &game.record);
    let is_reviewable = |record: &&Record| {
        record.game.rules() == Rules::STANDARD
            && record.setup == 0
            && record.game.moves().len() >= SHORTEST_GAME
    };
    let latest: Vec<_> = records()
        .filter(is_reviewable)
        .take(GAMES_REVIEWED)
        .collect();
    let mistakes = count_mistakes(&latest, &progress.mistakes);

    let mut careers: BTreeMap<&str, Career> = BTreeMap::new();
    for (name, &remembered) in &progress.people {
        careers.entry(name).or_default().remembered = remembered;
    }
    for record in records() {
        if let Some((name, level)) = level_beaten(record) {
            let career = careers.entry(name).or_default();
            career.level_beaten = career.level_beaten.max(Some(level));
        }
    }
    let mut unreviewed = 0;
    for record in latest {
        let Some(counts) = mistakes.get(&move_string(&record.game)) else {
            unreviewed += 1;
            continue;
        };
        for side in Player::BOTH
            .into_iter()
            .filter(|&side| Seat::of(record, side) != Seat::Bot)
        {
            careers
                .entry(record.name(side).as_str())
                .or_default()
                .mistakes
                .push(counts[side.index()]);
        }
    }
    for (name, career) in &careers {
        write_career(out, &printable(name), career)?;
    }
    if unreviewed > 0 {
        writeln!(
            out,
            "\nThe mistakes leave out {} that the next stats will review.",
            count(unreviewed as u64, "game")
        )?;
    }
    if mistakes != progress.mistakes
        && !is_damaged
        && let Err(error) = Progress::update(store, |progress| progress.mistakes = mistakes)
    {
        warn(error);
    }
    Ok(())
}

fn level_beaten(record: &Record) -> Option<(&str, Level)> {
    let level = configure::level(record).filter(|level| Level::NUMBERED.contains(level))?;
    let person = configure::opponents_side(record).other();
    let has_won = record.status() == Status::Won(person) && record.setup == 0;
    has_won.then(|| (record.name(person).as_str(), level))
}

/// By the games' moves. One review is always finished, so that each run gets further.
fn count_mistakes(
    records: &[&Record],
    known: &BTreeMap<String, [usize; 2]>,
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
        warn(format_args!("cannot count the mistakes: {error}"));
    }
    counts
}

fn write_career(out: &mut impl Write, name: &str, career: &Career) -> io::Result<()> {
    writeln!(out, "\n{name}")?;
    if let Some(level) = career.level_beaten {
        writeln!(out, "  Highest level beaten: {level}.")?;
    }
    if let Some(level) = career.remembered.level_reached() {
        writeln!(out, "  The auto bot plays at {level}.")?;
    }
    if career.remembered.puzzles_solved > 0 {
        let length = career.remembered.difficulty().win_in();
        writeln!(
            out,
            "  Puzzles solved: {}. The next is a win in {length}.",
            career.remembered.puzzles_solved
        )?;
    }
    if !career.mistakes.is_empty() {
        let mean = |games: &[usize]| {
            format!(
                "{:.1}",
                games.iter().sum::<usize>() as f64 / games.len() as f64
            )
        };
        let means: Vec<_> = career
            .mistakes
            .chunks(GAMES_TO_A_MEAN)
            .rev()
            .map(mean)
            .collect();
        let games = count(career.mistakes.len() as u64, "game");
        writeln!(
            out,
            "  Mistakes a game, in {games}, oldest first: {}.",
            means.join(", ")
        )?;
    }
    Ok(())
}
