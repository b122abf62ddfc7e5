use std::fmt;

use crate::rules::{Cell, Numbering, Player};

/// Why no game was found for a [`Grid`](crate::record::Grid). A [`Player`] here is a mark on the
/// grid, which the message calls `X` or `O`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GridError {
    /// This disc has an empty cell below it.
    Floating(Cell),
    /// The discs of each mark. Whoever moved first must have as many as the other, or one more.
    UnevenCounts([usize; 2]),
    /// Both marks have a winning line.
    BothHaveLines,
    /// This mark has a winning line that the last move cannot have made.
    PlayedOnAfterWin(Player),
    /// Every order of the moves was ruled out.
    Unreachable,
    /// The search gave up, which takes a large board. There may be an order all the same.
    Undecided,
}

impl GridError {
    /// The message, with other names for the two marks.
    pub(in crate::record) fn describe(self, names: [&str; 2]) -> String {
        match self {
            GridError::Floating(Cell { column, row }) => format!(
                "the disc in column {}, row {} has a gap below it",
                Numbering::FromOne.number(column),
                row + 1
            ),
            GridError::UnevenCounts([one, two]) => format!(
                "{} has {one} {} and {} has {two}, \
                 but whoever moved first has as many as the other, or one more",
                names[0],
                if one == 1 { "disc" } else { "discs" },
                names[1]
            ),
            GridError::BothHaveLines => "both sides have a winning line".into(),
            GridError::PlayedOnAfterWin(winner) => format!(
                "no game reaches this position: {} has a line that the last move cannot have made",
                names[winner.index()]
            ),
            GridError::Unreachable => {
                "no game reaches this position: no order of moves gives these discs".into()
            }
            GridError::Undecided => {
                "the search for an order of moves gave up; there may be one, so give the moves"
                    .into()
            }
        }
    }
}

impl fmt::Display for GridError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe(["X", "O"]))
    }
}

impl std::error::Error for GridError {}
