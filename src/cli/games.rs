//! `games` and `export`.

use std::ffi::OsString;
use std::io::{self, Write};

use anyhow::Result;
use connect4::record::{Name, move_string, printable};
use connect4::rules::Rules;

use super::args::Format;
use super::source::{Source, warn_of};
use crate::ui::draw::Line;
use crate::ui::table::write_table;

pub fn list(source: &Source) -> Result<()> {
    let mut rows = vec![
        ["NAME", "DATE", "PLAYERS", "MOVES", "RESULT"]
            .map(String::from)
            .to_vec(),
    ];
    for game in source.saved_games()? {
        let Ok(mut record) = game.record.inspect_err(|error| warn_of(&game.path, error)) else {
            continue;
        };
        for name in &mut record.players {
            *name = Name::new(&Line::shortened(name.as_str(), 20))?;
        }
        let [first, second] = &record.players;
        let rules = record.game.rules();
        let variant = if rules == Rules::default() {
            String::new()
        } else {
            format!(" ({rules})")
        };
        rows.push(vec![
            printable(&game.name),
            game.date.to_minute(),
            format!("{first} vs {second}"),
            record.game.moves().len().to_string(),
            record.result() + &variant,
        ]);
    }
    let mut out = io::BufWriter::new(io::stdout());
    if rows.len() == 1 {
        writeln!(out, "No saved games yet.")?;
    } else {
        write_table(&mut out, &rows, |column| column == 3)?;
    }
    Ok(out.flush()?)
}

pub fn export(source: &Source, games: &[OsString], format: Format) -> Result<()> {
    let mut out = io::BufWriter::new(io::stdout());
    for game in games {
        source.for_each_game(game, |record| match format {
            Format::Moves => writeln!(out, "{}", move_string(&record.game)),
            Format::Text => write!(out, "{}", record.to_text()),
            Format::Json => writeln!(out, "{}", record.to_json()),
        })?;
    }
    Ok(out.flush()?)
}
