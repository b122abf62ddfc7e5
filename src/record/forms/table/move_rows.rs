//! A table with one move in each row.

use super::header::{Header, Role};
use crate::record::error::{ReadError, quoted};
use crate::record::forms::defaults::Defaults;
use crate::record::forms::kata::is_in_turn;
use crate::record::forms::moves::play_lines;
use crate::record::passage::{NumberedLine, Passage};
use crate::rules::Game;

/// `role` is the field with the column.
pub fn parse(
    header: &Header,
    role: Role,
    text: Passage,
    defaults: Defaults,
) -> Result<Game, ReadError> {
    let number_role = if role == Role::Column && header.has(Role::Move) {
        Role::Move
    } else {
        Role::MoveNumber
    };
    let mut moves = Vec::new();
    for line in header.rows(text).take(defaults.rules.cells() + 1) {
        let row = header
            .row(line.text)
            .map_err(|cause| ReadError::at(line.number, cause))?;
        let field = |role| header.pick(role, &row).next();
        moves.push(Move {
            line: line.number,
            number: field(number_role).and_then(|number| number.parse().ok()),
            player: field(Role::Player),
            column: field(role).unwrap_or_default(),
        });
    }
    if role == Role::Move {
        refuse_move_numbers(&moves)?;
    }
    put_in_order(&mut moves)?;
    let mut game = Game::new(defaults.rules);
    let mut players = Vec::new();
    for Move {
        line,
        player,
        column,
        ..
    } in moves
    {
        let played = game.moves().len();
        players.extend(player.map(str::to_lowercase));
        if !is_in_turn(&players) {
            return Err(ReadError::at(
                line,
                format!("move {} is played out of turn", played + 1),
            ));
        }
        let written = NumberedLine {
            number: line,
            text: column,
        };
        game = play_lines(game, [written].into_iter(), defaults.numbering)?;
        if game.moves().len() != played + 1 {
            return Err(ReadError::at(
                line,
                format!("move {}: {} is not one column", played + 1, quoted(column)),
            ));
        }
    }
    Ok(game)
}

struct Move<'a> {
    line: usize,
    number: Option<usize>,
    player: Option<&'a str>,
    column: &'a str,
}

/// Under `move`, the values 1, 2, 3... are more likely numbers than columns.
fn refuse_move_numbers(moves: &[Move]) -> Result<(), ReadError> {
    let counts_from = |first| {
        (first..)
            .zip(moves)
            .all(|(number, row): (usize, _)| row.column.parse() == Ok(number))
    };
    match moves.first() {
        Some(first) if counts_from(0) || counts_from(1) => Err(ReadError::at(
            first.line,
            "are 1, 2... moves or move numbers? Call the field with the moves `column`",
        )),
        _ => Ok(()),
    }
}

/// Sorts numbered moves. A number may stand for a move or for a round, and none may be missing.
fn put_in_order(moves: &mut [Move]) -> Result<(), ReadError> {
    if moves.iter().any(|row| row.number.is_none()) {
        return Ok(());
    }
    // `turn` may also be the side to move.
    let is_side = |(index, row): (usize, &Move)| row.number == moves[index % 2].number;
    if moves.len() > 2 && moves.iter().enumerate().all(is_side) {
        return Ok(());
    }
    moves.sort_by_key(|row| row.number);
    let first = moves.first().and_then(|row| row.number).unwrap_or(0).min(1);
    let has_rounds = matches!(moves, [a, b, ..] if a.number == b.number);
    for (index, row) in moves.iter().enumerate() {
        let expected = first + if has_rounds { index / 2 } else { index };
        if row.number != Some(expected) {
            return Err(ReadError::at(
                row.line,
                format!("expected the move number {expected} here"),
            ));
        }
    }
    Ok(())
}
