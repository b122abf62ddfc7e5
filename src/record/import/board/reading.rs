//! What every form of board comes down to: some marks, and a few ways to read them. The rules of
//! play decide between those, and where they cannot, the habits of the form do, with a note.

use crate::record::game_record::{Assumption, Record};
use crate::record::grid::{Grid, GridError};
use crate::record::import::Context;
use crate::record::import::caption::Turn;
use crate::record::import::error::{Refusal, Result, agreed};
use crate::record::import::marks::Mark;
use crate::record::name::printable;
use crate::rules::{Cell, Player, Rules};

/// The cells of a board in the order in which they are written.
pub struct Cells<'a> {
    pub marks: Vec<Mark<'a>>,
    /// How many there are to a line, if they are in lines.
    pub width: Option<usize>,
    pub shape: Shape,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    /// The form tells the order, as labels below a picture do.
    Known(Order),
    /// Drawn for people, and so most likely as they see it.
    Picture,
    /// Printed by a program, in any order.
    Array,
    /// The discs of each column.
    Stacks,
}

/// Rows run from the left, and the first column is the leftmost.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    RowsFromTop,
    RowsFromBottom,
    ColumnsFromBottom,
    ColumnsFromTop,
}
use Order::{ColumnsFromBottom, ColumnsFromTop, RowsFromBottom, RowsFromTop};
#[rustfmt::skip]
const ORDERS: [Order; 4] = [RowsFromTop, RowsFromBottom, ColumnsFromBottom, ColumnsFromTop];

/// From this rank on, a reading is noted even if it is the only one.
const FAR_FETCHED: u8 = 2;

struct Reading<'a> {
    /// The likeliest is 0.
    rank: u8,
    order: Order,
    /// The marks that the grid's two players stand for.
    discs: Vec<Mark<'a>>,
    grid: Grid,
    /// The floating discs, and those that one side has too many.
    flaws: usize,
}

