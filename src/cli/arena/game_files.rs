//! `--save DIR`, and finding a game there again for `--resume`.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anyhow::{Context, Result};
use connect4::arena::{Played, Tournament};
use connect4::record::{Reader, Timestamp, create_atomically};

use super::file_names::{in_a_file_name, numbered_paths};
use super::notices::Notices;
use super::saved_run::{SavedRun, read_ordinary};
use crate::cli::source::shown;

/// Each earlier run may have taken one of a game's names, and its file may be gone since. So a
/// name that is free does not end the search, unless there were more runs than this.
const MOST_GAPS: u32 = 100;

pub struct GameFiles {
    folder: PathBuf,
    run: SavedRun,
    /// How many games have been found again; `None` unless resuming.
    recalled: Option<AtomicU64>,
}

impl GameFiles {
    pub fn new(folder: &Path, run: SavedRun, is_resuming: bool) -> GameFiles {
        GameFiles {
            folder: folder.to_owned(),
            run,
            recalled: is_resuming.then(AtomicU64::default),
        }
    }

    /// Under a name like `007-ada-vs-bo.c4`, and never over an earlier file.
    pub fn save(&self, tournament: &Tournament, played: &Played) -> Result<()> {
        let mut record = tournament.record(played);
        record.date = Some(Timestamp::now());
        let text = format!("{}{}\n", record.to_text(), self.stamp(played));
        for path in self.paths(tournament, played) {
            let is_saved = create_atomically(&path, text.as_bytes())
                .with_context(|| format!("cannot save a game to {}", shown(&self.folder)))?;
            if is_saved {
                break;
            }
        }
        Ok(())
    }

    /// The game that begins as `start`, if this tournament has saved it. Looking each up by its name
    /// needs no list of them in memory.
    pub fn recall(
        &self,
        tournament: &Tournament,
        start: &Played,
        notices: &Notices,
    ) -> Option<Played> {
        let recalled = self.recalled.as_ref()?;
        for (copy, path) in (1..).zip(self.paths(tournament, start)) {
            if path.symlink_metadata().is_ok() {
                match self.read(&path, start) {
                    Ok(None) => {}
                    Ok(played) => {
                        recalled.fetch_add(1, Relaxed);
                        return played;
                    }
                    Err(error) => {
                        notices.warn(format_args!("{} is not counted: {error}", shown(&path)))
                    }
                }
            } else if copy >= self.run.number.min(MOST_GAPS) {
                break;
            }
        }
        None
    }

    /// How many games were found again, if resuming.
    pub fn recalled(&self) -> Option<u64> {
        Some(self.recalled.as_ref()?.load(Relaxed))
    }

    /// `None` if the file is from another run.
    fn read(&self, path: &Path, start: &Played) -> Result<Option<Played>> {
        let text = read_ordinary(path)?;
        let record = Reader::default().read(text.as_bytes())?;
        let stamp = self.stamp(start);
        if !text.lines().any(|line| line.trim() == stamp) {
            return Ok(None);
        }
        let played = start.ended_as(&record);
        played
            .context("it is unfinished, or does not begin as that game does")
            .map(Some)
    }

    /// A comment, so that the file opens like any other.
    fn stamp(&self, played: &Played) -> String {
        format!("# Tournament: {}, game {}", self.run.id, played.index + 1)
    }

    fn paths(&self, tournament: &Tournament, played: &Played) -> impl Iterator<Item = PathBuf> {
        let name = |place: usize| in_a_file_name(tournament.contenders()[place].name());
        let [first, second] = played.contenders.map(name);
        let digits = tournament.total_games().to_string().len();
        let stem = format!("{:0digits$}-{first}-vs-{second}", played.index + 1);
        numbered_paths(&self.folder, stem, "c4")
    }
}
