//! A watcher's side: the host's game is shown as it is sent, and is never saved.

use connect4::record::{Record, Remote, Start};

use super::seating;
use crate::net::View;
use crate::repl::game_in_hand::GameInHand;
use crate::repl::opening;
use crate::repl::reply::{Breach, Reply};

/// Says whether there is another position to look at.
pub fn see(view: &View, is_back: bool, hand: &mut GameInHand) -> Result<bool, Breach> {
    let mut record = seating::read_hosts(&view.game).ok_or(Breach::Unreadable)?;
    // Whoever is to move is on another machine.
    record.remote = Some(Remote::new(0, opening::mover(&record)));
    let news = match hand.remote() {
        Some(_) if !is_back => news(hand.record(), &record),
        _ => Some(Reply::Watching),
    };
    let Some(news) = news else {
        hand.annotate(|old| *old = record);
        return Ok(false);
    };
    hand.set_aside_for(record);
    hand.reply(news);
    Ok(true)
}

/// What must have happened, if it shows on the board.
fn news(old: &Record, new: &Record) -> Option<Reply> {
    let (before, now) = (old.game.moves(), new.game.moves());
    let is_same_start = old.game.rules() == new.game.rules() && old.setup == new.setup;
    Some(match (now.strip_prefix(before), new.ending) {
        (Some([]), ending) if is_same_start && ending == old.ending => return None,
        (Some([]), Some(ending)) => Reply::of_ending(ending),
        (Some([_]), _) if is_same_start => Reply::Moved { discs: 1 },
        _ if old.id() != new.id() && now.len() == new.setup && !before.is_empty() => Reply::Rematch,
        (None, _) if before.starts_with(now) => Reply::TookBack {
            column: before[now.len()],
        },
        _ => match opening::start(new) {
            _ if now.len() != new.setup || new.setup == 0 => Reply::Watching,
            Start::Fair { .. } => Reply::Dealt,
            Start::Swap { is_swapped } => Reply::SidesChosen { is_swapped },
            _ => Reply::Watching,
        },
    })
}
