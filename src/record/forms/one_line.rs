//! A game or a position on a line of its own, in whichever form.

use super::cells::both_readings;
use super::defaults::Defaults;
use super::{fen, flat, labelled, link, moves};
use crate::record::error::ReadError;
use crate::record::game_record::Record;
use crate::record::passage::{NumberedLine, Passage};
use crate::rules::Rules;

/// Whether a line is a game by itself, rather than a move or a round of a longer list.
pub fn is_whole_game(line: &str, rules: Rules) -> bool {
    match labelled::moves_of(line) {
        Some(moves) => moves::is_whole_game(moves, rules),
        None => moves::is_whole_game(line, rules) || is_more_than_moves(line, rules),
    }
}

/// Whether a line has one of the forms here other than bare moves.
pub fn is_more_than_moves(line: &str, rules: Rules) -> bool {
    link::is_link(line)
        || labelled::moves_of(line).is_some()
        || fen::is_fen(line)
        || flat::cells(line, rules).is_some()
}

pub fn parse(line: NumberedLine, defaults: Defaults) -> Result<Record, ReadError> {
    let refusal = |cause| ReadError::at(line.number, cause);
    if link::is_link(line.text) {
        return link::parse(line, defaults).map(Record::new);
    }
    let after_label = labelled::moves_of(line.text);
    let text = after_label.unwrap_or(line.text);
    if fen::is_fen(text) {
        return fen::parse(text, defaults.rules).map_err(refusal);
    }
    let first_line = line.number;
    let as_moves = match after_label {
        Some(text) => labelled::parse(NumberedLine { text, ..line }, defaults),
        None => moves::parse(Passage { text, first_line }, defaults),
    };
    let as_moves = as_moves.map(Record::new);
    let Some(cells) = flat::cells(text, defaults.rules) else {
        return as_moves;
    };
    // On a very small board, 0, 1 and 2 can be a whole game's columns.
    match (as_moves, flat::read(&cells, defaults.rules)) {
        (Ok(moves), Ok(cells)) if moves.game.board() != cells.game.board() => Err(refusal(
            both_readings(("as moves", &moves), ("as cells", &cells)),
        )),
        (Ok(moves), _) => Ok(moves),
        (Err(_), cells) => cells.map_err(refusal),
    }
}
