use crate::rules::{Board, Cell, Player, Rules};

/// Discs as someone put them down or wrote them: in no order, and perhaps not even possible.
///
/// Here a [`Player`] is only a mark. Either may turn out to have moved first.
///
/// ```
/// use connect4::record::{Grid, GridError};
/// use connect4::rules::{Cell, Player, Rules};
///
/// let mut grid = Grid::new(Rules::STANDARD);
/// let above = Cell { column: 3, row: 1 };
/// grid.set(above, Some(Player::One));
/// assert_eq!(grid.to_record(None), Err(GridError::Floating(above)));
///
/// grid.set(Cell { column: 3, row: 0 }, Some(Player::Two));
/// let (record, first) = grid.to_record(None)?;
/// assert_eq!((record.game.moves(), record.setup, first), (&[3, 3][..], 2, Player::Two));
/// # Ok::<(), GridError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    rules: Rules,
    /// Column by column, each from the bottom.
    discs: Vec<Option<Player>>,
}

impl Grid {
    /// An empty grid.
    pub fn new(rules: Rules) -> Grid {
        Grid {
            rules,
            discs: vec![None; rules.cells()],
        }
    }

    /// The discs on a board.
    pub fn of(board: &Board) -> Grid {
        let rules = board.rules();
        Grid {
            rules,
            discs: cells(rules).map(|cell| board.get(cell)).collect(),
        }
    }

    /// The size, and the length of a winning line.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The disc in a cell; `None` if it is empty or off the grid.
    pub fn get(&self, cell: Cell) -> Option<Player> {
        self.discs[self.index(cell)?]
    }

    /// Puts a disc down, even above a gap, or takes one off. A cell off the grid stays empty.
    pub fn set(&mut self, cell: Cell, disc: Option<Player>) {
        if let Some(index) = self.index(cell) {
            self.discs[index] = disc;
        }
    }

    /// How many discs each mark has.
    pub(in crate::record) fn counts(&self) -> [usize; 2] {
        let discs = || self.discs.iter().flatten();
        Player::BOTH.map(|mark| discs().filter(|&&disc| disc == mark).count())
    }

    /// The discs with an empty cell right below them.
    pub(in crate::record) fn floating(&self) -> impl Iterator<Item = Cell> {
        cells(self.rules).filter(|&Cell { column, row }| {
            let is_filled = |row| self.get(Cell { column, row }).is_some();
            row > 0 && is_filled(row) && !is_filled(row - 1)
        })
    }

    /// The discs of each column, from the bottom.
    pub(super) fn stacks(&self) -> Vec<Vec<Player>> {
        let stack = |column: &[Option<Player>]| column.iter().flatten().copied().collect();
        self.discs.chunks(self.rules.rows()).map(stack).collect()
    }

    /// Whether a mark has enough discs in a line to win.
    pub(super) fn has_line(&self, mark: Player) -> bool {
        let starts_line = |start: Cell, (right, up): (isize, isize)| {
            (0..self.rules.connect() as isize).all(|step| {
                let cell = Cell {
                    column: start.column.wrapping_add_signed(step * right),
                    row: start.row.wrapping_add_signed(step * up),
                };
                self.get(cell) == Some(mark)
            })
        };
        let directions = [(1, 0), (0, 1), (1, 1), (1, -1)];
        cells(self.rules).any(|cell| directions.iter().any(|&step| starts_line(cell, step)))
    }

    fn index(&self, Cell { column, row }: Cell) -> Option<usize> {
        if column < self.rules.columns() && row < self.rules.rows() {
            Some(column * self.rules.rows() + row)
        } else {
            None
        }
    }
}

fn cells(rules: Rules) -> impl Iterator<Item = Cell> {
    (0..rules.columns())
        .flat_map(move |column| (0..rules.rows()).map(move |row| Cell { column, row }))
}
