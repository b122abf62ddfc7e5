//! What becomes of each game of a tournament as it ends.

use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use connect4::arena::{Observer, Played, Tournament};

use super::game_files::GameFiles;
use super::game_printer::{GamePrinter, Listing};
use super::notices::Notices;

pub struct GameLog {
    tournament: Arc<Tournament>,
    files: Option<GameFiles>,
    printer: Option<GamePrinter>,
    notices: Arc<Notices>,
    /// The first error. One in printing stops the tournament; one in saving does not.
    failure: Mutex<Option<anyhow::Error>>,
}

impl Observer for GameLog {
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
            self.failure().get_or_insert(error);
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
        files: Option<GameFiles>,
        listing: Option<Listing>,
        notices: Arc<Notices>,
    ) -> GameLog {
        GameLog {
            tournament,
            files,
            notices,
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

    /// How many games were taken from an earlier run, if this one is resuming.
    pub fn recalled(&self) -> Option<u64> {
        self.files.as_ref()?.recalled()
    }

    fn failure(&self) -> MutexGuard<'_, Option<anyhow::Error>> {
        self.failure.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
