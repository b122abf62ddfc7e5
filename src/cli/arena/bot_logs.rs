//! Listens to the programs: keeps their files under `--log DIR`, and passes on what cannot wait
//! for the report.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result};
use connect4::arena::{Activity, Contender, Listener};
use connect4::record::Name;

use super::notices::Notices;
use super::saving::{in_a_file_name, numbered_paths};
use crate::cli::source::shown;
use crate::store::files::locked;
use crate::ui::sentences;

/// A line of standard error that starts with this is meant for whoever runs the tournament.
const WARNING: &str = "connect4 warning: ";
const MOST_WARNINGS: usize = 5;
const CAP_MIB: usize = 10;
const LAST_LINE: &str = "(the log is full, and the rest is left out)\n";

pub struct BotListener {
    bots: Vec<Mutex<BotNotes>>,
    notices: Arc<Notices>,
}

/// Shared by all of a bot's processes, so that each thing is said once.
struct BotNotes {
    name: Name,
    log: Option<LogFile>,
    warnings: Vec<String>,
    has_ended_early: bool,
    has_guessed: bool,
}

impl Listener for BotListener {
    fn hear(&self, contender: usize, game: Option<u64>, activity: Activity) {
        let bot = &mut *locked(&self.bots[contender]);
        if let Some(log) = &mut bot.log {
            log.add(game, activity, &self.notices);
        }
        match activity {
            Activity::Stderr(line) => {
                if let Some(warning) = line.strip_prefix(WARNING)
                    && bot.warnings.len() < MOST_WARNINGS
                    && !bot.warnings.iter().any(|given| given == warning)
                {
                    self.notices
                        .warn(format_args!("{}: {warning:.200}", bot.name));
                    bot.warnings.push(warning.to_owned());
                }
            }
            Activity::EarlyEnd(forfeit) if !bot.has_ended_early => {
                bot.has_ended_early = true;
                let (name, detail) = (&bot.name, &forfeit.detail);
                let heading = format!("{name} failed before its first reply: {detail}.");
                let lines = [vec![heading], sentences::last_words(forfeit)].concat();
                self.notices.tell(lines.join("\n"));
            }
            Activity::Guess if !bot.has_guessed => {
                bot.has_guessed = true;
                self.notices.warn(sentences::not_yet_sure(&bot.name));
            }
            _ => {}
        }
    }
}

impl BotListener {
    /// With a `folder`, each program gets a log there.
    pub fn new(
        contenders: &[Contender],
        folder: Option<&Path>,
        notices: Arc<Notices>,
    ) -> Result<BotListener> {
        if folder.is_some() && contenders.iter().all(|bot| bot.command().is_none()) {
            notices.warn("there is nothing to log, as built-in bots get no requests");
        }
        let mut bots = Vec::new();
        for (place, contender) in contenders.iter().enumerate() {
            let name = contender.name().clone();
            let log = folder
                .filter(|_| contender.command().is_some())
                .map(|folder| {
                    LogFile::create(folder, place, &name)
                        .with_context(|| format!("cannot log to {}", shown(folder)))
                });
            bots.push(Mutex::new(BotNotes {
                log: log.transpose()?,
                name,
                warnings: Vec::new(),
                has_ended_early: false,
                has_guessed: false,
            }));
        }
        Ok(BotListener { bots, notices })
    }

    /// Fails if a log could not be written to its end.
    pub fn check(&self) -> Result<()> {
        for bot in &self.bots {
            if let Some(log) = &mut locked(bot).log
                && let Some(error) = log.failure.take()
            {
                return Err(error).context(format!("cannot write the log {}", shown(&log.path)));
            }
        }
        Ok(())
    }
}

/// One program's log.
struct LogFile {
    path: PathBuf,
    /// Not buffered, so that it can be followed as it grows. `None` once full or failed.
    file: Option<File>,
    room: usize,
    failure: Option<io::Error>,
}

impl LogFile {
    /// Under a name like `1-ada.log`, for the first entry, and never over an earlier file.
    fn create(folder: &Path, place: usize, name: &Name) -> io::Result<LogFile> {
        fs::create_dir_all(folder)?;
        let stem = format!("{}-{}", place + 1, in_a_file_name(name));
        let is_taken = |error: &io::Error| error.kind() == io::ErrorKind::AlreadyExists;
        let (file, path) = numbered_paths(folder, stem, "log")
            .map(|path| (File::create_new(&path), path))
            .find(|(file, _)| !file.as_ref().is_err_and(is_taken))
            .expect("the names never run out");
        Ok(LogFile {
            path,
            file: Some(file?),
            room: (CAP_MIB << 20) - LAST_LINE.len(),
            failure: None,
        })
    }

    fn add(&mut self, game: Option<u64>, activity: Activity, notices: &Notices) {
        let Some(file) = &mut self.file else {
            return;
        };
        let when = game.map_or("start".into(), |index| format!("game {}", index + 1));
        let line = match activity {
            Activity::Request(text) => format!("{when} request: {text}\n"),
            Activity::Reply(text) => format!("{when} reply: {text}\n"),
            Activity::Stderr(text) => format!("{when} stderr: {text}\n"),
            Activity::Forfeit(forfeit) => format!("{when} forfeit: {forfeit}\n"),
            _ => return,
        };
        let is_full = line.len() > self.room;
        self.room = self.room.saturating_sub(line.len());
        let line = if is_full { LAST_LINE } else { &line };
        self.failure = file.write_all(line.as_bytes()).err();
        if is_full {
            let path = shown(&self.path);
            notices.warn(format_args!(
                "{path} is full at {CAP_MIB} MiB, and the rest is left out"
            ));
        }
        if is_full || self.failure.is_some() {
            self.file = None;
        }
    }
}
