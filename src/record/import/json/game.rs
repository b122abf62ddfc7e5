//! The game in a JSON value: moves or a board, an object as `export` and `match` write them, or an
//! episode of Kaggle's ConnectX.

use super::board::cells;
use super::search::{Find, UNNAMED, is_move, member, search, take_members};
use super::value::Json;
use crate::record::error::quoted;
use crate::record::game_record::{Ending, Fault, Record};
use crate::record::import::cells::{BOTTOM_FIRST, TOP_FIRST};
use crate::record::import::context::Context;
use crate::record::import::error::{Result, agree, refuse};
use crate::record::import::move_list::{MAY_BE_CELLS, Move, check_result, play_each};
use crate::record::import::words::Role;
use crate::record::import::{drawing, one_line};
use crate::record::json::states;
use crate::record::moves::play_number;
use crate::record::name::Name;
use crate::record::passage::Passage;
use crate::rules::{Game, Numbering, Player};

const NO_GAME: &str = "a game is an object with a `board`, or `moves` such as [4, 4, 5]";

pub fn read(value: &Json, context: &mut Context) -> Result<Record> {
    let is_column = |it: &Json| it.text().is_some_and(|it| matches!(it.parse(), Ok(3..=20)));
    let is_pair = |it: &Json| matches!(it.list(), [Json::Text(_), _]);
    match value.list() {
        [] => object(value, context),
        [first, ..] if is_agent(first) => object(first, context),
        [first, ..] if is_move(first) => play(value, context),
        steps @ [first, ..] if first.list().iter().any(is_agent) => episode(steps, context),
        items if items.iter().all(is_pair) => refuse!("{MAY_BE_CELLS}"),
        items if items.iter().any(is_column) => play(value, context),
        _ => board(value, &Json::Null, context),
    }
}

fn object(value: &Json, context: &mut Context) -> Result<Record> {
    let mut finds = Vec::new();
    search(value, 0, context.usual, &mut finds);
    let ranks = Vec::from_iter(finds.iter().map(|it| (it.is_moves, it.rank)));
    let best = [false, true].map(|kind| ranks.iter().filter(|it| it.0 == kind).min());
    finds.retain(|it| best.contains(&Some(&(it.is_moves, it.rank))));
    finds.retain(|it| it.rank != UNNAMED || ranks.len() == 1);
    finds.sort_by_key(|it| !it.is_moves);
    if finds.len() > 10 {
        refuse!("there are many games here; give them as a list of their own");
    }
    take_members(value, &finds, context)?;
    if let Some(steps @ [Json::List(_), ..]) = value.get("steps").map(Json::list) {
        return episode(steps, context);
    }
    let Some((first, others)) = finds.split_first() else {
        refuse!("{NO_GAME}");
    };
    let is_half_a_size = context.stated[0].is_some() != context.stated[1].is_some();
    let read = |it: &Find, context: &mut Context| match it.is_moves {
        true if is_half_a_size => refuse!("give both `columns` and `rows`, or neither"),
        true => with_moves(it.object, it.value, context),
        false => board(it.value, it.object, context),
    };
    let record = read(first, context)?;
    (context.is_also_moves, context.has_history) = (first.is_moves, first.is_moves);
    let how = |it: &Find| ["by its board", "by its moves"][usize::from(it.is_moves)];
    for other in others {
        match read(other, context) {
            Ok(shown) => agree([how(first), how(other)], &record, &shown)?,
            // Such as `"board": "wooden"`.
            Err(_) if !other.is_moves && other.value.list().is_empty() => {}
            Err(cause) => return Err(cause),
        }
    }
    Ok(record)
}

/// `object` is what the board is a member of, which may tell its form.
fn board(value: &Json, object: &Json, context: &mut Context) -> Result<Record> {
    let is_drawn = value.text().is_some_and(|it| it.contains('\n'));
    let mut cells = match value {
        Json::Text(text) if is_drawn => return drawing::parse(Passage::whole(text), context),
        Json::Text(text) => return one_line::parse(text.trim(), context),
        _ => cells(value, context.rules().unwrap_or(context.usual))?,
    };
    if object.has("remainingOverageTime") || (object.has("step") && object.has("mark")) {
        // In an observation as Kaggle itself makes them, `mark` is whoever observes.
        (cells.convention, context.remarks) = (Some(TOP_FIRST), "1 moved first".into());
    } else if object.has("current_player") && object.has("is_terminal") && cells.width.is_some() {
        // OpenSpiel.
        cells.convention = Some(BOTTOM_FIRST);
    }
    cells.read(context)
}

