//! A position with a win to find.

use std::ops::RangeInclusive;

use serde_json::json;

use crate::rules::{Game, Numbering};

/// A position in which the player to move can force a win.
///
/// ```
/// use connect4::coach::{Attempt, Coach};
///
/// let mut coach = Coach::default();
/// let puzzle = coach.puzzle(2, 7)?;
/// let Attempt::Right { rest, .. } = coach.attempt(&puzzle, puzzle.solution()[0])? else {
///     panic!("that was the solution");
/// };
/// assert_eq!(rest.win_in(), 1);
/// assert_eq!(coach.attempt(&rest, rest.solution()[0])?, Attempt::Solved);
/// # Ok::<(), connect4::coach::PuzzleError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub(super) game: Box<Game>,
    pub(super) solution: Vec<usize>,
    pub(super) has_one_solution: bool,
}

impl Puzzle {
    /// The lengths that can be asked for, in the winner's own moves.
    pub const WIN_IN: RangeInclusive<usize> = 2..=8;

    /// The game so far.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Both sides' moves, up to the one that makes the line. The defence is the most stubborn.
    pub fn solution(&self) -> &[usize] {
        &self.solution
    }

    /// How many moves the winner needs.
    pub fn win_in(&self) -> usize {
        self.solution.len().div_ceil(2)
    }

    /// Whether each of the winner's moves but the last is the only one that wins. Only a puzzle
    /// from [`Coach::missed_wins`](crate::coach::Coach::missed_wins) can have other ways to win.
    pub fn has_one_solution(&self) -> bool {
        self.has_one_solution
    }

    /// One line: `{"moves": [...], "solution": [...]}`, with columns counted from 1.
    pub fn to_json(&self) -> String {
        let numbers = |columns: &[usize]| -> Vec<usize> {
            let number = |&column| Numbering::FromOne.number(column);
            columns.iter().map(number).collect()
        };
        json!({ "moves": numbers(self.game.moves()), "solution": numbers(&self.solution) })
            .to_string()
    }
}
