//! All that the solver can say of one position.

use serde_json::json;

use super::threat::Threat;
use crate::rules::Numbering;
use crate::solver::Score;

/// A solved position, from [`Coach::solve`](super::Coach::solve).
///
/// ```
/// use connect4::coach::Coach;
/// use connect4::rules::{Game, Rules};
///
/// let game = Game::from_moves(Rules::STANDARD, [3, 3, 4, 4, 2])?;
/// let solution = Coach::default().solve(&game)?;
/// assert_eq!((solution.score.value(), solution.threats.len()), (-18, 2));
/// assert!(solution.to_json().contains(r#""line":[2,6]"#));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// For the player to move.
    pub score: Score,
    /// The score of each column; `None` for a full one.
    pub columns: Vec<Option<Score>>,
    /// Best play to the end of the game, as columns.
    pub line: Vec<usize>,
    /// Both players' threats.
    pub threats: Vec<Threat>,
}

impl Solution {
    /// One line: `{"score", "columns", "line", "threats": [{"player", "column", "row"}, ...]}`.
    /// Players, columns and rows count from 1, and rows from the bottom.
    pub fn to_json(&self) -> String {
        let number = |index| Numbering::FromOne.number(index);
        let threat = |threat: &Threat| {
            json!({
                "player": number(threat.player.index()),
                "column": number(threat.cell.column),
                "row": number(threat.cell.row),
            })
        };
        let columns = self.columns.iter().map(|score| score.map(Score::value));
        json!({
            "score": self.score.value(),
            "columns": columns.collect::<Vec<_>>(),
            "line": self.line.iter().copied().map(number).collect::<Vec<_>>(),
            "threats": self.threats.iter().map(threat).collect::<Vec<_>>(),
        })
        .to_string()
    }
}
