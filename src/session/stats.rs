//! What `stats` shows: each pair's results, and each person's career.

use std::collections::{BTreeMap, HashMap};
use std::sync::MutexGuard;
use std::time::{Duration, Instant};

use connect4::bots::Level;
use connect4::coach::Coach;
use connect4::record::{Name, Record, Scoreline, move_string};
use connect4::rules::{Player, Status};
use connect4::solver::SolveError;
use serde_json::json;

use super::index::{Care, Index};
use super::progress::{Attainment, Progress};
use super::results::Results;
use super::saved_games::SavedGames;
use crate::repl::{Failure, Place, PlayerKind};

/// Mistakes are counted in this many of the latest games.
const GAMES_REVIEWED: usize = 40;
/// What is not reviewed by then is left for the next time, so that `stats` stays quick.
const REVIEWING_TIME: Duration = Duration::from_millis(300);

pub struct Stats {
    pub rivalries: Vec<Rivalry>,
    /// Of those who have anything to show, by name.
    pub careers: Vec<Career>,
    /// How many games there was no time to count the mistakes of.
    pub unreviewed: usize,
}

pub struct Career {
    pub name: Name,
    pub puzzles: Attainment,
    pub auto_level: Option<Level>,
    pub level_beaten: Option<Level>,
    /// In each reviewed game, newest first.
    pub mistakes: Vec<usize>,
}

impl Stats {
    /// What cannot be found out goes to `warn`.
    pub fn of(games: &SavedGames, mut warn: impl FnMut(Failure)) -> Result<Stats, Failure> {
        let index = checked_index(games, &mut warn)?;
        let results = &index.results;
        let progress = Progress::read(games.store()?).map_err(&mut warn);
        let is_damaged = progress.is_err();
        let progress = progress.unwrap_or_default();

        let latest = results
            .in_order(|game| game.is_reviewable)
            .into_iter()
            .rev();
        let open = |summary| {
            let opened = games.open_identified(index.name(summary));
            let mut record = opened.map_err(&mut warn).ok()?.0.record;
            results.fill_in_names(&mut record);
            Some(record)
        };
        let latest: Vec<_> = latest.take(GAMES_REVIEWED).filter_map(open).collect();
        let mistakes = count_mistakes(&latest, &progress.mistakes, &mut warn);
        let counts_in = |record: &Record| mistakes.get(&move_string(&record.game));

        let beaten = results.levels_beaten();
        let auto_players = results.auto_players();
        let solvers = progress
            .people
            .keys()
            .filter_map(|name| Name::new(name).ok());
        let unnamed = Place::BOTH.map(Place::default_name);
        let mut careers = BTreeMap::new();
        for name in results
            .known_names()
            .into_iter()
            .chain(unnamed)
            .chain(solvers)
        {
            let (person, puzzles) = (results.people.find(&name), progress.of(&name));
            let own_counts = |record: &Record| {
                let is_theirs = |&side: &Player| {
                    PlayerKind::of(record, side) != PlayerKind::Bot
                        && record.name(side).is_same_as(&name)
                };
                let side = Player::BOTH.into_iter().find(is_theirs)?;
                Some(counts_in(record)?[side.index()])
            };
            let has_played_auto = person.is_some_and(|person| auto_players.contains(&person));
            let career = Career {
                auto_level: if has_played_auto {
                    results.auto_level(&name, puzzles.old_level())
                } else {
                    puzzles.old_level()
                },
                level_beaten: person.and_then(|person| beaten.get(&person).copied()),
                mistakes: latest.iter().filter_map(own_counts).collect(),
                puzzles,
                name,
            };
            if !career.is_empty() {
                careers.entry(career.name.folded()).or_insert(career);
            }
        }
        let stats = Stats {
            rivalries: results.rivalries(),
            careers: careers.into_values().collect(),
            unreviewed: latest
                .iter()
                .filter(|record| counts_in(record).is_none())
                .count(),
        };
        if mistakes != progress.mistakes && !is_damaged {
            Progress::update(games, |progress| progress.mistakes = mistakes).unwrap_or_else(warn);
        }
        Ok(stats)
    }

