//! A game as one line of JSON.

use serde_json::{Value, json};

use super::{Fault, Name, ReadError, Record, notation};
use crate::rules::{Board, Cell, Game, Numbering, Rules};

impl Record {
    /// One line with `columns`, `rows`, `connect`, `players`, `moves`, `result` and `states`, and
    /// `forfeit` if there was one.
    pub fn to_json(&self) -> String {
        let rules = self.game.rules();
        let mut object = json!({
            "columns": rules.columns(),
            "rows": rules.rows(),
            "connect": rules.connect(),
            "players": self.players.each_ref().map(Name::as_str),
            "moves": moves_json(self.game.moves().iter().copied()),
            "result": self.status().as_str(),
            "states": states_json(&self.game),
        });
        if let Some(fault) = self.forfeit {
            object["forfeit"] = fault.as_str().into();
        }
        object.to_string()
    }
}

/// Columns, counted from 1.
pub fn moves_json(columns: impl Iterator<Item = usize>) -> Value {
    columns
        .map(|column| Numbering::FromOne.number(column))
        .collect()
}

/// Rows from the top; 0 is empty, 1 the first player and 2 the second.
pub fn board_json(board: &Board) -> Value {
    let cell = |column, row| {
        board
            .get(Cell { column, row })
            .map_or(0, |player| player.index() + 1)
    };
    let row = |row| {
        (0..board.rules().columns())
            .map(|column| cell(column, row))
            .collect::<Value>()
    };
    (0..board.rules().rows()).rev().map(row).collect()
}

fn states_json(game: &Game) -> Value {
    game.states().map(|board| board_json(&board)).collect()
}

/// The objects in `text` from `first_line` on, each on a line or spread over several.
pub(super) fn read(text: &str, first_line: usize) -> Result<Vec<Record>, ReadError> {
    let skipped: usize = text
        .split_inclusive('\n')
        .take(first_line - 1)
        .map(str::len)
        .sum();
    let text = &text[skipped..];
    let mut values = serde_json::Deserializer::from_str(text).into_iter::<Value>();
    let mut records = Vec::new();
    loop {
        let start = text.len() - text[values.byte_offset()..].trim_start().len();
        let line = || first_line + text[..start].matches('\n').count();
        match values.next() {
            None => return Ok(records),
            Some(Ok(value)) => {
                records.push(record(&value).map_err(|cause| ReadError::at(line(), cause))?)
            }
            Some(Err(error)) => {
                let cause = error.to_string();
                let cause = cause.split(" at line").next().unwrap_or_default();
                let line = first_line + error.line().saturating_sub(1);
                return Err(ReadError::at(
                    line,
                    format!("this is not valid JSON: {cause}"),
                ));
            }
        }
    }
}

fn record(object: &Value) -> Result<Record, String> {
    let size = |key: &str| {
        let number = object[key]
            .as_u64()
            .and_then(|number| usize::try_from(number).ok());
        number.ok_or(format!("`{key}` must be there, and a whole number"))
    };
    let rules = Rules::new(size("columns")?, size("rows")?, size("connect")?);
    let mut game = Game::new(rules.map_err(|error| error.to_string())?);
    for number in object["moves"]
        .as_array()
        .ok_or("`moves` must be there, and a list of columns")?
    {
        if number == 0 {
            return Err(format!(
                "move {}: there is no column 0; `moves` counts from 1",
                game.moves().len() + 1
            ));
        }
        notation::play_number(&mut game, &number.to_string(), Numbering::FromOne)?;
    }

    let mut record = Record::new(game);
    let given = |key: &str| object.get(key).filter(|value| !value.is_null());
    if let Some(players) = given("players") {
        let Some([Value::String(first), Value::String(second)]) =
            players.as_array().map(Vec::as_slice)
        else {
            return Err("`players` must be a list of two names".into());
        };
        let name = |text| Name::new(text).map_err(|error| error.to_string());
        record.players = [name(first)?, name(second)?];
    }
    if let Some(fault) = given("forfeit") {
        record.forfeit = Some(Fault::parse(
            fault.as_str().unwrap_or_default(),
            &record.game,
        )?);
    }
    let result = record.status().as_str();
    if given("result").is_some_and(|claimed| claimed != result) {
        return Err(format!(
            "`result` does not match the moves, which give \"{result}\""
        ));
    }
    if given("states").is_some_and(|claimed| *claimed != states_json(&record.game)) {
        return Err("`states` does not match the moves".into());
    }
    Ok(record)
}
