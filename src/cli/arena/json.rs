//! A tournament as one JSON object, written piece by piece.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::time::Duration;

use connect4::arena::{Played, Standing, Standings, Tournament};
use connect4::rules::Numbering;
use serde::Serialize;

/// The games come before the standings, so that none has to be kept until the end.
pub const OPENING: &str = "{\"games\":[";

#[derive(Serialize)]
struct GameJson<'a> {
    game: u64,
    first: &'a str,
    second: &'a str,
    moves: Vec<usize>,
    result: &'static str,
    forfeit: Option<&'static str>,
    columns: usize,
    rows: usize,
    connect: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    setup: Option<NonZeroUsize>,
}

#[derive(Serialize)]
struct EndingJson<'a> {
    standings: Vec<StandingJson<'a>>,
    seed: u64,
    complete: bool,
    distinct_games: u64,
    distinct_exact: bool,
    stronger: Option<&'a str>,
}

#[derive(Serialize)]
struct StandingJson<'a> {
    name: &'a str,
    wins: u64,
    draws: u64,
    losses: u64,
    forfeits: u64,
    points: f64,
    mean_ms: f64,
    worst_ms: f64,
    rating: f64,
    rating_margin: f64,
}

pub fn write_game(
    out: &mut impl Write,
    tournament: &Tournament,
    played: &Played,
) -> io::Result<()> {
    let name = |contender: usize| tournament.contenders()[contender].name().as_str();
    let number = |&column: &usize| Numbering::FromOne.number(column);
    let rules = played.game.rules();
    let game = GameJson {
        game: played.index + 1,
        first: name(played.contenders[0]),
        second: name(played.contenders[1]),
        moves: played.game.moves().iter().map(number).collect(),
        result: played.status().as_str(),
        forfeit: played
            .forfeit
            .as_ref()
            .map(|forfeit| forfeit.fault.as_str()),
        columns: rules.columns(),
        rows: rules.rows(),
        connect: rules.connect(),
        setup: NonZeroUsize::new(played.setup),
    };
    Ok(serde_json::to_writer(out, &game)?)
}

/// The members that follow `games`, and the closing brace.
pub fn write_ending(
    out: &mut impl Write,
    tournament: &Tournament,
    standings: &Standings,
) -> io::Result<()> {
    let table = standings.table();
    let distinct = standings.distinct_games();
    let name = |contender: usize| tournament.contenders()[contender].name().as_str();
    let ending = serde_json::to_string(&EndingJson {
        standings: table.iter().map(standing_json).collect(),
        seed: tournament.settings().seed,
        complete: standings.games() == tournament.total_games(),
        distinct_games: distinct.count,
        distinct_exact: distinct.is_exact,
        stronger: standings.stronger().map(name),
    })?;
    writeln!(out, ",{}", ending.trim_start_matches('{'))
}

fn standing_json(standing: &Standing) -> StandingJson<'_> {
    let milliseconds = |time: Duration| time.as_nanos() as f64 / 1e6;
    StandingJson {
        name: standing.name.as_str(),
        wins: standing.tally.wins,
        draws: standing.tally.draws,
        losses: standing.tally.losses,
        forfeits: standing.forfeits,
        points: standing.tally.points(),
        mean_ms: milliseconds(standing.mean_time),
        worst_ms: milliseconds(standing.worst_time),
        rating: standing.rating.elo.round(),
        rating_margin: standing.rating.margin.round(),
    }
}
