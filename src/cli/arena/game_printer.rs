//! Prints games in the order of the schedule, whatever order they end in.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use connect4::arena::{Played, Tournament};
use connect4::rules::Numbering;

use super::json;
use crate::ui::plain;
use crate::ui::sentences::Voice;

/// How far the printed games may run ahead of one that is still being played.
const MOST_GAMES_AHEAD: u64 = 20_000;

/// How each game is printed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Listing {
    Json,
    Positions(Numbering, Voice),
}

pub struct GamePrinter {
    listing: Listing,
    queue: Mutex<Queue>,
}

struct Queue {
    out: io::BufWriter<io::Stdout>,
    printed: u64,
    waiting: BTreeMap<u64, Vec<u8>>,
}

impl GamePrinter {
    pub fn new(listing: Listing) -> GamePrinter {
        let queue = Queue {
            out: io::BufWriter::new(io::stdout()),
            printed: 0,
            waiting: BTreeMap::new(),
        };
        GamePrinter {
            listing,
            queue: Mutex::new(queue),
        }
    }

    pub fn print(&self, tournament: &Tournament, played: &Played) -> io::Result<()> {
        let text = self.text(tournament, played)?;
        let mut queue = self.queue();
        while played.index > queue.printed + MOST_GAMES_AHEAD
            && !tournament.settings().control.is_cancelled()
        {
            drop(queue);
            std::thread::sleep(Duration::from_millis(1));
            queue = self.queue();
        }
        queue.waiting.insert(played.index, text);
        while let Some(text) = queue.next_in_order() {
            queue.print(self.listing, &text)?;
        }
        match self.listing {
            Listing::Json => Ok(()),
            Listing::Positions(..) => queue.out.flush(),
        }
    }

    /// Prints the games that were waiting behind one that never ended, and ends the JSON list.
    pub fn close(&self) -> io::Result<()> {
        let mut queue = self.queue();
        for text in std::mem::take(&mut queue.waiting).into_values() {
            queue.print(self.listing, &text)?;
        }
        if self.listing == Listing::Json {
            let opening = if queue.printed == 0 {
                json::OPENING
            } else {
                ""
            };
            write!(queue.out, "{opening}\n]")?;
        }
        queue.out.flush()
    }

    fn text(&self, tournament: &Tournament, played: &Played) -> io::Result<Vec<u8>> {
        let mut text = Vec::new();
        match self.listing {
            Listing::Json => json::write_game(&mut text, tournament, played)?,
            Listing::Positions(numbering, voice) => {
                writeln!(
                    text,
                    "Game {} of {}",
                    played.index + 1,
                    tournament.total_games()
                )?;
                plain::write_replay(&mut text, &tournament.record(played), numbering, voice)?;
                writeln!(text)?;
            }
        }
        Ok(text)
    }

    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Queue {
    fn next_in_order(&mut self) -> Option<Vec<u8>> {
        self.waiting.remove(&self.printed)
    }

    fn print(&mut self, listing: Listing, text: &[u8]) -> io::Result<()> {
        if listing == Listing::Json {
            writeln!(
                self.out,
                "{}",
                if self.printed == 0 {
                    json::OPENING
                } else {
                    ","
                }
            )?;
        }
        self.printed += 1;
        self.out.write_all(text)
    }
}
