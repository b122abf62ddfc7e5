//! The settings and changes to them, and a position that someone is copying in.

use connect4::record::{GridError, Name, ReadError, Record, printable};
use connect4::rules::{Game, Player, Rules, Status};

use super::game::rules;
use super::people::{by_place, party_changed};
use super::times::time_control;
use super::{Voice, even};
use crate::evening::{Place, Setting, Snapshot};
use crate::words::count;

/// What holds now that `setting` has been made.
pub fn setting_made(setting: &Setting, snapshot: &Snapshot, voice: Voice) -> String {
    match setting {
        Setting::Name(place, _) if snapshot.bots_place() == Some(*place) => {
            let name = snapshot.name_at(*place);
            format!("The bot is called {name}. For a person there, type vs human.")
        }
        Setting::Name(place, _) => {
            let which = ["first", "second"][*place as usize];
            format!("The {which} player is {}.", snapshot.name_at(*place))
        }
        Setting::Party(order) => party_changed(order, snapshot),
        Setting::Opponent(_) | Setting::FirstOpponent(..) | Setting::Seed(_) => {
            match snapshot.bout.level {
                Some(level) => format!("{} It starts at {level}.", pairing(snapshot)),
                None => pairing(snapshot),
            }
        }
        Setting::Board(_) => board(snapshot, voice),
        Setting::FirstTo(_) => series(snapshot),
        Setting::Clock(_) => clock(snapshot),
        Setting::Start(_) => even::start(snapshot),
        Setting::Assist(_) => even::assist(snapshot),
        Setting::Discs(_) => discs(snapshot),
        Setting::Position { .. } if snapshot.game.rules() == Rules::STANDARD => {
            "The position is set up.".into()
        }
        Setting::Position { .. } => format!("The position is set up. {}", board(snapshot, voice)),
    }
}

/// All of it, a sentence for each part.
pub fn settings(snapshot: &Snapshot, voice: Voice) -> [String; 7] {
    [
        pairing(snapshot),
        board(snapshot, voice),
        series(snapshot),
        clock(snapshot),
        even::start(snapshot),
        even::assist(snapshot),
        discs(snapshot),
    ]
}

fn pairing(snapshot: &Snapshot) -> String {
    let [first, second] = by_place(snapshot);
    format!("{first} plays {second}.")
}

fn board(snapshot: &Snapshot, voice: Voice) -> String {
    format!("The game is {}.", rules(snapshot.game.rules(), voice))
}

fn series(snapshot: &Snapshot) -> String {
    match snapshot.standing.first_to {
        Some(wins) => format!("The series is first to {wins}."),
        None => "The score runs on with no end.".into(),
    }
}

fn clock(snapshot: &Snapshot) -> String {
    let [first, second] = by_place(snapshot);
    let controls = snapshot.bout.time_controls();
    match controls.map(|controls| controls.map(time_control)) {
        Some([own, other]) if own == other => format!("Each side has {own}."),
        Some([own, other]) => format!("{first} has {own}. {second} has {other}."),
        None => "There is no clock.".into(),
    }
}

fn discs(snapshot: &Snapshot) -> String {
    let [first, second] = Place::BOTH.map(|place| {
        let side = snapshot.side(place);
        format!("{} is {}", snapshot.name(side), snapshot.colour(side))
    });
    format!("{first}, and {second}.")
}

pub const HOW_TO_TYPE_A_GRID: &str = "Type or paste the rows, top first, with X, O and a dot for an empty cell. Then type done, or cancel.";

/// In a position that is being copied in, the marks stand for the two places on the screen. `first`
/// is the mark that moves first in `game`.
pub fn position_reached(game: &Game, first: Player, snapshot: &Snapshot) -> String {
    let name = |side: Player| name([first, first.other()][side.index()], snapshot);
    match game.status() {
        Status::InProgress => format!("Ready, with {} to move.", name(game.turn())),
        Status::Won(winner) => format!("{} has won here.", name(winner)),
        Status::Draw => "The board is full.".into(),
    }
}

pub fn position_fault(error: &GridError, snapshot: &Snapshot) -> String {
    match *error {
        GridError::UnevenCounts([first, second]) => format!(
            "{} has {} and {} has {second}. They can differ by one at most.",
            name(Player::One, snapshot),
            count(first, "disc"),
            name(Player::Two, snapshot)
        ),
        GridError::PlayedOnAfterWin(winner) => format!(
            "{} has a line that the last move cannot have made.",
            name(winner, snapshot)
        ),
        _ => format!("Not yet: {error}."),
    }
}

pub fn no_position(error: &ReadError) -> String {
    printable(&format!("That is no position: {error}."))
}

/// What was made of a pasted position.
pub fn pasted(position: &Record, snapshot: &Snapshot) -> String {
    let assumptions = position.assumptions.iter();
    let assumed: String = assumptions.map(|it| format!("; {it}")).collect();
    let name = name(Player::One, snapshot);
    format!("Read it. {name} has the discs of whoever moved first{assumed}.")
}

fn name(mark: Player, snapshot: &Snapshot) -> &Name {
    by_place(snapshot)[mark.index()]
}
