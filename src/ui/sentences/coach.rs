//! What the coach has found.

use connect4::coach::{self, Analysis, MoveReview, Review, Threat, Value, Verdict};
use connect4::record::Record;
use connect4::rules::{Game, Numbering, Player, Status};
use connect4::solver::{Outcome, SolveError};

use super::Voice;
use super::game::{cell, columns};
use crate::repl::{Advice, Repl, Wish};
use crate::words::{count, list};

pub const NOTHING_TO_REVIEW: &str = "There is no move to review yet.";

pub fn coach_failed(error: SolveError) -> String {
    format!("The coach cannot help: {error}.")
}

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
        Voice::Spoken => format!("{verb} in {at_most}{}", count(moves, "move")),
    }
}

/// The move that decided the game. The screen links to it, and need not say whose it was.
pub fn turning_point(
    record: &Record,
    review: &Review,
    numbering: Numbering,
    voice: Voice,
) -> String {
    let Some(index) = review.deciding_move() else {
        if review.moves().iter().all(MoveReview::is_proven) {
            return "No move changed the outcome.".into();
        }
        return "No mistake was found.".into();
    };
    let judged = &review.moves()[index];
    let what = if record.game.is_over() {
        "decided the game"
    } else {
        "was the last turning point"
    };
    let doubt = if judged.is_proven() {
        ""
    } else {
        ", by estimate"
    };
    let point = format!("Move {} {what}{doubt}", review.setup() + index + 1);
    if voice == Voice::Drawn {
        return format!("{point}.");
    }
    let (name, column) = (record.name(judged.player), numbering.number(judged.column));
    format!("{point}: {name} in column {column}.")
}

pub fn is_slip(judged: &MoveReview) -> bool {
    judged.is_blunder() || judged.verdict() == Verdict::Mistake
}

/// `2 blunders` and `1 mistake`. The mistakes are those that are no blunders as well.
pub fn slips(review: &Review, player: Player) -> [String; 2] {
    let is_mistake = |judged: &&MoveReview| {
        judged.player == player && judged.verdict() == Verdict::Mistake && !judged.is_blunder()
    };
    let mistakes = review.moves().iter().filter(is_mistake).count();
    [
        count(review.blunders(player), "blunder"),
        count(mistakes, "mistake"),
    ]
}

/// One thing that a player did well, and the index of the move if it was one.
pub fn praise(record: &Record, review: &Review, player: Player) -> Option<(String, Option<usize>)> {
    let name = record.name(player);
    if let Some(index) = review.finest_move(player) {
        let number = review.setup() + index + 1;
        return Some((format!("{name} did well in move {number}."), Some(index)));
    }
    let is_sound = |judged: &&MoveReview| judged.player == player && !is_slip(judged);
    let sound = review.moves().iter().filter(is_sound).count();
    (sound > 0).then(|| (format!("{name} made {}.", count(sound, "sound move")), None))
}

pub fn lesson_that_fits(review: &Review) -> Option<String> {
    let lesson = review.lesson()?;
    Some(format!(
        "A lesson that fits: {}. Type learn {}.",
        lesson.title,
        lesson.number()
    ))
}

/// `Column 3 misses a block. Ada can win at once in column 1.`
pub fn verdict(judged: &MoveReview, record: &Record, numbering: Numbering) -> String {
    judged.sentence(names(record), numbering)
}

pub fn advice(advice: &Advice, repl: &Repl, voice: Voice) -> String {
    let (record, numbering) = (repl.snapshot(), repl.numbering());
    let (hint, explanation) = (&advice.hint, &advice.explanation);
    match advice.wish {
        Wish::Nudge => explanation.nudge(names(record)),
        Wish::Hint => {
            let column = numbering.number(hint.column);
            let hinted = voice.adapt(&format!("Hint: column {column}, {hint}."));
            let reason = explanation.sentence(names(record), numbering);
            match (explanation.pattern(), hint.value) {
                (None, Value::Estimate(_)) => hinted,
                _ => format!("{hinted} {reason}"),
            }
        }
        Wish::Why if advice.line.is_empty() => {
            "No line is proven here. For an estimate, type hint.".into()
        }
        Wish::Why => line_shown(repl, voice),
    }
}

/// The latest discs of the line that the coach is showing. On the screen they are drawn.
pub fn line_shown(repl: &Repl, voice: Voice) -> String {
    let (record, illustration) = (repl.snapshot(), &repl.coaching().illustration);
    let (shown, first) = illustration.shown();
    let moves = [record.game.moves(), illustration.whole_line()].concat();
    let end = match Game::from_moves(record.game.rules(), moves).map(|game| game.status()) {
        Ok(Status::Won(winner)) => format!("It ends in a line for {}.", record.name(winner)),
        Ok(Status::Draw) => "It ends in a draw.".into(),
        _ => "What follows it is not proven.".into(),
    };
    let more = if illustration.has_more() {
        " Type more for the next discs."
    } else {
        ""
    };
    let starter = record.name(record.game.turn());
    match (voice, first) {
        (Voice::Drawn, 0) => {
            format!("The numbered discs are best play, with {starter} first. {end}{more}")
        }
        (Voice::Drawn, _) => format!(
            "It goes on with discs {} to {}. {end}{more}",
            first + 1,
            shown.len()
        ),
        _ => {
            let start = match first {
                0 if illustration.is_best_play() => "Best play",
                0 => "The line",
                _ => "It goes on",
            };
            let line = line_of_play(&shown[first..], repl.numbering());
            format!("{start}, with {starter} first: {line}. {end}{more}")
        }
    }
}

/// `columns 4, 4, 5 and 3`.
fn line_of_play(line: &[usize], numbering: Numbering) -> String {
    let noun = if line.len() == 1 { "column" } else { "columns" };
    format!("{noun} {}", columns(line, "and", numbering))
}

/// Each side's threats, with odd and even rows told apart.
pub fn threats(record: &Record, numbering: Numbering) -> String {
    let all = coach::threats(&record.game);
    if all.is_empty() {
        return "Nobody has a threat.".into();
    }
    let describe = |threat: &Threat| {
        let kind = if threat.is_odd() { "odd" } else { "even" };
        format!("an {kind} threat in {}", cell(threat.cell, numbering))
    };
    let sides = Player::BOTH.map(|side| {
        let own = all.iter().filter(|threat| threat.player == side);
        let own = list(own.map(describe), "and");
        let own = if own.is_empty() { "no threat" } else { &own };
        format!("{} has {own}.", record.name(side))
    });
    sides.join(" ")
}

pub fn names(record: &Record) -> [&str; 2] {
    Player::BOTH.map(|side| record.name(side).as_str())
}
