//! `match` and `tournament`.

pub mod args;
mod bot_logs;
mod listing;
mod notices;
mod results;
mod saving;

use std::ffi::OsStr;
use std::io::{self, IsTerminal, Write};
use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use crate::store::files::clear_abandoned_drafts;
use anyhow::{Context, Result};
use connect4::arena::{Contender, Observer, Played, Settings, Standings, Tournament};

use self::args::ArenaFlags;
use self::bot_logs::BotListener;
use self::listing::{GamePrinter, Listing};
use self::notices::Notices;
use self::saving::{GameFiles, RunTerms, SavedRun};
use super::display::{Display, chosen_graphics};
use super::errors::{refusal, warn};
use super::source::{Source, shown};
use crate::store::files::locked;
use crate::ui::progress_bar::{bar, with_progress};
use crate::ui::sentences::Voice;
use crate::ui::{screen, signals};
use crate::words::count;

const MOST_POSITIONS: usize = 100_000;

pub fn run(source: &Source, bots: &[String], flags: &ArenaFlags, display: &Display) -> Result<()> {
    let entries: Result<Vec<Contender>, _> = bots.iter().map(|bot| bot.parse()).collect();
    let (mut tournament, files) =
        prepare(entries.map_err(refusal)?, settings(source, flags)?, flags)?;
    let (voice, numbering) = (display.voice(), source.numbering);
    let look = if flags.watch { display.screen() } else { None };
    let notices = Arc::new(Notices::new(look.is_some()));
    let listener = BotListener::new(
        tournament.contenders(),
        flags.log.as_deref(),
        notices.clone(),
    )?;
    let listener = Arc::new(listener);
    tournament.set_listener(listener.clone());
    let tournament = Arc::new(tournament);
    let control = tournament.settings().control.clone();
    signals::on_ending(move || control.cancel())?;

    let listing = if flags.json {
        Some(Listing::Json)
    } else if flags.watch && look.is_none() {
        Some(Listing::Positions(numbering, voice))
    } else {
        None
    };
    let observer = Arc::new(GameObserver {
        tournament: Arc::clone(&tournament),
        files,
        printer: listing.map(GamePrinter::new),
        notices: Arc::clone(&notices),
        failure: Mutex::default(),
    });
    let total = tournament.total_games();
    let status = || bar(tournament.finished_games(), total, "games");
    let standings = match look {
        Some(look) => {
            let (games, chosen) = (Arc::clone(&tournament), chosen_graphics());
            screen::watch(games, observer.clone(), numbering, look, chosen)?
        }
        None if listing.is_some() && io::stdout().is_terminal() => tournament.run(&*observer),
        None => with_progress(status, || tournament.run(&*observer))?,
    };
    notices.release();
    let standings = standings.map_err(refusal)?;

    if let Some(printer) = &observer.printer {
        printer.close()?;
    }
    let failure = locked(&observer.failure).take();
    if let Some(recalled) = observer.files.as_ref().and_then(GameFiles::recalled) {
        let games = count(recalled, "game");
        warn(format_args!("resumed with {games} from before"));
    }
    if flags.save.is_some() && failure.is_none() && standings.games() < total {
        warn("the same command with --resume plays the rest");
    }
    report(&tournament, &standings, flags.json, voice)?;
    failure.map_or_else(|| listener.check(), Err)
}

