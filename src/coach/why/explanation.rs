//! The reason for a move, as its users see it.

use super::pattern::Pattern;
use super::story::Story;
use super::wording::Wording;
use crate::bots::lookahead::Value;
use crate::rules::{Cell, Numbering, Player};

/// Why a move is good or bad. It comes from [`Coach::explain`](crate::coach::Coach::explain) for a
/// hint, and from [`MoveReview::explanation`](crate::coach::MoveReview::explanation).
///
/// Its sentences take the names of the first and the second player. They add no symbols or
/// brackets, so that they can be read aloud.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    player: Player,
    column: usize,
    story: Story,
    cells: Vec<Cell>,
    line: Vec<usize>,
}

impl Explanation {
    pub(super) fn new(
        player: Player,
        column: usize,
        story: Story,
        mut cells: Vec<Cell>,
        line: Vec<usize>,
    ) -> Explanation {
        cells.sort_unstable();
        cells.dedup();
        Explanation {
            player,
            column,
            story,
            cells,
            line,
        }
    }

    /// For a move that has been judged and not yet explained.
    pub(in crate::coach) fn pending(player: Player, column: usize, value: Value) -> Explanation {
        Explanation::new(player, column, Story::Deep(value), Vec::new(), vec![column])
    }

    /// The kind of reason; `None` if no simple one holds.
    pub fn pattern(&self) -> Option<Pattern> {
        self.story.pattern()
    }

    /// The cells to mark: the lines that the reason is about, with their discs and their gaps.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The columns that show the point, for both players in turn, from the position before the
    /// move. It starts with the move itself, or with the better one that was missed.
    pub fn line(&self) -> &[usize] {
        &self.line
    }

    /// The reason in a sentence or two. If there is no simple one, it says so and gives the line.
    pub fn sentence(&self, names: [&str; 2], numbering: Numbering) -> String {
        Wording::new(self.player, names, numbering).reason(&self.story, self.column, &self.line)
    }

    /// Whether its sentence names the move that should have been played.
    pub(in crate::coach) fn names_a_better_move(&self) -> bool {
        matches!(self.story, Story::Misses(_) | Story::OffCentre { .. })
    }

    /// What to look for in the position before the move, without naming a column.
    pub fn nudge(&self, names: [&str; 2]) -> String {
        Wording::new(self.player, names, Numbering::default()).nudge(&self.story)
    }
}