/// The game of `moves`, with what `object` says beside them.
fn with_moves(object: &Json, moves: &Json, context: &mut Context) -> Result<Record> {
    let (first, second) = (object.get("first"), object.get("second"));
    // Only `connect4` writes these, and it always counts from 1.
    if object.has("states") || first.and(second).is_some() {
        context.numbering = Numbering::FromOne;
    }
    let mut record = match moves {
        Json::Text(text) => one_line::parse(text.trim(), context)?,
        _ => play(moves, context)?,
    };
    let text = |key| object.get(key).map(|it| it.text().unwrap_or("[...]"));
    if let Some(setup) = text("setup") {
        record.set_setup(setup.parse()?)?;
    }
    let names = match object.get("players").map(Json::list) {
        Some([first, second]) => Some((first, second)),
        Some(_) => refuse!("`players` must be a list of two names"),
        None => first.zip(second),
    };
    if let Some((Json::Text(first), Json::Text(second))) = names {
        record.players = [Name::new(first)?, Name::new(second)?];
    }
    let result = text("result").unwrap_or_default();
    if let Some(fault) = text("forfeit") {
        record.forfeit = Some(Fault::parse(fault, &record.game)?);
    }
    if let Some(ending) = text("ending") {
        let winner = ['1', '2'].iter().position(|&it| result.ends_with(it));
        let loser = winner.map_or(record.game.turn(), |it| Player::after(it).other());
        record.ending = Some(Ending::parse(ending, loser, &record.game, record.forfeit)?);
    }
    if !check_result(result, &mut record, context)? {
        let known = "player1, player2, win, draw, tie and unfinished";
        refuse!("`result` is {}, which is none of {known}", quoted(result));
    }
    if let Some(claimed) = object.get("states") {
        let cells = claimed
            .list()
            .iter()
            .flat_map(Json::list)
            .flat_map(Json::list);
        let real = states(&record.game).concat().concat().into_iter().map(Some);
        if !cells.map(|cell| cell.text()?.parse().ok()).eq(real) {
            refuse!("`states` does not match the moves");
        }
    }
    Ok(record)
}

fn play(list: &Json, context: &Context) -> Result<Record> {
    let mut moves = Vec::new();
    for item in list.list().iter().take(context.rules()?.cells() + 1) {
        if item.has("verdict") {
            refuse!("this is a review, which does not give the whole game");
        }
        let bare = |role| item.text().filter(|_| role == Role::Column);
        let Some(one) = Move::of(0, |role| bare(role).or(member(item, role))) else {
            refuse!("{NO_GAME}");
        };
        moves.push(one);
    }
    play_each(moves, context)
}

/// One agent's part of a step in Kaggle's episodes.
pub fn is_agent(value: &Json) -> bool {
    value.has("observation") && value.has("status")
}

/// For each step, what the two agents did and saw.
fn episode(steps: &[Json], context: &mut Context) -> Result<Record> {
    let mut record = Record::new(Game::new(context.rules()?));
    // The first step is only the empty board.
    for (number, step) in steps.iter().enumerate().skip(1) {
        let agent = step.list().get(record.game.turn().index());
        let text = |key| agent?.get(key)?.text();
        let fault = match (text("status"), text("action")) {
            (Some("TIMEOUT"), _) => Fault::Timeout,
            (Some("ERROR"), _) => Fault::Crash,
            (Some("INVALID"), _) => Fault::IllegalMove,
            (_, None) => refuse!("step {number} has no `action` by the player to move"),
            (_, Some(action)) => {
                play_number(&mut record.game, action, Numbering::FromZero)?;
                continue;
            }
        };
        record.forfeit = Some(fault);
        break;
    }
    let last = steps.last().and_then(|it| it.list().first());
    if let Some(last) = last.and_then(|it| it.get("observation")?.get("board")) {
        let mut cells = cells(last, record.game.rules())?;
        (cells.convention, context.has_history) = (Some(TOP_FIRST), true);
        let shown = cells.read(context)?;
        agree(["by its actions", "by its board"], &record, &shown)?;
    }
    Ok(record)
}
