//! One bot's file under `--log DIR`.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use connect4::arena::Activity;
use connect4::record::Name;

use super::file_names::{in_a_file_name, numbered_paths};
use super::notices::Notices;
use crate::cli::source::shown;

const CAP_MIB: usize = 10;
const LAST_LINE: &str = "(the log is full, and the rest is left out)\n";

pub struct LogFile {
    path: PathBuf,
    /// Not buffered, so that it can be followed as it grows. `None` once full or failed.
    file: Option<File>,
    room: usize,
    failure: Option<io::Error>,
}

impl LogFile {
    /// Under a name like `1-ada.log`, for the first entry, and never over an earlier file.
    pub fn create(folder: &Path, place: usize, name: &Name) -> io::Result<LogFile> {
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

    pub fn add(&mut self, game: Option<u64>, activity: Activity, notices: &Notices) {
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

    /// Fails if a line could not be written.
    pub fn check(&mut self) -> Result<()> {
        let written = self.failure.take().map_or(Ok(()), Err);
        written.with_context(|| format!("cannot write the log {}", shown(&self.path)))
    }
}
