//! What becomes of each game of a tournament as it ends.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::Duration;

use anyhow::Context;
use connect4::arena::{Observer, Played, Tournament};
use connect4::record::{Timestamp, create_atomically};
use connect4::rules::Numbering;

use super::results;
use super::source::shown;
use crate::ui::plain;

/// How far the printed games may run ahead of one that is still being played.
const MOST_GAMES_AHEAD: u64 = 20_000;

/// The games come before the standings, so that none has to be kept until the end.
const JSON_OPENING: &str = "{\"games\":[";

/// How each game is printed.
#[derive(Clone, Copy)]
pub enum Listing {
    Json,
    Positions(Numbering),
}

/// Saves each game as it ends, and prints the games in the order of the schedule.
pub struct Scribe<'a> {
    tournament: &'a Tournament,
    folder: Option<PathBuf>,
    listing: Option<Listing>,
    queue: Mutex<Queue>,
    /// The first error. One in printing stops the tournament; one in saving does not.
    failure: OnceLock<anyhow::Error>,
}

struct Queue {
    out: io::BufWriter<io::Stdout>,
    printed: u64,
    waiting: BTreeMap<u64, Vec<u8>>,
}

impl Queue {
    fn next_in_order(&mut self) -> Option<Vec<u8>> {
        self.waiting.remove(&self.printed)
    }

    fn print(&mut self, listing: Option<Listing>, text: &[u8]) -> io::Result<()> {
        if let Some(Listing::Json) = listing {
            writeln!(
                self.out,
                "{}",
                if self.printed == 0 { JSON_OPENING } else { "," }
            )?;
        }
        self.printed += 1;
        self.out.write_all(text)
    }
}

impl Observer for Scribe<'_> {
    fn finished(&self, played: &Played) {
        if let Some(folder) = &self.folder {
            let saved = self
                .save(folder, played)
                .with_context(|| format!("cannot save a game to {}", shown(folder)));
            let _ = saved.map_err(|error| self.failure.set(error));
        }
        if let Some(Err(error)) = self.listing.map(|listing| self.list(listing, played)) {
            let _ = self.failure.set(error.into());
            self.tournament.settings().control.cancel();
        }
    }
}

impl<'a> Scribe<'a> {
    pub fn new(
        tournament: &'a Tournament,
        folder: Option<PathBuf>,
        listing: Option<Listing>,
    ) -> Scribe<'a> {
        let queue = Mutex::new(Queue {
            out: io::BufWriter::new(io::stdout()),
            printed: 0,
            waiting: BTreeMap::new(),
        });
        Scribe {
            tournament,
            folder,
            listing,
            queue,
            failure: OnceLock::new(),
        }
    }

    /// Prints the games that were waiting behind one that never ended, and ends the JSON list.
    /// Returns the first error, if there was one.
    pub fn close(self) -> io::Result<Option<anyhow::Error>> {
        let mut queue = self
            .queue
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner);
        for text in std::mem::take(&mut queue.waiting).into_values() {
            queue.print(self.listing, &text)?;
        }
        if let Some(Listing::Json) = self.listing {
            write!(
                queue.out,
                "{}\n]",
                if queue.printed == 0 { JSON_OPENING } else { "" }
            )?;
        }
        queue.out.flush()?;
        Ok(self.failure.into_inner())
    }

    /// Under a name like `007-ada-vs-bo.c4`, and never over an earlier file.
    fn save(&self, folder: &Path, played: &Played) -> io::Result<()> {
        let mut record = self.tournament.record(played);
        record.date = Some(Timestamp::now());
        let [first, second] = record.players.each_ref().map(|name| {
            name.as_str()
                .chars()
                .take(20)
                .map(|c| if c.is_alphanumeric() { c } else { '_' })
                .collect::<String>()
        });
        let digits = self.tournament.total_games().to_string().len();
        let stem = format!("{:0digits$}-{first}-vs-{second}", played.index + 1);
        let (text, mut name, mut copy) = (record.to_text(), format!("{stem}.c4"), 1);
        while !create_atomically(&folder.join(name), text.as_bytes())? {
            copy += 1;
            name = format!("{stem}-{copy}.c4");
        }
        Ok(())
    }

    fn list(&self, listing: Listing, played: &Played) -> io::Result<()> {
        let mut text = Vec::new();
        match listing {
            Listing::Json => {
                serde_json::to_writer(&mut text, &results::game_json(self.tournament, played))?
            }
            Listing::Positions(numbering) => {
                writeln!(
                    text,
                    "Game {} of {}",
                    played.index + 1,
                    self.tournament.total_games()
                )?;
                plain::write_replay(&mut text, &self.tournament.record(played), numbering)?;
                writeln!(text)?;
            }
        }
        let lock = || self.queue.lock().unwrap_or_else(PoisonError::into_inner);
        let mut queue = lock();
        while played.index > queue.printed + MOST_GAMES_AHEAD
            && !self.tournament.settings().control.is_cancelled()
        {
            drop(queue);
            std::thread::sleep(Duration::from_millis(1));
            queue = lock();
        }
        queue.waiting.insert(played.index, text);
        while let Some(text) = queue.next_in_order() {
            queue.print(Some(listing), &text)?;
        }
        match listing {
            Listing::Json => Ok(()),
            Listing::Positions(_) => queue.out.flush(),
        }
    }
}
