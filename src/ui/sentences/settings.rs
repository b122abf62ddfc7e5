//! The settings and changes to them, and a position that someone is copying in.

use connect4::record::{GridError, Name, ReadError, Record, printable};
use connect4::rules::{Game, Player, Rules, Status};

use super::game::rules;
use super::people::{by_place, party_changed};
use super::times::time_control;
use super::{Voice, even};
use crate::repl::setting::time_controls;
use crate::repl::{Place, Setting, auto};
use crate::words::count;

/// What holds now that `setting` has been made.
pub fn setting_made(setting: &Setting, record: &Record, voice: Voice) -> String {
    match setting {
        Setting::Name(place, _) if Place::of_bot(record) == Some(*place) => {
            let name = record.name(place.side(record));
            format!("The bot is called {name}. For a person there, type vs human.")
        }
        Setting::Name(place, _) => {
            let which = ["first", "second"][*place as usize];
            format!("The {which} player is {}.", record.name(place.side(record)))
        }
        Setting::Party(order) => party_changed(order, record),
        Setting::Opponent(_) | Setting::FirstOpponent(..) | Setting::Seed(_) => {
            match auto::level(record) {
                Some(level) => format!("{} It starts at {level}.", pairing(record)),
                None => pairing(record),
            }
        }
        Setting::Board(_) => board(record, voice),
        Setting::FirstTo(_) => series(record),
        Setting::Clock(_) => clock(record),
        Setting::Start(_) => even::start(record),
        Setting::Assist(_) => even::assist(record),
        Setting::Discs(_) => discs(record),
        Setting::Position { .. } if record.game.rules() == Rules::STANDARD => {
            "The position is set up.".into()
        }
        Setting::Position { .. } => format!("The position is set up. {}", board(record, voice)),
    }
}

/// All of it, a sentence for each part.
pub fn settings(record: &Record, voice: Voice) -> [String; 7] {
    [
        pairing(record),
        board(record, voice),
        series(record),
        clock(record),
        even::start(record),
        even::assist(record),
        discs(record),
    ]
}

fn pairing(record: &Record) -> String {
    let [first, second] = by_place(record);
    format!("{first} plays {second}.")
}

fn board(record: &Record, voice: Voice) -> String {
    format!("The game is {}.", rules(record.game.rules(), voice))
}

fn series(record: &Record) -> String {
    match record.series.and_then(|series| series.first_to) {
        Some(wins) => format!("The series is first to {wins}."),
        None => "The score runs on with no end.".into(),
    }
}

fn clock(record: &Record) -> String {
    let [first, second] = by_place(record);
    match time_controls(record).map(|controls| controls.map(time_control)) {
        Some([own, other]) if own == other => format!("Each side has {own}."),
        Some([own, other]) => format!("{first} has {own}. {second} has {other}."),
        None => "There is no clock.".into(),
    }
}

fn discs(record: &Record) -> String {
    let Some(series) = record.series else {
        return String::new();
    };
    let [first, second] = Place::BOTH.map(|place| {
        let side = place.side(record);
        format!("{} is {}", record.name(side), series.colours[side.index()])
    });
    format!("{first}, and {second}.")
}

pub const HOW_TO_TYPE_A_GRID: &str = "Type or paste the rows, top first, with X, O and a dot for an empty cell. Then type done, or cancel.";

/// In a position that is being copied in, the marks stand for the two places on the screen. `first`
/// is the mark that moves first in `game`.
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

pub fn position_fault(error: &GridError, record: &Record) -> String {
    match *error {
        GridError::UnevenCounts([first, second]) => format!(
            "{} has {} and {} has {second}. They can differ by one at most.",
            name(Player::One, record),
            count(first, "disc"),
            name(Player::Two, record)
        ),
        GridError::PlayedOnAfterWin(winner) => format!(
            "{} has a line that the last move cannot have made.",
            name(winner, record)
        ),
        _ => format!("Not yet: {error}."),
    }
}

pub fn no_position(error: &ReadError) -> String {
    printable(&format!("That is no position: {error}."))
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
    by_place(record)[mark.index()]
}
