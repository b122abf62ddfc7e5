//! The cells of one line: whatever repeats between its separators, inside any wrapper.

use crate::record::import::marks::{Mark, symbols};
use crate::record::import::words::{DELIMITERS, has_word, items, unquoted};
use crate::rules::Rules;

/// The widest row, with a label and a frame on either side, and one more to show it is too wide.
const MOST_FIELDS: usize = Rules::MAX_SIDE + 5;
pub const BARS: [char; 6] = ['|', '│', '┃', '║', '¦', '｜'];

/// Fields and their separator: `[` for boxes, `|` for any bar, `,` for any delimiter, or a space
/// for spaces or nothing.
type Parted<'a> = (char, Vec<&'a str>);

#[derive(Clone, Default)]
pub struct Row<'a> {
    pub line: usize,
    /// The cells, and perhaps a label or the outside of a frame at either end.
    pub fields: Vec<&'a str>,
    pub separator: char,
    /// The innermost `"`, `|` or `[` around the fields.
    pub wrapper: Option<char>,
    /// All that is inside that, or else the whole line.
    pub text: &'a str,
    /// What stands before and after the fields.
    pub words: [&'a str; 2],
}

impl<'a> Row<'a> {
    pub fn find(line: usize, text: &'a str) -> Option<Row<'a>> {
        let row = (text.len() < 10_000).then(|| Row::within(text, None))??;
        // A title too may hold a few marks, or a ruled line.
        let is_set_off = ["--", "==", "**", "##", "~~"].map(|it| text.trim().starts_with(it));
        let is_ruled = row.is_dashes() && is_set_off.contains(&true);
        let is_padded = row.separator == ',' && row.fields[1..].concat().is_empty();
        let is_short = row.fields.len() < 4 && " ,".contains(row.separator);
        let is_slight = is_ruled || is_padded || is_short;
        let is_title = is_slight && row.wrapper.is_none() && has_word(&row.words.concat());
        (!is_title).then_some(Row { line, ..row })
    }

    fn within(text: &'a str, wrapper: Option<char>) -> Option<Row<'a>> {
        let around = |a, b: &str| [&text[..start(text, a)], &text[start(text, b) + b.len()..]];
        let row = |(separator, fields): Parted<'a>| Row {
            words: (fields.last()).map_or([""; 2], |last| around(fields[0], last)),
            line: 0,
            fields,
            separator,
            wrapper,
            text,
        };
        let unwrapped = |(sign, inside): (char, &'a str)| {
            let inner = Row::within(inside.trim_end_matches("\\n"), Some(sign))?;
            let words = around(inside, inside);
            inner.is_bare().then_some(Row { words, ..inner })
        };
        let may_be_blank = wrapper.is_some_and(|it| it != '[');
        let is_good = |it: &Parted| are_cells(&it.1);
        // Most rows are single cells between spaces, and no other cut would find more in them.
        let is_plain =
            |cell: &[u8]| matches!(cell, [b'.' | b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z']);
        if wrapper.is_none() && text.as_bytes().split(|&byte| byte == b' ').all(is_plain) {
            return spaced(text).filter(is_good).map(row);
        }
        let cuts = || {
            [run(text), spaced(text), parted(text)]
                .into_iter()
                .flatten()
        };
        (Some(boxes(text)).filter(is_good).map(row))
            .or_else(|| wrappers(text).into_iter().flatten().find_map(unwrapped))
            .or_else(|| among_blanks(text).filter(|_| may_be_blank).map(row))
            .or_else(|| (cuts().filter(is_good).map(row)).max_by_key(|it| it.shown().count()))
    }

    pub fn is_bare(&self) -> bool {
        !self.words.concat().contains(char::is_alphanumeric)
    }

    /// `- - - -` is an empty row or a border, as the other rows will show.
    pub fn is_dashes(&self) -> bool {
        self.shown().all(|it| it.chars().all(is_frame)) && !self.has_blank_cell()
    }

    pub fn has_blank_cell(&self) -> bool {
        self.fields.len() < Rules::MIN_SIDE || self.fields[1..self.fields.len() - 1].contains(&"")
    }

    /// The fields that are not empty.
    pub fn shown(&self) -> impl Iterator<Item = &'a str> {
        self.fields.iter().copied().filter(|it| !it.is_empty())
    }
}

/// Where `part` of `text` starts.
fn start(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

pub fn is_frame(c: char) -> bool {
    const BOX_DRAWING: std::ops::RangeInclusive<char> = '\u{2500}'..='\u{259f}';
    c.is_whitespace() || "-=+_~|*^v:#<>‾¯/\\—–".contains(c) || BOX_DRAWING.contains(&c)
}

/// The number in a label: `6`, `6:`, `r6`, `f`, `six` or a chat's keycap.
pub fn label(text: &str) -> Option<usize> {
    let mut names = "zero one two three four five six seven eight nine".split(' ');
    let number = text.trim_start_matches(|c: char| c.is_ascii_alphabetic() || " _".contains(c));
    let number = number.trim_end_matches([':', '.', ')', '\u{fe0f}', '\u{20e3}']);
    match text.as_bytes() {
        [letter @ (b'a'..=b'z' | b'A'..=b'Z')] => Some(usize::from(letter % 32)),
        _ => number.parse().ok().or(names.position(|it| it == text)),
    }
}

/// How many columns a line such as `1 2 3 4`, `0123`, `a b c d` or `c1,c2,c3` names.
pub fn column_labels(line: &str) -> Option<usize> {
    let pieces = items(line).flat_map(|it| it.split(|c| is_frame(c) && !"v_".contains(c)));
    let mut labels = Vec::from_iter(pieces.filter(|it| !it.is_empty()).take(MOST_FIELDS));
    if let [run] = labels[..] {
        labels = symbols(run).take(MOST_FIELDS).collect();
    }
    let first = label(labels.first()?).filter(|&it| it <= 1)?;
    let count_up = (first..).zip(&labels).all(|it| label(it.1) == Some(it.0));
    (count_up && labels.len() >= Rules::MIN_SIDE).then_some(labels.len())
}

fn is_field(text: &str) -> bool {
    let is_label = || label(text).is_some_and(|it| it <= Rules::MAX_SIDE);
    Mark::new(text).is_some() || (text.contains(char::is_numeric) && is_label())
}

/// Whether there are only cells here, but for a label at either end, perhaps inside a frame.
fn are_cells(fields: &[&str]) -> bool {
    let is_at_end = |at| fields[..at].concat().is_empty() || fields[at + 1..].concat().is_empty();
    let is_cell = |at| Mark::new(fields[at]).is_some() || (is_field(fields[at]) && is_at_end(at));
    (Rules::MIN_SIDE..MOST_FIELDS).contains(&fields.len()) && (0..fields.len()).all(is_cell)
}

/// What lies within a pair of quotes, the only two bars, or the innermost brackets.
fn wrappers(text: &str) -> [Option<(char, &str)>; 4] {
    let only = |sign, signs: &[char]| match Vec::from_iter(text.splitn(4, signs))[..] {
        [_, inside, _] => Some((sign, inside)),
        _ => None,
    };
    let open = text.split_once([']', '}', ')']).map_or("", |it| it.0);
    let list = open.rsplit_once(['[', '{', '(']).map(|it| ('[', it.1));
    [
        only('"', &['"']),
        only('"', &['\'', '`']),
        only('|', &BARS),
        list,
    ]
}

/// The cells of `[X][ ][O]` or `(X) ( ) (O)`.
fn boxes(text: &str) -> Parted<'_> {
    const CLOSE: [char; 3] = [']', ')', '}'];
    let pieces = text.split_inclusive(CLOSE).take(MOST_FIELDS);
    let boxes = pieces.map_while(|it| it.strip_suffix(CLOSE)?.rsplit_once(['[', '(', '{']));
    let row = (0..)
        .zip(boxes)
        .take_while(|(at, it)| *at == 0 || it.0.trim().is_empty());
    ('[', row.map(|(_, (_, cell))| cell.trim()).collect())
}

/// The discs of `  X O  `, where a space may be an empty cell.
fn among_blanks(text: &str) -> Option<Parted<'_>> {
    let discs = Vec::from_iter(symbols(text).filter(|it| !it.trim().is_empty()));
    let marks: Vec<_> = Option::from_iter(discs.iter().map(|it| Mark::new(it)))?;
    let has_blanks = text.len() >= Rules::MIN_SIDE && text.contains(char::is_whitespace);
    let are_discs = Mark::kinds(&marks).len() <= 2 && !marks.contains(&Mark::DOT);
    (has_blanks && are_discs).then_some((' ', discs))
}

/// The fields between bars or a spreadsheet's delimiters, without any words outside them.
fn parted(text: &str) -> Option<Parted<'_>> {
    let mut choices = [&BARS[..], &DELIMITERS[..2], &DELIMITERS[2..]].into_iter();
    let signs = choices.find(|it| text.matches(*it).count() > 1)?;
    let mut fields = Vec::from_iter(text.split(signs).take(MOST_FIELDS));
    let (first, last) = (fields[0], fields.pop()?);
    let is_cell = |it: &&str| is_field(unquoted(it));
    let before = first.trim_end().rsplit(' ').next().filter(is_cell);
    let after = last.strip_prefix(' ').unwrap_or(last).split([' ', '\\']);
    fields[0] = before.unwrap_or(&first[first.len()..]);
    fields.push(([last].into_iter().chain(after.take(1)).find(is_cell)).unwrap_or(&last[..0]));
    let separator = if signs == BARS { '|' } else { ',' };
    Some((separator, fields.into_iter().map(unquoted).collect()))
}

