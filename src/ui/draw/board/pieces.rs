//! Which disc is where at this moment, and in what state. Text and pictures both draw from this.

use connect4::rules::Cell;

use super::view::{BoardView, Fall, Pointer};
use crate::ui::draw::disc::Disc;

/// How much of one sweep of light a disc flashes for.
const FLASH: f32 = 0.3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum State {
    Resting,
    /// The last disc played.
    Last,
    /// On its way to its cell.
    Falling(f32),
    /// Not played yet.
    Ghost,
    /// In the winning line, or in the coach's reason.
    Lit,
    Flashing,
    /// Outside the winning line.
    Faded,
}

#[derive(Clone, Copy, Debug)]
pub struct Piece {
    pub cell: Cell,
    pub disc: Disc,
    pub state: State,
}

/// One of those over the board when a series is won.
pub struct Star {
    pub column: usize,
    pub disc: Disc,
    pub is_flashing: bool,
}

/// A falling disc comes last, as it covers the others.
pub fn pieces(view: &BoardView) -> Vec<Piece> {
    let line = lit_line(view);
    let mut pieces = ghosts(view);
    for cell in cells(view) {
        let Some(player) = view.board.get(cell) else {
            continue;
        };
        let is_last = view.last_move == Some(cell);
        let state = match (view.fall, line.iter().position(|&lit| lit == cell)) {
            (Some(Fall(part)), _) if is_last => State::Falling(part),
            (_, Some(index)) => state_in_line(view, index as f32 / line.len() as f32),
            _ if !line.is_empty() => State::Faded,
            _ if view.marked.contains(&cell) => State::Lit,
            _ if is_last => State::Last,
            _ => State::Resting,
        };
        let disc = view.disc_of(player);
        pieces.push(Piece { cell, disc, state });
    }
    pieces.sort_by_key(|piece| matches!(piece.state, State::Falling(_)));
    pieces
}

pub fn stars(view: &BoardView) -> Vec<Star> {
    let Some(disc) = series_winner(view) else {
        return Vec::new();
    };
    let columns = view.board.rules().columns();
    let star = |column| Star {
        column,
        disc,
        is_flashing: is_flashing(view, column as f32 / columns as f32),
    };
    (0..columns).map(star).collect()
}

fn cells(view: &BoardView) -> impl Iterator<Item = Cell> + use<> {
    let rules = view.board.rules();
    (0..rules.columns())
        .flat_map(move |column| (0..rules.rows()).map(move |row| Cell { column, row }))
}

/// Empty until the winning disc has landed.
fn lit_line(view: &BoardView) -> Vec<Cell> {
    match view.fall {
        Some(_) => Vec::new(),
        None => view.winning_cells.clone(),
    }
}

fn series_winner(view: &BoardView) -> Option<Disc> {
    if !view.celebration?.is_for_series {
        return None;
    }
    let winner = view.board.get(*lit_line(view).first()?)?;
    Some(view.disc_of(winner))
}

/// The coach's and where an aimed disc would land, or the waves that cross the empty holes when a series is won.
fn ghosts(view: &BoardView) -> Vec<Piece> {
    let ghost = |cell, disc| Piece {
        cell,
        disc,
        state: State::Ghost,
    };
    let mut empty_cells = cells(view).filter(|&cell| view.board.get(cell).is_none());
    if let Some(disc) = series_winner(view) {
        let rules = view.board.rules();
        let place =
            |cell: Cell| (cell.column + cell.row) as f32 / (rules.columns() + rules.rows()) as f32;
        let wave = empty_cells.filter(|&cell| is_flashing(view, place(cell)));
        return wave.map(|cell| ghost(cell, disc)).collect();
    }
    let aimed = view.pointers.iter().find_map(|pointer| match *pointer {
        (column, Pointer::Disc(player)) if view.fall.is_none() => {
            let cell = empty_cells.find(|cell| cell.column == column)?;
            Some(ghost(cell, view.disc_of(player)))
        }
        _ => None,
    });
    let mut ghosts: Vec<_> = view
        .ghosts
        .iter()
        .map(|coached| ghost(coached.cell, view.disc_of(coached.player)))
        .collect();
    ghosts
        .extend(aimed.filter(|aimed| view.ghosts.iter().all(|coached| coached.cell != aimed.cell)));
    ghosts
}

/// The coach's cells that have nothing else in them to carry the mark.
pub fn marked_holes(view: &BoardView) -> Vec<Cell> {
    let is_bare = |cell: &&Cell| {
        view.board.get(**cell).is_none() && view.ghosts.iter().all(|ghost| ghost.cell != **cell)
    };
    view.marked.iter().filter(is_bare).copied().collect()
}

/// `place` is how far along the line a disc is, from 0 to 1.
fn state_in_line(view: &BoardView, place: f32) -> State {
    if is_flashing(view, place) {
        State::Flashing
    } else if sweeps_since(view, place).is_some_and(|sweeps| sweeps < 0.0) {
        State::Resting
    } else {
        State::Lit
    }
}

fn is_flashing(view: &BoardView, place: f32) -> bool {
    sweeps_since(view, place).is_some_and(|sweeps| sweeps >= 0.0 && sweeps.fract() < FLASH)
}

/// Light sweeps along the line again and again. This is how many times since it first reached
/// `place`: negative before that, and `None` once all is still.
fn sweeps_since(view: &BoardView, place: f32) -> Option<f32> {
    let glow = view.celebration.filter(|glow| glow.progress < 1.0)?;
    let sweeps = if glow.is_for_series { 4.0 } else { 2.0 };
    Some(glow.progress * sweeps - place * (1.0 - FLASH))
}
