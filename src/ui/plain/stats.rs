//! The record as text: a table of the pairs, and a few lines about each person.

use std::io::{self, Write};

use connect4::rules::{Player, Status};

use super::print::write_lines;
use super::tables::write_table;
use crate::session::Rivalry;
use crate::session::stats::Stats;
use crate::ui::sentences::{self, Voice};

pub fn write_stats(out: &mut impl Write, stats: &Stats, voice: Voice) -> io::Result<()> {
    if stats.rivalries.iter().all(|pair| pair.score.games() == 0) {
        writeln!(out, "{}", sentences::NO_FINISHED_GAME)?;
    } else if voice == Voice::Spoken {
        write_lines(out, stats.rivalries.iter().map(sentences::rivalry))?;
    } else {
        let heading = ["PLAYERS", "WINS", "DRAWS", "SERIES", "STREAK", "LAST TEN"];
        let mut rows = vec![heading.map(String::from).to_vec()];
        rows.extend(stats.rivalries.iter().map(row));
        write_table(out, &rows, |column| (1..=3).contains(&column))?;
        writeln!(
            out,
            "W and L are the first player's wins and losses, with the latest on the right."
        )?;
        write_lines(out, stats.rivalries.iter().filter_map(assists))?;
    }
    for career in &stats.careers {
        writeln!(out, "\n{}", career.name)?;
        for line in sentences::career(career) {
            writeln!(out, "  {line}")?;
        }
    }
    match sentences::unreviewed(stats.unreviewed) {
        Some(note) => writeln!(out, "\n{note}"),
        None => Ok(()),
    }
}

fn assists(rivalry: &Rivalry) -> Option<String> {
    let [first, second] = &rivalry.players;
    let assisted = sentences::assisted([first.as_str(), second.as_str()], rivalry.assisted)?;
    Some(format!(
        "Between {first} and {second}, an assist helped {assisted}."
    ))
}

fn row(rivalry: &Rivalry) -> Vec<String> {
    let names = rivalry.players.each_ref().map(sentences::short);
    let score = |[first, second]: [u32; 2]| format!("{first} - {second}");
    let letter = |result: &Status| match result {
        Status::Won(Player::One) => 'W',
        Status::Won(Player::Two) => 'L',
        _ => 'D',
    };
    vec![
        names.join(" vs "),
        score(rivalry.score.wins),
        rivalry.score.draws.to_string(),
        score(rivalry.series),
        match rivalry.streak {
            [0, 0] => "-".into(),
            [wins, 0] => format!("{wins} W"),
            [_, losses] => format!("{losses} L"),
        },
        rivalry.last_ten.iter().map(letter).collect(),
    ]
}
