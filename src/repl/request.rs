//! Work with files, which the REPL asks for and is told the result of.

use connect4::record::Record;

#[derive(Debug, PartialEq, Eq)]
pub enum Request {
    Save(Box<Record>),
    /// This game is left as it was last saved, and the next save starts a new file.
    Shelve(Box<Record>),
    WriteCopy {
        file: String,
        may_overwrite: bool,
    },
}

#[derive(Debug, PartialEq, Eq)]
pub enum Report {
    /// A save failed, and the one before it had not.
    SavingFailed,
    /// An unfinished game was left under this name.
    Shelved {
        name: String,
        record: Box<Record>,
    },
    Copied(String),
    /// The copy would overwrite this file, so it was not written.
    FileExists(String),
    /// A whole sentence, safe to print.
    Failed(String),
}