impl<'a> Cells<'a> {
    pub fn flat(marks: Vec<Mark<'a>>) -> Cells<'a> {
        let names = || marks.iter().map(|mark| mark.name());
        let is_uci = names().all(|it| matches!(it, "X" | "O" | "B")) && names().any(|it| it == "B");
        let shape = match is_uci {
            true => Shape::Known(ColumnsFromBottom),
            false => Shape::Array,
        };
        Cells {
            marks,
            width: None,
            shape,
        }
    }

    pub fn in_lines(lines: Vec<Vec<Mark<'a>>>, shape: Shape) -> Result<Cells<'a>> {
        let width = lines.first().map_or(0, Vec::len);
        if let Some(odd) = lines.iter().position(|line| line.len() != width) {
            return Err(Refusal::UnequalLine(odd + 1, lines[odd].len(), width));
        }
        Ok(Cells {
            width: Some(width),
            shape,
            ..Cells::flat(lines.concat())
        })
    }

    /// The position by the likeliest rank in which the discs obey gravity. Two in that rank are a
    /// refusal.
    pub fn read(&self, context: &Context) -> Result<Record> {
        let (mut readings, other_sizes) = self.readings(context)?;
        readings.retain(|reading| reading.rank < FAR_FETCHED || !context.is_also_moves);
        readings.sort_by_key(|reading| (reading.flaws, reading.rank));
        let sound = &readings[..readings.partition_point(|reading| reading.flaws == 0)];
        let Some(likeliest) = sound.chunk_by(|a, b| a.rank == b.rank).next() else {
            // The reading with the least wrong is the one that was meant.
            let nearest = readings.iter().min_by_key(|it| it.rank >= FAR_FETCHED);
            let cause = nearest.and_then(|it| it.to_record(context).err());
            let turned = other_sizes.map(|it| Refusal::Turned(it.columns(), it.rows()));
            return Err(turned.or(cause).unwrap_or(Refusal::NoGrid));
        };
        let is_known = matches!(self.shape, Shape::Known(_));
        let (chosen, mut record) = only_position(likeliest, context).or_else(|cause| {
            // A board that is all but full obeys gravity on its side too.
            let is_ruled_out =
                matches!(cause, Refusal::Impossible(why, _) if why != GridError::Undecided);
            let is_next = |it: &&[Reading]| is_ruled_out && !is_known && it[0].rank >= FAR_FETCHED;
            let mut others = sound.chunks(1).filter(is_next);
            let found = others.find_map(|it| only_position(it, context).ok());
            found.ok_or(cause)
        })?;
        let differs = |other: Record| other.game.board() != record.game.board();
        let mut others = sound[likeliest.len()..].iter().filter(|_| !is_known);
        let rival = others.find(|it| it.to_record(context).is_ok_and(differs));
        let is_other_size = rival.is_some_and(|it| it.grid.rules() != chosen.grid.rules());
        let note = match rival {
            _ if is_other_size && chosen.order.is_turned() => Some(Assumption::ListsAreColumns),
            None if chosen.rank < FAR_FETCHED => None,
            _ => Some(Assumption::Layout(chosen.how(rival))),
        };
        record.assumptions.extend(note);
        Ok(record)
    }

    /// How likely each of the `ORDERS` is.
    fn ranks(&self, kinds: &[Mark], context: &Context) -> [u8; 4] {
        let usual = context.rules;
        let is_usual = self.width == Some(usual.rows()) && self.marks.len() == usual.cells();
        match (self.shape, self.width) {
            (Shape::Known(RowsFromBottom), _) => [1, 0, 2, 2],
            (Shape::Known(ColumnsFromBottom), _) => [2, 2, 0, 2],
            (Shape::Known(_) | Shape::Picture, _) => [0, 1, 2, 2],
            (Shape::Stacks, _) => [3, 3, 2, 3],
            (Shape::Array, Some(_)) if !is_usual => [0, 0, 2, 2],
            (Shape::Array, Some(_)) if usual.rows() == usual.columns() => [0; 4],
            (Shape::Array, Some(_)) => [1, 1, 0, 0],
            (Shape::Array, None) if context.is_by_columns => [3, 3, 2, 3],
            // Kaggle's habit.
            (Shape::Array, None) if kinds.iter().all(|mark| mark.is_number()) => [0, 1, 2, 3],
            (Shape::Array, None) => [0, 0, 0, 2],
        }
    }

    /// With a size that would make a good board of the lines as columns, but is not the usual one.
    fn readings(&self, context: &Context) -> Result<(Vec<Reading<'a>>, Option<Rules>)> {
        let (count, usual) = (self.marks.len(), context.rules);
        let size = |columns, rows| {
            let rules = Rules::new(columns, rows, usual.connect());
            rules.map_err(|error| Refusal::BadSize(columns, rows, error))
        };
        let kinds = Mark::kinds(&self.marks);
        let mut choices = Mark::choices_of_discs(&kinds)?;
        // Who has too many discs does not depend on the order, so most choices need no grid.
        let discs_of =
            |mark: Option<&Mark>| self.marks.iter().filter(|&it| Some(it) == mark).count();
        let is_even = |discs: &[Mark]| discs_of(discs.first()).abs_diff(discs_of(discs.get(1))) < 2;
        let is_likely = |choice: &(Vec<Mark>, bool)| choice.1 && is_even(&choice.0);
        if choices.iter().any(is_likely) {
            choices.retain(|(discs, _)| is_even(discs));
        }
        let (mut readings, mut other_size) = (Vec::new(), None);
        for (order, rank) in ORDERS.into_iter().zip(self.ranks(&kinds, context)) {
            let rules = match (self.width, rules_with(count, usual)) {
                (Some(width), _) if order.is_turned() => size(count / width.max(1), width)?,
                (Some(width), _) => size(width, count / width.max(1))?,
                (None, rules) => rules.ok_or(Refusal::CellCount(count, usual.cells()))?,
            };
            for (discs, is_usual) in choices.clone() {
                let mut grid = Grid::new(rules);
                for (index, mark) in self.marks.iter().enumerate() {
                    let side = discs.iter().position(|disc| disc == mark);
                    grid.set(order.cell(index, rules), side.map(Player::after));
                }
                let [one, two] = grid.counts();
                let flaws = grid.floating().count() + one.abs_diff(two).saturating_sub(1);
                let rank = rank + if is_usual { 0 } else { 2 * FAR_FETCHED };
                if !order.is_turned() || self.width.is_none() || rules == usual {
                    readings.push(Reading {
                        rank,
                        order,
                        discs,
                        grid,
                        flaws,
                    });
                } else if flaws == 0 && one + two > 1 {
                    other_size = Some(rules);
                }
            }
        }
        Ok((readings, other_size))
    }
}

fn only_position<'r>(
    readings: &'r [Reading],
    context: &Context,
) -> Result<(&'r Reading<'r>, Record)> {
    let mut found = Err(Refusal::NoGrid);
    for reading in readings {
        found = match (found, reading.to_record(context)) {
            // It might have been a second position, so no other reading can be trusted.
            (_, Err(error @ Refusal::Impossible(GridError::Undecided, _))) => return Err(error),
            (Ok((earlier, first)), Ok(record)) => {
                let hows = [
                    Reading::how(earlier, Some(reading)),
                    reading.how(Some(earlier)),
                ];
                Ok((earlier, agreed((&hows[0], first), (&hows[1], &record))?))
            }
            (Err(Refusal::NoGrid), record) | (Err(_), record @ Ok(_)) => {
                record.map(|it| (reading, it))
            }
            (found, Err(_)) => found,
        };
    }
    found
}

impl Reading<'_> {
    fn to_record(&self, context: &Context) -> Result<Record> {
        let caption = &context.caption;
        let name = |side: usize| self.discs.get(side).map_or("the other", |mark| mark.name());
        let refusal = |error| Refusal::Impossible(error, [name(0).into(), name(1).into()]);
        let [one, two] = self.grid.counts();
        let side = |mark: &str| Player::BOTH.into_iter().find(|it| name(it.index()) == mark);
        let (mark, claim, is_second) = match &caption.turn {
            Some(Turn::ToMove(mark)) => (mark.as_str(), "to move", one != two),
            Some(Turn::MovedFirst(mark)) => (mark.as_str(), "first", false),
            None => ("", "", false),
        };
        if let Some(side) = side(mark) {
            let first = if is_second { side.other() } else { side };
            return match self.grid.to_record(Some(first)) {
                Ok((record, _)) => Ok(record),
                Err(error)
                    if error != GridError::Undecided && self.grid.to_record(None).is_ok() =>
                {
                    Err(Refusal::CannotBe(mark.into(), claim, refusal(error).into()))
                }
                Err(error) => Err(refusal(error)),
            };
        }
        // Equal counts leave the turn open, and words that were not understood may have told it.
        let is_open = one == two && one > 0 && !context.has_history;
        let hint = caption.likely_mover(&self.discs).filter(|_| is_open);
        let hinted = hint.and_then(|mark| self.grid.to_record(side(&mark)).ok());
        let found = hinted.map_or_else(|| self.grid.to_record(None), Ok);
        let (mut record, first) = found.map_err(refusal)?;
        let is_evident = self.discs.iter().all(|mark| mark.tells_the_order());
        if is_open && (context.has_title || !caption.is_empty() || !is_evident) {
            let mark = printable(name(first.index()));
            record.assumptions.push(Assumption::MovedFirst(mark));
        }
        Ok(record)
    }

