//! What can go wrong with the folder. Names and paths in here may hold control codes.

use std::io;
use std::path::PathBuf;

use connect4::record::ReadError;
use connect4::solver::SolveError;

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("there is no folder for saved games; set CONNECT4_HOME to one")]
    NoFolder,
    #[error("cannot list the games in {}: {cause}", folder.display())]
    CannotList { folder: PathBuf, cause: io::Error },
    #[error("cannot save the game: {cause}, in {}", folder.display())]
    CannotSave { folder: PathBuf, cause: io::Error },
    #[error("cannot convert the older games in {}, so they are read each time: {cause}", folder.display())]
    CannotConvert { folder: PathBuf, cause: io::Error },
    /// From [`Past::damage`](crate::evening::Past::damage).
    #[error("{0}")]
    Damaged(String),
    #[error("progress is not being kept, as {} {fault}", path.display())]
    NoProgress { path: PathBuf, fault: FileFault },
    #[error("cannot save the progress: {0}")]
    CannotSaveProgress(io::Error),
    #[error("cannot count the mistakes: {0}")]
    CannotReview(SolveError),
}

#[derive(Debug, thiserror::Error)]
pub enum FileFault {
    #[error("cannot be read: {0}")]
    Unreadable(#[from] ReadError),
    #[error("is from a newer version of connect4")]
    TooNew,
    #[error("is damaged ({0}); mend it, or delete it to start afresh")]
    Damaged(String),
}
