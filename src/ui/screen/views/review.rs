//! What a replay shows of a review: the notes in its panel, and the verdict on one move.

use connect4::coach::{MoveReview, Review, Verdict};
use connect4::rules::{Numbering, Player};

use super::scoreboard::Detail;
use crate::evening::Snapshot;
use crate::ui::draw::{Line, Style, Target};
use crate::ui::input::Key;
use crate::ui::sentences::{self, Voice};
use crate::ui::window::Size;

pub fn notes(review: &Review, snapshot: &Snapshot, numbering: Numbering) -> Vec<Line> {
    let mut notes = Vec::new();
    let moment = |index: usize| {
        let number = (review.setup() + index + 1).to_string();
        Line::spaces(1)
            + Line::styled(number, Style::PLAIN.underlined()).clickable(Target::Entry(index))
    };
    let moments = review.moments();
    if !moments.is_empty() {
        notes.push(Line::plain("Moves to look at:") + moments.into_iter().map(moment).sum());
    }
    // A click goes to the move that it speaks of, if there is one.
    let about = |(text, index): (String, Option<usize>)| match index {
        Some(index) => Line::plain(text).clickable(Target::Entry(index)),
        None => Line::plain(text),
    };
    for player in Player::BOTH {
        notes.extend(sentences::praise(snapshot, review, player).map(about));
    }
    notes.extend(review.lesson().map(|lesson| {
        Line::plain(format!("Press l to learn: {}.", lesson.title))
            .clickable(Target::Key(Key::Char('l')))
    }));
    let point = sentences::turning_point(snapshot, review, numbering, Voice::Drawn);
    notes.push(about((point, review.deciding_move())));
    notes
}

pub fn better_columns(judged: &MoveReview) -> &[usize] {
    match judged.verdict() {
        Verdict::Best => &[],
        _ => &judged.best_columns,
    }
}

pub fn verdict(
    judged: &MoveReview,
    snapshot: &Snapshot,
    numbering: Numbering,
    window: Size,
) -> Line {
    let style = if sentences::is_slip(judged) {
        Style::WARNING
    } else {
        Style::PLAIN
    };
    if window.width >= 60 || (window.width >= 40 && window.height >= 20) {
        let verdict = sentences::verdict(judged, snapshot, numbering);
        return Line::styled(format!(" {verdict}"), style);
    }
    // On a small screen the whole verdict would push the keys out of sight.
    let mut verdict = if judged.is_blunder() {
        " a blunder".into()
    } else {
        format!(" {}", judged.remark())
    };
    if let Some(&column) = better_columns(judged).first() {
        verdict += &format!("; try {}", numbering.number(column));
    }
    Line::styled(verdict, style)
}

/// Only the kinds that there are, so that a narrow panel has room.
pub fn slips(review: &Review, player: Player) -> Detail {
    let mut slips = Vec::from(sentences::slips(review, player));
    slips.retain(|count| !count.starts_with('0'));
    if slips.is_empty() {
        return Detail::plain("no slips".into());
    }
    Detail::plain(slips.join(", "))
}
