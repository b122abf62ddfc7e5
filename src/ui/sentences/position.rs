//! A position in sentences.

use connect4::record::Record;
use connect4::rules::{Cell, Numbering};

use super::game::{count, ending, list};
use crate::repl::Part;

pub fn describe(record: &Record, part: Part, numbering: Numbering) -> Vec<String> {
    match part {
        Part::Whole => whole_board(record, numbering),
        Part::Column(index) => vec![column(record, index, numbering)],
        Part::Row(index) => vec![row(record, index)],
    }
}

fn whole_board(record: &Record, numbering: Numbering) -> Vec<String> {
    let game = &record.game;
    let rules = game.rules();
    let size = format!(
        "The board has {} columns and {} rows",
        rules.columns(),
        rules.rows()
    );
    let Some(last) = game.last_move() else {
        return vec![format!("{size}, and is empty.")];
    };
    let mut sentences = vec![format!(
        "{size}, with {}.",
        count(game.moves().len() as u64, "disc")
    )];
    let (empty, used): (Vec<_>, Vec<_>) =
        (0..rules.columns()).partition(|&index| game.board().next_available_row(index) == Some(0));
    sentences.extend(
        used.into_iter()
            .map(|index| column(record, index, numbering)),
    );
    let numbers = list(empty.iter().map(|&index| numbering.number(index)), "and");
    match empty.len() {
        0 => {}
        1 => sentences.push(format!("Column {numbers} is empty.")),
        _ => sentences.push(format!("Columns {numbers} are empty.")),
    }
    sentences.push(format!(
        "The last move was by {}, in column {}, row {}.",
        record.name(game.turn().other()),
        numbering.number(last.column),
        last.row + 1
    ));
    sentences.extend(ending(record));
    sentences
}

fn column(record: &Record, column: usize, numbering: Numbering) -> String {
    let number = numbering.number(column);
    let rows = record.game.rules().rows();
    let names: Vec<_> = (0..rows)
        .map_while(|row| owner(record, Cell { column, row }))
        .collect();
    match names.len() {
        0 => format!("Column {number} is empty."),
        height if height == rows => format!(
            "Column {number} is full. From the bottom: {}.",
            names.join(", ")
        ),
        _ => format!("Column {number}, from the bottom: {}.", names.join(", ")),
    }
}

fn row(record: &Record, row: usize) -> String {
    let owners: Vec<_> = (0..record.game.rules().columns())
        .map(|column| owner(record, Cell { column, row }))
        .collect();
    if owners.iter().all(Option::is_none) {
        return format!("Row {} is empty.", row + 1);
    }
    let words: Vec<_> = owners
        .into_iter()
        .map(|owner| owner.unwrap_or("empty"))
        .collect();
    format!("Row {}, from the left: {}.", row + 1, words.join(", "))
}

fn owner(record: &Record, cell: Cell) -> Option<&str> {
    Some(record.name(record.game.board().get(cell)?).as_str())
}
