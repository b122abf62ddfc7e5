//! A spreadsheet with a header: a game in each row, or a move in each.

use std::cell::RefCell;
use std::io::{Cursor, SeekFrom};

use super::cells::{BY_COLUMNS, Cells, fills_a_board};
use super::context::Context;
use super::error::{Result, agree, at, refuse};
use super::marks::Mark;
use super::move_list::{Move, check_result, play_each};
use super::words::{Role, is_one_of, unquoted, without_zero_fraction};
use super::{json, one_line};
use crate::record::encoding::unwrapped;
use crate::record::game_record::Record;
use crate::record::moves::is_number;
use crate::record::passage::{Cut, Passage};
use crate::rules::Rules;

/// The most fields in a row, and rows in a game: more than any board has cells.
const MOST: usize = 500;
const NO_ID: &str = "this row does not say which game it belongs to";
const ADVICE: &str = "call the field `moves`, or `column` if each row is one move";

/// What the first row of a table says its fields are.
pub struct Header {
    delimiter: char,
    /// Kept for all the rows, since making one takes far longer than reading one.
    splitter: RefCell<csv::Reader<Cursor<String>>>,
    names: Vec<String>,
    roles: Vec<Role>,
}

/// A row's line and fields, and the text below it.
type Row<'a> = (usize, Vec<String>, Passage<'a>);

impl Header {
    /// The header that `text` starts with, and the rows below it.
    pub fn of(text: Passage<'_>, usual: Rules) -> Option<(Box<Header>, Passage<'_>)> {
        let line = text.first().text;
        let commonest = ",;\t|".chars().max_by_key(|&it| line.matches(it).count());
        let delimiter = commonest.filter(|&it| line.contains(it)).unwrap_or(' ');
        let mut csv = csv::ReaderBuilder::new();
        csv.has_headers(false).flexible(true);
        let splitter = (csv.delimiter(delimiter as u8)).from_reader(Cursor::default());
        let mut header = Box::new(Header {
            delimiter,
            splitter: splitter.into(),
            names: Vec::new(),
            roles: Vec::new(),
        });
        let (_, names, below) = header.split(text).ok()??;
        let next = header.split(below).ok().flatten();
        let next = next.map_or(Vec::new(), |it| it.1);
        // Cells are named `a1`, `a2`... or numbered, as in `pos_01`, `pos_02`...
        let is_cell = |it: &String| it.ends_with(char::is_numeric) && it.len() > 1;
        let is_cell = |it| is_cell(it) || (is_number(it) && line.contains('8'));
        let cells = names.iter().filter(|it| is_cell(it)).count();
        let has_cells = fills_a_board(cells, usual) && Mark::known(&names[cells / 2]).is_none();
        let has_cells =
            has_cells && next.iter().filter_map(|it| Mark::known(it)).count() > cells / 2;
        let role = |it| Some(Role::Cell).filter(|_| has_cells && is_cell(it));
        header.roles = Vec::from_iter(names.iter().map(|it| role(it).unwrap_or(Role::of(it))));
        let known = (header.roles.iter().filter(|it| **it != Role::Unknown)).count();
        let (fits, has_game) = (next.len() == names.len(), header.game_role().is_some());
        let is_header = match delimiter {
            // One word is a title, unless it says that the digits below are no moves.
            _ if names.len() == 1 => is_one_of(line, "player") && next.concat().len() == 1,
            ' ' => fits && known == names.len() && header.has(Role::Column),
            _ if has_game => fits || known > 1 || (next.is_empty() && !line.contains(' ')),
            // `Game, Ada` and `Date,2026-12-25` are titles.
            _ => fits && known > 0 && !line.contains(char::is_numeric) && !line.contains(", "),
        };
        header.names = names;
        is_header.then_some((header, below))
    }

