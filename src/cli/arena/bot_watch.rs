//! Listens to the programs: keeps their logs, and passes on what cannot wait for the report.

use std::fs;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result};
use connect4::arena::{Activity, Contender, Listener};
use connect4::record::Name;

use super::log_file::LogFile;
use super::notices::Notices;
use crate::cli::source::shown;
use crate::ui::sentences;

/// A line of standard error that starts with this is meant for whoever runs the tournament.
const WARNING: &str = "connect4 warning: ";
const MOST_WARNINGS: usize = 5;

pub struct BotWatch {
    bots: Vec<Mutex<Watched>>,
    notices: Arc<Notices>,
}

/// Shared by all of a bot's processes, so that each thing is said once.
struct Watched {
    name: Name,
    log: Option<LogFile>,
    warnings: Vec<String>,
    has_ended_early: bool,
    has_guessed: bool,
}

impl Listener for BotWatch {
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
                let heading = format!(
                    "{} failed before its first reply: {}.",
                    bot.name, forfeit.detail
                );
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

impl BotWatch {
    /// With a `folder`, each program gets a log there.
    pub fn new(
        contenders: &[Contender],
        folder: Option<&Path>,
        notices: Arc<Notices>,
    ) -> Result<BotWatch> {
        if folder.is_some() && contenders.iter().all(|bot| bot.command().is_none()) {
            notices.warn("there is nothing to log, as built-in bots get no requests");
        }
        let watched = |(place, contender): (usize, &Contender)| {
            let name = contender.name().clone();
            let log = folder
                .filter(|_| contender.command().is_some())
                .map(|folder| {
                    fs::create_dir_all(folder)
                        .and_then(|()| LogFile::create(folder, place, &name))
                        .with_context(|| format!("cannot log to {}", shown(folder)))
                });
            Ok(Mutex::new(Watched {
                log: log.transpose()?,
                name,
                warnings: Vec::new(),
                has_ended_early: false,
                has_guessed: false,
            }))
        };
        let bots = contenders
            .iter()
            .enumerate()
            .map(watched)
            .collect::<Result<_>>()?;
        Ok(BotWatch { bots, notices })
    }

    /// Fails if a log could not be written to its end.
    pub fn check(&self) -> Result<()> {
        self.bots
            .iter()
            .try_for_each(|bot| locked(bot).log.as_mut().map_or(Ok(()), LogFile::check))
    }
}

fn locked(bot: &Mutex<Watched>) -> MutexGuard<'_, Watched> {
    bot.lock().unwrap_or_else(PoisonError::into_inner)
}
