//! What the first row of a table says its fields are.

use crate::record::forms::fields::{self, is_one_of, without_zero_fraction};
use crate::record::forms::flat;
use crate::record::passage::{NumberedLine, Passage};
use crate::rules::Rules;

const MOST_FIELDS: usize = Rules::MAX_SIDE * Rules::MAX_SIDE + 100;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// A whole game or position.
    Game,
    /// The column of one move.
    Column,
    /// Either that or the move's number.
    Move,
    MoveNumber,
    Player,
    /// Which game a move belongs to.
    GameId,
    Result,
    Columns,
    Rows,
    Connect,
    /// One cell of a position.
    Cell,
    /// Known, and certainly not a move.
    Remark,
    Unknown,
}

#[rustfmt::skip]
const NAMES: &[(Role, &[&str])] = &[
    (Role::Game, &[
        "moves", "movestring", "movelist", "sequence", "history", "position", "pos", "board", "fen",
        "link", "url",
    ]),
    (Role::Column, &["column", "col", "columnplayed", "action", "drop"]),
    (Role::Move, &["move"]),
    (Role::MoveNumber, &["ply", "turn", "step", "no", "n", "nr", "number", "moveno", "movenumber"]),
    (Role::Player, &["player", "side", "colour", "color", "mark", "who"]),
    (Role::GameId, &["game", "gameid", "gameno", "gamenumber", "match", "episode"]),
    (Role::Result, &["result", "winner", "outcome"]),
    (Role::Columns, &["columns", "cols", "width"]),
    (Role::Rows, &["rows", "height"]),
    (Role::Connect, &["connect", "inarow"]),
    (Role::Remark, &["id", "index", "row", "score", "value", "time", "seconds", "date", "round"]),
];

#[derive(Clone)]
pub struct Header {
    delimiter: char,
    roles: Vec<Role>,
    /// Whether its cells are named `a1`, `a2`..., up each column in turn.
    pub has_cells_by_column: bool,
}

impl Header {
    /// The header that `line` is, if `next` is the row below it.
    pub fn of(line: &str, next: &str, usual: Rules) -> Option<Header> {
        let delimiter = [',', ';', '\t', '|']
            .into_iter()
            .max_by_key(|&delimiter| line.matches(delimiter).count())
            .filter(|&delimiter| line.contains(delimiter))
            .unwrap_or(' ');
        let mut header = Header {
            delimiter,
            roles: Vec::new(),
            has_cells_by_column: false,
        };
        let names = header.fields(line);
        header.roles = names.iter().map(|name| role(name)).collect();
        header.find_cells(&names, next, usual);
        let known = header
            .roles
            .iter()
            .filter(|&&role| role != Role::Unknown)
            .count();
        let fits = header.fields(next).len() == names.len();
        let is_header = if names.len() == 1 {
            // One word is a title, unless it says that the digits below are no moves.
            names[0].eq_ignore_ascii_case("player") && next.len() == 1
        } else if delimiter == ' ' {
            fits && known == names.len() && header.has(Role::Column)
        } else if header.has_moves() {
            fits || known > 1
        } else {
            // `Game, Ada` and `Date,2026-12-25` are titles.
            let has_number = names
                .iter()
                .any(|name| name.starts_with(|c: char| c.is_ascii_digit()));
            fits && known > 0 && !has_number && !line.contains(", ")
        };
        is_header.then_some(header)
    }

    /// A row's fields, without the empty ones at its end.
    pub fn fields<'a>(&self, line: &'a str) -> Vec<&'a str> {
        let is_delimiter = |c| c == self.delimiter;
        let mut fields: Vec<_> = fields::split(line, is_delimiter)
            .filter(|field| self.delimiter != ' ' || !field.is_empty())
            .map(without_zero_fraction)
            .take(MOST_FIELDS)
            .collect();
        while fields.pop_if(|field| field.is_empty()).is_some() {}
        fields
    }

    /// The fields of a row, unless it has too many.
    pub fn row<'a>(&self, line: &'a str) -> Result<Vec<&'a str>, String> {
        let row = self.fields(line);
        if row.len() > self.roles.len() {
            return Err(format!(
                "this row has {} fields, where the header has {}",
                row.len(),
                self.roles.len()
            ));
        }
        Ok(row)
    }

    pub fn rows<'a>(&self, text: Passage<'a>) -> impl Iterator<Item = NumberedLine<'a>> {
        text.lines().filter(|line| !self.is_no_row(line.text))
    }

    /// Whether a line is this header again, as after a page break, or a rule below it.
    pub fn is_no_row(&self, line: &str) -> bool {
        let roles = self.fields(line).into_iter().map(role);
        let is_rule = !line.contains(char::is_alphanumeric);
        is_rule || (roles.eq(self.roles.iter().copied()) && !self.has(Role::Cell))
    }

    pub fn has(&self, role: Role) -> bool {
        self.roles.contains(&role)
    }

    pub fn has_moves(&self) -> bool {
        let roles = [Role::Game, Role::Column, Role::Move, Role::Cell];
        roles.into_iter().any(|role| self.has(role))
    }

    /// The fields of `row` that have this role. One that the row lacks is empty.
    pub fn pick<'a>(&self, role: Role, row: &[&'a str]) -> impl Iterator<Item = &'a str> {
        (0..self.roles.len())
            .filter(move |&index| self.roles[index] == role)
            .map(|index| row.get(index).copied().unwrap_or_default())
    }

    /// Cells are named `a1`, `a2`... or numbered, as in `pos_01`, `pos_02`...
    fn find_cells(&mut self, names: &[&str], next: &str, usual: Rules) {
        let is_cell = |name: &str| name.ends_with(|c: char| c.is_ascii_digit());
        let cells: Vec<_> = names.iter().filter(|name| is_cell(name)).collect();
        let Some(rules) = flat::rules_with(cells.len(), usual) else {
            return;
        };
        let is_by_column = cells.iter().enumerate().all(|(index, name)| {
            let column = char::from(b'a' + (index / rules.rows()) as u8);
            name.eq_ignore_ascii_case(&format!("{column}{}", index % rules.rows() + 1))
        });
        let number = |name: &str| {
            name.trim_start_matches(|c: char| !c.is_ascii_digit())
                .parse::<usize>()
        };
        let counts_from = |first| {
            (first..)
                .zip(&cells)
                .all(|(next, name)| number(name) == Ok(next))
        };
        let is_above_cells = self.fields(next).len() >= cells.len();
        if !is_above_cells || !(is_by_column || counts_from(0) || counts_from(1)) {
            return;
        }
        self.has_cells_by_column = is_by_column;
        for (role, name) in self.roles.iter_mut().zip(names) {
            if is_cell(name) {
                *role = Role::Cell;
            }
        }
    }
}

fn role(name: &str) -> Role {
    let letters: String = name.chars().filter(|c| !" _-.#".contains(*c)).collect();
    let known = NAMES.iter().find(|(_, names)| is_one_of(&letters, names));
    known.map_or(Role::Unknown, |&(role, _)| role)
}
