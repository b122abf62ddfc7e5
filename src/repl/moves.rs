//! Playing, taking back and giving up, within one game.

use connect4::arena::Forfeit;
use connect4::record::{Ending, Record};
use connect4::rules::{MoveError, Player, Status};

use super::command::Typo;
use super::players::PlayerKind;
use super::reply::{Refusal, Reply};

pub fn play(record: &mut Record, column: usize) -> Result<Reply, Refusal> {
    if record.status() != Status::InProgress {
        return Err(Refusal::GameOver);
    }
    match record.game.make_move(column) {
        Ok(_) => {}
        Err(MoveError::ColumnFull(_)) => return Err(Refusal::ColumnFull(column)),
        Err(_) => return Err(Refusal::Mistyped(Typo::NoSuchColumn)),
    }
    // The first move costs no time, and gains none.
    if let Some(clock) = &mut record.clock
        && record.game.moves().len() > record.setup + 1
    {
        clock.left[record.game.turn().other().index()] += clock.control.increment();
    }
    Ok(Reply::Moved { discs: 1 })
}

/// Goes back to before the last thing that a person did. The time that it took stays spent.
pub fn undo(record: &mut Record) -> Result<Reply, Refusal> {
    match record.ending {
        Some(Ending::Resigned(player)) => {
            record.ending = None;
            return Ok(Reply::PlaysOn(player));
        }
        Some(_) => return Err(Refusal::LostOnTime),
        None => {}
    }
    let bots_side = record.bot.as_ref().map(|bot| bot.side);
    undo_last_by(record, |side| Some(side) != bots_side)
}

/// Goes back to before the last move of a side that `may_undo`. Nobody played the set-up moves.
pub fn undo_last_by(
    record: &mut Record,
    may_undo: impl Fn(Player) -> bool,
) -> Result<Reply, Refusal> {
    let moves = record.game.moves();
    let kept = (record.setup..moves.len()).rfind(|&index| may_undo(Player::after(index)));
    let kept = kept.ok_or(Refusal::NothingToUndo)?;
    let column = moves[kept];
    while record.game.moves().len() > kept {
        take_back(record);
    }
    record.forfeit = None;
    Ok(Reply::TookBack { column })
}

/// Plays a person's move again, and the bot's reply with it.
pub fn redo(record: &mut Record) -> Result<Reply, Refusal> {
    let replay = |record: &mut Record| {
        let column = record.game.undone_moves().next();
        column.is_some_and(|column| play(record, column).is_ok())
    };
    if !replay(record) {
        return Err(Refusal::NothingToRedo);
    }
    let has_reply = PlayerKind::to_move(record) == Some(PlayerKind::Bot) && replay(record);
    Ok(Reply::Moved {
        discs: 1 + usize::from(has_reply),
    })
}

pub fn resign(record: &mut Record, player: Player) -> Result<Reply, Refusal> {
    if record.status() != Status::InProgress {
        return Err(Refusal::GameOver);
    }
    record.ending = Some(Ending::Resigned(player));
    Ok(Reply::Resigned(player))
}

pub fn forfeit(record: &mut Record, forfeit: &Forfeit) -> Reply {
    record.forfeit = Some(forfeit.fault);
    Reply::Forfeited {
        detail: forfeit.detail.clone(),
    }
}

/// The move's increment goes too, unless that would leave no time at all.
fn take_back(record: &mut Record) {
    record.game.undo();
    if let Some(clock) = &mut record.clock
        && record.game.moves().len() > record.setup
    {
        let left = &mut clock.left[record.game.turn().index()];
        if *left > clock.control.increment() {
            *left -= clock.control.increment();
        }
    }
}
