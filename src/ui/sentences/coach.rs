//! What the coach has found, and its puzzles.

use connect4::coach::{self, Analysis, MoveReview, Review, Threat, Value, count, list};
use connect4::record::Record;
use connect4::rules::{Game, Numbering, Player, Status};
use connect4::solver::Outcome;

use super::Voice;
use super::game::player;
use crate::repl::{Advice, Repl, Wish};

pub const NOTHING_TO_REVIEW: &str = "There is no move to review yet.";

/// `Column 4: win in 21`, for each column.
pub fn column_values(analysis: &Analysis, numbering: Numbering, voice: Voice) -> Vec<String> {
    let line = |(column, value): (usize, &Option<Value>)| {
        let number = numbering.number(column);
        let value = value.map(|value| worth(value, analysis.is_exact(column), voice));
        match (voice, value) {
            (Voice::Written | Voice::Drawn, value) => {
                format!("Column {number}: {}", value.unwrap_or("full".into()))
            }
            (Voice::Spoken, Some(value)) => format!("Column {number} {value}."),
            (Voice::Spoken, None) => format!("Column {number} is full."),
        }
    };
    analysis.values().iter().enumerate().map(line).collect()
}

/// `win in 5`, or `wins in 5 moves`. A win or a loss that is not exact may come sooner.
fn worth(value: Value, is_exact: bool, voice: Voice) -> String {
    let at_most = if is_exact { "" } else { "at most " };
    let (word, verb, moves) = match value {
        Value::Proven(Outcome::Win(moves)) => ("win", "wins", moves),
        Value::Proven(Outcome::Loss(moves)) => ("loss", "loses", moves),
        Value::Proven(Outcome::Draw) => return voice.choose("draw", "draws").into(),
        Value::Estimate(_) => {
            return voice.choose(value.to_string(), voice.adapt(&format!("is worth {value}")));
        }
    };
    match voice {
        Voice::Written | Voice::Drawn => format!("{word} in {at_most}{moves}"),
        Voice::Spoken => format!("{verb} in {at_most}{}", count(moves as u64, "move")),
    }
}

/// The move that decided the game.
pub fn turning_point(record: &Record, review: &Review, numbering: Numbering) -> String {
    let Some(index) = review.deciding_move() else {
        if review.moves().iter().all(MoveReview::is_proven) {
            return "No move changed the outcome.".into();
        }
        return "No mistake was found.".into();
    };
    let judged = &review.moves()[index];
    let name = record.name(judged.player);
    let column = numbering.number(judged.column);
    let what = if record.game.is_over() {
        "decided the game"
    } else {
        "was the last turning point"
    };
    format!(
        "Move {} {what}{}: {name} in column {column}.",
        review.setup() + index + 1,
        doubt(judged)
    )
}

/// `Column 3 misses a block. Ada can win at once in column 1.`
pub fn verdict(judged: &MoveReview, record: &Record, numbering: Numbering) -> String {
    judged.sentence(names(record), numbering)
}

pub fn advice(advice: &Advice, record: &Record, numbering: Numbering, voice: Voice) -> String {
    let Advice {
        hint,
        explanation,
        line,
        ..
    } = advice;
    match advice.wish {
        Wish::Nudge => explanation.nudge(names(record)),
        Wish::Hint => {
            let column = numbering.number(hint.column);
            let hinted = voice.adapt(&format!("Hint: column {column}, {hint}."));
            let reason = explanation.sentence(names(record), numbering);
            match (explanation.pattern(), hint.value, explanation.line()) {
                (None, Value::Estimate(_), _) => hinted,
                (None, _, [] | [_]) => format!("{hinted} {reason} Type why for the line."),
                _ => format!("{hinted} {reason}"),
            }
        }
        Wish::Why if line.is_empty() => {
            "No line is proven here. For an estimate, type hint.".into()
        }
        Wish::Why => best_play(record, line, numbering, voice),
    }
}

/// On the screen the line is drawn, and needs only its ending.
fn best_play(record: &Record, line: &[usize], numbering: Numbering, voice: Voice) -> String {
    let moves = record.game.moves().iter().chain(line).copied();
    let end = match Game::from_moves(record.game.rules(), moves).map(|game| game.status()) {
        Ok(Status::Won(winner)) => format!("It ends in a line for {}.", record.name(winner)),
        Ok(Status::Draw) => "It ends in a draw.".into(),
        _ => "What follows is not proven.".into(),
    };
    let starter = record.name(record.game.turn());
    if voice == Voice::Drawn {
        return format!("The numbered discs are best play, with {starter} first. {end}");
    }
    format!(
        "Best play, with {starter} first: {}. {end}",
        line_of_play(line, numbering)
    )
}

/// `columns 4, 4, 5 and 3`.
pub fn line_of_play(line: &[usize], numbering: Numbering) -> String {
    let numbers = list(line.iter().map(|&column| numbering.number(column)), "and");
    format!(
        "{} {numbers}",
        if line.len() == 1 { "column" } else { "columns" }
    )
}

/// Each side's threats, with odd and even rows told apart.
pub fn threats(record: &Record, numbering: Numbering) -> String {
    let all = coach::threats(&record.game);
    if all.is_empty() {
        return "Nobody has a threat.".into();
    }
    let describe = |threat: &Threat| {
        let kind = if threat.is_odd() { "odd" } else { "even" };
        format!(
            "an {kind} threat in column {} row {}",
            numbering.number(threat.cell.column),
            threat.cell.row + 1
        )
    };
    let sides = Player::BOTH.map(|side| {
        let own = list(
            all.iter()
                .filter(|threat| threat.player == side)
                .map(describe),
            "and",
        );
        format!(
            "{} has {}.",
            record.name(side),
            if own.is_empty() { "no threat" } else { &own }
        )
    });
    sides.join(" ")
}

pub fn names(record: &Record) -> [&str; 2] {
    Player::BOTH.map(|side| record.name(side).as_str())
}

fn doubt(judged: &MoveReview) -> &'static str {
    if judged.is_proven() {
        ""
    } else {
        ", by estimate"
    }
}

pub const AFTER_A_PUZZLE: &str = "Type next for another puzzle, or back for your own game.";

pub fn puzzle_set(repl: &Repl, voice: Voice) -> String {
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

pub fn puzzle_solved(is_flawless: bool) -> String {
    format!(
        "{} {AFTER_A_PUZZLE}",
        if is_flawless {
            "Solved, without a slip!"
        } else {
            "Solved."
        }
    )
}

pub fn no_puzzles(were_any: bool) -> String {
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
