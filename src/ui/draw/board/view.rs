//! What a board is to show.

use connect4::coach::Analysis;
use connect4::rules::{Board, Cell, Game, Numbering, Player};

use crate::ui::draw::disc::Disc;

/// What shows above a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pointer {
    /// A disc, ready to drop.
    Disc(Player),
    /// Where the arrow keys would start from.
    Resting,
    /// A column that the review prefers.
    Better,
}

#[derive(Clone, Copy, Debug)]
pub struct Ghost {
    pub cell: Cell,
    pub player: Player,
    pub tag: Tag,
}

/// What is written on a ghost.
#[derive(Clone, Copy, Debug)]
pub enum Tag {
    Number(usize),
    /// A threat on an odd row, and on an even one.
    Odd,
    Even,
}

/// How far the last disc has fallen, from 0 to 1.
#[derive(Clone, Copy, Debug)]
pub struct Fall(pub f32);

/// How far the lighting up of a win has come.
#[derive(Clone, Copy, Debug)]
pub struct Glow {
    /// From 0 to 1, which is still.
    pub progress: f32,
    pub is_for_series: bool,
}

pub struct BoardView<'a> {
    pub board: &'a Board,
    pub last_move: Option<Cell>,
    pub winning_cells: Vec<Cell>,
    pub numbering: Numbering,
    /// By side.
    pub discs: [Disc; 2],
    /// Without it, a winning line is lit and still.
    pub celebration: Option<Glow>,
    pub pointers: Vec<(usize, Pointer)>,
    /// Discs that the coach speaks of, but nobody has played.
    pub ghosts: Vec<Ghost>,
    /// The cells of the coach's reason, filled or not.
    pub marked: &'a [Cell],
    pub fall: Option<Fall>,
    /// `Some(None)` keeps a row free for labels that are on their way.
    pub labels: Option<Option<&'a Analysis>>,
}

impl<'a> BoardView<'a> {
    pub fn of(game: &'a Game, numbering: Numbering) -> BoardView<'a> {
        BoardView {
            last_move: game.last_move(),
            winning_cells: game.winning_cells(),
            ..BoardView::of_board(game.board(), numbering)
        }
    }

    /// Discs with no history.
    pub fn of_board(board: &'a Board, numbering: Numbering) -> BoardView<'a> {
        BoardView {
            board,
            last_move: None,
            winning_cells: Vec::new(),
            numbering,
            discs: Disc::USUAL,
            celebration: None,
            pointers: Vec::new(),
            ghosts: Vec::new(),
            marked: &[],
            fall: None,
            labels: None,
        }
    }

    pub(super) fn disc_of(&self, player: Player) -> Disc {
        self.discs[player.index()]
    }
}
