//! The JSON files beside the games. Each is an object that starts with the number of its `format`.

use std::io;
use std::path::Path;

use connect4::record::{ReadError, read_ordinary, write_atomically};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::repl::FileFault;

#[derive(Deserialize)]
struct Heading {
    format: u32,
}

#[derive(Serialize)]
struct WithHeading<T> {
    format: u32,
    #[serde(flatten)]
    contents: T,
}

/// A file that is not there is as good as an empty one.
pub fn read<T: DeserializeOwned + Default>(
    path: &Path,
    format: u32,
    is_sound: impl Fn(&T) -> bool,
) -> Result<T, FileFault> {
    let text = match read_ordinary(path) {
        Err(ReadError::Io(error))
            if matches!(
                error.kind(),
                io::ErrorKind::NotFound | io::ErrorKind::NotADirectory
            ) =>
        {
            return Ok(T::default());
        }
        text => text.map_err(FileFault::Unreadable)?,
    };
    match (
        serde_json::from_str::<Heading>(&text),
        serde_json::from_str(&text),
    ) {
        (Ok(heading), _) if heading.format > format => Err(FileFault::TooNew),
        (Ok(heading), Ok(file)) if heading.format == format && is_sound(&file) => Ok(file),
        _ => Err(FileFault::Damaged),
    }
}

pub fn write(path: &Path, format: u32, contents: impl Serialize) -> io::Result<()> {
    let text = serde_json::to_string_pretty(&WithHeading { format, contents })? + "\n";
    write_atomically(path, text.as_bytes())
}
