//! `save FILE`.

use std::path::{Path, PathBuf};

use connect4::record::{Record, Timestamp, printable, write_atomically};

use crate::repl::Report;

#[derive(Default)]
pub struct Copier {
    /// Where this game was last copied to, and what was written.
    last: Option<(PathBuf, String)>,
}

impl Copier {
    /// Only this game's own last copy, still unchanged, is replaced without asking.
    pub fn write(&mut self, record: &Record, file: &str, may_overwrite: bool) -> Report {
        let path = path_meant_by(file);
        if path.is_file() && !may_overwrite && !self.is_own(&path) {
            return Report::FileExists(file.to_owned());
        }
        let mut record = record.clone();
        record.date = Some(Timestamp::now());
        let text = record.to_text();
        let shown = printable(&path.to_string_lossy());
        match write_atomically(&path, text.as_bytes()) {
            Ok(()) => {
                self.last = Some((path, text));
                Report::Copied(shown)
            }
            Err(error) => Report::Failed(format!("cannot save to {shown:.200}: {error}")),
        }
    }

    fn is_own(&self, path: &Path) -> bool {
        let Some((own, text)) = &self.last else {
            return false;
        };
        own == path
            && path
                .metadata()
                .is_ok_and(|file| file.len() == text.len() as u64)
            && std::fs::read(path).is_ok_and(|found| found == text.as_bytes())
    }
}

/// People type `~` here as they would in a shell.
fn path_meant_by(text: &str) -> PathBuf {
    match (text.strip_prefix("~/"), std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => text.into(),
    }
}
