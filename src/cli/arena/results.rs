//! A tournament's results, for people: the tables, the forfeits, and what the games show.

use std::io::{self, Write};
use std::time::Duration;

use connect4::arena::{Standing, Standings, Tournament};
use connect4::record::{Name, move_string};
use connect4::rules::Numbering;

use crate::ui::draw::Line;
use crate::ui::plain::{write_board, write_lines, write_table};
use crate::ui::sentences::{self, Voice, duration};
use crate::words::count;

/// The standings, and the cross-table.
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
    let rules = sentences::rules(settings.rules, voice);
    writeln!(out, "{games} of {rules}, seed {}\n", settings.seed)?;

    let table = standings.table();
    if voice == Voice::Spoken {
        return write_lines(out, table.iter().map(in_a_sentence));
    }
    let is_number = |column| column != 1;
    write_table(out, &ranking(&table), is_number)?;
    writeln!(out)?;
    write_table(out, &cross_table(&table, standings), is_number)
}

fn ranking(table: &[Standing]) -> Vec<Vec<String>> {
    let heading = [
        "#", "Name", "Points", "Wins", "Draws", "Losses", "Forfeits", "Mean", "Worst", "Rating",
    ];
    let time = |time: Duration| match time {
        Duration::ZERO => "-".into(),
        _ => duration(time),
    };
    let mut rows = vec![heading.map(String::from).to_vec()];
    for (place, standing) in (1..).zip(table) {
        let Standing { tally, rating, .. } = standing;
        let counts = [tally.wins, tally.draws, tally.losses, standing.forfeits];
        let mut row = row_start(place, standing);
        row.push(tally.points().to_string());
        row.extend(counts.map(|count| count.to_string()));
        row.extend([standing.mean_time, standing.worst_time].map(time));
        row.push(format!("{:.0} +/-{:.0}", rating.elo, rating.margin));
        rows.push(row);
    }
    rows
}

/// Each row's points against each column.
fn cross_table(table: &[Standing], standings: &Standings) -> Vec<Vec<String>> {
    let points = |own: &Standing, other: &Standing| {
        let (own, other) = (own.contender, other.contender);
        if standings.are_paired(own, other) {
            standings.between(own, other).points().to_string()
        } else {
            "-".into()
        }
    };
    let mut heading = vec!["#".into(), "Points".into()];
    heading.extend((1..=table.len()).map(|place| format!("vs {place}")));
    let mut rows = vec![heading];
    for (place, own) in (1..).zip(table) {
        let mut row = row_start(place, own);
        row.extend(table.iter().map(|other| points(own, other)));
        rows.push(row);
    }
    rows
}

fn row_start(place: usize, standing: &Standing) -> Vec<String> {
    let name = Line::shortened(standing.name.as_str(), 40);
    vec![place.to_string(), name]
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
        let (game, games) = (&report.game, count(report.count, "game"));
        writeln!(out, "{name} forfeited {games} by {}.", report.forfeit)?;
        let moves = if game.moves().is_empty() {
            "no moves".into()
        } else {
            format!("the moves {}", move_string(game))
        };
        let (number, mark) = (report.index + 1, game.turn().mark());
        writeln!(out, "In game {number} it was to play {mark} after {moves}:")?;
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
    match tournament.contenders() {
        [first, second] => writeln!(out, "{}", verdict([first.name(), second.name()], standings)),
        _ => Ok(()),
    }
}

fn verdict(names: [&Name; 2], standings: &Standings) -> String {
    let Some(winner) = standings.stronger() else {
        let [first, second] = names;
        return format!("These games cannot tell whether {first} or {second} is stronger.");
    };
    let (stronger, weaker) = (names[winner], names[1 - winner]);
    let verdict = format!("{stronger} is stronger than {weaker}, with 95 percent confidence");
    let mut forfeits = standings.forfeits().iter();
    if forfeits.any(|report| report.contender != winner) {
        return format!("{verdict}, if forfeits count.");
    }
    verdict + "."
}

fn repeats(tournament: &Tournament, standings: &Standings) -> String {
    let (distinct, games) = (standings.distinct_games(), standings.games());
    let verb = if distinct.count == 1 { "was" } else { "were" };
    let all = count(games, "game");
    let mut text = format!("{} of {all} {verb} distinct.", distinct.count);
    if !distinct.is_exact {
        text.insert_str(0, "An estimated ");
    }
    if distinct.count < games {
        text += " A repeated game counts once in the margin.";
    }
    if 2 * distinct.count < games && tournament.settings().opening == 0 {
        text += " Try --opening 4 to vary them.";
    }
    text
}
