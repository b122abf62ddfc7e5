//! `match` and `tournament`.

use std::fs;
use std::io::{self, IsTerminal, Write};
use std::num::NonZeroUsize;
use std::time::Duration;

use anyhow::{Context, Result};
use connect4::arena::{Contender, Observer, Settings, Tournament};
use connect4::rules::{Numbering, Rules};

use super::args::Event;
use super::display::Display;
use super::play::refusal;
use super::scribe::{Listing, Scribe};
use super::source::shown;
use super::{fresh_seed, results};
use crate::ui::progress::{bar, with_progress};
use crate::ui::{screen, signals};

pub fn run(
    bots: &[String],
    rules: Rules,
    numbering: Numbering,
    event: &Event,
    display: &Display,
) -> Result<()> {
    let entries = bots
        .iter()
        .map(|bot| bot.parse())
        .collect::<Result<Vec<Contender>, _>>()
        .map_err(refusal)?;
    let mut settings = Settings::default();
    settings.rules = rules;
    settings.games = event.games;
    settings.seed = event.seed.unwrap_or_else(fresh_seed);
    settings.time = Duration::from_millis(event.time_ms);
    settings.opening = event.opening;
    settings.jobs = NonZeroUsize::new(event.jobs)
        .filter(|_| !event.watch)
        .unwrap_or(NonZeroUsize::MIN);
    let control = settings.control.clone();
    let tournament = Tournament::new(entries, settings).map_err(refusal)?;
    if let Some(folder) = &event.save {
        fs::create_dir_all(folder).with_context(|| format!("cannot save to {}", shown(folder)))?;
    }
    signals::on_ending(move || control.cancel())?;

    let look = display.screen().filter(|_| event.watch);
    let listing = match (event.json, event.watch && look.is_none()) {
        (true, _) => Some(Listing::Json),
        (_, true) => Some(Listing::Positions(numbering)),
        _ => None,
    };
    let scribe = Scribe::new(&tournament, event.save.clone(), listing);
    let status = || {
        bar(
            tournament.finished_games(),
            tournament.total_games(),
            "games",
        )
    };
    let standings = match look {
        Some(look) => screen::watch(
            &tournament,
            &|played| scribe.finished(played),
            numbering,
            look,
        )?,
        None if listing.is_some() && io::stdout().is_terminal() => tournament.run(&scribe),
        None => with_progress(status, || tournament.run(&scribe)),
    };
    let standings = standings.map_err(refusal)?;

    let failure = scribe.close()?;
    let mut out = io::BufWriter::new(io::stdout());
    if event.json {
        writeln!(out, ",{}", results::json_ending(&tournament, &standings))?;
        results::write_forfeits(&mut io::stderr(), &tournament, &standings)?;
    } else {
        results::write_forfeits(&mut out, &tournament, &standings)?;
        results::write_tables(&mut out, &tournament, &standings)?;
    }
    out.flush()?;
    failure.map_or(Ok(()), Err)
}
