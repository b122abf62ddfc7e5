use std::fmt;

/// What a text left open, and how the [`Reader`](crate::record::Reader) settled it. Show it to
/// whoever gave the text.
///
/// ```
/// use connect4::record::{Assumption, Reader};
///
/// let record = Reader::default().parse("7/7/7/7/7/2yr3")?;
/// assert_eq!(record.assumptions, [Assumption::MovedFirst("red".into())]);
/// # Ok::<(), connect4::record::ReadError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Assumption {
    /// Both sides have as many discs, and this colour or mark moved first. It is safe to print.
    MovedFirst(String),
    /// The lists are the columns of the usual board, though they could be the rows of another.
    ListsAreColumns,
}

impl fmt::Display for Assumption {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Assumption::MovedFirst(mark) => write!(
                f,
                "both sides have as many discs, so it is assumed that {mark} moved first"
            ),
            Assumption::ListsAreColumns => f.write_str(
                "it is assumed that each list is a column; \
                 if each is a row, give the size with --columns and --rows",
            ),
        }
    }
}
