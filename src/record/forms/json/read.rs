//! Which kind of game or position a value holds.

use super::find::is_float;
use super::syntax::first_value;
use super::value::Value;
use super::{board, game, kaggle};
use crate::record::error::ReadError;
use crate::record::forms::cells::both_readings;
use crate::record::forms::defaults::Defaults;
use crate::record::forms::moves::GROUPS;
use crate::record::game_record::Record;
use crate::record::passage::Passage;

const NO_GAME: &str = "a game is an object with `moves` or a `board`";
const MOVES: [&str; 3] = ["moves", "history", "actions"];
const BOARDS: [&str; 4] = ["board", "grid", "position", "cells"];

pub fn parse(text: Passage, defaults: Defaults) -> Result<Record, ReadError> {
    let (value, _) = first_value(text)?;
    let record = match &value {
        Value::Object(_) => object(&value, defaults),
        Value::List(items) => list(&value, items, defaults),
        _ => Err(NO_GAME.into()),
    };
    record.map_err(|cause| ReadError::at(text.first_line, cause))
}

fn object(value: &Value, defaults: Defaults) -> Result<Record, String> {
    let defaults = with_stated_rules(value, defaults)?;
    let board = value.get_any(&BOARDS)?;
    if let Some(moves) = value.get_any(&MOVES)? {
        let record = game::read(value, moves, defaults)?;
        // Anything else under such a name may well be a note, like `"board": "wooden"`.
        if let Some(Ok(shown)) = board.map(|board| board::read(board, value, defaults))
            && shown.game.board() != record.game.board()
        {
            return Err(both_readings(
                ("by its moves", &record),
                ("by its board", &shown),
            ));
        }
        Ok(record)
    } else if let Some(steps) = value.get("steps")?.and_then(Value::list) {
        kaggle::episode(steps, defaults)
    } else if let Some(board) = board {
        board::read(board, value, defaults)
    } else if let Some(observation) = value.get("observation")? {
        match observation {
            Value::Object(_) => object(observation, defaults),
            _ => board::read(observation, value, defaults),
        }
    } else {
        Err(game::BAD_MOVES.into())
    }
}

fn list(value: &Value, items: &[Value], defaults: Defaults) -> Result<Record, String> {
    let is_column = |item: &Value| {
        item.whole_number().is_some() && item.text().is_some_and(|text| text.len() <= 2)
    };
    match items {
        [first, ..] if kaggle::is_agent(first) => object(first, defaults),
        [first, ..] if game::is_move(first) => game::read(&Value::Null, value, defaults),
        [Value::List(step), ..] if step.iter().any(kaggle::is_agent) => {
            kaggle::episode(items, defaults)
        }
        [Value::List(pair), ..] if pair.len() == 2 && pair[0].text().is_some() => {
            Err(GROUPS.into())
        }
        _ if board::is_flat(items, defaults.rules) => board::read(value, &Value::Null, defaults),
        _ if items.iter().all(is_float) => game::read(&Value::Null, value, defaults),
        _ if items.iter().all(is_column) => Err(NO_GAME.into()),
        _ => board::read(value, &Value::Null, defaults),
    }
}

/// Kaggle has the rules in `configuration`, and calls `connect` `inarow`.
fn with_stated_rules(value: &Value, defaults: Defaults) -> Result<Defaults, String> {
    const MUST: &str = "must be there, and a whole number";
    let value = value.get("configuration")?.unwrap_or(value);
    let number = |keys: &[&str]| {
        let key = keys.iter().find(|key| value.has(key)).unwrap_or(&keys[0]);
        value.get_as(key, Value::whole_number, MUST)
    };
    let columns = number(&["columns", "cols", "width"])?;
    let rows = number(&["rows", "height"])?;
    let connect = number(&["connect", "inarow"])?;
    match (columns, rows) {
        (Some(_), None) => Err(format!("`rows` {MUST}")),
        (None, Some(_)) => Err(format!("`columns` {MUST}")),
        _ => {
            let defaults = defaults.with_rules(columns, rows, connect);
            defaults.map_err(|error| error.to_string())
        }
    }
}
