//! What every form of grid comes down to: some marks, and the ways in which they may be laid out.
//! Each way is tried, and the position is taken if there is only one.

use std::fmt;

use super::error::{BoardError, both_readings};
use super::marks::{Mark, is_one_of, items, symbols};
use crate::record::game_record::{Assumption, Record};
use crate::record::grid::{Grid, GridError};
use crate::record::name::printable;
use crate::rules::{Cell, Player, Rules};

/// The cells of a grid in the order in which they are written.
pub struct Cells<'a> {
    pub marks: Vec<Mark<'a>>,
    pub turn: Option<Turn<'a>>,
}

/// What the text says about the order of play.
#[derive(Clone, Copy)]
pub enum Turn<'a> {
    ToMove(Mark<'a>),
    MovedFirst(Mark<'a>),
}

/// Which way up a form is written, where gravity allows both.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Upright {
    TopFirst,
    BottomFirst,
    Unknown,
}

/// One way to read the cells.
struct Interpretation<'a> {
    order: Order,
    /// The marks that the grid's two players stand for.
    discs: Vec<Mark<'a>>,
    grid: Grid,
}

impl<'a> Cells<'a> {
    /// The position, where the cells are written in lines of `width`.
    ///
    /// The lines are rows. They can be columns only if that gives the `usual` size.
    pub fn read_lines(
        &self,
        width: usize,
        upright: Upright,
        usual: Rules,
    ) -> Result<Record, BoardError> {
        let height = self.marks.len() / width.max(1);
        let rules = Rules::new(width, height, usual.connect())
            .map_err(|error| BoardError::BadSize(width, height, error))?;
        let top = Order::RowsFromTop.on(rules);
        let bottom = Order::RowsFromBottom.on(rules);
        let rows = [top, bottom];
        let columns = [Order::ColumnsFromBottom, Order::ColumnsFromTop].map(|by| by.on(usual));
        let may_be_columns = (height, width) == (usual.columns(), usual.rows());
        match upright {
            Upright::TopFirst => self.read(&[&[top], &[bottom]]),
            Upright::BottomFirst => self.read(&[&[bottom], &[top]]),
            Upright::Unknown if !may_be_columns => self.read(&[&rows]),
            Upright::Unknown if width == height => self.read(&[&[rows, columns].concat()]),
            Upright::Unknown => {
                let mut record = self.read(&[&columns, &rows])?;
                if record.game.rules() == usual && self.read(&[&rows]).is_ok() {
                    record.assumptions.push(Assumption::ListsAreColumns);
                }
                Ok(record)
            }
        }
    }

    /// The position by the first group of layouts in which the discs obey gravity. Within a group
    /// no layout is likelier than another.
    pub fn read(&self, groups: &[&[Layout]]) -> Result<Record, BoardError> {
        let choices = self.choices_of_discs()?;
        let mut flawed = Vec::new();
        for layouts in groups {
            let mut sound = Vec::new();
            for discs in &choices {
                for &layout in *layouts {
                    let reading = self.reading(layout, discs);
                    if reading.flaws() == 0 {
                        sound.push(reading);
                    } else {
                        flawed.push(reading);
                    }
                }
            }
            if !sound.is_empty() {
                return self.only_position(&sound);
            }
        }
        // The reading with the least wrong is the one that was meant.
        let nearest = flawed.into_iter().min_by_key(Interpretation::flaws);
        self.only_position(nearest.as_slice())
    }

