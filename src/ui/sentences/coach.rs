//! What the coach has found.

use connect4::coach::{Analysis, MoveReview, Review, Value, Verdict};
use connect4::record::Record;
use connect4::rules::Numbering;

use super::game::columns;

/// `Column 4: win in 21`, for each column.
pub fn column_values(analysis: &Analysis, numbering: Numbering) -> Vec<String> {
    let line = |(column, value): (usize, &Option<Value>)| {
        let value = value.map_or("full".into(), |value| value.to_string());
        format!("Column {}: {value}", numbering.number(column))
    };
    analysis.values().iter().enumerate().map(line).collect()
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
pub fn verdict(judged: &MoveReview, numbering: Numbering) -> String {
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

fn doubt(judged: &MoveReview) -> &'static str {
    if judged.is_proven() {
        ""
    } else {
        ", by estimate"
    }
}
