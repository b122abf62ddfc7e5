//! The game in a JSON value: a list of moves, an object as `export` and `match` write them, or an
//! episode of Kaggle's ConnectX.

use super::board;
use super::value::Json;
use crate::record::error::quoted;
use crate::record::game_record::{Assumption, Ending, Fault, Record};
use crate::record::import::caption::{COLUMNS, ROWS};
use crate::record::import::error::{Refusal, Result, agreed};
use crate::record::import::move_list::play_each;
use crate::record::import::{Context, one_line};
use crate::record::json::states;
use crate::record::moves::play_number;
use crate::record::name::Name;
use crate::rules::{Game, Numbering, Player, Rules, Status};

const MOVES: [&str; 3] = ["moves", "history", "actions"];
const BOARDS: [&str; 4] = ["board", "grid", "position", "cells"];
const COLUMN: [&str; 2] = ["column", "col"];
const WON: [&str; 5] = ["win", "won", "loss", "lose", "lost"];
/// The other members that are read. The rest go into the caption.
#[rustfmt::skip]
const UNDERSTOOD: [&str; 9] = [
    "steps", "observation", "configuration", "states", "setup", "players", "first", "second", "result",
];

pub fn read(value: &Json, context: &mut Context) -> Result<Record> {
    let Some(items) = value.list() else {
        return object(value, context);
    };
    let is_column =
        |it: &Json| it.whole_number().is_some() && it.text().is_some_and(|it| it.len() <= 2);
    let is_pair = |item: &Json| matches!(item.list(), Some([Json::Text(_), _]));
    match items {
        [first, ..] if is_agent(first) => object(first, context),
        [first, ..] if is_move(first) => play(value, context, false),
        [Json::List(step), ..] if step.iter().any(is_agent) => episode(items, context),
        [_, ..] if items.iter().all(is_pair) => Err(Refusal::MayBeCells),
        _ if board::is_flat(items, context.rules) => board::read(value, &Json::Null, context),
        _ if items.iter().all(is_float) => play(value, context, false),
        _ if items.iter().all(is_column) => Err(Refusal::NoGameInJson),
        _ => board::read(value, &Json::Null, context),
    }
}

