//! Dealing, playing, taking back and giving up, within one game.

use connect4::arena::Forfeit;
use connect4::record::{Ending, Record, Start};
use connect4::rules::{Game, MoveError, Player};

use super::command::Typo;
use super::opening::{self, PLACED, set_start, set_up, start};
use super::players::PlayerKind;
use super::reply::{Refusal, Reply};
use super::{assist, series, timekeeper};

/// With no `deal` to be had, the two go back to taking turns.
pub fn deal(record: &mut Record, deal: Option<Game>) -> Reply {
    let (Some(game), Start::Fair { seed, .. }) = (deal, start(record)) else {
        set_start(record, Start::Turns);
        return Reply::NoFairStart;
    };
    set_up(record, game);
    let is_return = false;
    set_start(record, Start::Fair { seed, is_return });
    Reply::Dealt
}

/// A bot places all of its discs at once.
pub fn place(record: &mut Record, game: Game) -> Reply {
    record.game = game;
    Reply::Moved { discs: PLACED }
}

/// The second player keeps the side that is to move, or swaps it for the other.
pub fn choose_side(record: &mut Record, is_swapped: bool) -> Reply {
    record.setup = PLACED;
    if is_swapped {
        series::swap_sides(record);
    }
    set_start(record, Start::Swap { is_swapped });
    Reply::SidesChosen { is_swapped }
}

pub fn play(record: &mut Record, column: usize) -> Result<Reply, Refusal> {
    if record.is_over() {
        return Err(Refusal::GameOver);
    }
    let mover = record.game.turn();
    let is_timed = timekeeper::is_under_way(record);
    match record.game.make_move(column) {
        Ok(_) => {}
        Err(MoveError::ColumnFull(_)) => return Err(Refusal::ColumnFull(column)),
        Err(_) => return Err(Refusal::Mistyped(Typo::NoSuchColumn)),
    }
    if let Some(clock) = record.clock.as_mut().filter(|_| is_timed) {
        clock.left[mover.index()] += clock.control_of(mover).increment();
    }
    record.assisted = assist::of(record).or(record.assisted);
    Ok(Reply::Moved { discs: 1 })
}

/// Goes back to before the last thing that a person did. The time that it took stays spent.
pub fn undo(record: &mut Record) -> Result<Reply, Refusal> {
    match record.ending {
        Some(Ending::Resigned(player) | Ending::Abandoned(player)) => {
            record.ending = None;
            return Ok(Reply::PlaysOn(player));
        }
        Some(_) => return Err(Refusal::LostOnTime),
        None => {}
    }
    let bots_side = record.bot.as_ref().map(|bot| bot.side);
    undo_last_by(record, |side| Some(side) != bots_side)
}

/// Goes back to before the last move of a side that `may_undo`.
pub fn undo_last_by(
    record: &mut Record,
    may_undo: impl Fn(Player) -> bool,
) -> Result<Reply, Refusal> {
    let kept = last_by(record, may_undo).ok_or(Refusal::NothingToUndo)?;
    let column = record.game.moves()[kept];
    take_back_to(record, kept);
    record.forfeit = None;
    Ok(Reply::TookBack { column })
}

/// How many moves came before that one. Nobody played the set-up moves.
pub fn last_by(record: &Record, may_undo: impl Fn(Player) -> bool) -> Option<usize> {
    (record.setup..record.game.moves().len())
        .rfind(|&index| may_undo(opening::player_of(record, index)))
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
    if record.is_over() {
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

/// Each move's increment goes too, unless that would leave no time at all.
pub fn take_back_to(record: &mut Record, moves: usize) {
    while record.game.moves().len() > moves {
        record.game.undo();
        let (mover, was_timed) = (record.game.turn(), timekeeper::is_under_way(record));
        if let Some(clock) = record.clock.as_mut().filter(|_| was_timed) {
            let increment = clock.control_of(mover).increment();
            if clock.left[mover.index()] > increment {
                clock.left[mover.index()] -= increment;
            }
        }
    }
}
