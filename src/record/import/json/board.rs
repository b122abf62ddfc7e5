//! A position: a list of lists, a flat list, a list of rows as strings, or one string.

use super::value::Json;
use crate::record::game_record::Record;
use crate::record::import::cells::{Cells, Turn, Upright, flat_cells, read_flat, rules_with};
use crate::record::import::defaults::Defaults;
use crate::record::import::error::{BoardError, ImportError, JsonError};
use crate::record::import::marks::{Mark, symbols};
use crate::record::import::{drawing, one_line};
use crate::record::passage::Passage;
use crate::rules::Rules;

const TO_MOVE: [&str; 6] = [
    "mark",
    "current_player",
    "currentPlayer",
    "to_move",
    "to_play",
    "next_player",
];

/// Whether `items` are all the cells of a board.
pub fn is_flat(items: &[Json], usual: Rules) -> bool {
    let is_known = |item: &Json| match item {
        Json::Text(text) => Mark::known(text.trim()).is_some(),
        other => matches!(other, Json::Null),
    };
    rules_with(items.len(), usual).is_some() && items.iter().all(is_known)
}

/// `object` is what the board is a member of, which may tell whose turn it is.
pub fn read(board: &Json, object: &Json, defaults: Defaults) -> Result<Record, ImportError> {
    let usual = defaults.rules;
    if is_kaggle(object) {
        return read_kaggle(board, usual);
    }
    let mut turn = turn(object)?;
    let items = match board {
        Json::List(items) if items.len() <= Rules::MAX_SIDE * Rules::MAX_SIDE => items,
        Json::Text(text) => return from_text(text, turn, defaults),
        _ => return Err(JsonError::NoBoard.into()),
    };
    let is_cell = |item: &Json| item.list().is_none() && mark(item).is_ok();
    if items.first().is_none_or(is_cell) {
        let marks = items.iter().map(mark).collect::<Result<_, _>>()?;
        return Ok(read_flat(&Cells { marks, turn }, usual)?);
    }
    let lines: Vec<_> = items.iter().map(line).collect::<Result<_, _>>()?;
    let width = lines[0].len();
    if let Some(odd) = lines.iter().position(|line| line.len() != width) {
        return Err(BoardError::UnequalList(odd + 1, lines[odd].len(), width).into());
    }
    let has_planes = items[0]
        .list()
        .is_some_and(|cells| cells.iter().any(|cell| cell.list().is_some()));
    if has_planes {
        turn = turn.or(Some(Turn::ToMove(Mark::ONE)));
    }
    let is_open_spiel = object.has("current_player") && object.has("is_terminal");
    let upright = if is_open_spiel {
        Upright::BottomFirst
    } else {
        Upright::Unknown
    };
    let marks = lines.concat();
    Ok(Cells { marks, turn }.read_lines(width, upright, usual)?)
}

/// An observation as Kaggle itself makes them, where `mark` is whoever observes.
fn is_kaggle(object: &Json) -> bool {
    object.has("remainingOverageTime") || (object.has("step") && object.has("mark"))
}

/// There, 1 always moves first.
pub fn read_kaggle(board: &Json, usual: Rules) -> Result<Record, ImportError> {
    let cells = Cells {
        marks: board
            .list()
            .ok_or(JsonError::NoBoard)?
            .iter()
            .map(mark)
            .collect::<Result<_, _>>()?,
        turn: Some(Turn::MovedFirst(Mark::ONE)),
    };
    Ok(read_flat(&cells, usual)?)
}

fn turn<'v>(object: &'v Json) -> Result<Option<Turn<'v>>, ImportError> {
    let to_move = object.get_any(&TO_MOVE)?.and_then(Json::text);
    // A number there may well count the turns.
    let turn = object.get("turn")?.and_then(Json::text);
    let turn = turn.and_then(Mark::known).filter(|mark| !mark.is_number());
    Ok(to_move.and_then(Mark::new).or(turn).map(Turn::ToMove))
}

fn line<'v>(value: &'v Json) -> Result<Vec<Mark<'v>>, ImportError> {
    let most = Rules::MAX_SIDE + 1;
    match value {
        Json::List(cells) => cells.iter().take(most).map(mark).collect(),
        Json::Text(row) => {
            let is_spaced = row.contains(['.', '-', '_', '0']);
            let cells = symbols(row).map(str::trim);
            let cells = cells.filter(|cell| !(is_spaced && cell.is_empty()));
            Ok(cells
                .take(most)
                .map(Mark::of_cell)
                .collect::<Result<_, _>>()?)
        }
        _ => Err(JsonError::NoBoard.into()),
    }
}

fn mark<'v>(cell: &'v Json) -> Result<Mark<'v>, ImportError> {
    match cell {
        Json::Null => Ok(Mark::NOTHING),
        Json::Text(text) => Ok(Mark::of_cell(text.trim())?),
        // PettingZoo has a plane for the side to move, and one for the other.
        Json::List(planes) if planes.len() == 2 => {
            match (planes[0].whole_number(), planes[1].whole_number()) {
                (Some(0), Some(0)) => Ok(Mark::ZERO),
                (Some(1), Some(0)) => Ok(Mark::ONE),
                (Some(0), Some(1)) => Ok(Mark::TWO),
                _ => Err(JsonError::NoBoard.into()),
            }
        }
        _ => Err(JsonError::NoBoard.into()),
    }
}

fn from_text(text: &str, turn: Option<Turn>, defaults: Defaults) -> Result<Record, ImportError> {
    if let Some(Cells { marks, .. }) = flat_cells(text, defaults.rules)
        && !text.trim().contains('\n')
    {
        return Ok(read_flat(&Cells { marks, turn }, defaults.rules)?);
    }
    // The readers of text take whose turn it is from the words after the board.
    let to_move = match turn {
        Some(Turn::ToMove(mark)) => Some(mark.name()),
        _ => None,
    };
    if text.trim().contains('\n') {
        let caption = to_move.map(|mark| format!("\nPlayer {mark} to move"));
        let text = text.to_owned() + &caption.unwrap_or_default();
        drawing::parse(Passage::whole(&text), defaults).map_err(|refusal| refusal.cause)
    } else {
        let text = match to_move {
            Some(mark) if one_line::is_fen(text) => format!("{text} {mark}"),
            _ => text.to_owned(),
        };
        one_line::parse_text(text.trim(), defaults)
    }
}