fn object<'v>(value: &'v Json, context: &mut Context) -> Result<Record> {
    // Kaggle has the rules in `configuration`.
    let rules = value.get("configuration")?.unwrap_or(value);
    let text = |value: &'v Json| value.number_text().unwrap_or("[...]");
    let stated = |keys| Ok(rules.get_any(keys)?.map(text));
    context.obey(stated)?;
    if stated(COLUMNS)?.is_some() != stated(ROWS)?.is_some() {
        return Err(Refusal::HalfASize);
    }
    let unread = value.remarks(&[&MOVES[..], &BOARDS, &UNDERSTOOD].concat());
    context.caption.add(&unread);
    let (board, observation) = (value.get_any(&BOARDS)?, value.get("observation")?);
    if let Some(moves) = value.get_any(&MOVES)? {
        let record = with_moves(value, moves, context)?;
        (context.is_also_moves, context.has_history) = (true, true);
        let board = board.unwrap_or(&Json::Null);
        // Anything else under such a name may well be a note, like `"board": "wooden"`.
        let Ok(shown) = board::read(board, value, context) else {
            context.caption.add(&board.remarks(&[]));
            return Ok(record);
        };
        return agreed(("by its moves", record), ("by its board", &shown));
    }
    match (value.get("steps")?.and_then(Json::list), board, observation) {
        (Some(steps), ..) => episode(steps, context),
        (_, None, Some(observation @ Json::Object(_))) => object(observation, context),
        (_, Some(board), _) | (.., Some(board)) => board::read(board, value, context),
        _ if matches!(value, Json::Object(_)) => Err(Refusal::NoMovesInJson),
        _ => Err(Refusal::NoGameInJson),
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

/// The game of `moves`, with what `object` says beside them.
fn with_moves(object: &Json, moves: &Json, context: &mut Context) -> Result<Record> {
    // Only `connect4` writes these, and it always counts from 1.
    let is_ours = object.has("states") || (object.has("first") && object.has("second"));
    if is_ours {
        context.numbering = Numbering::FromOne;
    }
    let mut record = match moves.text() {
        Some(text) => one_line::parse(text, context)?,
        None => play(moves, context, is_ours)?,
    };
    if let Some(setup) = object.get_as("setup", Json::whole_number, "a whole number")? {
        record.set_setup(setup)?;
    }
    if let Some([first, second]) = names(object)? {
        record.players = [Name::new(first)?, Name::new(second)?];
    }
    read_result(object, &mut record, context)?;
    if let Some(claimed) = object.get("states")?
        && !are_states(claimed, &record.game)
    {
        return Err(Refusal::WrongStates);
    }
    Ok(record)
}

fn play(list: &Json, context: &Context, is_ours: bool) -> Result<Record> {
    let items = list.list().ok_or(Refusal::NoMovesInJson)?;
    let mut moves = Vec::new();
    for item in items.iter().take(context.rules.cells() + 1) {
        if item.has("verdict") {
            return Err(Refusal::Review);
        }
        let column = item.get_any(&COLUMN)?.unwrap_or(item);
        let column = column.number_text().ok_or(Refusal::NoMovesInJson)?;
        if is_ours && column == "0" {
            return Err(Refusal::ColumnZeroInJson(moves.len() + 1));
        }
        let player = item.get("player")?.and_then(Json::text);
        moves.push((1, player, column));
    }
    play_each(&moves, context)
}

fn names<'v>(object: &'v Json) -> Result<Option<[&'v str; 2]>> {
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

fn read_result(object: &Json, record: &mut Record, context: &Context) -> Result<()> {
    let claimed = object.get_as("result", Json::text, "a word")?;
    let claimed = claimed.map(|result| result.to_lowercase().replace([' ', '_', '-'], ""));
    let faults = "timeout, crash, bad-reply or illegal-move";
    if let Some(fault) = object.get_as("forfeit", Json::text, faults)? {
        record.forfeit = Some(Fault::parse(fault, &record.game)?);
    }
    if let Some(ending) = object.get_as("ending", Json::text, "resigned or time")? {
        let loser = match claimed.as_deref() {
            Some("player1") => Player::Two,
            Some("player2") => Player::One,
            Some(_) => return Err(Refusal::NoWinner),
            None => record.game.turn(),
        };
        record.ending = Some(Ending::parse(ending, loser, &record.game, record.forfeit)?);
    }
    let Some(claimed) = claimed else {
        return Ok(());
    };
    let fits: fn(Status) -> bool = match claimed.as_str() {
        "player1" => |status| status == Status::Won(Player::One),
        "player2" => |status| status == Status::Won(Player::Two),
        // These name no side, so only that someone won can be checked.
        word if WON.contains(&word) => |status| matches!(status, Status::Won(_)),
        "draw" | "drawn" | "tie" | "tied" => |status| status == Status::Draw,
        "unfinished" => |status| status == Status::InProgress,
        other => return Err(Refusal::UnknownResult(quoted(other))),
    };
    if fits(record.status()) {
        return Ok(());
    }
    let is_unshown_win = WON.contains(&claimed.as_str()) && !record.game.is_over();
    if is_unshown_win && context.caption.tells_of_giving_up() {
        record.assumptions.push(Assumption::WonOffTheBoard);
        return Ok(());
    }
    let (rules, result) = (record.game.rules(), record.status().as_str());
    let fits_with = |&connect: &usize| {
        let rules = Rules::new(rules.columns(), rules.rows(), connect).ok();
        let game = rules.and_then(|it| Game::from_moves(it, record.game.moves().to_vec()).ok());
        game.is_some_and(|game| fits(game.status())) && !object.has("connect")
    };
    Err(match (Rules::MIN_SIDE..=Rules::MAX_SIDE).find(fits_with) {
        Some(connect) => Refusal::WrongConnect(result, connect),
        None => Refusal::WrongResult(result),
    })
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
fn episode(steps: &[Json], context: &mut Context) -> Result<Record> {
    let mut record = Record::new(Game::new(context.rules));
    // The first step is only the empty board.
    for (number, step) in steps.iter().enumerate().skip(1) {
        let mover = record.game.turn().index();
        let agent = step.list().and_then(|agents| agents.get(mover));
        let agent = agent.ok_or(Refusal::NoAction(number))?;
        record.forfeit = match agent.get("status")?.and_then(Json::text) {
            Some("TIMEOUT") => Some(Fault::Timeout),
            Some("ERROR") => Some(Fault::Crash),
            Some("INVALID") => Some(Fault::IllegalMove),
            _ => None,
        };
        if record.forfeit.is_some() {
            break;
        }
        let action = agent.get("action")?.and_then(Json::number_text);
        let action = action.ok_or(Refusal::NoAction(number))?;
        play_number(&mut record.game, action, Numbering::FromZero)?;
    }
    if let Some([agent, ..]) = steps.last().and_then(Json::list)
        && let Some(observation) = agent.get("observation")?
        && let Some(cells) = observation.get("board")?
    {
        let shown = board::read_kaggle(cells, context)?;
        return agreed(("by its actions", record), ("by its last board", &shown));
    }
    Ok(record)
}