fn tokens(text: &str) -> impl Iterator<Item = &str> {
    let tokens = text.split_whitespace().take(100);
    tokens.map(|it| unquoted(it.trim_matches(DELIMITERS)).trim_end_matches("\\n"))
}

/// The longest stretch of cells with spaces between them.
fn spaced(text: &str) -> Option<Parted<'_>> {
    let all = Vec::from_iter(tokens(text).filter(|it| !it.is_empty()));
    let stretches = all.chunk_by(|a, b| is_field(a) && is_field(b));
    let cells = stretches.max_by_key(|it| it.len())?;
    let gap = |at: usize| start(text, cells[at]) - start(text, cells[at - 1]) - cells[at - 1].len();
    // Words at the side may start with a mark, as `X = Ada` does, but then after a wider gap.
    let last = cells.last()?;
    let tail = &text[start(text, last) + last.len()..];
    let is_note = has_word(tail) && !tail.starts_with("  ");
    // So may a second board.
    let is_wide = |&at: &usize| gap(at) > gap(2) + usize::from(!is_note);
    let end = (3..cells.len()).rfind(is_wide).unwrap_or(cells.len());
    Some((' ', cells[..end].to_vec()))
}

/// The longest word that is cells run together, rather than a word of the language.
fn run(text: &str) -> Option<Parted<'_>> {
    let runs = tokens(text).filter_map(|word| {
        let mut cells = Vec::from_iter(symbols(word).take(MOST_FIELDS));
        if word.starts_with(':') {
            let colons = Vec::from_iter(word.match_indices(':').map(|it| it.0));
            cells = Vec::from_iter(colons.chunks_exact(2).map(|it| &word[it[0]..=it[1]]));
        }
        let marks: Vec<_> = Option::from_iter(cells.iter().map(|it| Mark::new(it)))?;
        let kinds = Mark::kinds(&marks);
        let is_strange = |it: &&Mark| Mark::known(it.0).is_none() && has_word(&it.0.repeat(2));
        let strange = kinds.iter().filter(is_strange).count();
        let is_capitalised = word.starts_with(char::is_uppercase) && word != word.to_uppercase();
        let is_cells = match word.trim_end_matches(':').chars().all(char::is_alphabetic) {
            true => kinds.len() <= 3 && (cells.len() > 5 || (strange == 0 && !is_capitalised)),
            false => kinds.len() <= 4 && strange <= 2 && Mark::new(word).is_none(),
        };
        is_cells.then_some((' ', cells))
    });
    runs.max_by_key(|it| it.1.len())
}
