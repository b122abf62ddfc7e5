//! A position that someone is copying in. Its marks stand for the two places on the screen.

use connect4::record::{GridError, Name, Record};
use connect4::rules::{Game, Player, Status};

use super::game::count;
use crate::repl::Place;

pub const HOW_TO_TYPE_A_GRID: &str = "Type or paste the rows, top first, with X, O and a dot for an empty cell. Then type done, or cancel.";

/// `first` is the mark that moves first in `game`.
pub fn position_reached(game: &Game, first: Player, record: &Record) -> String {
    let mark_of = |side| {
        if side == Player::One {
            first
        } else {
            first.other()
        }
    };
    match game.status() {
        Status::InProgress => format!(
            "Ready, with {} to move.",
            name(mark_of(game.turn()), record)
        ),
        Status::Won(winner) => format!("{} has won here.", name(mark_of(winner), record)),
        Status::Draw => "The board is full.".into(),
    }
}

pub fn position_fault(error: GridError, record: &Record) -> String {
    match error {
        GridError::UnevenCounts([first, second]) => format!(
            "{} has {} and {} has {second}. They can differ by one at most.",
            name(Player::One, record),
            count(first as u64, "disc"),
            name(Player::Two, record)
        ),
        GridError::PlayedOnAfterWin(winner) => format!(
            "{} has a line that the last move cannot have made.",
            name(winner, record)
        ),
        _ => format!("Not yet: {error}."),
    }
}

/// What was made of a pasted position.
pub fn pasted(position: &Record, record: &Record) -> String {
    let assumed = position
        .assumptions
        .iter()
        .map(|assumption| format!("; {assumption}"));
    format!(
        "Read it. {} has the discs of whoever moved first{}.",
        name(Player::One, record),
        assumed.collect::<String>()
    )
}

fn name(mark: Player, record: &Record) -> &Name {
    record.name(Place::BOTH[mark.index()].side(record))
}
