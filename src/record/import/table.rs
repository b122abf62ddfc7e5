//! A spreadsheet with a header: a game in each row, or a move in each.

use super::board::{Cells, Order, Shape, rules_with};
use super::caption::{COLUMNS, CONNECT, ROWS};
use super::error::{Refusal, Result, agreed, at};
use super::marks::{Mark, is_one_of, split_fields, without_zero_fraction};
use super::move_list::{Move, play_each};
use super::{Context, Cut, json, one_line};
use crate::record::error::quoted;
use crate::record::game_record::Record;
use crate::record::moves::is_number;
use crate::record::passage::{NumberedLine, Passage};
use crate::rules::Rules;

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
    /// One of the rules.
    Rule,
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
    (Role::Rule, COLUMNS),
    (Role::Rule, ROWS),
    (Role::Rule, CONNECT),
    (Role::Remark, &["id", "index", "row", "score", "value", "time", "seconds", "date", "round"]),
];

/// What the first row of a table says its fields are.
#[derive(Default)]
pub struct Header {
    delimiter: char,
    names: Vec<String>,
    roles: Vec<Role>,
    /// Whether its cells are named `a1`, `a2`..., up each column in turn.
    has_cells_by_column: bool,
}

impl Header {
    /// The header that `line` is, if `next` is the row below it.
    pub fn of(line: &str, next: &str, usual: Rules) -> Option<Header> {
        let commonest = [',', ';', '\t', '|']
            .into_iter()
            .max_by_key(|&it| line.matches(it).count());
        let delimiter = commonest.filter(|&it| line.contains(it)).unwrap_or(' ');
        let mut header = Header {
            delimiter,
            ..Header::default()
        };
        let names = header.fields(line);
        header.names = names.iter().map(|&name| name.into()).collect();
        header.roles = names.iter().map(|name| role(name)).collect();
        header.find_cells(&names, next, usual);
        let known = names.len() - header.pick(Role::Unknown, &[]).count();
        let fits = header.fields(next).len() == names.len();
        let is_header = if names.len() == 1 {
            // One word is a title, unless it says that the digits below are no moves.
            names[0].eq_ignore_ascii_case("player") && next.len() == 1
        } else if delimiter == ' ' {
            fits && known == names.len() && header.has(Role::Column)
        } else if header.game_role().is_some() {
            fits || known > 1
        } else {
            // `Game, Ada` and `Date,2026-12-25` are titles.
            let has_number = |name: &&str| name.starts_with(|c: char| c.is_ascii_digit());
            fits && known > 0 && !names.iter().any(has_number) && !line.contains(", ")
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
    fn row<'a>(&self, line: &'a str) -> Result<Vec<&'a str>> {
        let row = self.fields(line);
        if row.len() > self.roles.len() {
            return Err(Refusal::TooManyFields(row.len(), self.roles.len()));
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

    /// The field that holds the games, or else each of their moves.
    fn game_role(&self) -> Option<Role> {
        let roles = [Role::Cell, Role::Game, Role::Column, Role::Move];
        roles.into_iter().find(|&role| self.has(role))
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
        let is_no_digit = |c: char| !c.is_ascii_digit();
        let number = |name: &&&str| name.trim_start_matches(is_no_digit).parse().ok();
        let is_counted = is_count(cells.iter().map(number).collect());
        let is_above_cells = self.fields(next).len() >= cells.len();
        if !is_above_cells || !(is_by_column || is_counted) {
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

/// Whether the numbers go up by one, from 0 or from 1.
fn is_count(numbers: Vec<Option<usize>>) -> bool {
    (0..2).any(|first| (first..).zip(&numbers).all(|(next, it)| *it == Some(next)))
}

fn letters(name: &str) -> String {
    name.chars().filter(|c| !" _-.#".contains(*c)).collect()
}

fn role(name: &str) -> Role {
    let letters = letters(name);
    let known = NAMES.iter().find(|(_, names)| is_one_of(&letters, names));
    known.map_or(Role::Unknown, |&(role, _)| role)
}

/// The rows of the first game, and the rest.
pub fn cut_game<'a>(header: &Header, text: Passage<'a>) -> Option<Cut<'a>> {
    let text = text.starting_at(|line| !header.is_no_row(line))?;
    if !matches!(header.game_role(), Some(Role::Column | Role::Move)) {
        return Some(text.split_after(|_| true));
    }
    let game_of =
        |line: NumberedLine<'a>| header.pick(Role::GameId, &header.fields(line.text)).next();
    let first = game_of(text.first());
    let next = header.rows(text).find(|&line| game_of(line) != first);
    Some(text.split_before(next.map_or(usize::MAX, |line| line.number)))
}

pub fn parse(header: &Header, text: Passage, context: &mut Context) -> Result<Record> {
    let row = header.row(text.first().text)?;
    let fields = || header.names.iter().zip(&header.roles).zip(&row);
    for ((name, role), value) in fields() {
        if matches!(role, Role::Unknown | Role::Player | Role::MoveNumber) {
            context.caption.add(&format!("{name} = {value}"));
        }
    }
    context.obey(|names| {
        let mut stated = fields().filter(|((name, _), _)| is_one_of(&letters(name), names));
        Ok(stated.next().map(|(_, &value)| value))
    })?;
    match header.game_role().ok_or(Refusal::NoFieldOfMoves)? {
        Role::Game => game_in_row(header, &row, context),
        Role::Cell => {
            let marks = header.pick(Role::Cell, &row).map(Mark::of_cell);
            let mut cells = Cells::flat(marks.collect::<Result<_>>()?);
            if header.has_cells_by_column {
                cells.shape = Shape::Known(Order::ColumnsFromBottom);
            }
            cells.read(context)
        }
        role => move_rows(header, role, text, context),
    }
}

fn game_in_row(header: &Header, row: &[&str], context: &mut Context) -> Result<Record> {
    // No game is won in two moves, so beside a winner `23` is how many there were.
    let is_over = |result: &str| !is_one_of(result, &["", "unfinished", "-", "*"]);
    let may_count = header.has(Role::Player) || header.pick(Role::Result, row).any(is_over);
    let mut games = header.pick(Role::Game, row).map(|text| {
        match json::starts_json(Passage::whole(text), context.rules) {
            _ if text.is_empty() => Err(Refusal::NoMovesInRow),
            _ if may_count && is_number(text) && text.len() <= 2 => {
                Err(Refusal::MayBeCount(quoted(text)))
            }
            Some(value) => json::parse(value, context).map_err(Refusal::unplaced),
            None => one_line::parse(text, context),
        }
    });
    let first = games.next().ok_or(Refusal::NoFieldOfMoves)??;
    games.try_fold(first, |first, other| {
        agreed(("by one field", first), ("by another", &other?))
    })
}

/// The game with one move in each row. `role` is the field with the column.
fn move_rows(header: &Header, role: Role, text: Passage, context: &Context) -> Result<Record> {
    let number_role = match role {
        Role::Column if header.has(Role::Move) => Role::Move,
        _ => Role::MoveNumber,
    };
    let mut moves = Vec::new();
    for NumberedLine { number: line, text } in header.rows(text).take(context.rules.cells() + 1) {
        let row = header.row(text).map_err(|cause| at(line, cause))?;
        let field = |role| header.pick(role, &row).next();
        let number = field(number_role).and_then(|number| number.parse().ok());
        let (player, column) = (field(Role::Player), field(role).unwrap_or_default());
        moves.push((number, (line, player, column)));
    }
    // Under `move`, the values 1, 2, 3... are more likely numbers than columns.
    let columns = moves.iter().map(|(_, (.., column))| column.parse().ok());
    if role == Role::Move && is_count(columns.collect()) {
        return Err(Refusal::MayBeNumbersField);
    }
    put_in_order(&mut moves)?;
    let moves: Vec<_> = moves.into_iter().map(|(_, one)| one).collect();
    play_each(&moves, context)
}

/// Sorts numbered moves. A number may stand for a move or for a round, and none may be missing.
fn put_in_order(moves: &mut [(Option<usize>, Move)]) -> Result<()> {
    // `turn` may also be the side to move.
    let is_side = (0..moves.len()).all(|index| moves[index].0 == moves[index % 2].0);
    if moves.iter().any(|(number, _)| number.is_none()) || (moves.len() > 2 && is_side) {
        return Ok(());
    }
    moves.sort_by_key(|(number, _)| *number);
    let first = moves.first().and_then(|it| it.0).unwrap_or(0).min(1);
    let has_rounds = matches!(moves, [a, b, ..] if a.0 == b.0);
    for (index, (number, (line, ..))) in moves.iter().enumerate() {
        let expected = first + if has_rounds { index / 2 } else { index };
        if *number != Some(expected) {
            return Err(at(*line, Refusal::NumberMissing(expected)));
        }
    }
    Ok(())
}
