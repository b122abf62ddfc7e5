//! A tournament's results, as tables and as JSON.

use std::io::{self, Write};
use std::time::Duration;

use connect4::arena::{Played, Standing, Standings, Tournament};
use connect4::record::move_string;
use connect4::rules::Numbering;
use serde_json::{Value, json};

use crate::repl::phrases;
use crate::ui::draw::Line;
use crate::ui::plain::write_board;
use crate::ui::table::write_table;

/// `35 ns`, `4.20 us`, `17.3 ms`, `1.05 s`.
pub fn duration(time: Duration) -> String {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "us")];
    let (size, unit) = units
        .into_iter()
        .find(|&(size, _)| time.as_secs_f64() >= size)
        .unwrap_or((1e-9, "ns"));
    let amount = time.as_secs_f64() / size;
    let decimals = if unit == "ns" {
        0
    } else {
        usize::from(amount < 100.0) + usize::from(amount < 10.0)
    };
    format!("{amount:.decimals$} {unit}")
}

/// The standings, and the cross-table of each row's points against each column.
pub fn write_tables(
    out: &mut impl Write,
    tournament: &Tournament,
    standings: &Standings,
) -> io::Result<()> {
    let (played, total, settings) = (
        standings.games(),
        tournament.total_games(),
        tournament.settings(),
    );
    let games = if played < total {
        format!("Stopped after {played} of {total} games")
    } else {
        phrases::count(played, "game")
    };
    writeln!(
        out,
        "{games} of {}, seed {}\n",
        settings.rules, settings.seed
    )?;

    let table = standings.table();
    let name = |standing: &Standing| Line::shortened(standing.name.as_str(), 40);
    let heading = [
        "#", "Name", "Points", "Wins", "Draws", "Losses", "Forfeits", "Mean", "Worst", "Rating",
    ];
    let mut rows = vec![heading.map(String::from).to_vec()];
    for (place, standing) in (1..).zip(&table) {
        let Standing { tally, rating, .. } = standing;
        let mut row = vec![
            format!("{place}"),
            name(standing),
            tally.points().to_string(),
        ];
        row.extend(
            [tally.wins, tally.draws, tally.losses, standing.forfeits]
                .map(|count| count.to_string()),
        );
        let shown = |time: Duration| {
            if time.is_zero() {
                "-".into()
            } else {
                duration(time)
            }
        };
        row.extend([standing.mean_time, standing.worst_time].map(shown));
        row.push(format!("{:.0} +/-{:.0}", rating.elo, rating.margin));
        rows.push(row);
    }
    write_table(out, &rows, |column| column != 1)?;

    let numbers = (1..=table.len()).map(|place| format!("vs {place}"));
    let mut rows = vec![
        ["#".into(), "Points".into()]
            .into_iter()
            .chain(numbers)
            .collect(),
    ];
    for (place, standing) in (1..).zip(&table) {
        let points = table
            .iter()
            .map(|other| match other.contender == standing.contender {
                true => "-".into(),
                false => standings
                    .between(standing.contender, other.contender)
                    .points()
                    .to_string(),
            });
        rows.push(
            [format!("{place}"), name(standing)]
                .into_iter()
                .chain(points)
                .collect(),
        );
    }
    writeln!(out)?;
    write_table(out, &rows, |column| column != 1)
}

/// The first forfeit of each kind by each bot. Columns count from 1, as they do for the bot.
pub fn write_forfeits(
    out: &mut impl Write,
    tournament: &Tournament,
    standings: &Standings,
) -> io::Result<()> {
    for report in standings.forfeits() {
        let (name, game) = (
            tournament.contenders()[report.contender].name(),
            &report.game,
        );
        writeln!(
            out,
            "{name} forfeited {} by {}.",
            phrases::count(report.count, "game"),
            report.forfeit
        )?;
        let moves = if game.moves().is_empty() {
            "no moves".into()
        } else {
            format!("the moves {}", move_string(game))
        };
        writeln!(
            out,
            "In game {} it was to play {} after {moves}:",
            report.index + 1,
            game.turn().mark()
        )?;
        write_board(out, game.board(), Numbering::FromOne)?;
        writeln!(
            out,
            "{}\n",
            phrases::forfeit_details(&report.forfeit).join("\n")
        )?;
    }
    Ok(())
}

pub fn game_json(tournament: &Tournament, played: &Played) -> Value {
    let [first, second] = played
        .contenders
        .map(|contender| tournament.contenders()[contender].name().as_str());
    let moves: Vec<_> = played
        .game
        .moves()
        .iter()
        .map(|&column| Numbering::FromOne.number(column))
        .collect();
    json!({
        "game": played.index + 1,
        "first": first,
        "second": second,
        "moves": moves,
        "result": played.status().as_str(),
        "forfeit": played.forfeit.as_ref().map(|forfeit| forfeit.fault.as_str()),
    })
}

/// The members of the JSON object that follow `games`, and its closing brace.
pub fn json_ending(tournament: &Tournament, standings: &Standings) -> String {
    let milliseconds = |time: Duration| time.as_nanos() as f64 / 1e6;
    let entry = |standing: Standing| {
        json!({
            "name": standing.name.as_str(),
            "wins": standing.tally.wins,
            "draws": standing.tally.draws,
            "losses": standing.tally.losses,
            "forfeits": standing.forfeits,
            "points": standing.tally.points(),
            "mean_ms": milliseconds(standing.mean_time),
            "worst_ms": milliseconds(standing.worst_time),
            "rating": standing.rating.elo.round(),
            "rating_margin": standing.rating.margin.round(),
        })
    };
    let ending = json!({
        "standings": standings.table().into_iter().map(entry).collect::<Vec<_>>(),
        "seed": tournament.settings().seed,
        "complete": standings.games() == tournament.total_games(),
    });
    ending.to_string().split_off(1)
}
