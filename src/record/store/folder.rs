//! The files of the folder, any of which may turn out to be a pipe, a device or a broken link.

use std::fs::{self, DirBuilder, File, OpenOptions};
use std::io;
use std::path::{Path, PathBuf};

use crate::record::encoding::{read_limited, read_text};
use crate::record::error::ReadError;

pub const EXTENSION: &str = "c4";

/// Those that it makes are for their owner alone, as the XDG specification asks.
pub fn create(folder: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}

pub fn game_path(folder: &Path, name: &str) -> PathBuf {
    folder.join(format!("{name}.{EXTENSION}"))
}

/// [`read_text`] of a file that nobody named, and so must not turn out to be a pipe to wait on.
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
