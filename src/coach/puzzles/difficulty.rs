//! How long the next puzzle is, for someone who has not asked for a length.

use super::puzzle::Puzzle;

const STEPS_PER_LENGTH: usize = 3;
/// Against one step up, this settles where two puzzles in three are solved.
const STEPS_DOWN: usize = 2;
const TOP_STEP: usize =
    (*Puzzle::WIN_IN.end() - *Puzzle::WIN_IN.start() + 1) * STEPS_PER_LENGTH - 1;

/// A place on a ladder with three steps for each length of puzzle. The default is the lowest.
///
/// ```
/// use connect4::coach::Difficulty;
///
/// let start = Difficulty::default();
/// let later = start.after_solving().after_solving().after_solving();
/// assert_eq!((start.win_in(), later.win_in(), later.after_failing().win_in()), (2, 3, 2));
/// assert_eq!(Difficulty::from_step(later.step()), Some(later));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Difficulty(usize);

impl Difficulty {
    /// `None` if the ladder has no such step.
    pub fn from_step(step: usize) -> Option<Difficulty> {
        (step <= TOP_STEP).then_some(Difficulty(step))
    }

    /// The number to remember it by, from 0 to 20.
    pub fn step(self) -> usize {
        self.0
    }

    /// The length of puzzle to set.
    pub fn win_in(self) -> usize {
        Puzzle::WIN_IN.start() + self.0 / STEPS_PER_LENGTH
    }

    /// One step up, after a puzzle that was solved without a wrong move.
    #[must_use]
    pub fn after_solving(self) -> Difficulty {
        Difficulty((self.0 + 1).min(TOP_STEP))
    }

    /// Two steps down, after any other.
    #[must_use]
    pub fn after_failing(self) -> Difficulty {
        Difficulty(self.0.saturating_sub(STEPS_DOWN))
    }
}
