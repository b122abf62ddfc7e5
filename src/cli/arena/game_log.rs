//! What becomes of each game of a tournament as it ends.

use std::io;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::Context;
use connect4::arena::{Observer, Played, Tournament};

use super::game_files;
use super::game_printer::{GamePrinter, Listing};
use crate::cli::source::shown;

pub struct GameLog {
    tournament: Arc<Tournament>,
    folder: Option<PathBuf>,
    printer: Option<GamePrinter>,
    /// The first error. One in printing stops the tournament; one in saving does not.
    failure: Mutex<Option<anyhow::Error>>,
}

impl Observer for GameLog {
    fn finished(&self, played: &Played) {
        if let Some(folder) = &self.folder {
            let saved = game_files::save(folder, &self.tournament, played);
            if let Err(error) =
                saved.with_context(|| format!("cannot save a game to {}", shown(folder)))
            {
                self.failure().get_or_insert(error);
            }
        }
        if let Some(printer) = &self.printer
            && let Err(error) = printer.print(&self.tournament, played)
        {
            self.failure().get_or_insert(error.into());
            self.tournament.settings().control.cancel();
        }
    }
}

impl GameLog {
    pub fn new(
        tournament: Arc<Tournament>,
        folder: Option<PathBuf>,
        listing: Option<Listing>,
    ) -> GameLog {
        GameLog {
            tournament,
            folder,
            printer: listing.map(GamePrinter::new),
            failure: Mutex::default(),
        }
    }

    /// Ends the listing. Returns the first error of the tournament, if there was one.
    pub fn close(&self) -> io::Result<Option<anyhow::Error>> {
        if let Some(printer) = &self.printer {
            printer.close()?;
        }
        Ok(self.failure().take())
    }

    fn failure(&self) -> MutexGuard<'_, Option<anyhow::Error>> {
        self.failure.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
