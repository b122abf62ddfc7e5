//! The game in a JSON value: a list of moves, an object as `export` and `match` write them, or an
//! episode of Kaggle's ConnectX.

use super::board;
use super::value::{Json, first_value};
use crate::record::game_record::{Ending, Fault, Record};
use crate::record::import::defaults::{COLUMNS, Defaults, Names, ROWS};
use crate::record::import::error::{
    ImportError, ImportRefusal, JsonError, ListError, both_readings,
};
use crate::record::import::move_list::is_in_turn;
use crate::record::import::one_line;
use crate::record::json::states;
use crate::record::moves::play_number;
use crate::record::name::Name;
use crate::record::passage::Passage;
use crate::rules::{Game, Numbering, Player, Status};

const MOVES: [&str; 3] = ["moves", "history", "actions"];
const BOARDS: [&str; 4] = ["board", "grid", "position", "cells"];
const COLUMN: [&str; 2] = ["column", "col"];

pub fn parse(text: Passage, defaults: Defaults) -> Result<Record, ImportRefusal> {
    let (value, _) = first_value(text)?;
    let record = match &value {
        Json::Object(_) => object(&value, defaults),
        Json::List(items) => list(&value, items, defaults),
        _ => Err(JsonError::NoGame.into()),
    };
    record.map_err(|cause| ImportRefusal::at(text.first_line, cause))
}

fn object(value: &Json, defaults: Defaults) -> Result<Record, ImportError> {
    let defaults = with_rules_of(value, defaults)?;
    let board = value.get_any(&BOARDS)?;
    if let Some(moves) = value.get_any(&MOVES)? {
        let record = with_moves(value, moves, defaults)?;
        // Anything else under such a name may well be a note, like `"board": "wooden"`.
        if let Some(Ok(shown)) = board.map(|board| board::read(board, value, defaults))
            && shown.game.board() != record.game.board()
        {
            let cause = both_readings(("by its moves", &record), ("by its board", &shown));
            return Err(cause.into());
        }
        Ok(record)
    } else if let Some(steps) = value.get("steps")?.and_then(Json::list) {
        episode(steps, defaults)
    } else if let Some(board) = board {
        board::read(board, value, defaults)
    } else if let Some(observation) = value.get("observation")? {
        match observation {
            Json::Object(_) => object(observation, defaults),
            _ => board::read(observation, value, defaults),
        }
    } else {
        Err(JsonError::NoMoves.into())
    }
}

fn list(value: &Json, items: &[Json], defaults: Defaults) -> Result<Record, ImportError> {
    let is_column = |item: &Json| {
        item.whole_number().is_some() && item.text().is_some_and(|text| text.len() <= 2)
    };
    match items {
        [first, ..] if is_agent(first) => object(first, defaults),
        [first, ..] if is_move(first) => with_moves(&Json::Null, value, defaults),
        [Json::List(step), ..] if step.iter().any(is_agent) => episode(items, defaults),
        [Json::List(pair), ..] if pair.len() == 2 && pair[0].text().is_some() => {
            Err(ListError::MayBeCells.into())
        }
        _ if board::is_flat(items, defaults.rules) => board::read(value, &Json::Null, defaults),
        _ if items.iter().all(is_float) => with_moves(&Json::Null, value, defaults),
        _ if items.iter().all(is_column) => Err(JsonError::NoGame.into()),
        _ => board::read(value, &Json::Null, defaults),
    }
}

/// Kaggle has the rules in `configuration`.
fn with_rules_of(object: &Json, defaults: Defaults) -> Result<Defaults, ImportError> {
    const SIZE: &str = "there, and a whole number";
    let object = object.get("configuration")?.unwrap_or(object);
    let number = |keys: Names| {
        let key = keys.iter().find(|key| object.has(key)).unwrap_or(&keys[0]);
        object.get_as(key, Json::whole_number, SIZE)
    };
    match (number(COLUMNS)?, number(ROWS)?) {
        (Some(_), None) => Err(JsonError::MustBe("rows", SIZE).into()),
        (None, Some(_)) => Err(JsonError::MustBe("columns", SIZE).into()),
        _ => defaults.with_stated_rules(|keys| Ok(number(keys)?)),
    }
}

/// `4.0`, which the reader of moves would take for the move number 4.
pub fn is_float(item: &Json) -> bool {
    item.whole_number().is_some() && item.text() != item.number_text()
}

/// A move as an object, such as `{"player": 1, "column": 4}`.
pub fn is_move(value: &Json) -> bool {
    COLUMN.iter().any(|key| value.has(key))
}

/// The game of `moves`, with what `object` says beside them. Its other members are ignored.
fn with_moves(object: &Json, moves: &Json, defaults: Defaults) -> Result<Record, ImportError> {
    // Only `connect4` writes these, and it always counts from 1.
    let is_ours = object.has("states") || (object.has("first") && object.has("second"));
    let mut record = play(moves, defaults, is_ours)?;
    if let Some(setup) = object.get_as("setup", Json::whole_number, "a whole number")? {
        record.set_setup(setup)?;
    }
    if let Some([first, second]) = names(object)? {
        record.players = [Name::new(first)?, Name::new(second)?];
    }
    read_result(object, &mut record)?;
    if let Some(claimed) = object.get("states")?
        && !are_states(claimed, &record.game)
    {
        return Err(JsonError::WrongStates.into());
    }
    Ok(record)
}

