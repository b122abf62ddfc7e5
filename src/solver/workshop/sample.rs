//! A position that the move order is trained on.

use std::fmt;

use crate::rules::Rules;
use crate::solver::position::Position;
use crate::solver::shape::Shape;

/// It prints as `COLUMNS ROWS CONNECT MOVER FILLED`, the last two being bitboards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sample(pub(super) Position);

impl Sample {
    /// Reads what `Display` wrote, or a line of ten numbers from an earlier release: the standard
    /// board's two bitboards with a byte for each column, and measurements that are not needed.
    pub fn parse(line: &str) -> Option<Sample> {
        let words: Vec<_> = line.split(' ').collect();
        let (rules, [mover, filled]) = match words[..] {
            [columns, rows, connect, mover, filled] => {
                let [columns, rows, connect] = [columns, rows, connect].map(|n| n.parse().ok());
                let rules = Rules::new(columns?, rows?, connect?).ok()?;
                (rules, [mover, filled].map(|cells| cells.parse().ok()))
            }
            [mover, filled, ..] if words.len() == 10 => {
                (Rules::STANDARD, [mover, filled].map(from_bytes))
            }
            _ => return None,
        };
        let (mover, filled): (u128, u128) = (mover?, filled?);
        let shape = Position::can_hold(rules).then(|| Shape::of(rules))?;
        let is_stacked = filled & !shape.board == 0 && filled & (filled + shape.bottom) == 0;
        (is_stacked && mover & !filled == 0).then_some(Sample(Position {
            rules,
            mover,
            filled,
        }))
    }
}

fn from_bytes(number: &str) -> Option<u128> {
    let columns = number.parse::<u64>().ok()?.to_be_bytes().into_iter();
    Some(columns.fold(0, |cells, column| cells << 7 | u128::from(column)))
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
