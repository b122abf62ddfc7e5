//! What every form of board comes down to: some marks, and a few ways to read them. The rules of
//! play decide between those, then the conventions of the form, and otherwise nothing does.

use super::context::Context;
use super::error::{Result, agree, refuse};
use super::marks::Mark;
use super::turn::begun;
use crate::record::game_record::Assumption::{Layout, ListsAreColumns};
use crate::record::game_record::Record;
use crate::record::grid::{Grid, GridError};
use crate::record::name::printable;
use crate::rules::{Cell, Player, Rules};

/// The cells of a board in the order in which they are written.
pub struct Cells<'a> {
    pub marks: Vec<Mark<'a>>,
    /// How many there are to a line, if they are in lines.
    pub width: Option<usize>,
    /// What the form says of their order. Without it, they were printed by some program.
    pub convention: Option<Ranks>,
}

/// The orders in which cells may be written. Rows run from the left, as columns do.
pub const ORDERS: [&str; 4] = [
    "with the top row first",
    "with the bottom row first",
    "as columns from the bottom",
    "as columns from the top",
];
/// For each of the [`ORDERS`], how far it is from the convention.
pub type Ranks = [u8; 4];
pub const TOP_FIRST: Ranks = [0, 1, 2, 2];
pub const BOTTOM_FIRST: Ranks = [1, 0, 2, 2];
pub const BY_COLUMNS: Ranks = [2, 2, 0, 2];
/// From this rank on, a reading is noted even if it is the only one.
const FAR_FETCHED: u8 = 2;

/// The rank, the index among the [`ORDERS`], the marks of the grid's two players, and the grid.
struct Reading<'a>(u8, usize, Vec<Mark<'a>>, Grid);