fn play(moves: &Json, mut defaults: Defaults, is_ours: bool) -> Result<Record, ImportError> {
    if is_ours {
        defaults = defaults.counted_from_one();
    }
    if let Some(text) = moves.text() {
        return one_line::parse_text(text, defaults);
    }
    let mut game = Game::new(defaults.rules);
    let mut players = Vec::new();
    for item in moves.list().ok_or(JsonError::NoMoves)? {
        let number = game.moves().len() + 1;
        if item.has("verdict") {
            return Err(ImportError::Review);
        }
        players.extend(item.get("player")?.and_then(Json::text));
        if !is_in_turn(&players) {
            return Err(ListError::OutOfTurn(number).into());
        }
        let column = item.get_any(&COLUMN)?.unwrap_or(item);
        let column = column.number_text().ok_or(JsonError::NoMoves)?;
        if is_ours && column == "0" {
            return Err(JsonError::ColumnZero(number).into());
        }
        play_number(&mut game, column, defaults.numbering)?;
    }
    Ok(Record::new(game))
}

fn names<'v>(object: &'v Json) -> Result<Option<[&'v str; 2]>, ImportError> {
    let pair = |players: &'v Json| match players.list()? {
        [first, second] => Some([first.text()?, second.text()?]),
        _ => None,
    };
    if let Some(names) = object.get_as("players", pair, "a list of two names")? {
        return Ok(Some(names));
    }
    let first = object.get("first")?.and_then(Json::text);
    let second = object.get("second")?.and_then(Json::text);
    Ok(first.zip(second).map(Into::into))
}

fn read_result(object: &Json, record: &mut Record) -> Result<(), ImportError> {
    let results = r#""player1", "player2", "draw" or "unfinished""#;
    let claimed = object.get_as("result", Json::text, results)?;
    let claimed = claimed.map(|result| result.to_lowercase().replace([' ', '_', '-'], ""));
    let faults = "timeout, crash, bad-reply or illegal-move";
    if let Some(fault) = object.get_as("forfeit", Json::text, faults)? {
        record.forfeit = Some(Fault::parse(fault, &record.game)?);
    }
    if let Some(ending) = object.get_as("ending", Json::text, "resigned or time")? {
        let loser = loser(claimed.as_deref(), &record.game)?;
        record.ending = Some(Ending::parse(ending, loser, &record.game, record.forfeit)?);
    }
    let result = record.status().as_str();
    if claimed.is_none_or(|claimed| claimed == result) {
        return Ok(());
    }
    if object.has("columns") {
        return Err(JsonError::WrongResult(result).into());
    }
    Err(JsonError::WrongResultOrRules(result, record.game.rules()).into())
}

/// Who lost a game with an `ending`: the one whom `result` does not name, or the player to move.
fn loser(result: Option<&str>, game: &Game) -> Result<Player, JsonError> {
    let Some(result) = result else {
        return Ok(game.turn());
    };
    Player::BOTH
        .into_iter()
        .find(|loser| Status::Won(loser.other()).as_str() == result)
        .ok_or(JsonError::NoWinner)
}

fn are_states(claimed: &Json, game: &Game) -> bool {
    let is_cell = |claimed: &Json, cell: &u8| claimed.whole_number() == Some((*cell).into());
    let is_row = |claimed: &Json, row: &Vec<u8>| is_list_of(claimed, row, is_cell);
    let is_board = |claimed: &Json, board: &Vec<_>| is_list_of(claimed, board, is_row);
    is_list_of(claimed, &states(game), is_board)
}

fn is_list_of<T>(claimed: &Json, items: &[T], is_same: impl Fn(&Json, &T) -> bool) -> bool {
    claimed.list().is_some_and(|claimed| {
        claimed.len() == items.len() && claimed.iter().zip(items).all(|(a, b)| is_same(a, b))
    })
}

/// One agent's part of a step in Kaggle's episodes.
pub fn is_agent(value: &Json) -> bool {
    value.has("observation") && value.has("status")
}

/// For each step, what the two agents did and saw.
fn episode(steps: &[Json], defaults: Defaults) -> Result<Record, ImportError> {
    let mut record = Record::new(Game::new(defaults.rules));
    // The first step is only the empty board.
    for (number, step) in steps.iter().enumerate().skip(1) {
        let missing = || JsonError::NoAction(number);
        let agent = step
            .list()
            .and_then(|agents| agents.get(record.game.turn().index()));
        let agent = agent.ok_or_else(missing)?;
        record.forfeit = fault(agent)?;
        if record.forfeit.is_some() {
            break;
        }
        let action = agent.get("action")?.and_then(Json::number_text);
        play_number(
            &mut record.game,
            action.ok_or_else(missing)?,
            Numbering::FromZero,
        )?;
    }
    if let Some(shown) = last_board(steps, defaults)?
        && shown.game.board() != record.game.board()
    {
        let cause = both_readings(("by its actions", &record), ("by its last board", &shown));
        return Err(cause.into());
    }
    Ok(record)
}

fn fault(agent: &Json) -> Result<Option<Fault>, ImportError> {
    let status = agent.get("status")?.and_then(Json::text);
    Ok(match status {
        Some("TIMEOUT") => Some(Fault::Timeout),
        Some("ERROR") => Some(Fault::Crash),
        Some("INVALID") => Some(Fault::IllegalMove),
        _ => None,
    })
}

fn last_board(steps: &[Json], defaults: Defaults) -> Result<Option<Record>, ImportError> {
    let Some([agent, ..]) = steps.last().and_then(Json::list) else {
        return Ok(None);
    };
    let Some(observation) = agent.get("observation")? else {
        return Ok(None);
    };
    let read = |cells| board::read_kaggle(cells, defaults.rules);
    observation.get("board")?.map(read).transpose()
}