/// Nothing is written to the folder for a tournament that is refused.
fn prepare(
    entries: Vec<Contender>,
    mut settings: Settings,
    flags: &ArenaFlags,
) -> Result<(Tournament, Option<GameFiles>)> {
    let Some(folder) = &flags.save else {
        return Ok((Tournament::new(entries, settings).map_err(refusal)?, None));
    };
    let terms = RunTerms::of(&entries, &settings);
    let earlier = flags
        .resume
        .then(|| SavedRun::find(folder, &terms, flags.seed.is_none()));
    let earlier = earlier.transpose()?;
    settings.seed = earlier.as_ref().map_or(settings.seed, |run| run.terms.seed);
    let tournament = Tournament::new(entries, settings).map_err(refusal)?;
    let run = earlier.map_or_else(|| SavedRun::begin(folder, terms), Ok);
    let run = run.and_then(|run| clear_abandoned_drafts(folder).map(|()| run));
    let run = run.with_context(|| format!("cannot save to {}", shown(folder)))?;
    Ok((tournament, Some(GameFiles::new(folder, run, flags.resume))))
}

fn report(
    tournament: &Tournament,
    standings: &Standings,
    as_json: bool,
    voice: Voice,
) -> io::Result<()> {
    let mut out = io::BufWriter::new(io::stdout());
    if as_json {
        listing::write_json_ending(&mut out, tournament, standings)?;
        results::write_forfeits(&mut io::stderr(), tournament, standings, voice)?;
    } else {
        results::write_forfeits(&mut out, tournament, standings, voice)?;
        results::write_tables(&mut out, tournament, standings, voice)?;
        results::write_verdict(&mut out, tournament, standings)?;
    }
    out.flush()
}

fn settings(source: &Source, flags: &ArenaFlags) -> Result<Settings> {
    let mut settings = Settings::default();
    settings.rules = source.rules;
    settings.games = flags.games.unwrap_or(settings.games);
    // Short enough to type, since it is shown so that the games can be repeated.
    settings.seed = flags.seed.unwrap_or_else(|| fastrand::u64(..1_000_000));
    settings.time = Duration::from_millis(flags.time_ms);
    settings.overage = Duration::from_millis(flags.overage_ms);
    settings.gauntlet = flags.gauntlet;
    settings.opening = flags.opening;
    settings.jobs = match NonZeroUsize::new(flags.jobs) {
        Some(jobs) if !flags.watch => jobs,
        _ => NonZeroUsize::MIN,
    };
    if let Some(from) = &flags.from {
        start_from(&mut settings, source, from, flags.games)?;
    }
    Ok(settings)
}

/// `--from GAME` sets the positions, and the rules, which a grid or a saved game gives by itself.
/// Unless `games` says otherwise, there are enough to play each equally often from both sides.
fn start_from(
    settings: &mut Settings,
    source: &Source,
    from: &OsStr,
    games: Option<u64>,
) -> Result<()> {
    settings.from = source.positions(from, MOST_POSITIONS)?;
    if let Some(first) = settings.from.first() {
        settings.rules = first.rules();
    }
    let count = settings.from.len() as u64;
    settings.games = games.unwrap_or(settings.games.next_multiple_of(2 * count.max(1)));
    if count > 1 && settings.games < 2 * count {
        warn(format_args!(
            "it takes --games {} to play all {count} positions from both sides",
            2 * count
        ));
    }
    Ok(())
}

/// What becomes of each game as it ends.
struct GameObserver {
    tournament: Arc<Tournament>,
    files: Option<GameFiles>,
    printer: Option<GamePrinter>,
    notices: Arc<Notices>,
    /// The first error. One in printing stops the tournament; one in saving does not.
    failure: Mutex<Option<anyhow::Error>>,
}

impl Observer for GameObserver {
    #[inline]
    fn recall(&self, start: &Played) -> Option<Played> {
        self.files
            .as_ref()?
            .recall(&self.tournament, start, &self.notices)
    }

    fn finished(&self, played: &Played) {
        if let Some(files) = &self.files
            && !played.is_recalled
            && let Err(error) = files.save(&self.tournament, played)
        {
            locked(&self.failure).get_or_insert(error);
        }
        if let Some(printer) = &self.printer
            && let Err(error) = printer.print(&self.tournament, played)
        {
            locked(&self.failure).get_or_insert(error.into());
            self.tournament.settings().control.cancel();
        }
    }
}
