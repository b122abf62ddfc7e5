//! A game as one line of JSON, as `export` writes it.

use std::num::NonZero;

use serde::Serialize;

use super::game_record::{Ending, Fault, Record};
use super::name::Name;
use crate::rules::{Board, Cell, Game, Player, numbers};

type RowsOfCells = Vec<Vec<u8>>;

#[derive(Serialize)]
struct Export<'a> {
    columns: usize,
    rows: usize,
    connect: usize,
    players: [&'a str; 2],
    moves: Vec<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    setup: Option<NonZero<usize>>,
    result: &'static str,
    states: Vec<RowsOfCells>,
    #[serde(skip_serializing_if = "Option::is_none")]
    forfeit: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ending: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    assist: Option<[u8; 2]>,
}

impl Record {
    /// One line with `columns`, `rows`, `connect`, `players`, `moves`, `result` and `states`, and
    /// `setup`, `forfeit`, `ending` or `assist` if there was one.
    pub fn to_json(&self) -> String {
        let rules = self.game.rules();
        let export = Export {
            columns: rules.columns(),
            rows: rules.rows(),
            connect: rules.connect(),
            players: self.players.each_ref().map(Name::as_str),
            moves: numbers(self.game.moves()),
            setup: NonZero::new(self.setup_within_moves()),
            result: self.status().as_str(),
            states: states(&self.game),
            forfeit: self.forfeit.map(Fault::as_str),
            ending: self.ending.map(Ending::as_str),
            assist: self.assist.map(|assist| {
                Player::BOTH.map(|side| if side == assist.side { assist.step } else { 0 })
            }),
        };
        serde_json::to_string(&export).expect("numbers, strings and lists are always valid JSON")
    }
}

/// The board after each move.
pub fn states(game: &Game) -> Vec<RowsOfCells> {
    game.states().map(|board| rows_of_cells(&board)).collect()
}

/// The rows from the top, where 0 is empty, 1 the first player and 2 the second.
pub fn rows_of_cells(board: &Board) -> RowsOfCells {
    let rules = board.rules();
    let cell = |column, row| {
        board
            .get(Cell { column, row })
            .map_or(0, |player| player.index() as u8 + 1)
    };
    let row = |row| {
        (0..rules.columns())
            .map(|column| cell(column, row))
            .collect()
    };
    (0..rules.rows()).rev().map(row).collect()
}
