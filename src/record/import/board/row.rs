//! The cells of one line, whatever stands before and after them.

use std::ops::Range;

use crate::record::import::marks::{
    DELIMITERS, Mark, is_separator, split_fields, symbols, unquoted,
};
use crate::record::passage::NumberedLine;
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
    /// The part of the line that holds them, as it is written.
    pub text: &'a str,
    /// What stands before and after that.
    pub words: [&'a str; 2],
}

impl<'a> Row<'a> {
    /// The row that is the whole line, or stands in quotes, or between words. One that shows only
    /// its discs can be cut up only if it has the usual number of `columns`.
    pub fn find(line: NumberedLine<'a>, columns: usize) -> Option<Row<'a>> {
        let whole = line.text.trim_end_matches('\n');
        let row_in = |part: Range<usize>| {
            let text = whole[part.clone()].trim_end_matches("\\n");
            let (separator, fields) = match text.matches(BARS).count() {
                2 => (Separator::Frame, framed(text, columns)),
                3.. => (Separator::Bars, first_few(text.split(BARS).map(unquoted))),
                _ => without_bars(text, columns),
            };
            let row = Row {
                line: line.number,
                fields,
                separator,
                text,
                words: [&whole[..part.start], &whole[part.end..]],
            };
            row.is_cells().then_some(row)
        };
        // A title too may hold a few marks, a ruled line, or a name such as Bobby.
        let is_no_title = |row: &Row| {
            let is_strange = |it: &&str| it.len() == 1 && Mark::known(it).is_none();
            let is_long = match row.separator {
                Separator::Nothing => row.fields.len() > 6 && !row.text.trim().contains(' '),
                _ => row.fields.len() >= columns.clamp(4, 5),
            };
            let is_ruled = row.is_dashes() && row.separator != Separator::Spaces;
            is_long && !is_ruled && row.shown().filter(is_strange).count() < 2
        };
        let is_bare = |row: &Row| !row.words.concat().contains(char::is_alphanumeric);
        (in_quotes(whole).and_then(row_in).filter(is_bare))
            .or_else(|| row_in(0..whole.len()))
            .or_else(|| row_in(between_words(whole)).filter(is_no_title))
    }

    pub fn is_led(&self) -> bool {
        self.words[0].contains(char::is_alphanumeric)
    }

    /// `- - - -` is an empty row or a border, as the other rows will show.
    pub fn is_dashes(&self) -> bool {
        let is_set_off = self.words != ["", ""] && self.text.contains(['#', '_', '*']);
        !is_set_off && self.text.chars().all(is_frame) && self.shown().next().is_some()
    }

    pub fn has_blank_cell(&self) -> bool {
        self.fields[1..self.fields.len() - 1].contains(&"")
    }

    /// Whether there are only cells here, but for a label at either end.
    fn is_cells(&self) -> bool {
        let mut cells: Vec<_> = self.shown().collect();
        cells.pop_if(|last| is_row_label(last));
        let cells = &cells[usize::from(cells.first().is_some_and(|it| is_row_label(it)))..];
        // `4, 1,` is moves, where `4 | | | |` is an empty row.
        let is_moves = cells.len() < self.shown().count()
            && cells.len() < 2
            && !matches!(self.separator, Separator::Bars | Separator::Frame);
        (Rules::MIN_SIDE..MOST_FIELDS).contains(&self.fields.len())
            && !is_moves
            && cells.iter().all(|cell| Mark::new(cell).is_some())
    }

    /// The fields that are not empty.
    pub fn shown(&self) -> impl Iterator<Item = &'a str> {
        self.fields.iter().copied().filter(|it| !it.is_empty())
    }

    pub fn known_marks(&self) -> impl Iterator<Item = Mark<'static>> {
        self.shown().filter_map(Mark::known)
    }
}

pub fn is_frame(c: char) -> bool {
    const BOX_DRAWING: std::ops::RangeInclusive<char> = '\u{2500}'..='\u{259f}';
    c.is_whitespace() || "-=+_~|*^v:#‾¯/\\—–".contains(c) || BOX_DRAWING.contains(&c)
}

fn in_quotes(line: &str) -> Option<Range<usize>> {
    let mut quotes = line.match_indices(['"', '\'']).map(|(at, _)| at);
    let inside = quotes.next()? + 1..quotes.next()?;
    quotes.next().is_none().then_some(inside)
}

/// The longest part of a line that holds no word. A wide gap ends it, as before `X = Ada`.
fn between_words(line: &str) -> Range<usize> {
    let (mut longest, mut start, mut end) = (0..0, 0, 0);
    for piece in line.split_inclusive(|c| is_separator(c) || BARS.contains(&c)) {
        let item = piece.trim_end_matches(|c| is_separator(c) || BARS.contains(&c));
        let cell = item.trim_end_matches("\\n");
        let is_word = !(Mark::new(cell).is_some() || is_run(cell) || is_row_label(cell));
        if is_word || (start > 0 && item == "=" && line[start..end].trim().is_empty()) {
            start = end + item.len();
        }
        end += piece.len();
        if end - start > longest.len() {
            longest = start..end;
        }
    }
    let part = &line[longest.clone()];
    let last_bar = part.rfind(|c| BARS.contains(&c) || c == ']' || c == ')');
    let gap = part.rfind("  ").filter(|&gap| Some(gap) > last_bar);
    if let Some(gap) = gap.filter(|_| longest.end < line.len()) {
        longest.end = longest.start + gap;
    }
    longest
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
    if text.starts_with(':') && text.ends_with(':') {
        // Chats write an emoji as `:red_circle:`.
        let colons = || text.match_indices(':').map(|(at, _)| at);
        let name = |(a, b): (usize, usize)| {
            let bare = unquoted(&text[a + 1..b]);
            Mark::new(bare).map_or(&text[a..=b], |_| bare)
        };
        let names = colons().zip(colons().skip(1)).map(name);
        let names = first_few(names.filter(|name| !name.is_empty()));
        if names.len() > 1 {
            return (Separator::Spaces, names);
        }
    }
    let words = text.split_whitespace().map(unquoted);
    let mut words = first_few(words.filter(|word| !word.is_empty()));
    words.retain(|word| !word.eq_ignore_ascii_case("row"));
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
    let mut kinds = first_few(symbols(word));
    let length = kinds.len();
    kinds.sort_unstable();
    kinds.dedup();
    let unknown = kinds.iter().filter(|it| Mark::known(it).is_none()).count();
    let is_all_letters =
        word.contains(char::is_alphabetic) && word.chars().all(|c| c.is_alphabetic() || c == ':');
    match unknown {
        0 => true,
        1 | 2 if is_all_letters => length > 4 && kinds.len() <= 2,
        1 | 2 => unknown < kinds.len() || !word.contains(char::is_alphanumeric),
        _ => false,
    }
}
