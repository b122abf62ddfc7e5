//! A tournament's results, for people: the tables, the forfeits, and what the games show.

use std::io::{self, Write};
use std::time::Duration;

use connect4::arena::{Standing, Standings, Tournament};
use connect4::coach::count;
use connect4::record::move_string;
use connect4::rules::Numbering;

use crate::ui::draw::Line;
use crate::ui::plain::write_board;
use crate::ui::plain::write_table;
use crate::ui::sentences::{self, Voice, duration};

/// The standings, and the cross-table of each row's points against each column.
pub fn write_tables(
    out: &mut impl Write,
    tournament: &Tournament,
    standings: &Standings,
    voice: Voice,
) -> io::Result<()> {
    let played = standings.games();
    let total = tournament.total_games();
    let settings = tournament.settings();
    let games = if played < total {
        format!("Stopped after {played} of {total} games")
    } else {
        count(played, "game")
    };
    writeln!(
        out,
        "{games} of {}, seed {}\n",
        sentences::rules(settings.rules, voice),
        settings.seed
    )?;

    let table = standings.table();
    if voice == Voice::Spoken {
        return table
            .iter()
            .try_for_each(|standing| writeln!(out, "{}", in_a_sentence(standing)));
    }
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
        let points = table.iter().map(|other| {
            if !standings.are_paired(standing.contender, other.contender) {
                return "-".into();
            }
            standings
                .between(standing.contender, other.contender)
                .points()
                .to_string()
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

fn in_a_sentence(Standing { name, tally, .. }: &Standing) -> String {
    format!(
        "{name} won {}, drew {} and lost {}.",
        tally.wins, tally.draws, tally.losses
    )
}

/// The first forfeit of each kind by each bot. Columns count from 1, as they do for the bot.
pub fn write_forfeits(
    out: &mut impl Write,
    tournament: &Tournament,
    standings: &Standings,
    voice: Voice,
) -> io::Result<()> {
    for report in standings.forfeits() {
        let name = tournament.contenders()[report.contender].name();
        let game = &report.game;
        writeln!(
            out,
            "{name} forfeited {} by {}.",
            count(report.count, "game"),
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
        if voice == Voice::Written {
            write_board(out, game.board(), Numbering::FromOne)?;
        }
        if !report.is_recalled {
            writeln!(out, "{}", sentences::forfeit_details(&report.forfeit))?;
        }
        writeln!(out)?;
    }
    Ok(())
}

/// How many games were distinct, and of two contenders, which is stronger.
pub fn write_verdict(
    out: &mut impl Write,
    tournament: &Tournament,
    standings: &Standings,
) -> io::Result<()> {
    writeln!(out, "\n{}", repeats(tournament, standings))?;
    let [first, second] = tournament.contenders() else {
        return Ok(());
    };
    let names = [first.name(), second.name()];
    let Some(winner) = standings.stronger() else {
        return writeln!(
            out,
            "These games cannot tell whether {} or {} is stronger.",
            names[0], names[1]
        );
    };
    let loser = 1 - winner;
    let has_forfeited = standings
        .forfeits()
        .iter()
        .any(|report| report.contender == loser);
    let proviso = if has_forfeited {
        ", if forfeits count"
    } else {
        ""
    };
    writeln!(
        out,
        "{} is stronger than {}, with 95 percent confidence{proviso}.",
        names[winner], names[loser]
    )
}

fn repeats(tournament: &Tournament, standings: &Standings) -> String {
    let (distinct, games) = (standings.distinct_games(), standings.games());
    let mut text = format!(
        "{}{} of {} {} distinct.",
        if distinct.is_exact {
            ""
        } else {
            "An estimated "
        },
        distinct.count,
        count(games, "game"),
        if distinct.count == 1 { "was" } else { "were" },
    );
    if distinct.count < games {
        text += " A repeated game counts once in the margin.";
    }
    if 2 * distinct.count < games && tournament.settings().opening == 0 {
        text += " Try --opening 4 to vary them.";
    }
    text
}