    /// Puts the two players of a game first, in their places, even if they have finished none.
    pub fn lead_with(&mut self, record: &Record) {
        let pair = Place::BOTH.map(|place| record.name(place.side(record)).clone());
        let [first, second] = pair.each_ref().map(Name::folded);
        let found = self.rivalries.iter().position(|rivalry| {
            let names = rivalry.players.each_ref().map(Name::folded);
            names.contains(&first) && names.contains(&second)
        });
        let mut theirs =
            found.map_or_else(|| Rivalry::new(pair), |place| self.rivalries.remove(place));
        if theirs.players[0].folded() != first {
            theirs.reverse();
        }
        self.rivalries.insert(0, theirs);
        self.careers.sort_by_key(|career| {
            let name = career.name.folded();
            (name != first, name != second)
        });
    }
}

impl Career {
    fn is_empty(&self) -> bool {
        self.auto_level.or(self.level_beaten).is_none()
            && self.puzzles.puzzles_solved == 0
            && self.puzzles.lessons_done() == 0
            && self.mistakes.is_empty()
    }
}

/// All that two players have played. The first of them is `Player::One` here.
pub struct Rivalry {
    pub players: [Name; 2],
    pub score: Scoreline,
    pub series: [u32; 2],
    /// The wins in a row that one of them has now.
    pub streak: [u32; 2],
    /// The games in which each had an assist.
    pub assisted: [u32; 2],
    /// The latest last.
    pub last_ten: Vec<Status>,
}

impl Rivalry {
    fn new(players: [Name; 2]) -> Rivalry {
        Rivalry {
            players,
            score: Scoreline::default(),
            series: [0; 2],
            streak: [0; 2],
            assisted: [0; 2],
            last_ten: Vec::new(),
        }
    }

    fn reverse(&mut self) {
        self.players.reverse();
        self.score = self.score.reversed();
        self.series.reverse();
        self.streak.reverse();
        self.assisted.reverse();
        for result in &mut self.last_ten {
            if let Status::Won(winner) = result {
                *winner = winner.other();
            }
        }
    }

    fn add_earlier(&mut self, result: Status) {
        if let Status::Won(winner) = result
            && self.streak[winner.index()] == self.score.games()
        {
            self.streak[winner.index()] += 1;
        }
        self.score = self.score.with(result);
        if self.last_ten.len() < 10 {
            self.last_ten.insert(0, result);
        }
    }
}

impl Results {
    /// The pairs who played last come first, each in the places of their latest game.
    fn rivalries(&self) -> Vec<Rivalry> {
        let mut rivalries = Vec::new();
        let mut known = HashMap::new();
        for game in self.in_order(|_| true).into_iter().rev() {
            let pair = self.persons(game);
            let (index, places) = *known.entry(self.pair(game)).or_insert_with(|| {
                rivalries.push(Rivalry::new(
                    game.players.map(|name| self.people.name(name).clone()),
                ));
                (rivalries.len() - 1, pair)
            });
            rivalries[index].add_earlier(game.result(pair != places));
            if let Some(assist) = game.assist(pair != places) {
                rivalries[index].assisted[assist.side.index()] += 1;
            }
        }
        for game in self.counted() {
            let pair = self.persons(game);
            if let Some(winner) = (0..2).find(|&place| game.series_winner.has(place))
                && let Some(&(index, places)) = known.get(&self.pair(game))
            {
                rivalries[index].series[winner ^ usize::from(pair != places)] += 1;
            }
        }
        rivalries
    }
}

/// The pairs alone, for programs.
pub fn to_json(games: &SavedGames, warn: impl FnMut(Failure)) -> Result<String, Failure> {
    let winner = |result: &Status| match result {
        Status::Won(winner) => Some(winner.index()),
        _ => None,
    };
    let pair = |rivalry: &Rivalry| {
        json!({
            "players": rivalry.players.each_ref().map(Name::as_str),
            "wins": rivalry.score.wins,
            "draws": rivalry.score.draws,
            "series": rivalry.series,
            "streak": rivalry.streak,
            "assisted": rivalry.assisted,
            "last_ten": rivalry.last_ten.iter().map(winner).collect::<Vec<_>>(),
        })
    };
    let rivalries = checked_index(games, warn)?.results.rivalries();
    Ok(serde_json::Value::from_iter(rivalries.iter().map(pair)).to_string())
}

/// The whole record is worth a look at every file.
fn checked_index(
    games: &SavedGames,
    warn: impl FnMut(Failure),
) -> Result<MutexGuard<'_, Index>, Failure> {
    let index = games.index(Care::EveryFile)?;
    games.warn_of_damage(&index, None, warn);
    Ok(index)
}

/// By the games' moves. One review is always finished, so that each run gets further.
fn count_mistakes(
    records: &[Record],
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
