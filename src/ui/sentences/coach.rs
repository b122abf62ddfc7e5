//! What the coach has found.

use connect4::coach::{Analysis, MoveReview, Review, Value, Verdict};
use connect4::record::Record;
use connect4::rules::Numbering;
use connect4::solver::Outcome;

use super::game::{columns, count};
use super::voice::Voice;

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
        index + 1,
        doubt(judged)
    )
}

/// `mistake (loss in 4); better was 3 (draw)`.
pub fn verdict(judged: &MoveReview, numbering: Numbering, voice: Voice) -> String {
    if voice == Voice::Spoken {
        return spoken_verdict(judged, numbering);
    }
    let verdict = format!(
        "{} ({}){}",
        judged.verdict().as_str(),
        judged.value,
        doubt(judged)
    );
    if judged.verdict() == Verdict::Best {
        return verdict;
    }
    let better = columns(judged.best_columns.iter().copied(), numbering);
    format!("{verdict}; better was {better} ({})", judged.best_value)
}

fn spoken_verdict(judged: &MoveReview, numbering: Numbering) -> String {
    let worth = |value| worth(value, judged.is_proven(), Voice::Spoken);
    let kind = match judged.verdict() {
        Verdict::Best => "the best move",
        Verdict::Good => "a good move",
        Verdict::Mistake => "a mistake",
    };
    let verdict = format!("{kind}{}. It {}", doubt(judged), worth(judged.value));
    if judged.verdict() == Verdict::Best {
        return verdict;
    }
    let better = columns(judged.best_columns.iter().copied(), numbering);
    format!(
        "{verdict}. Better was column {better}, which {}",
        worth(judged.best_value)
    )
}

fn doubt(judged: &MoveReview) -> &'static str {
    if judged.is_proven() {
        ""
    } else {
        ", by estimate"
    }
}
