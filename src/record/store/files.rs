//! Files, handled with care. No reader and no crash ever sees half of one that is being written,
//! and one that is read may turn out to be a pipe, a device or a broken link.

use std::fs::{self, DirBuilder, DirEntry, File, OpenOptions, Permissions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::record::encoding::{read_limited, read_text};
use crate::record::error::ReadError;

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

/// Replaces a file that can be made again: `write` need not hold it all, and a power cut may lose it.
#[doc(hidden)]
pub fn write_cache(path: &Path, write: impl FnOnce(File) -> io::Result<()>) -> io::Result<()> {
    let (draft, file) = Draft::empty(path)?;
    write(file)?;
    draft.replace(path)
}

/// A complete file under a hidden name, removed when dropped.
pub struct Draft(PathBuf);

impl Draft {
    pub fn beside(path: &Path, bytes: &[u8]) -> io::Result<Draft> {
        let (draft, mut file) = Draft::empty(path)?;
        file.write_all(bytes)?;
        // Otherwise a power cut could leave the new name on an empty file.
        file.sync_data()?;
        Ok(draft)
    }

    fn empty(beside: &Path) -> io::Result<(Draft, File)> {
        let name = format!("{DRAFT}{}-{:08x}", std::process::id(), fastrand::u32(..));
        let path = beside.with_file_name(name);
        let file = File::create_new(&path)?;
        Ok((Draft(path), file))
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

const DRAFT: &str = ".draft-";
/// No draft that is still wanted gets this old.
const OLDEST_DRAFT: Duration = Duration::from_secs(60);

/// Removes the drafts that killed programs have left in `folder`.
#[doc(hidden)]
pub fn clear_abandoned_drafts(folder: &Path) -> io::Result<()> {
    for file in fs::read_dir(folder)? {
        clear_if_abandoned(&file?);
    }
    Ok(())
}

/// One that cannot be removed does no harm.
pub fn clear_if_abandoned(file: &DirEntry) {
    let writer = |name: &str| name.strip_prefix(DRAFT)?.split_once('-')?.0.parse().ok();
    let age = || file.metadata().ok()?.modified().ok()?.elapsed().ok();
    if let Some(writer) = file.file_name().to_str().and_then(writer)
        && (has_ended(writer) || age() > Some(OLDEST_DRAFT))
    {
        let _ = fs::remove_file(file.path());
    }
}

#[cfg(unix)]
fn has_ended(process: i32) -> bool {
    let asked = rustix::process::Pid::from_raw(process).map(rustix::process::test_kill_process);
    asked == Some(Err(rustix::io::Errno::SRCH))
}

#[cfg(not(unix))]
fn has_ended(_: i32) -> bool {
    false
}

pub const EXTENSION: &str = "c4";

/// The folders that it makes are for their owner alone, as the XDG specification asks.
pub fn create_folder(folder: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}

pub fn game_path(folder: &Path, name: &str) -> PathBuf {
    folder.join(format!("{name}.{EXTENSION}"))
}

/// [`read_text`] of an ordinary file. A pipe or a device is refused rather than waited on.
#[doc(hidden)]
pub fn read_ordinary(path: &Path) -> Result<String, ReadError> {
    read_text(open_ordinary(path, File::options().read(true))?)
}

pub fn read_bytes(path: &Path) -> Result<Vec<u8>, ReadError> {
    read_limited(open_ordinary(path, File::options().read(true))?)
}

/// Refuses all but an ordinary file, and never waits: opening a pipe would, for its other end.
pub fn open_ordinary(path: &Path, options: &mut OpenOptions) -> io::Result<File> {
    match fs::metadata(path) {
        Ok(found) if !found.is_file() => {
            return Err(io::Error::other("this is not an ordinary file"));
        }
        Err(error) if error.kind() == io::ErrorKind::NotFound && path.is_symlink() => {
            return Err(io::Error::other("this is a link to a file that is gone"));
        }
        _ => {}
    }
    // A pipe may have taken the file's place since.
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::custom_flags(
        options,
        rustix::fs::OFlags::NONBLOCK.bits().cast_signed(),
    );
    options.open(path)
}
