//! What makes a game even: its start, and the assist.

use connect4::coach::Oversight;
use connect4::record::{Assist, Record, Start};
use connect4::rules::{Player, Status};

use super::Voice;
use super::people::player;
use crate::repl::opening::{self, PLACED, Stage};
use crate::repl::{PlayerKind, assist, series};

pub const NO_FAIR_START: &str = "No fair start was proved in time on this board, so you take turns. \
    Type start swap, which works on any.";

pub fn start(record: &Record) -> String {
    match opening::start(record) {
        Start::Turns => "You take turns to start.".into(),
        Start::By(side) => format!("{} starts every game.", record.name(side)),
        Start::Again => "Every game starts from the position that was set up.".into(),
        Start::Fair { .. } => {
            "Games start from a proven draw, which each of you plays from both sides.".into()
        }
        Start::Swap { .. } => "One of you places three discs, and the other chooses a side.".into(),
    }
}

pub fn assist(record: &Record) -> String {
    match (assist::of(record), assist::is_auto(record)) {
        (None, false) => "Nobody has an assist.".into(),
        (None, true) => "The assist goes to whoever loses.".into(),
        (Some(Assist { side, step }), is_auto) => {
            let auto = if is_auto { ", on auto" } else { "" };
            format!("{} has assist {step}{auto}.", record.name(side))
        }
    }
}

/// What both players should know, for as long as it holds.
pub fn evenness(record: &Record) -> Vec<String> {
    let is_over = record.status() != Status::InProgress;
    let start = match opening::start(record) {
        Start::Fair { is_return, .. } if record.setup > 0 && !is_over => Some(format!(
            "Fair start, game {} of 2.",
            1 + u8::from(is_return)
        )),
        Start::Turns
            if is_over
                && record.remote.is_none()
                && record.party.is_none()
                && !series::is_retry(record) =>
        {
            opening::position(record).map(|_| "For the same position, type start again.".into())
        }
        _ => None,
    };
    let assist = match assist::next(record) {
        next if next == assist::of(record) => {
            (next.is_some() || assist::is_auto(record)).then(|| assist(record))
        }
        Some(Assist { side, step }) => {
            Some(format!("Next, {} has assist {step}.", record.name(side)))
        }
        None => Some("Next, nobody has an assist.".into()),
    };
    start.into_iter().chain(assist).collect()
}

/// What the player who has to act is to do.
pub fn to_do(record: &Record) -> String {
    match opening::stage(record) {
        Some(Stage::Placing) => format!(
            "to place disc {} of {PLACED}",
            record.game.moves().len() + 1
        ),
        Some(Stage::Choosing) => "to choose a side".into(),
        _ => "to move".into(),
    }
}

/// While a person here has a part in the swap.
pub fn how_to_swap(record: &Record) -> Option<String> {
    let [opener, chooser] = Player::BOTH.map(|side| record.name(side));
    match opening::stage(record)
        .filter(|_| PlayerKind::to_move(record) == Some(PlayerKind::Person))?
    {
        Stage::Placing if record.game.moves().is_empty() => Some(format!(
            "{opener} places three discs, for both sides. Then {chooser} chooses a side."
        )),
        Stage::Choosing => {
            Some("Type swap for the side with two discs, or keep for the one with the move.".into())
        }
        _ => None,
    }
}

pub fn dealt(record: &Record, voice: Voice) -> String {
    let mover = player(record, record.game.turn(), voice);
    format!("A fair start: with best play it is a draw. {mover} moves.")
}

pub fn sides_chosen(record: &Record, is_swapped: bool, voice: Voice) -> String {
    let [first, second] = Player::BOTH.map(|side| player(record, side, voice));
    if is_swapped {
        format!("The sides are chosen: {first} swaps, and {second} moves.")
    } else {
        format!("The sides are chosen: {second} keeps the move.")
    }
}

/// It never names a column.
pub fn held_back(oversight: Oversight, record: &Record) -> String {
    let other = record.name(record.game.turn().other());
    let question = match oversight {
        Oversight::MissesWin(1) => "Wait! Can you see a way to win right now?".into(),
        Oversight::MissesWin(_) => {
            "Wait! You can force a win from here. Can you see a stronger move?".into()
        }
        Oversight::AllowsWin(1) => format!("Careful! Can you see what {other} could do next?"),
        Oversight::AllowsWin(_) => {
            format!("Careful! {other} could force a win after that. Can you see a safer move?")
        }
    };
    format!("{question} The same column again plays it.")
}
