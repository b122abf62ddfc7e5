//! Puzzles.

use super::game::{count, player};
use super::voice::Voice;
use crate::repl::Repl;

pub const WHAT_NEXT: &str = "Type next for another puzzle, or back for your own game.";

pub fn set(repl: &Repl, voice: Voice) -> String {
    let moves = repl
        .puzzling()
        .and_then(|puzzling| puzzling.moves_left())
        .unwrap_or_default();
    let solver = player(repl.record(), repl.game().turn(), voice);
    format!(
        "Puzzle: {solver} can win in {}. Find the way, or type nudge.",
        count(moves as u64, "move")
    )
}

pub fn solved(is_flawless: bool) -> String {
    format!(
        "{} {WHAT_NEXT}",
        if is_flawless {
            "Solved, without a slip!"
        } else {
            "Solved."
        }
    )
}

pub fn none(were_any: bool) -> String {
    if were_any {
        "That was the last of your missed wins."
    } else {
        "No such missed win was found in your saved games."
    }
    .into()
}

/// For the panel.
pub fn puzzle_notes(repl: &Repl) -> Option<Vec<String>> {
    let puzzling = repl.puzzling()?;
    let goal = puzzling
        .moves_left()
        .map(|moves| format!("Win in {}.", count(moves as u64, "move")));
    Some(
        goal.into_iter()
            .chain([format!("{} solved.", count(puzzling.solved(), "puzzle"))])
            .collect(),
    )
}
