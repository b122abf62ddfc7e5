//! Who was winning after each move.

use connect4::coach::{MoveReview, Review, Value, Verdict};
use connect4::rules::Player;
use connect4::solver::Outcome;

use super::look::{Disc, Look};
use super::style::Style;
use super::text::{Line, Target};
use crate::evening::Snapshot;

pub const CHART_ROWS: usize = 3;
const WINNING: &str = " winning";

/// A labelled row for each player, with a bar for each move after which they were winning: the
/// longer, the nearer the win. The axis between them marks each blunder and mistake, and the move in view.
/// A game longer than the line scrolls, and a click on a move goes to it.
pub fn chart(
    snapshot: &Snapshot,
    review: &Review,
    current: Option<usize>,
    width: usize,
    look: Look,
) -> Vec<Line> {
    let names = Player::BOTH.map(|player| Line::plain(snapshot.name(player).as_str()));
    let name_width = names[0].width().max(names[1].width()).min(width / 4);
    let label_width = (name_width + WINNING.len()).max(if width >= 70 { 19 } else { 0 });
    let room = width.saturating_sub(label_width + 1).max(1);

    let moves = review.moves();
    let first = current
        .unwrap_or(0)
        .saturating_sub(room / 2)
        .min(moves.len().saturating_sub(room));
    let stretch = (room / moves.len().max(1)).clamp(1, 3);
    let row = |label: Line, cell: &dyn Fn(usize, &MoveReview) -> Line| {
        let mut line = label.fitted(label_width) + Line::spaces(1);
        for (index, judged) in moves.iter().enumerate().skip(first).take(room) {
            line = line + cell(index, judged).clickable(Target::Entry(index));
        }
        line
    };

    let [upper, lower] = Player::BOTH.map(|player| {
        let label = names[player.index()].clone().clipped(name_width) + Line::plain(WINNING);
        let style = Style::of(Disc::of(player, snapshot));
        row(label, &|_, judged| {
            bar(judged, player, stretch, style, look)
        })
    });
    let legend = Line::styled("!", Style::ALARM)
        + Line::dim(" blunder ")
        + Line::styled("?", Style::WARNING)
        + Line::dim(" mistake");
    let legend = if legend.width() <= label_width {
        legend
    } else {
        Line::dim("! ? slips")
    };
    let axis = row(legend, &|index, judged| {
        let style = |usual: Style| usual.selected_if(current == Some(index));
        let rule = |length| Line::styled(look.glyph("─", "-").repeat(length), style(Style::DIM));
        let mark = match judged.verdict() {
            _ if judged.is_blunder() => Line::styled("!", style(Style::ALARM)),
            Verdict::Mistake => Line::styled("?", style(Style::WARNING)),
            _ => return rule(stretch),
        };
        rule((stretch - 1) / 2) + mark + rule(stretch / 2)
    });
    vec![upper, axis, lower]
}

/// The first player's bars stand on the axis, and the second's hang from it.
fn bar(judged: &MoveReview, player: Player, width: usize, style: Style, look: Look) -> Line {
    let moves = match judged.value {
        Value::Proven(Outcome::Win(moves) | Outcome::Loss(moves))
            if judged.leader() == Some(player) =>
        {
            moves
        }
        _ => return Line::spaces(width),
    };
    let nearness = usize::from(moves <= 12) + usize::from(moves <= 4);
    let (symbols, style) = match player {
        _ if look.ascii => ([":", "+", "#"], style),
        Player::One => (["▃", "▅", "▇"], style),
        Player::Two => (["▅", "▃", "▁"], style.reversed()),
    };
    Line::styled(symbols[nearness].repeat(width), style)
}
