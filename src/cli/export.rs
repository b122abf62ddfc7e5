//! `export`.

use std::ffi::OsString;
use std::io::{self, Write};

use anyhow::Result;
use clap::ValueEnum;
use connect4::record::move_string;

use super::source::Source;

#[derive(Clone, Copy, ValueEnum)]
pub enum Format {
    Moves,
    Text,
    Json,
}

pub fn run(source: &Source, games: &[OsString], format: Format) -> Result<()> {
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
