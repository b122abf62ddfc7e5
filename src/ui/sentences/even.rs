//! What makes a game even: its start, and the assist.

use connect4::coach::Oversight;
use connect4::rules::{Player, Status};

use super::Voice;
use super::people::player;
use crate::evening::{Opening, PLACED, PlayerKind, Snapshot, Stage, Start};
use connect4::record::Assist;

pub const NO_FAIR_START: &str = "No fair start was proved in time on this board, so you take turns. \
    Type start swap, which works on any.";

pub fn start(snapshot: &Snapshot) -> String {
    match snapshot.start() {
        Start::Turns => "You take turns to start.".into(),
        Start::By(place) => format!("{} starts every game.", snapshot.name_at(place)),
        Start::Again => "Every game starts from the position that was set up.".into(),
        Start::Fair => {
            "Games start from a proven draw, which each of you plays from both sides.".into()
        }
        Start::Swap => "One of you places three discs, and the other chooses a side.".into(),
    }
}

pub fn assist(snapshot: &Snapshot) -> String {
    match (snapshot.standing.assist, snapshot.is_assist_auto()) {
        (None, false) => "Nobody has an assist.".into(),
        (None, true) => "The assist goes to whoever loses.".into(),
        (Some(Assist { side, step }), is_auto) => {
            let auto = if is_auto { ", on auto" } else { "" };
            format!("{} has assist {step}{auto}.", snapshot.name(side))
        }
    }
}

/// What both players should know, for as long as it holds.
pub fn evenness(snapshot: &Snapshot) -> Vec<String> {
    let is_over = snapshot.status() != Status::InProgress;
    let is_own_pair = snapshot.remote.is_none() && snapshot.party.is_none();
    let could_repeat = is_over && is_own_pair && !snapshot.is_retry();
    let start = match (snapshot.bout.opening, snapshot.start()) {
        (Opening::Fair { is_return }, _) if snapshot.setup > 0 && !is_over => {
            let number = 1 + u8::from(is_return);
            Some(format!("Fair start, game {number} of 2."))
        }
        (Opening::Plain, Start::Turns) if could_repeat && snapshot.bout.position().is_some() => {
            Some("For the same position, type start again.".into())
        }
        _ => None,
    };
    let assist = match snapshot.next_assist() {
        next if next == snapshot.standing.assist => {
            (next.is_some() || snapshot.is_assist_auto()).then(|| assist(snapshot))
        }
        Some(Assist { side, step }) => {
            Some(format!("Next, {} has assist {step}.", snapshot.name(side)))
        }
        None => Some("Next, nobody has an assist.".into()),
    };
    start.into_iter().chain(assist).collect()
}

/// What the player who has to act is to do.
pub fn to_do(snapshot: &Snapshot) -> String {
    let disc = snapshot.game.moves().len() + 1;
    match snapshot.bout.stage() {
        Some(Stage::Placing) => format!("to place disc {disc} of {PLACED}"),
        Some(Stage::Choosing) => "to choose a side".into(),
        _ => "to move".into(),
    }
}

/// While a person here has a part in the swap.
pub fn how_to_swap(snapshot: &Snapshot) -> Option<String> {
    let [opener, chooser] = Player::BOTH.map(|side| snapshot.name(side));
    let is_a_person = snapshot.to_move() == Some(PlayerKind::Person);
    match snapshot.bout.stage().filter(|_| is_a_person)? {
        Stage::Placing if snapshot.game.moves().is_empty() => Some(format!(
            "{opener} places three discs, for both sides. Then {chooser} chooses a side."
        )),
        Stage::Choosing => {
            Some("Type swap for the side with two discs, or keep for the one with the move.".into())
        }
        _ => None,
    }
}

pub fn dealt(snapshot: &Snapshot, voice: Voice) -> String {
    let mover = player(snapshot, snapshot.game.turn(), voice);
    format!("A fair start: with best play it is a draw. {mover} moves.")
}

pub fn sides_chosen(snapshot: &Snapshot, is_swapped: bool, voice: Voice) -> String {
    let [first, second] = Player::BOTH.map(|side| player(snapshot, side, voice));
    if is_swapped {
        format!("The sides are chosen: {first} swaps, and {second} moves.")
    } else {
        format!("The sides are chosen: {second} keeps the move.")
    }
}

/// It never names a column.
pub fn held_back(oversight: Oversight, snapshot: &Snapshot) -> String {
    let other = snapshot.name(snapshot.game.turn().other());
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
