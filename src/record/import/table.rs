//! A spreadsheet with a header: a game in each row, or a move in each.

use super::cells::{Cells, Order, read_flat, rules_with};
use super::defaults::{COLUMNS, CONNECT, Defaults, Names, ROWS};
use super::error::{BoardError, ImportError, ImportRefusal, ListError, TableError, both_readings};
use super::marks::{Mark, is_one_of, split_fields, without_zero_fraction};
use super::move_list::is_in_turn;
use super::{json, one_line};
use crate::record::error::quoted;
use crate::record::game_record::Record;
use crate::record::moves::{is_number, play_lines};
use crate::record::passage::{NumberedLine, Passage};
use crate::rules::{Game, Rules};

const MOST_FIELDS: usize = Rules::MAX_SIDE * Rules::MAX_SIDE + 100;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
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
    /// The one of the rules that has these names.
    Rule(Names),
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
    (Role::Rule(COLUMNS), COLUMNS),
    (Role::Rule(ROWS), ROWS),
    (Role::Rule(CONNECT), CONNECT),
    (Role::Remark, &["id", "index", "row", "score", "value", "time", "seconds", "date", "round"]),
];

/// What the first row of a table says its fields are.
#[derive(Clone)]
pub struct Header {
    delimiter: char,
    roles: Vec<Role>,
    /// Whether its cells are named `a1`, `a2`..., up each column in turn.
    has_cells_by_column: bool,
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
    fn fields<'a>(&self, line: &'a str) -> Vec<&'a str> {
        let is_delimiter = |c| c == self.delimiter;
        let mut fields: Vec<_> = split_fields(line, is_delimiter)
            .filter(|field| self.delimiter != ' ' || !field.is_empty())
            .map(without_zero_fraction)
            .take(MOST_FIELDS)
            .collect();
        while fields.pop_if(|field| field.is_empty()).is_some() {}
        fields
    }

    /// The fields of a row, unless it has too many.
    fn row<'a>(&self, line: &'a str) -> Result<Vec<&'a str>, TableError> {
        let row = self.fields(line);
        if row.len() > self.roles.len() {
            return Err(TableError::TooManyFields(row.len(), self.roles.len()));
        }
        Ok(row)
    }

    fn rows<'a>(&self, text: Passage<'a>) -> impl Iterator<Item = NumberedLine<'a>> {
        text.lines().filter(|line| !self.is_no_row(line.text))
    }

    /// Whether a line is this header again, as after a page break, or a rule below it.
    fn is_no_row(&self, line: &str) -> bool {
        let roles = self.fields(line).into_iter().map(role);
        let is_rule = !line.contains(char::is_alphanumeric);
        is_rule || (roles.eq(self.roles.iter().copied()) && !self.has(Role::Cell))
    }

    fn has(&self, role: Role) -> bool {
        self.roles.contains(&role)
    }

    fn has_moves(&self) -> bool {
        let roles = [Role::Game, Role::Column, Role::Move, Role::Cell];
        roles.into_iter().any(|role| self.has(role))
    }

    /// The fields of `row` that have this role. One that the row lacks is empty.
    fn pick<'a>(&self, role: Role, row: &[&'a str]) -> impl Iterator<Item = &'a str> {
        (0..self.roles.len())
            .filter(move |&index| self.roles[index] == role)
            .map(|index| row.get(index).copied().unwrap_or_default())
    }

    /// Cells are named `a1`, `a2`... or numbered, as in `pos_01`, `pos_02`...
    fn find_cells(&mut self, names: &[&str], next: &str, usual: Rules) {
        let is_cell = |name: &str| name.ends_with(|c: char| c.is_ascii_digit());
        let cells: Vec<_> = names.iter().filter(|name| is_cell(name)).collect();
        let Some(rules) = rules_with(cells.len(), usual) else {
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

pub fn parse(header: &Header, text: Passage, defaults: Defaults) -> Result<Record, ImportRefusal> {
    let at_first = |cause: ImportError| ImportRefusal::at(text.first_line, cause);
    let row = header.row(text.first().text);
    let row = row.map_err(|cause| at_first(cause.into()))?;
    let stated = |names| {
        let size = |text: &str| text.parse().map_err(|_| TableError::NotASize(quoted(text)));
        let field = header.pick(Role::Rule(names), &row).next();
        Ok(field.map(size).transpose()?)
    };
    let defaults = defaults.with_stated_rules(stated).map_err(at_first)?;
    match move_role(header) {
        Some(role) => move_rows(header, role, text, defaults).map(Record::new),
        None if header.has(Role::Cell) => {
            cells(header, &row, defaults.rules).map_err(|cause| at_first(cause.into()))
        }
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

fn cells(header: &Header, row: &[&str], usual: Rules) -> Result<Record, BoardError> {
    let marks = header.pick(Role::Cell, row).map(Mark::of_cell);
    let cells = Cells {
        marks: marks.collect::<Result<_, _>>()?,
        turn: None,
    };
    match rules_with(cells.marks.len(), usual) {
        Some(rules) if header.has_cells_by_column => {
            cells.read(&[&[Order::ColumnsFromBottom.on(rules)]])
        }
        _ => read_flat(&cells, usual),
    }
}

fn game_in_row(header: &Header, row: &[&str], defaults: Defaults) -> Result<Record, ImportError> {
    let mut games = header.pick(Role::Game, row).map(|text| {
        refuse_counts(header, row, text)?;
        match json::starts_json(Passage::whole(text), defaults.rules) {
            Some(value) => json::parse(value, defaults).map_err(|refusal| refusal.cause),
            None => one_line::parse_text(text, defaults),
        }
    });
    let first = games.next().ok_or(TableError::NoFieldOfMoves)??;
    for other in games {
        let other = other?;
        if other.game.board() != first.game.board() {
            let cause = both_readings(("by one field", &first), ("by another", &other));
            return Err(cause.into());
        }
    }
    Ok(first)
}

/// No game is won in two moves, so beside a winner `23` is how many there were.
fn refuse_counts(header: &Header, row: &[&str], moves: &str) -> Result<(), TableError> {
    if moves.is_empty() {
        return Err(TableError::NoMoves);
    }
    let is_over = |result: &str| !is_one_of(result, &["", "unfinished", "-", "*"]);
    let may_be_count = is_number(moves) && moves.len() <= 2;
    if may_be_count && (header.has(Role::Player) || header.pick(Role::Result, row).any(is_over)) {
        return Err(TableError::MayBeCount(quoted(moves)));
    }
    Ok(())
}

/// The game with one move in each row. `role` is the field with the column.
fn move_rows(
    header: &Header,
    role: Role,
    text: Passage,
    defaults: Defaults,
) -> Result<Game, ImportRefusal> {
    let number_role = if role == Role::Column && header.has(Role::Move) {
        Role::Move
    } else {
        Role::MoveNumber
    };
    let mut moves = Vec::new();
    for line in header.rows(text).take(defaults.rules.cells() + 1) {
        let row = header
            .row(line.text)
            .map_err(|cause| ImportRefusal::at(line.number, cause))?;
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
    for row in moves {
        let number = game.moves().len() + 1;
        players.extend(row.player.map(str::to_lowercase));
        if !is_in_turn(&players) {
            return Err(ImportRefusal::at(row.line, ListError::OutOfTurn(number)));
        }
        let written = NumberedLine {
            number: row.line,
            text: row.column,
        };
        game = play_lines(game, [written].into_iter(), defaults.numbering)?;
        if game.moves().len() != number {
            let cause = TableError::NotOneColumn(number, quoted(row.column));
            return Err(ImportRefusal::at(row.line, cause));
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
fn refuse_move_numbers(moves: &[Move]) -> Result<(), ImportRefusal> {
    let counts_from = |first| {
        (first..)
            .zip(moves)
            .all(|(number, row): (usize, _)| row.column.parse() == Ok(number))
    };
    match moves.first() {
        Some(first) if counts_from(0) || counts_from(1) => {
            Err(ImportRefusal::at(first.line, TableError::MayBeMoveNumbers))
        }
        _ => Ok(()),
    }
}

/// Sorts numbered moves. A number may stand for a move or for a round, and none may be missing.
fn put_in_order(moves: &mut [Move]) -> Result<(), ImportRefusal> {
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
            return Err(ImportRefusal::at(
                row.line,
                TableError::NumberMissing(expected),
            ));
        }
    }
    Ok(())
}