    /// What tells this reading from `other`, or from the usual ones.
    fn how(&self, other: Option<&Reading>) -> String {
        let names: Vec<_> = self.discs.iter().map(|mark| mark.name()).collect();
        if other.map_or(self.rank < 2 * FAR_FETCHED, |it| it.discs == self.discs)
            || names.is_empty()
        {
            return self.order.words().into();
        }
        printable(&format!("with discs of {}", names.join(" and ")))
    }
}

impl Order {
    pub fn note(self) -> Assumption {
        Assumption::Layout(self.words().into())
    }

    fn words(self) -> &'static str {
        match self {
            RowsFromTop => "with the top row first",
            RowsFromBottom => "with the bottom row first",
            ColumnsFromBottom => "as columns from the bottom",
            ColumnsFromTop => "as columns from the top",
        }
    }

    fn is_turned(self) -> bool {
        matches!(self, ColumnsFromBottom | ColumnsFromTop)
    }

    /// The cell that is written after `index` others.
    fn cell(self, index: usize, rules: Rules) -> Cell {
        let (columns, rows) = (rules.columns(), rules.rows());
        let (column, row) = match self {
            RowsFromTop => (index % columns, rows - 1 - index / columns),
            RowsFromBottom => (index % columns, index / columns),
            ColumnsFromBottom => (index / rows, index % rows),
            ColumnsFromTop => (index / rows, rows - 1 - index % rows),
        };
        Cell { column, row }
    }
}

/// The board that has `count` cells.
pub fn rules_with(count: usize, usual: Rules) -> Option<Rules> {
    let (columns, rows) = (Rules::STANDARD.columns(), Rules::STANDARD.rows());
    let standard = Rules::new(columns, rows, usual.connect());
    let mut sizes = [usual].into_iter().chain(standard);
    sizes.find(|rules| rules.cells() == count)
}
