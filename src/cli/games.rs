//! `games`.

use std::io::{self, Write};

use anyhow::Result;

use super::errors::say;
use super::source::Source;
use crate::repl::series;
use crate::ui::game_list::write_games;
use crate::ui::sentences::Voice;

pub fn list(source: &Source, with_retries: bool, voice: Voice) -> Result<()> {
    let mut games = source.readable_games()?;
    let count = games.len();
    games.retain(|game| with_retries || !series::is_retry(&game.record));
    let mut out = io::BufWriter::new(io::stdout());
    write_games(&mut out, &games, voice)?;
    out.flush()?;
    if games.len() < count {
        say("--all lists the retries too.");
    }
    Ok(())
}
