//! Every game in the folder.

use std::cmp::Reverse;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::folder::{EXTENSION, read_bytes};
use crate::record::error::ReadError;
use crate::record::game_record::Record;
use crate::record::reader::Reader;
use crate::record::timestamp::Timestamp;

/// One file of a [`Store`](crate::record::Store).
#[derive(Debug)]
#[non_exhaustive]
pub struct Listed {
    /// The name that [`Store::open`](crate::record::Store::open) takes.
    pub name: String,
    /// Where the file is.
    pub path: PathBuf,
    /// The game's date, or failing that the file's.
    pub date: Timestamp,
    /// The game, or what is wrong with the file.
    pub record: Result<Record, ReadError>,
}

pub fn newest_first(folder: &Path) -> io::Result<Vec<Listed>> {
    let entries = match fs::read_dir(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries?,
    };
    let mut games = Vec::new();
    for entry in entries {
        let path = entry?.path();
        if path.extension().is_none_or(|ending| ending != EXTENSION) {
            continue;
        }
        let record = read_bytes(&path).and_then(|bytes| Reader::default().read(&bytes[..]));
        // Another window has just discarded it.
        if matches!(&record, Err(ReadError::Io(error)) if error.kind() == io::ErrorKind::NotFound) {
            continue;
        }
        let modified = modified(&path);
        games.push((listed(path, record, modified), modified));
    }
    games.sort_by_cached_key(|(game, modified)| Reverse((game.date, *modified, game.name.clone())));
    Ok(games.into_iter().map(|(game, _)| game).collect())
}

fn listed(path: PathBuf, record: Result<Record, ReadError>, modified: SystemTime) -> Listed {
    let name = path.file_stem().unwrap_or_default();
    let date = record.as_ref().ok().and_then(|record| record.date);
    Listed {
        name: name.to_string_lossy().into_owned(),
        date: date.unwrap_or_else(|| modified.into()),
        path,
        record,
    }
}

/// A file whose time cannot be found goes last.
fn modified(path: &Path) -> SystemTime {
    path.metadata()
        .and_then(|file| file.modified())
        .unwrap_or(SystemTime::UNIX_EPOCH)
}
