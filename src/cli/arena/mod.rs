//! `match` and `tournament`.

mod game_files;
mod game_log;
mod game_printer;
mod json;
mod tables;

use std::fs;
use std::io::{self, IsTerminal, Write};
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use connect4::arena::{Contender, Settings, Tournament};
use connect4::rules::{Numbering, Rules};

use self::game_log::GameLog;
use self::game_printer::Listing;
use super::arena_args::ArenaFlags;
use super::args::fresh_seed;
use super::display::Display;
use super::errors::refusal;
use super::source::shown;
use crate::ui::progress_bar::{bar, with_progress};
use crate::ui::{screen, signals};

pub fn run(
    bots: &[String],
    rules: Rules,
    numbering: Numbering,
    flags: &ArenaFlags,
    display: &Display,
) -> Result<()> {
    let entries: Result<Vec<Contender>, _> = bots.iter().map(|bot| bot.parse()).collect();
    let tournament = Tournament::new(entries.map_err(refusal)?, settings(rules, flags));
    let tournament = Arc::new(tournament.map_err(refusal)?);
    if let Some(folder) = &flags.save {
        fs::create_dir_all(folder).with_context(|| format!("cannot save to {}", shown(folder)))?;
    }
    let control = tournament.settings().control.clone();
    signals::on_ending(move || control.cancel())?;

    let voice = display.voice();
    let look = if flags.watch { display.screen() } else { None };
    let listing = if flags.json {
        Some(Listing::Json)
    } else if flags.watch && look.is_none() {
        Some(Listing::Positions(numbering, voice))
    } else {
        None
    };
    let log = Arc::new(GameLog::new(
        Arc::clone(&tournament),
        flags.save.clone(),
        listing,
    ));
    let status = || {
        bar(
            tournament.finished_games(),
            tournament.total_games(),
            "games",
        )
    };
    let standings = match look {
        Some(look) => screen::watch(Arc::clone(&tournament), log.clone(), numbering, look)?,
        None if listing.is_some() && io::stdout().is_terminal() => tournament.run(&*log),
        None => with_progress(status, || tournament.run(&*log)),
    };
    let standings = standings.map_err(refusal)?;

    let failure = log.close()?;
    let mut out = io::BufWriter::new(io::stdout());
    if flags.json {
        json::write_ending(&mut out, &tournament, &standings)?;
        tables::write_forfeits(&mut io::stderr(), &tournament, &standings, voice)?;
    } else {
        tables::write_forfeits(&mut out, &tournament, &standings, voice)?;
        tables::write_tables(&mut out, &tournament, &standings, voice)?;
    }
    out.flush()?;
    failure.map_or(Ok(()), Err)
}

fn settings(rules: Rules, flags: &ArenaFlags) -> Settings {
    let mut settings = Settings::default();
    settings.rules = rules;
    settings.games = flags.games;
    settings.seed = flags.seed.unwrap_or_else(fresh_seed);
    settings.time = Duration::from_millis(flags.time_ms);
    settings.opening = flags.opening;
    settings.jobs = match NonZeroUsize::new(flags.jobs) {
        Some(jobs) if !flags.watch => jobs,
        _ => NonZeroUsize::MIN,
    };
    settings
}
