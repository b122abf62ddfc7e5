//! One line of a grid, cut into its fields.

use crate::record::import::marks::{DELIMITERS, Mark, split_fields, symbols, unquoted};
use crate::rules::Rules;

/// The widest row, with a label and a frame on either side, and one more to show it is too wide.
const MOST_FIELDS: usize = Rules::MAX_SIDE + 5;
const BARS: [char; 6] = ['|', '│', '┃', '║', '¦', '｜'];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Separator {
    /// `|X|O| |`
    Bars,
    /// `| X O . |`
    Frame,
    /// `[X][O][ ]`
    Boxes,
    /// `[1, 2, 0]`
    List,
    /// `X,O,`
    Delimiters,
    /// `X O .`
    Spaces,
    /// `XO.`
    Nothing,
}

/// The cells, and perhaps a label or the outside of a frame at either end.
#[derive(Clone)]
pub struct Row<'a> {
    pub line: usize,
    pub fields: Vec<&'a str>,
    pub separator: Separator,
    /// The line as it is written.
    pub text: &'a str,
}

impl<'a> Row<'a> {
    /// The fields of any line. A row that shows only its discs can be cut up only if it has the
    /// usual number of `columns`.
    pub fn cut(line: usize, text: &'a str, columns: usize) -> Row<'a> {
        let text = text.trim_end_matches('\n');
        let (separator, fields) = match text.matches(BARS).count() {
            2 => (Separator::Frame, framed(text, columns)),
            3.. => (Separator::Bars, first_few(text.split(BARS).map(unquoted))),
            _ => without_bars(text, columns),
        };
        Row {
            line,
            fields,
            separator,
            text,
        }
    }

    /// Whether there are only cells here, but for a label at either end.
    pub fn is_cells(&self) -> bool {
        let shown: Vec<_> = self.shown().collect();
        let mut cells = &shown[..];
        if let [label, rest @ ..] = cells
            && is_row_label(label)
        {
            cells = rest;
        }
        if let [rest @ .., label] = cells
            && is_row_label(label)
        {
            cells = rest;
        }
        // `4, 1,` is moves, where `4 | | | |` is an empty row.
        let is_moves = cells.len() < shown.len()
            && cells.len() < 2
            && !matches!(self.separator, Separator::Bars | Separator::Frame);
        (Rules::MIN_SIDE..MOST_FIELDS).contains(&self.fields.len())
            && !is_moves
            && cells.iter().all(|cell| Mark::new(cell).is_some())
    }

    /// The fields that are not empty.
    pub fn shown(&self) -> impl Iterator<Item = &'a str> {
        self.fields
            .iter()
            .copied()
            .filter(|field| !field.is_empty())
    }

    pub fn known_marks(&self) -> impl Iterator<Item = Mark<'static>> {
        self.shown().filter_map(Mark::known)
    }
}

/// The number in `6`, `6:` or `r6`.
pub fn row_number(label: &str) -> Option<usize> {
    let number = label
        .trim_start_matches(|c| "rowROW_ ".contains(c))
        .trim_end_matches([':', '.', ')']);
    number.parse().ok()
}

/// One that no cell could be taken for.
fn is_row_label(field: &str) -> bool {
    Mark::new(field).is_none() && row_number(field).is_some_and(|row| row <= Rules::MAX_SIDE)
}

fn first_few<'a>(fields: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    fields.take(MOST_FIELDS).collect()
}

fn framed(text: &str, columns: usize) -> Vec<&str> {
    let parts: Vec<_> = text.split(BARS).collect();
    let (left, inside, right) = (parts[0], parts[1], parts[2]);
    let inside = by_position(inside, columns).unwrap_or_else(|| match inside.trim() {
        // Of an unknown width, but not to be taken for a border.
        "" => vec![""],
        _ => without_bars(inside, columns).1,
    });
    [vec![left.trim()], inside, vec![right.trim()]].concat()
}

