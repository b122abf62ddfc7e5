//! A position in JSON: its cells in one list or string, in lines, in stacks or in planes.

use super::value::Json;
use crate::record::game_record::Record;
use crate::record::import::board::{Cells, Order, Shape, rules_with};
use crate::record::import::caption::Turn;
use crate::record::import::error::{Refusal, Result};
use crate::record::import::marks::{Mark, symbols};
use crate::record::import::{Context, one_line};
use crate::record::passage::Passage;
use crate::rules::Rules;

#[rustfmt::skip]
const TO_MOVE: [&str; 6] = [
    "mark", "current_player", "currentPlayer", "to_move", "to_play", "next_player",
];

/// Whether `items` are all the cells of a board.
pub fn is_flat(items: &[Json], usual: Rules) -> bool {
    let is_known =
        |item| matches!(item, &Json::Null) || item.text().and_then(Mark::known).is_some();
    rules_with(items.len(), usual).is_some() && items.iter().all(is_known)
}

/// `object` is what the board is a member of, which may tell its form and whose turn it is.
pub fn read<'v>(board: &Json, object: &'v Json, context: &mut Context) -> Result<Record> {
    if object.has("remainingOverageTime") || (object.has("step") && object.has("mark")) {
        return read_kaggle(board, context);
    }
    let side = |value: Option<&'v Json>| Mark::new(value?.text()?);
    // A number there may well count the turns.
    let turn = side(object.get("turn")?).filter(|mark| !mark.is_number());
    let to_move = side(object.get_any(&TO_MOVE)?).or(turn);
    context.caption.turn = to_move.map(|mark| Turn::ToMove(mark.name().into()));
    match board {
        Json::Text(text) if text.trim().contains('\n') => {
            one_line::parse_drawing(Passage::whole(text), context)
        }
        Json::Text(text) => one_line::parse(text.trim(), context),
        _ => {
            let mut cells = cells(board, context.rules)?;
            // OpenSpiel.
            if object.has("current_player") && object.has("is_terminal") && cells.width.is_some() {
                cells.shape = Shape::Known(Order::RowsFromBottom);
            }
            cells.read(context)
        }
    }
}

/// In an observation as Kaggle itself makes them, `mark` is whoever observes, and 1 moved first.
pub fn read_kaggle(board: &Json, context: &mut Context) -> Result<Record> {
    let mut cells = cells(board, context.rules)?;
    cells.shape = Shape::Known(Order::RowsFromTop);
    context.caption.turn = Some(Turn::MovedFirst("1".into()));
    cells.read(context)
}

fn cells<'v>(board: &'v Json, usual: Rules) -> Result<Cells<'v>> {
    let is_small = |items: &&[Json]| items.len() <= Rules::MAX_SIDE * Rules::MAX_SIDE;
    let items = board.list().filter(is_small).ok_or(Refusal::NoBoard)?;
    let firsts = std::iter::successors(Some(items), |it| it.first()?.list());
    let lengths: Vec<_> = firsts.map(<[_]>::len).collect();
    match lengths[..] {
        // A batch of one, as learning code has it.
        [1, _, _, ..] => return cells(&items[0], usual),
        [2, _, _] | [3, _, (4..)] => return of_planes(items, usual),
        [count] if count > Rules::MAX_SIDE || items.first().is_none_or(|it| mark(it).is_ok()) => {
            return Ok(Cells::flat(marks(items)?));
        }
        _ => {}
    }
    let mut lines: Vec<_> = items.iter().map(line).collect::<Result<_>>()?;
    let is_short = |it: &Vec<Mark>| it.len() != lines[0].len() || it.len() < Rules::MIN_SIDE;
    let is_stack = |it: &Vec<Mark>| it.len() <= usual.rows() && !it.iter().any(Mark::is_no_disc);
    if lines.len() == usual.columns() && lines.iter().any(is_short) && lines.iter().all(is_stack) {
        for stack in &mut lines {
            stack.resize(usual.rows(), Mark::NOTHING);
        }
        return Cells::in_lines(lines, Shape::Stacks);
    }
    Cells::in_lines(lines, Shape::Array)
}

/// One board of several, each of which has a 1 for every disc of one side.
fn of_planes<'v>(planes: &'v [Json], usual: Rules) -> Result<Cells<'v>> {
    let planes = planes.iter().map(|plane| cells(plane, usual));
    let mut planes = planes.collect::<Result<Vec<_>>>()?;
    // A third that is all ones only tells the turn, each program in its own way.
    planes.pop_if(|last| last.marks.iter().all(|mark| *mark == Mark::PLANES[0]));
    let size = |plane: &Cells| (plane.width, plane.marks.len());
    if planes.iter().any(|plane| size(plane) != size(&planes[0])) {
        return Err(Refusal::NoBoard);
    }
    for index in 0..planes[0].marks.len() {
        planes[0].marks[index] = set_in(planes.iter().map(|plane| plane.marks[index]))?;
    }
    Ok(planes.swap_remove(0))
}

/// The cell that has these `values` in the planes.
fn set_in<'v>(values: impl Iterator<Item = Mark<'v>>) -> Result<Mark<'v>> {
    let mut set = values.zip(Mark::PLANES).filter(|it| it.0 != Mark::ZERO);
    match (set.next(), set.next()) {
        (None, _) => Ok(Mark::ZERO),
        (Some((one, plane)), None) if one == Mark::PLANES[0] => Ok(plane),
        _ => Err(Refusal::NoBoard),
    }
}

fn line<'v>(value: &'v Json) -> Result<Vec<Mark<'v>>> {
    let most = Rules::MAX_SIDE + 1;
    let Json::Text(row) = value else {
        let cells = value.list().ok_or(Refusal::NoBoard)?;
        return marks(&cells[..cells.len().min(most)]);
    };
    let is_spaced = row.contains(['.', '-', '_', '0']);
    let cells = symbols(row).map(str::trim);
    let cells = cells.filter(|cell| !(is_spaced && cell.is_empty()));
    cells.take(most).map(Mark::of_cell).collect()
}

fn marks<'v>(cells: &'v [Json]) -> Result<Vec<Mark<'v>>> {
    cells.iter().map(mark).collect()
}

fn mark<'v>(cell: &'v Json) -> Result<Mark<'v>> {
    match (cell, cell.list()) {
        (Json::Null, _) => Ok(Mark::NOTHING),
        (Json::Text(text), _) => Mark::of_cell(text.trim()),
        // PettingZoo has the planes within each cell.
        (_, Some(planes @ ([Json::Text(_), _] | [Json::Text(_), _, _]))) => {
            set_in(marks(planes)?.into_iter())
        }
        _ => Err(Refusal::NoBoard),
    }
}
