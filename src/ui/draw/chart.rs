//! Who was winning after each move, in two lines.

use connect4::coach::{MoveReview, Review, Value};
use connect4::rules::Player;
use connect4::solver::Outcome;

use super::style::Paint;
use super::{Line, Look, Style};

/// The first player's lead rises above the middle and the second's hangs below it, further the
/// nearer the win. A bar marks `current`. A game longer than the line scrolls.
pub fn chart(review: &Review, current: Option<usize>, width: usize, look: Look) -> [Line; 2] {
    let room = width.saturating_sub(5).max(1);
    let moves = review.moves();
    let first = current
        .unwrap_or(0)
        .saturating_sub(room / 2)
        .min(moves.len().saturating_sub(room));
    let stretch = (room / moves.len().max(1)).clamp(1, 2);
    Player::BOTH.map(|player| {
        let mut line = look.chip(player) + Line::spaces(1);
        for (index, judged) in moves.iter().enumerate().skip(first).take(room) {
            let (symbol, style) = bar(judged, player, look);
            line.push(&symbol.repeat(stretch), style);
            if current == Some(index) {
                line.push(look.glyph("┃", "|"), Style::BOLD);
            }
        }
        line
    })
}

fn bar(judged: &MoveReview, player: Player, look: Look) -> (&'static str, Style) {
    let moves = match (judged.leader(), judged.value) {
        (Some(leader), Value::Proven(Outcome::Win(moves) | Outcome::Loss(moves)))
            if leader == player =>
        {
            moves
        }
        (None, _) if player == Player::One => return (look.glyph("▁", "_"), Style::DIM),
        _ => return (" ", Style::PLAIN),
    };
    let nearness = usize::from(moves <= 12) + usize::from(moves <= 4);
    let colour = Style::ink(Paint::Disc(player));
    match player {
        _ if look.ascii => ([":", "+", "#"][nearness], colour),
        Player::One => (["▃", "▅", "▇"][nearness], colour),
        Player::Two => (["▅", "▃", "▁"][nearness], colour.reversed()),
    }
}
