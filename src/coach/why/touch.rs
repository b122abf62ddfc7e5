//! What a quiet move does to the lines on the board, and how a position stands. All of it is read
//! off the board; whether the move is good is for the solver to say.

use super::forcing::with_disc;
use crate::bots::lookahead::Value;
use crate::coach::threat::{Threat, above, is_threat, landing, threatened_cells, threats};
use crate::rules::{Board, Cell, Game, Player};

/// A move, and the plainest thing that it does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Touch {
    pub player: Player,
    pub column: usize,
    pub effect: Effect,
    pub cells: Vec<Cell>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// It makes a threat that cannot be blocked yet.
    Builds(Cell),
    /// It makes one that must be blocked at once.
    Forces(Cell),
    /// It takes a cell where the other side would have made one.
    Spoils,
    /// The second player takes an even row, on top of the first one's last disc.
    FollowsUp,
}

impl Touch {
    /// The most telling of these moves of the player whose turn it is.
    pub fn best_of(game: &Game, columns: &[usize]) -> Option<Touch> {
        let touches = columns.iter().filter_map(|&column| Touch::of(game, column));
        touches.min_by_key(|touch| match touch.effect {
            Effect::Builds(_) => 0,
            Effect::Forces(_) => 1,
            Effect::Spoils => 2,
            Effect::FollowsUp => 3,
        })
    }

    pub fn of(game: &Game, column: usize) -> Option<Touch> {
        let (board, player) = (game.board(), game.turn());
        let cell = landing(board, column)?;
        let is_follow_up = player == Player::Two
            && game.rules().rows().is_multiple_of(2)
            && cell.row % 2 == 1
            && game.last_move().map(above) == Some(cell);
        let (effect, cells) = match (
            threat_made(board, cell, player),
            threat_made(board, cell, player.other()),
        ) {
            (Some((threat, cells)), _) if is_next(board, threat, cell) => {
                (Effect::Forces(threat), cells)
            }
            (Some((threat, cells)), _) => (Effect::Builds(threat), cells),
            (None, Some((_, cells))) => (Effect::Spoils, cells),
            (None, None) if is_follow_up => (Effect::FollowsUp, vec![cell, game.last_move()?]),
            (None, None) => return None,
        };
        Some(Touch {
            player,
            column,
            effect,
            cells,
        })
    }
}

/// A new threat that a disc in `cell` makes, and its line. One that is blocked next comes first, as
/// that is what happens.
fn threat_made(board: &Board, cell: Cell, player: Player) -> Option<(Cell, Vec<Cell>)> {
    let next = with_disc(board, cell.column, player)?;
    let near = board
        .rules()
        .lines_through(cell)
        .flat_map(|line| line.cells());
    let made =
        near.filter(|&other| is_threat(&next, other, player) && !is_threat(board, other, player));
    let threat = made.min_by_key(|&threat| (!is_next(board, threat, cell), threat.row))?;
    Some((threat, threatened_cells(&next, threat, player)))
}

/// Whether a disc can land in `cell` once there is one in `played`.
fn is_next(board: &Board, cell: Cell, played: Cell) -> bool {
    cell == above(played) || landing(board, cell.column) == Some(cell)
}

/// The threats that lie directly above where the next disc of their column would land.
pub fn poisoned(game: &Game) -> Vec<Threat> {
    let mut all = threats(game);
    all.retain(|threat| landing(game.board(), threat.cell.column).map(above) == Some(threat.cell));
    all
}

/// What there is to say of a position in which no move has a simple reason.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outlook {
    /// Of the move that is explained.
    pub value: Value,
    /// In the position before it.
    pub threats: Vec<Threat>,
    /// The first disc's distance from the centre, if it is the only one on the standard board.
    pub first_disc: Option<usize>,
}