/// The cells of `   X   ` or `  X O   `, where a space is an empty one.
fn by_position(inside: &str, columns: usize) -> Option<Vec<&str>> {
    let signs: Vec<_> = symbols(inside)
        .map(str::trim)
        .take(2 * MOST_FIELDS)
        .collect();
    let is_disc_or_space =
        |sign: &&str| Mark::known(sign).is_some_and(|mark| mark != Mark::DOT && mark != Mark::ZERO);
    if !signs.iter().all(is_disc_or_space) {
        return None;
    }
    if signs.len() == columns {
        return Some(signs);
    }
    let every_other = |start| signs.iter().copied().skip(start).step_by(2);
    let start = (0..2).find(|&start| {
        every_other(start).count() == columns && every_other(1 - start).all(str::is_empty)
    })?;
    Some(every_other(start).collect())
}

fn without_bars(text: &str, columns: usize) -> (Separator, Vec<&str>) {
    let trimmed = text.trim();
    if let Some(boxes) = boxes(trimmed) {
        return (Separator::Boxes, boxes);
    }
    if trimmed.starts_with(['[', '(', '{']) {
        let inside = trimmed
            .trim_end_matches([',', ';'])
            .trim_matches(['[', ']', '(', ')', '{', '}']);
        return (Separator::List, without_brackets(inside, columns).1);
    }
    without_brackets(text, columns)
}

fn without_brackets(text: &str, columns: usize) -> (Separator, Vec<&str>) {
    let between_ends = text.trim().trim_end_matches(DELIMITERS);
    let is_delimited =
        between_ends.contains(DELIMITERS) || text.matches(DELIMITERS).count() + 1 >= columns;
    if is_delimited {
        // Beside commas, a tab is only padding.
        let has_commas = text.contains([',', ';']);
        let is_delimiter = |c| c == ',' || c == ';' || (c == '\t' && !has_commas);
        let fields = first_few(split_fields(text, is_delimiter));
        let is_one_field = fields.iter().filter(|field| !field.is_empty()).count() == 1;
        if !is_one_field || fields.iter().all(|field| Mark::new(field).is_some()) {
            return (Separator::Delimiters, fields);
        }
    }
    spaced(between_ends.trim_start_matches(DELIMITERS))
}

/// The cells of `[X][ ][O]` or `(X) ( ) (O)`.
fn boxes(text: &str) -> Option<Vec<&str>> {
    let pieces = text.split_inclusive([']', ')']).take(MOST_FIELDS);
    let cell = |piece| {
        let opened = str::trim_start(piece).strip_prefix(['[', '('])?;
        opened.strip_suffix([']', ')']).map(str::trim)
    };
    let cells: Vec<_> = pieces.map(cell).collect::<Option<_>>()?;
    (cells.len() > 1).then_some(cells)
}

fn spaced(text: &str) -> (Separator, Vec<&str>) {
    let text = unquoted(text);
    // Chats write an emoji as `:red_circle:`.
    let has_emoji_names = text.starts_with(':') && text.ends_with(':');
    let is_gap = |c: char| c.is_whitespace() || (c == ':' && has_emoji_names);
    let words = text.split(is_gap).map(unquoted);
    let mut words = first_few(words.filter(|word| !word.is_empty()));
    if words
        .first()
        .is_some_and(|word| word.eq_ignore_ascii_case("row"))
    {
        words.remove(0);
    }
    match words.iter().position(|word| is_run(word)) {
        Some(run) if words.len() <= 3 => {
            let cells = first_few(symbols(words[run]));
            words.splice(run..=run, cells);
            (Separator::Nothing, words)
        }
        _ => (Separator::Spaces, words),
    }
}

/// Whether a word is cells run together, rather than a word of the language or one cell.
fn is_run(word: &str) -> bool {
    if Mark::new(word).is_some() || symbols(word).nth(Rules::MIN_SIDE - 1).is_none() {
        return false;
    }
    let mut unknown = first_few(symbols(word));
    let length = unknown.len();
    unknown.retain(|symbol| Mark::known(symbol).is_none());
    let has_known = unknown.len() < length;
    unknown.sort_unstable();
    unknown.dedup();
    let is_all_letters =
        word.contains(char::is_alphabetic) && word.chars().all(|c| c.is_alphabetic() || c == ':');
    match unknown.len() {
        0 => true,
        1 | 2 if is_all_letters => length > 4 && has_two_kinds(word),
        1 | 2 => has_known || !word.contains(char::is_alphanumeric),
        _ => false,
    }
}

fn has_two_kinds(word: &str) -> bool {
    let first = word.chars().next();
    let second = word.chars().find(|&c| Some(c) != first);
    word.chars().all(|c| Some(c) == first || Some(c) == second)
}
