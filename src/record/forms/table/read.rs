//! From the rows of a table to games.

use super::header::{Header, Role};
use super::move_rows;
use crate::record::error::{ReadError, quoted};
use crate::record::forms::cells::{Cells, Mark, Order, both_readings};
use crate::record::forms::defaults::Defaults;
use crate::record::forms::fields::is_one_of;
use crate::record::forms::moves::is_number;
use crate::record::forms::{flat, json, one_line};
use crate::record::game_record::Record;
use crate::record::passage::{NumberedLine, Passage};
use crate::rules::Rules;

/// The rows of the first game, and the rest.
pub fn cut_game<'a>(header: &Header, text: Passage<'a>) -> Option<(Passage<'a>, Passage<'a>)> {
    let text = text.starting_at(|line| !header.is_no_row(line))?;
    if move_role(header).is_none() {
        return Some(text.split_after(|_| true));
    }
    let game_of =
        |line: NumberedLine<'a>| header.pick(Role::GameId, &header.fields(line.text)).next();
    let first = game_of(text.first());
    let next = header.rows(text).find(|&line| game_of(line) != first);
    Some(text.split_before(next.map_or(usize::MAX, |line| line.number)))
}

pub fn parse(header: &Header, text: Passage, defaults: Defaults) -> Result<Record, ReadError> {
    let at_first = |cause| ReadError::at(text.first_line, cause);
    let row = header.row(text.first().text).map_err(at_first)?;
    let defaults = with_stated_rules(header, &row, defaults).map_err(at_first)?;
    match move_role(header) {
        Some(role) => move_rows::parse(header, role, text, defaults).map(Record::new),
        None if header.has(Role::Cell) => cells(header, &row, defaults.rules).map_err(at_first),
        None => game_in_row(header, &row, defaults).map_err(at_first),
    }
}

/// Where the column is, if each row is one move.
fn move_role(header: &Header) -> Option<Role> {
    if header.has(Role::Game) || header.has(Role::Cell) {
        return None;
    }
    [Role::Column, Role::Move]
        .into_iter()
        .find(|&role| header.has(role))
}

fn with_stated_rules(
    header: &Header,
    row: &[&str],
    defaults: Defaults,
) -> Result<Defaults, String> {
    let number = |role| {
        let parse = |text: &str| {
            text.parse()
                .map_err(|_| format!("{} is not a size", quoted(text)))
        };
        header.pick(role, row).next().map(parse).transpose()
    };
    let defaults = defaults.with_rules(
        number(Role::Columns)?,
        number(Role::Rows)?,
        number(Role::Connect)?,
    );
    defaults.map_err(|error| error.to_string())
}

fn cells(header: &Header, row: &[&str], usual: Rules) -> Result<Record, String> {
    let mark = |text| {
        Mark::new(text)
            .ok_or_else(|| format!("{} is neither a disc nor an empty cell", quoted(text)))
    };
    let cells = Cells {
        marks: header
            .pick(Role::Cell, row)
            .map(mark)
            .collect::<Result<_, _>>()?,
        turn: None,
    };
    match flat::rules_with(cells.marks.len(), usual) {
        Some(rules) if header.has_cells_by_column => {
            cells.read(&[&[Order::ColumnsFromBottom.on(rules)]])
        }
        _ => flat::read(&cells, usual),
    }
}

fn game_in_row(header: &Header, row: &[&str], defaults: Defaults) -> Result<Record, String> {
    let mut games = header.pick(Role::Game, row).map(|text| {
        refuse_counts(header, row, text)?;
        let record = match json::starts_json(Passage::whole(text), defaults.rules) {
            Some(value) => json::parse(value, defaults),
            None => one_line::parse(NumberedLine { number: 1, text }, defaults),
        };
        record.map_err(ReadError::into_cause)
    });
    let no_game = "the header names no field with moves; call it `moves`, or `column` if each row is one move";
    let first = games.next().ok_or(no_game)??;
    for other in games {
        let other = other?;
        if other.game.board() != first.game.board() {
            return Err(both_readings(
                ("by one field", &first),
                ("by another", &other),
            ));
        }
    }
    Ok(first)
}

/// No game is won in two moves, so beside a winner `23` is how many there were.
fn refuse_counts(header: &Header, row: &[&str], moves: &str) -> Result<(), String> {
    if moves.is_empty() {
        return Err("this row has no moves; write - for the empty board".into());
    }
    let is_over = |result: &str| !is_one_of(result, &["", "unfinished", "-", "*"]);
    let may_be_count = is_number(moves) && moves.len() <= 2;
    if may_be_count && (header.has(Role::Player) || header.pick(Role::Result, row).any(is_over)) {
        return Err(format!(
            "is {} a whole game, one move or a number of moves? \
             Call the field `column` if each row is one move",
            quoted(moves)
        ));
    }
    Ok(())
}