impl<'a> Cells<'a> {
    pub fn flat(marks: Vec<Mark<'a>>) -> Cells<'a> {
        let is_uci = marks.iter().all(|it| matches!(it.0, "X" | "O" | "B"));
        Cells {
            convention: (is_uci && marks.contains(&Mark("B"))).then_some(BY_COLUMNS),
            marks,
            width: None,
        }
    }

    pub fn in_lines(lines: Vec<Vec<Mark<'a>>>, convention: Option<Ranks>) -> Result<Cells<'a>> {
        let (mut cells, width) = (
            Cells::flat(lines.concat()),
            lines.first().map_or(0, Vec::len),
        );
        if let Some((row, count)) = (1..)
            .zip(lines.iter().map(Vec::len))
            .find(|it| it.1 != width)
        {
            refuse!("row {row} of the board has {count} cells, where the first has {width}");
        }
        (cells.width, cells.convention) = (Some(width), convention);
        Ok(cells)
    }

    /// The position by the best rank in which the discs obey gravity. Two there are a refusal.
    pub fn read(&self, context: &Context) -> Result<Record> {
        let (mut readings, turned) = self.readings(context)?;
        readings.retain(|it| it.0 < FAR_FETCHED || !context.is_also_moves);
        // If there is no sound reading, the likely one with the least wrong tells why.
        readings.sort_by_cached_key(|it| match it.flaws() {
            0 => (0, 0, it.0),
            flaws => (1 + u8::from(it.0 >= FAR_FETCHED), flaws, it.0),
        });
        let sound = &readings[..readings.partition_point(|it| it.flaws() == 0)];
        let mut chosen = match (readings.first(), turned.filter(|_| sound.is_empty())) {
            (_, Some([a, b])) => refuse!("if each line is a column, give --size {a}x{b}"),
            (None, _) => refuse!("there is no grid here"),
            (Some(first), _) => first,
        };
        let (best, others) = sound.split_at(sound.partition_point(|it| it.0 == chosen.0));
        let mut found = None;
        for it in best.iter().filter(|_| best.len() > 1) {
            match (it.3.to_record(None), &found) {
                (Ok((record, _)), None) => (chosen, found) = (it, Some(record)),
                (Ok(new), Some(old)) => agree([&chosen.how(it), &it.how(chosen)], old, &new.0)?,
                // It might have been a second position, so no other reading can be trusted.
                (Err(error @ GridError::Undecided), _) => refuse!("{error}"),
                (Err(_), _) => {}
            }
        }
        let Reading(rank, order, discs, grid) = chosen;
        let mut record = begun(grid, discs, context)?;
        let is_rival = |it: &&Reading| it.3 != *grid && it.3.to_record(None).is_ok();
        let rival = self
            .convention
            .map_or(others, |_| &[])
            .iter()
            .find(is_rival);
        record.assumptions.extend(match rival {
            Some(it) if it.3.rules() != grid.rules() && *order > 1 => Some(ListsAreColumns),
            None if *rank < FAR_FETCHED => None,
            _ => Some(Layout(chosen.how(rival.unwrap_or(chosen)))),
        });
        Ok(record)
    }

    fn ranks(&self, usual: Option<Rules>, is_by_columns: bool) -> Ranks {
        let size = self.width.map(|it| [it, self.marks.len() / it.max(1)]);
        let fits_columns = usual.is_some_and(|it| size == Some([it.rows(), it.columns()]));
        match (self.convention, size) {
            (Some(ranks), _) => ranks,
            (None, Some([width, height])) if fits_columns && width == height => [0; 4],
            (None, Some(_)) if fits_columns => [1, 1, 0, 0],
            (None, Some(_)) => [0, 0, 2, 2],
            (None, None) if is_by_columns => [3, 3, 2, 3],
            // As Kaggle has it.
            (None, None) if self.marks.iter().all(|it| it.is_number()) => TOP_FIRST,
            (None, None) => [0, 0, 0, 2],
        }
    }

    /// With a size that would make a good board of the lines as columns, but is not the usual one.
    fn readings(&self, context: &Context) -> Result<(Vec<Reading<'a>>, Option<[usize; 2]>)> {
        let (count, usual) = (self.marks.len(), context.rules().ok());
        let given = usual.unwrap_or(context.usual);
        let cells = given.cells();
        let [width, height] = match self.width {
            Some(width) => [width, count / width.max(1)],
            None if count == cells => [given.columns(), given.rows()],
            None if count == Rules::STANDARD.cells() => [7, 6],
            None => refuse!("there are {count} cells, where the board has {cells}; give --size"),
        };
        let fits = |[a, b]: [usize; 2]| {
            context.stated[0].unwrap_or(a) == a && context.stated[1].unwrap_or(b) == b
        };
        if !fits([width, height]) && !fits([height, width]) {
            refuse!("this grid is {width}x{height}, but the text gives another size");
        }
        let (mut readings, mut turned) = (Vec::new(), None);
        let choices = self.choices_of_discs()?;
        for (order, rank) in (0..).zip(self.ranks(usual, context.is_by_columns)) {
            let is_turned = order > 1 && self.width.is_some();
            let [columns, rows] = [[width, height], [height, width]][usize::from(is_turned)];
            let rules = Rules::new(columns, rows, context.connect())
                .or_else(|cause| refuse!("this grid is {columns}x{rows}, and {cause}"))?;
            for (discs, is_usual) in choices.clone() {
                let mut grid = Grid::new(rules);
                for (index, mark) in self.marks.iter().enumerate() {
                    let (column, row) = match order {
                        0 => (index % columns, rows - 1 - index / columns),
                        1 => (index % columns, index / columns),
                        2 => (index / rows, index % rows),
                        _ => (index / rows, rows - 1 - index % rows),
                    };
                    let side = discs.iter().position(|disc| disc == mark);
                    grid.set(Cell { column, row }, side.map(Player::after));
                }
                let rank = rank + if is_usual { 0 } else { 2 * FAR_FETCHED };
                let reading = Reading(rank, order, discs, grid);
                if !is_turned || Some(rules) == usual {
                    readings.push(reading);
                } else if reading.flaws() == 0 && !reading.3.counts().contains(&0) {
                    turned = Some([columns, rows]);
                }
            }
        }
        Ok((readings, turned))
    }

    /// The ways to tell the discs from the empty cells, and whether each is a usual one. Without a
    /// dot or a blank any mark may be empty, or none.
    fn choices_of_discs(&self) -> Result<Vec<(Vec<Mark<'a>>, bool)>> {
        let kinds = Mark::kinds(&self.marks);
        let signs = || kinds.iter().copied().filter(|it| !it.is_always_empty());
        let all_but = |empty| Vec::from_iter(signs().filter(|it| *it != empty));
        let has_zero = kinds.contains(&Mark::ZERO);
        let is_sure = signs().count() < kinds.len();
        let mut choices = Vec::new();
        for empty in signs().filter(|_| !is_sure && kinds != [Mark("X"), Mark("O")]) {
            let may_be_empty = empty.may_be_empty() || Mark::known(empty.0).is_none();
            let is_usual = may_be_empty && has_zero == (empty == Mark::ZERO);
            if is_usual || kinds.len() == 3 || empty.0 == "-1" {
                choices.push((all_but(empty), is_usual));
            }
        }
        choices.push((all_but(Mark::DOT), is_sure || !has_zero));
        choices.sort_by_key(|(_, is_usual)| !is_usual);
        let names = Vec::from_iter(choices[0].0.iter().take(5).map(|it| it.0)).join(", ");
        choices.retain(|(discs, _)| discs.len() <= 2);
        if choices.is_empty() {
            refuse!("this grid has more than two kinds of disc: {names}");
        }
        // Who has too many discs does not depend on the order, so most choices need no grid.
        let count = |mark: Option<&Mark>| self.marks.iter().filter(|&it| Some(it) == mark).count();
        let is_even = |discs: &[Mark]| count(discs.first()).abs_diff(count(discs.get(1))) < 2;
        if choices.iter().any(|it| it.1 && is_even(&it.0)) {
            choices.retain(|it| is_even(&it.0));
        }
        Ok(choices)
    }
}

impl Reading<'_> {
    /// The floating discs, and those that one side has too many.
    fn flaws(&self) -> usize {
        let [one, two] = self.3.counts();
        self.3.floating().count() + one.abs_diff(two).saturating_sub(1)
    }

    /// What tells this reading from `other`.
    fn how(&self, other: &Reading) -> String {
        let Reading(rank, order, discs, _) = self;
        let names = Vec::from_iter(discs.iter().map(|mark| mark.0)).join(" and ");
        match (other.2 == *discs && *rank < 2 * FAR_FETCHED) || names.is_empty() {
            true => ORDERS[*order].into(),
            false => printable(&format!("with discs of {names}")),
        }
    }
}

/// Whether a list of `count` cells can be a board without more being said.
pub fn fills_a_board(count: usize, usual: Rules) -> bool {
    count == usual.cells() || count == Rules::STANDARD.cells()
}
