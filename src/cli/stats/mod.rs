//! `stats`: each pair's record, and each person's progress.

mod progress;

use std::collections::HashMap;
use std::io::{self, Write};

use anyhow::Result;
use connect4::rules::Status;
use serde::Serialize;

use super::source::Source;
use crate::repl::{Place, SavedGame, series};
use crate::ui::draw::Line;
use crate::ui::sentences::{self, Voice};
use crate::ui::table::write_table;

#[derive(Serialize)]
struct Pair<'a> {
    players: [&'a str; 2],
    wins: [u32; 2],
    draws: u32,
}

pub fn run(source: &Source, as_json: bool, voice: Voice) -> Result<()> {
    let games = source.readable_games()?;
    let counts = |game: &&SavedGame| {
        game.record.status() != Status::InProgress && !series::is_retry(&game.record)
    };
    let games: Vec<_> = games.iter().filter(counts).collect();
    let pairs = tally(&games);
    let mut out = io::BufWriter::new(io::stdout());
    if as_json {
        writeln!(out, "{}", serde_json::to_string(&pairs)?)?;
    } else if pairs.is_empty() {
        writeln!(out, "No game has been finished yet.")?;
    } else if voice == Voice::Spoken {
        write_sentences(&mut out, &pairs)?;
    } else {
        write_pairs(&mut out, &pairs)?;
    }
    if let (Some(store), false) = (&source.store, as_json) {
        progress::write(&mut out, &games, store)?;
    }
    Ok(out.flush()?)
}

/// The pairs who played last come first, each in the places of their latest game.
fn tally<'a>(games: &[&'a SavedGame]) -> Vec<Pair<'a>> {
    let mut pairs: Vec<Pair> = Vec::new();
    let mut index_of = HashMap::new();
    for record in games.iter().map(|game| &game.record) {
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
