//! What the games show, in sentences.

use std::io::{self, Write};

use connect4::arena::{Standings, Tournament};
use connect4::coach::count;

/// How many games were distinct, and of two contenders, which is stronger.
pub fn write(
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
