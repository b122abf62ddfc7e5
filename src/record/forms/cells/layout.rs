//! Where on the board each written cell lies.

use std::fmt;

use crate::rules::{Cell, Rules};

/// Rows run from the left, and the first column is the leftmost.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    RowsFromTop,
    RowsFromBottom,
    ColumnsFromBottom,
    ColumnsFromTop,
}

#[derive(Clone, Copy)]
pub struct Layout {
    pub rules: Rules,
    pub order: Order,
}

impl Order {
    pub fn on(self, rules: Rules) -> Layout {
        Layout { rules, order: self }
    }
}

impl Layout {
    /// The cell that is written after `index` others.
    pub fn cell(self, index: usize) -> Cell {
        let columns = self.rules.columns();
        let rows = self.rules.rows();
        let (column, row) = match self.order {
            Order::RowsFromTop => (index % columns, rows - 1 - index / columns),
            Order::RowsFromBottom => (index % columns, index / columns),
            Order::ColumnsFromBottom => (index / rows, index % rows),
            Order::ColumnsFromTop => (index / rows, rows - 1 - index % rows),
        };
        Cell { column, row }
    }
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Order::RowsFromTop => "with the top row first",
            Order::RowsFromBottom => "with the bottom row first",
            Order::ColumnsFromBottom => "as columns from the bottom",
            Order::ColumnsFromTop => "as columns from the top",
        })
    }
}
