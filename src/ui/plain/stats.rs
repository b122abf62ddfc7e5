//! The record as text: a table of the pairs, and a few lines about each person.

use std::io::{self, Write};

use connect4::record::printable;

use super::tables::write_table;
use crate::session::stats::{Career, Careers, Pair};
use crate::ui::draw::Line;
use crate::ui::sentences::{self, Voice, count};

/// Mistakes are averaged over each few games.
const GAMES_TO_A_MEAN: usize = 5;

pub fn write_stats(
    out: &mut impl Write,
    pairs: &[Pair],
    careers: &Careers,
    voice: Voice,
) -> io::Result<()> {
    if pairs.is_empty() {
        writeln!(out, "No game has been finished yet.")?;
    } else if voice == Voice::Spoken {
        write_sentences(out, pairs)?;
    } else {
        write_pairs(out, pairs)?;
    }
    for (name, career) in &careers.by_name {
        write_career(out, &printable(name), career)?;
    }
    if careers.unreviewed > 0 {
        let games = count(careers.unreviewed as u64, "game");
        writeln!(
            out,
            "\nThe mistakes leave out {games} that the next stats will review."
        )?;
    }
    Ok(())
}

fn write_pairs(out: &mut impl Write, pairs: &[Pair]) -> io::Result<()> {
    let mut rows = vec![["PLAYERS", "WINS", "DRAWS"].map(String::from).to_vec()];
    for pair in pairs {
        let [first, second] = pair.players.map(|name| Line::shortened(name, 20));
        rows.push(vec![
            format!("{first} vs {second}"),
            format!("{} - {}", pair.wins[0], pair.wins[1]),
            pair.draws.to_string(),
        ]);
    }
    write_table(out, &rows, |column| column > 0)
}

fn write_sentences(out: &mut impl Write, pairs: &[Pair]) -> io::Result<()> {
    for Pair {
        players,
        wins,
        draws,
    } in pairs
    {
        let [first, second] = [0, 1].map(|place| {
            format!(
                "{} has won {}",
                players[place],
                sentences::count(wins[place], "game")
            )
        });
        writeln!(
            out,
            "{first} and {second}, with {}.",
            sentences::count(*draws, "draw")
        )?;
    }
    Ok(())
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
