//! Names for the files that a tournament writes.

use std::path::{Path, PathBuf};

use connect4::record::Name;

pub fn in_a_file_name(name: &Name) -> String {
    let safe = |c: char| if c.is_alphanumeric() { c } else { '_' };
    name.as_str().chars().take(20).map(safe).collect()
}

/// `stem.c4`, `stem-2.c4` and so on without end, for a file that must not replace an earlier one.
pub fn numbered_paths(
    folder: &Path,
    stem: String,
    extension: &str,
) -> impl Iterator<Item = PathBuf> {
    (1u64..).map(move |copy| match copy {
        1 => folder.join(format!("{stem}.{extension}")),
        _ => folder.join(format!("{stem}-{copy}.{extension}")),
    })
}