    pub fn distinct(&self) -> Vec<Mark<'a>> {
        let mut distinct = Vec::new();
        for mark in &self.marks {
            if !distinct.contains(mark) {
                distinct.push(*mark);
            }
        }
        distinct
    }

    fn choices_of_discs(&self) -> Result<Vec<Vec<Mark<'a>>>, BoardError> {
        let mut choices = Mark::choices_of_discs(&self.distinct());
        let likeliest = choices[0].iter().take(5).map(|mark| mark.name().into());
        let likeliest = likeliest.collect();
        choices.retain(|discs| discs.len() <= 2);
        if choices.is_empty() {
            return Err(BoardError::TooManyKinds(likeliest));
        }
        Ok(choices)
    }

    fn reading(&self, layout: Layout, discs: &[Mark<'a>]) -> Interpretation<'a> {
        let mut grid = Grid::new(layout.rules);
        for (index, mark) in self.marks.iter().enumerate() {
            let side = discs.iter().position(|disc| disc == mark);
            grid.set(layout.cell(index), side.map(|side| Player::BOTH[side]));
        }
        Interpretation {
            order: layout.order,
            discs: discs.to_vec(),
            grid,
        }
    }

    fn only_position(&self, readings: &[Interpretation]) -> Result<Record, BoardError> {
        let mut found: Option<(&Interpretation, Record)> = None;
        let mut refusals = Vec::new();
        for reading in readings {
            match (reading.to_record(self.turn), &found) {
                // It might have been a second position, so no other reading can be trusted.
                (Err(error @ GridError::Undecided), _) => return Err(reading.refusal(error, None)),
                (Err(error), _) => refusals.push(reading.refusal(error, self.turn)),
                (Ok(record), None) => found = Some((reading, record)),
                (Ok(record), Some((earlier, first))) => {
                    if record.game.board() != first.game.board() {
                        return Err(BoardError::TwoPositions(both_readings(
                            (&earlier.beside(reading), first),
                            (&reading.beside(earlier), &record),
                        )));
                    }
                }
            }
        }
        match found {
            Some((_, record)) => Ok(record),
            None => Err(refusals.into_iter().next().unwrap_or(BoardError::NoGrid)),
        }
    }
}

impl Interpretation<'_> {
    /// The floating discs, and those that one side has too many.
    fn flaws(&self) -> usize {
        let [one, two] = self.grid.counts();
        self.grid.floating().count() + one.abs_diff(two).saturating_sub(1)
    }

    fn to_record(&self, turn: Option<Turn>) -> Result<Record, GridError> {
        let stated = turn.and_then(|turn| self.first_mover(turn));
        let (mut record, first) = self.grid.to_record(stated)?;
        let [one, two] = self.grid.counts();
        let is_evident = self.discs.iter().all(|mark| mark.tells_the_order());
        if one == two && stated.is_none() && !is_evident {
            let mark = printable(self.discs[first.index()].name());
            record.assumptions.push(Assumption::MovedFirst(mark));
        }
        Ok(record)
    }

    /// `None` if `turn` names neither side.
    fn first_mover(&self, turn: Turn) -> Option<Player> {
        let (Turn::ToMove(mark) | Turn::MovedFirst(mark)) = turn;
        let side = Player::BOTH[self.discs.iter().position(|&disc| disc == mark)?];
        let [one, two] = self.grid.counts();
        match turn {
            Turn::ToMove(_) if one != two => Some(side.other()),
            _ => Some(side),
        }
    }

    fn refusal(&self, error: GridError, turn: Option<Turn>) -> BoardError {
        let name = |side: usize| self.discs.get(side).map_or("the other", |mark| mark.name());
        let cause = BoardError::NoGame(error, [name(0).into(), name(1).into()]);
        match turn {
            Some(_) if self.grid.to_record(None).is_err() => cause,
            Some(Turn::ToMove(mark)) => {
                BoardError::CannotBeToMove(mark.name().into(), cause.into())
            }
            Some(Turn::MovedFirst(mark)) => {
                BoardError::CannotBeFirst(mark.name().into(), cause.into())
            }
            None => cause,
        }
    }

    /// What tells this reading from `other`.
    fn beside(&self, other: &Interpretation) -> String {
        if self.discs == other.discs {
            return self.order.to_string();
        }
        let names: Vec<_> = self.discs.iter().map(|mark| mark.name()).collect();
        format!("with discs of {}", names.join(" and "))
    }
}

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

/// How the UCI data set ends a line.
const UCI_LABELS: [&str; 3] = ["win", "loss", "draw"];

/// The cells, if the line has those of a board or too many for a row, and at most a label.
pub fn flat_cells(line: &str, usual: Rules) -> Option<Cells<'_>> {
    if line.matches('[').nth(1).is_some() {
        return None;
    }
    let line = without_label(line);
    let too_many = Rules::MAX_SIDE * Rules::MAX_SIDE + 1;

    let marks: Option<Vec<_>> = items(line).take(too_many).map(Mark::known).collect();
    let marks = match marks {
        Some(marks) => marks,
        None if items(line).all(|item| item.len() > 4) => {
            let run_together = items(line).flat_map(symbols).take(too_many);
            run_together.map(Mark::known).collect::<Option<_>>()?
        }
        None => return None,
    };
    // A row may have a label at either end.
    let is_no_row =
        marks.len() > Rules::MAX_SIDE + 2 && marks.iter().any(|mark| mark.may_be_empty());
    let is_board = rules_with(marks.len(), usual).is_some();
    (is_board || is_no_row).then_some(Cells { marks, turn: None })
}

/// Cells that are not in lines: Kaggle's row by row, or the UCI data set's column by column.
pub fn read_flat(cells: &Cells, usual: Rules) -> Result<Record, BoardError> {
    let count = cells.marks.len();
    let Some(rules) = rules_with(count, usual) else {
        return Err(BoardError::CellCount(count, usual.cells()));
    };
    let top = Order::RowsFromTop.on(rules);
    let bottom = Order::RowsFromBottom.on(rules);
    let columns = Order::ColumnsFromBottom.on(rules);
    let distinct = cells.distinct();
    let is_uci = |mark: &Mark| matches!(mark.name(), "X" | "O" | "B");
    if distinct.iter().all(|mark| mark.is_number()) {
        cells.read(&[&[top], &[bottom]])
    } else if distinct.iter().all(is_uci) && distinct.iter().any(|mark| mark.name() == "B") {
        cells.read(&[&[columns]])
    } else {
        cells.read(&[&[top, bottom, columns]])
    }
}

/// The board that has `count` cells.
pub fn rules_with(count: usize, usual: Rules) -> Option<Rules> {
    let standard = Rules::STANDARD;
    if count == usual.cells() {
        Some(usual)
    } else if count == standard.cells() {
        Rules::new(standard.columns(), standard.rows(), usual.connect()).ok()
    } else {
        None
    }
}

fn without_label(line: &str) -> &str {
    let line = line.trim_end_matches(|c: char| c.is_whitespace() || ",;\"'".contains(c));
    for label in UCI_LABELS {
        if let Some((cells, end)) = line.split_at_checked(line.len().saturating_sub(label.len()))
            && is_one_of(end, &UCI_LABELS)
        {
            return cells;
        }
    }
    line
}
