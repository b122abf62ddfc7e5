//! What the coach puts on a board.

use connect4::coach::threats;
use connect4::rules::Game;

use crate::ui::draw::{Ghost, Tag};

/// The moves of `line`, numbered from 1.
pub fn numbered(game: &Game, line: &[usize]) -> Vec<Ghost> {
    let mut game = game.clone();
    let ghost = |(number, &column)| {
        let player = game.turn();
        Some(Ghost {
            cell: game.make_move(column).ok()?,
            player,
            tag: Tag::Number(number),
        })
    };
    (1..).zip(line).map_while(ghost).collect()
}

pub fn threat_marks(game: &Game) -> Vec<Ghost> {
    let mut marks = Vec::new();
    for threat in threats(game) {
        let tag = if threat.is_odd() { Tag::Odd } else { Tag::Even };
        marks.push(Ghost {
            cell: threat.cell,
            player: threat.player,
            tag,
        });
    }
    marks
}
