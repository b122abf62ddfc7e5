//! An object with `moves`, as `export` and `match` write them.

use super::value::Value;
use super::write::states;
use crate::record::ending::Ending;
use crate::record::error::ReadError;
use crate::record::fault::Fault;
use crate::record::forms::defaults::Defaults;
use crate::record::forms::kata::is_in_turn;
use crate::record::forms::moves::play_number;
use crate::record::forms::one_line;
use crate::record::game_record::Record;
use crate::record::name::Name;
use crate::record::passage::NumberedLine;
use crate::rules::{Game, Player, Status};

pub const BAD_MOVES: &str = "`moves` must be there, and a list of columns, such as [4, 4, 5, 3]";
const COLUMN: [&str; 2] = ["column", "col"];

/// A move as an object, such as `{"player": 1, "column": 4}`.
pub fn is_move(value: &Value) -> bool {
    COLUMN.iter().any(|key| value.has(key))
}

/// The game of `moves`, with what `object` says beside them. Its other members are ignored.
pub fn read(object: &Value, moves: &Value, defaults: Defaults) -> Result<Record, String> {
    // Only `connect4` writes these, and it always counts from 1.
    let is_ours = object.has("states") || (object.has("first") && object.has("second"));
    let mut record = play(moves, defaults, is_ours)?;
    if let Some(setup) = object.get_as("setup", Value::whole_number, "must be a whole number")? {
        record.set_setup(setup)?;
    }
    if let Some([first, second]) = names(object)? {
        let name = |text| Name::new(text).map_err(|error| error.to_string());
        record.players = [name(first)?, name(second)?];
    }
    read_result(object, &mut record)?;
    if let Some(claimed) = object.get("states")?
        && !are_states(claimed, &record.game)
    {
        return Err("`states` does not match the moves".into());
    }
    Ok(record)
}

fn play(moves: &Value, mut defaults: Defaults, is_ours: bool) -> Result<Record, String> {
    if is_ours {
        defaults = defaults.counted_from_one();
    }
    if let Some(text) = moves.text() {
        let line = NumberedLine { number: 1, text };
        return one_line::parse(line, defaults).map_err(ReadError::into_cause);
    }
    let mut game = Game::new(defaults.rules);
    let mut players = Vec::new();
    for item in moves.list().ok_or(BAD_MOVES)? {
        let number = game.moves().len() + 1;
        if item.has("verdict") {
            return Err("this is a review, which does not give the whole game; \
                give the game itself"
                .into());
        }
        players.extend(item.get("player")?.and_then(Value::text));
        if !is_in_turn(&players) {
            return Err(format!("move {number} is played out of turn"));
        }
        let column = item.get_any(&COLUMN)?.unwrap_or(item);
        let column = column.number_text().ok_or(BAD_MOVES)?;
        if is_ours && column == "0" {
            return Err(format!(
                "move {number}: there is no column 0; `moves` counts from 1"
            ));
        }
        play_number(&mut game, column, defaults.numbering)?;
    }
    Ok(Record::new(game))
}

fn names<'v>(object: &'v Value) -> Result<Option<[&'v str; 2]>, String> {
    let pair = |players: &'v Value| match players.list()? {
        [first, second] => Some([first.text()?, second.text()?]),
        _ => None,
    };
    if let Some(names) = object.get_as("players", pair, "must be a list of two names")? {
        return Ok(Some(names));
    }
    let first = object.get("first")?.and_then(Value::text);
    let second = object.get("second")?.and_then(Value::text);
    Ok(first.zip(second).map(Into::into))
}

fn read_result(object: &Value, record: &mut Record) -> Result<(), String> {
    let results = r#"must be "player1", "player2", "draw" or "unfinished""#;
    let claimed = object.get_as("result", Value::text, results)?;
    let claimed = claimed.map(|result| result.to_lowercase().replace([' ', '_', '-'], ""));
    let faults = "must be timeout, crash, bad-reply or illegal-move";
    if let Some(fault) = object.get_as("forfeit", Value::text, faults)? {
        record.forfeit = Some(Fault::parse(fault, &record.game)?);
    }
    if let Some(ending) = object.get_as("ending", Value::text, "must be resigned or time")? {
        let loser = loser(claimed.as_deref(), &record.game)?;
        record.ending = Some(Ending::parse(ending, loser, &record.game, record.forfeit)?);
    }
    let result = record.status().as_str();
    if claimed.is_none_or(|claimed| claimed == result) {
        return Ok(());
    }
    let advice = if object.has("columns") {
        String::new()
    } else {
        format!(" in {}; other rules need their flags", record.game.rules())
    };
    Err(format!(
        "`result` does not match the moves, which give \"{result}\"{advice}"
    ))
}

/// Who lost a game with an `ending`: the one whom `result` does not name, or the player to move.
fn loser(result: Option<&str>, game: &Game) -> Result<Player, &'static str> {
    let Some(result) = result else {
        return Ok(game.turn());
    };
    Player::BOTH
        .into_iter()
        .find(|loser| Status::Won(loser.other()).as_str() == result)
        .ok_or(r#"with an `ending`, `result` must be "player1" or "player2""#)
}

fn are_states(claimed: &Value, game: &Game) -> bool {
    let is_cell = |claimed: &Value, cell: &u8| claimed.whole_number() == Some((*cell).into());
    let is_row = |claimed: &Value, row: &Vec<u8>| is_list_of(claimed, row, is_cell);
    let is_board = |claimed: &Value, board: &Vec<_>| is_list_of(claimed, board, is_row);
    is_list_of(claimed, &states(game), is_board)
}

fn is_list_of<T>(claimed: &Value, items: &[T], is_same: impl Fn(&Value, &T) -> bool) -> bool {
    claimed.list().is_some_and(|claimed| {
        claimed.len() == items.len() && claimed.iter().zip(items).all(|(a, b)| is_same(a, b))
    })
}
