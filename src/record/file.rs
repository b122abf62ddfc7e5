//! Writing a file so that no reader, and no crash, ever sees half of it.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// Replaces the file at `path`, or the one it links to. On failure the old file is untouched.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let old = fs::metadata(&path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return Err(io::Error::other("that is not an ordinary file"));
    }
    let draft = Draft::beside(&path, bytes)?;
    if let Some(old) = old {
        let _ = fs::set_permissions(&draft.0, old.permissions());
    }
    draft.replace(&path)
}

/// Writes a file unless `path` is taken, and says whether it did.
pub fn create_atomically(path: &Path, bytes: &[u8]) -> io::Result<bool> {
    Draft::beside(path, bytes)?.take_if_free(path)
}

/// A complete file under a hidden name, removed when dropped.
pub(super) struct Draft(PathBuf);

impl Draft {
    pub fn beside(path: &Path, bytes: &[u8]) -> io::Result<Draft> {
        let name = format!(".draft-{}-{:08x}", std::process::id(), fastrand::u32(..));
        let path = path.with_file_name(name);
        let mut file = File::create_new(&path)?;
        let draft = Draft(path);
        file.write_all(bytes)?;
        // Otherwise a power cut could leave the new name on an empty file.
        file.sync_data()?;
        Ok(draft)
    }

    pub fn replace(&self, path: &Path) -> io::Result<()> {
        fs::rename(&self.0, path)
    }

    /// Takes the name `path` unless a file has it already, and says whether it did.
    pub fn take_if_free(&self, path: &Path) -> io::Result<bool> {
        match fs::hard_link(&self.0, path) {
            Ok(()) => Ok(true),
            Err(_) if path.symlink_metadata().is_ok() => Ok(false),
            // Some file systems have no links.
            Err(_) => self.replace(path).map(|()| true),
        }
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.0);
    }
}
