//! An episode of Kaggle's ConnectX: for each step, what the two agents did and saw.

use super::board;
use super::value::Value;
use crate::record::fault::Fault;
use crate::record::forms::cells::both_readings;
use crate::record::forms::defaults::Defaults;
use crate::record::forms::moves::play_number;
use crate::record::game_record::Record;
use crate::rules::{Game, Numbering};

/// One agent's part of a step.
pub fn is_agent(value: &Value) -> bool {
    value.has("observation") && value.has("status")
}

pub fn episode(steps: &[Value], defaults: Defaults) -> Result<Record, String> {
    let mut record = Record::new(Game::new(defaults.rules));
    // The first step is only the empty board.
    for (number, step) in steps.iter().enumerate().skip(1) {
        let missing = || format!("step {number} has no `action` by the player to move");
        let agent = step
            .list()
            .and_then(|agents| agents.get(record.game.turn().index()));
        let agent = agent.ok_or_else(missing)?;
        record.forfeit = fault(agent)?;
        if record.forfeit.is_some() {
            break;
        }
        let action = agent.get("action")?.and_then(Value::number_text);
        play_number(
            &mut record.game,
            action.ok_or_else(missing)?,
            Numbering::FromZero,
        )?;
    }
    if let Some(shown) = last_board(steps, defaults)?
        && shown.game.board() != record.game.board()
    {
        return Err(both_readings(
            ("by its actions", &record),
            ("by its last board", &shown),
        ));
    }
    Ok(record)
}

fn fault(agent: &Value) -> Result<Option<Fault>, String> {
    let status = agent.get("status")?.and_then(Value::text);
    Ok(match status {
        Some("TIMEOUT") => Some(Fault::Timeout),
        Some("ERROR") => Some(Fault::Crash),
        Some("INVALID") => Some(Fault::IllegalMove),
        _ => None,
    })
}

fn last_board(steps: &[Value], defaults: Defaults) -> Result<Option<Record>, String> {
    let Some([agent, ..]) = steps.last().and_then(Value::list) else {
        return Ok(None);
    };
    let Some(observation) = agent.get("observation")? else {
        return Ok(None);
    };
    let read = |cells| board::read_kaggle(cells, defaults.rules);
    observation.get("board")?.map(read).transpose()
}