    /// The first row of `text`, without the empty fields at its end.
    fn split<'a>(&self, text: Passage<'a>) -> Result<Option<Row<'a>>> {
        let Some(text) = text.starting_at(|it| it.contains(char::is_alphanumeric)) else {
            return Ok(None);
        };
        let (line, sign) = (text.first_line, self.delimiter);
        let is_open = |text: &str| text.matches('"').count() % 2 == 1;
        let lines = if is_open(text.first().text) { 100 } else { 1 };
        let written = text.split_before(line + lines).0.text.trim_end();
        let tight = written.replace(&format!("{sign} \""), &format!("{sign}\""));
        let (mut splitter, mut record) = (self.splitter.borrow_mut(), csv::StringRecord::new());
        *splitter.get_mut().get_mut() = tight.trim_start_matches(' ').into();
        splitter.seek_raw(SeekFrom::Start(0), csv::Position::new())?;
        splitter.read_record(&mut record)?;
        let breaks = record.as_slice().matches('\n').count();
        let (own, below) = text.split_before(line + 1 + breaks);
        if breaks > 0 && is_open(own.text) {
            refuse!(at line, "a quote in this row is never closed");
        }
        let fields = record.iter().take(MOST).map(unquoted);
        let fields = fields.filter(|it| sign != ' ' || !it.is_empty());
        let mut fields =
            Vec::from_iter(fields.map(|it| unwrapped(without_zero_fraction(it).into())));
        while fields.pop_if(|field| field.is_empty()).is_some() {}
        Ok(Some((line, fields, below)))
    }

    /// The next row that is not this header again, as after a page break.
    fn row<'a>(&self, mut text: Passage<'a>) -> Result<Option<Row<'a>>> {
        while let Some((line, mut fields, below)) = self.split(text)? {
            let (count, most) = (fields.len(), self.names.len());
            if count > most {
                refuse!(at line, "this row has {count} fields, where the header has {most}");
            } else if fields != self.names {
                fields.resize(most, String::new());
                return Ok(Some((line, fields, below)));
            }
            text = below;
        }
        Ok(None)
    }

    fn has(&self, role: Role) -> bool {
        self.roles.contains(&role)
    }

    /// The field that holds the games, or else each of their moves.
    fn game_role(&self) -> Option<Role> {
        let roles = [Role::Cell, Role::Game, Role::Column, Role::Move];
        roles.into_iter().find(|&role| self.has(role))
    }

    fn pick<'r>(&self, role: Role, fields: &'r [String]) -> impl Iterator<Item = &'r str> {
        let all = fields.iter().zip(&self.roles);
        all.filter(move |it| *it.1 == role).map(|it| it.0.as_str())
    }

    /// The rows of the first game.
    fn rows<'a>(&self, text: Passage<'a>) -> Result<Vec<Row<'a>>> {
        let mut rows = Vec::from_iter(self.row(text)?);
        while let (Some(Role::Column | Role::Move), Some(last)) = (self.game_role(), rows.last())
            && let Some(next) = self.row(last.2)?
        {
            match [last, &next].map(|it| self.pick(Role::GameId, &it.1).next()) {
                [before, after] if before == after && rows.len() < MOST => {}
                [Some(""), _] => refuse!(at last.0, "{NO_ID}"),
                [_, Some("")] => refuse!(at next.0, "{NO_ID}"),
                _ => break,
            }
            rows.push(next);
        }
        Ok(rows)
    }

    pub fn cut_game<'a>(&self, text: Passage<'a>) -> Result<Option<Cut<'a>>> {
        Ok(self.rows(text)?.last().map(|it| text.split_off(it.2.text)))
    }

    /// One game, as it was cut.
    pub fn parse(&self, text: Passage, context: &mut Context) -> Result<Record> {
        let rows = self.rows(text)?;
        let (Some(role), Some((line, last, _))) = (self.game_role(), rows.last()) else {
            refuse!("the header names no field with moves; {ADVICE}");
        };
        for ((name, role), value) in self.names.iter().zip(&self.roles).zip(&rows[0].1) {
            if *role >= Role::Player {
                context.take_field(name, value)?;
            }
        }
        let result = self.pick(Role::Result, last).next().unwrap_or_default();
        let mut record = match role {
            Role::Game => self.game_in_row(last, result, context)?,
            Role::Cell => {
                // Their names give their order, wherever the fields stand.
                let names = self.pick(Role::Cell, &self.names);
                let mut all = Vec::from_iter(names.zip(self.pick(Role::Cell, last)));
                all.sort_by_key(|it| (it.0.trim_end_matches(char::is_numeric), it.0.len(), it.0));
                let marks = all.iter().map(|it| Mark::of_cell(it.1));
                let mut cells = Cells::flat(marks.collect::<Result<_>>()?);
                let is_by_columns =
                    is_one_of(all[0].0, "a1") && all.iter().any(|it| is_one_of(it.0, "b1"));
                cells.convention = cells.convention.or(is_by_columns.then_some(BY_COLUMNS));
                cells.read(context)?
            }
            _ => self.move_rows(role, &rows, context)?,
        };
        // Beside a position, a result is what it will come to.
        if record.setup == 0 && role != Role::Cell {
            check_result(result, &mut record, context).map_err(at(*line))?;
        }
        Ok(record)
    }

    fn game_in_row(&self, row: &[String], result: &str, context: &mut Context) -> Result<Record> {
        // No game is won in two moves, so beside a winner `23` is how many there were.
        let may_count = self.has(Role::Player) || !is_one_of(result, " unfinished - *");
        let mut games = Vec::new();
        for text in self.pick(Role::Game, row) {
            let game = match json::starts_json(Passage::whole(text), context.usual) {
                _ if text.is_empty() => refuse!("this row has no moves; write - for none"),
                _ if may_count && is_number(text) && text.len() <= 2 => {
                    refuse!("is `{text}` a whole game, one move or a number of moves? Or {ADVICE}")
                }
                Some(value) => json::parse(value, context),
                None => one_line::parse(text, context),
            };
            games.push(game.map_err(at(0))?);
            agree(
                ["by one field", "by another"],
                &games[0],
                &games[games.len() - 1],
            )?;
        }
        Ok(games.swap_remove(0))
    }

    /// The game with one move in each row. `role` is the field with the column.
    fn move_rows(&self, role: Role, rows: &[Row], context: &Context) -> Result<Record> {
        let moves = Vec::from_iter(rows.iter().map(|(line, fields, _)| {
            Move::of(*line, |role| self.pick(role, fields).next()).unwrap_or_default()
        }));
        // Under `move`, the values 1, 2, 3... are more likely numbers than columns.
        let counts_from = |first: usize| {
            (first..)
                .zip(&moves)
                .all(|it| it.1.column.parse() == Ok(it.0))
        };
        if role == Role::Move && (0..2).any(counts_from) {
            refuse!("are 1, 2... moves or move numbers? Call the field with the moves `column`");
        }
        play_each(moves, context)
    }
}
