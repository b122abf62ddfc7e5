//! The names of the last few games played, so that starting a game need not list the folder.
//!
//! The list is only a reminder. No game is lost without it, so its faults stop nothing.

use std::io;
use std::path::Path;

use super::folder::read_bytes;
use crate::record::atomic_write::Draft;

const FILE_NAME: &str = ".recent";
const KEPT: usize = 20;

/// The newest first; none if the list cannot be read.
pub fn names(folder: &Path) -> Vec<String> {
    let bytes = read_bytes(&folder.join(FILE_NAME)).unwrap_or_default();
    String::from_utf8_lossy(&bytes)
        .lines()
        .take(KEPT)
        .map(str::to_owned)
        .collect()
}

pub fn put_first(folder: &Path, name: &str) -> io::Result<()> {
    let mut names = names(folder);
    if names.first().is_some_and(|first| first == name) {
        return Ok(());
    }
    names.retain(|other| other != name);
    names.insert(0, name.to_owned());
    // Renaming replaces a pipe or a link, where writing would wait on it or follow it.
    let path = folder.join(FILE_NAME);
    Draft::unsynced_beside(&path, names.join("\n").as_bytes())?.replace(&path)
}
