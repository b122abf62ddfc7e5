//! What a move did to the outcome, as a person would put it.

use std::fmt;

use super::why::{Judged, Wording};
use crate::bots::lookahead::Value;
use crate::solver::Outcome;
use crate::words::count;

/// In the winner's own moves.
const NEAR_END: usize = 4;

/// What a move did to the outcome, in finer steps than a [`Verdict`](super::Verdict). It prints as
/// a label, such as `a slower win`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Remark {
    /// No move was better, or none was found to be.
    Best,
    /// It still wins, but later than another move.
    SlowerWin,
    /// Every move loses, and this one sooner than another.
    QuickerLoss,
    /// There was a win, and now it is a draw.
    MissedWin,
    /// There was a win, and now it is a loss.
    WinToLoss,
    /// There was a draw, and now it is a loss.
    DrawThrownAway,
    /// The opponent's one threat to win at once was left open.
    MissedBlock,
    /// Another move looks better, but that is not proven.
    Doubtful,
    /// It looks like a mistake, but that is not proven.
    LikelyMistake,
}

impl Remark {
    /// What the move did to the outcome, without the reason.
    pub(super) fn sentence(self, judged: Judged, words: Wording) -> String {
        let moves = moves_to_the_end;
        let effect = match self {
            Remark::Best => effect_of_best(judged).into(),
            Remark::SlowerWin if judged.best_value == Value::Proven(Outcome::Win(1)) => {
                "misses a win in one".into()
            }
            Remark::SlowerWin if !is_end_near(judged) => "keeps the win".into(),
            Remark::QuickerLoss if !is_end_near(judged) => {
                "changes little in a game that best play would lose".into()
            }
            Remark::SlowerWin => format!(
                "is a slower win: it takes {}, not {}",
                count(moves(judged.value), "move"),
                moves(judged.best_value)
            ),
            Remark::QuickerLoss => format!(
                "is a quicker loss: {} now needs {} to win, not {}",
                words.opponent(),
                count(moves(judged.value), "move"),
                moves(judged.best_value)
            ),
            Remark::MissedWin => "misses a win, and leaves only a draw".into(),
            Remark::WinToLoss => "turns a win into a loss".into(),
            Remark::DrawThrownAway => "throws away the draw".into(),
            Remark::MissedBlock => "misses a block".into(),
            Remark::Doubtful => "may not be the best move".into(),
            Remark::LikelyMistake if judged.value.is_loss() => {
                "loses, and another move may not".into()
            }
            Remark::LikelyMistake => "looks like a mistake".into(),
        };
        format!("Column {} {effect}.", words.number(judged.column))
    }
}

fn effect_of_best(judged: Judged) -> &'static str {
    let is_unbeaten = judged.score.is_some() && judged.score == judged.best_score;
    match judged.value {
        Value::Proven(Outcome::Win(_)) => "keeps the win",
        Value::Proven(Outcome::Draw) => "holds the draw",
        Value::Proven(Outcome::Loss(_)) if is_unbeaten => "holds out longest in a lost game",
        Value::Proven(Outcome::Loss(_)) => "may hold out longest in a lost game",
        Value::Estimate(_) => "looks best, though that is not proven",
    }
}

impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Remark::Best => "best",
            Remark::SlowerWin => "a slower win",
            Remark::QuickerLoss => "a quicker loss",
            Remark::MissedWin => "a missed win",
            Remark::WinToLoss => "a win turned into a loss",
            Remark::DrawThrownAway => "a draw thrown away",
            Remark::MissedBlock => "a missed block",
            Remark::Doubtful => "doubtful",
            Remark::LikelyMistake => "a likely mistake",
        })
    }
}

/// Whether a person could have counted the moves to the sooner end.
pub(super) fn is_end_near(judged: Judged) -> bool {
    moves_to_the_end(judged.value).min(moves_to_the_end(judged.best_value)) <= NEAR_END
}

fn moves_to_the_end(value: Value) -> usize {
    match value {
        Value::Proven(Outcome::Win(moves) | Outcome::Loss(moves)) => moves,
        Value::Proven(Outcome::Draw) | Value::Estimate(_) => 0,
    }
}
