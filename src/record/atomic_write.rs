//! Writing a file so that no reader, and no crash, ever sees half of it.

use std::fs::{self, File, Permissions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// Replaces the file at `path`, or the one it links to. On failure the old file is untouched.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A file that is not there yet has no other name.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let old = fs::metadata(&path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return Err(io::Error::other("that is not an ordinary file"));
    }
    let draft = Draft::beside(&path, bytes)?;
    if let Some(old) = old {
        draft.set_permissions(old.permissions())?;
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
        let (draft, file) = Draft::write(path, bytes)?;
        // Otherwise a power cut could leave the new name on an empty file.
        file.sync_data()?;
        Ok(draft)
    }

    /// Quicker, for a file that may be lost in a power cut.
    pub fn unsynced_beside(path: &Path, bytes: &[u8]) -> io::Result<Draft> {
        Draft::write(path, bytes).map(|(draft, _)| draft)
    }

    fn write(beside: &Path, bytes: &[u8]) -> io::Result<(Draft, File)> {
        let name = format!(".draft-{}-{:08x}", std::process::id(), fastrand::u32(..));
        let path = beside.with_file_name(name);
        let mut file = File::create_new(&path)?;
        let draft = Draft(path);
        file.write_all(bytes)?;
        Ok((draft, file))
    }

    fn set_permissions(&self, wanted: Permissions) -> io::Result<()> {
        // File systems without permissions give every file the same ones, and refuse to set any.
        if fs::metadata(&self.0)?.permissions() == wanted {
            return Ok(());
        }
        fs::set_permissions(&self.0, wanted)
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
        // A draft that was renamed is gone already.
        let _ = fs::remove_file(&self.0);
    }
}
