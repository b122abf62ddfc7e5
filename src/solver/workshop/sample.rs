//! A position that the move order is trained on.

use std::fmt;

use crate::rules::Rules;
use crate::solver::position::Position;
use crate::solver::shape::Shape;

/// It prints as `COLUMNS ROWS CONNECT MOVER FILLED`, the last two being bitboards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sample(pub(super) Position);

impl Sample {
    /// Reads what `Display` wrote.
    pub fn parse(line: &str) -> Option<Sample> {
        let [columns, rows, connect, mover, filled] = line.split(' ').collect::<Vec<_>>()[..]
        else {
            return None;
        };
        let [columns, rows, connect] = [columns, rows, connect].map(|size| size.parse().ok());
        let rules = Rules::new(columns?, rows?, connect?).ok()?;
        let (mover, filled): (u128, u128) = (mover.parse().ok()?, filled.parse().ok()?);
        let shape = Position::can_hold(rules).then(|| Shape::of(rules))?;
        let is_stacked = filled & !shape.board == 0 && filled & (filled + shape.bottom) == 0;
        (is_stacked && mover & !filled == 0).then_some(Sample(Position {
            rules,
            mover,
            filled,
        }))
    }
}

impl fmt::Display for Sample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Sample(position) = self;
        let rules = position.rules;
        let (columns, rows, connect) = (rules.columns(), rules.rows(), rules.connect());
        let (mover, filled) = (position.mover, position.filled);
        write!(f, "{columns} {rows} {connect} {mover} {filled}")
    }
}
