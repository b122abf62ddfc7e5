//! The smallest parts of a text: the fields between its separators, and the marks in its cells.

use unicode_segmentation::UnicodeSegmentation;

use super::error::BoardError;
use crate::record::error::quoted;

/// A cell's text under its usual name: `R`, `red` and `🔴` are all `red`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark<'a>(&'a str);

/// Each name with its spellings. With equal counts, the earlier of two marks moved first.
#[rustfmt::skip]
const KNOWN: &[(&str, &[&str])] = &[
    ("", &[""]),
    (".", &[".", "-", "_", "·", "∙", "⋅", "–", "—", "□", "null", "none", "nan", "empty", "blank"]),
    ("X", &["x", "×", "✕", "✖", "❌"]),
    ("red", &["r", "red", "🔴", "🟥", "red_circle"]),
    ("0", &["0", "-0"]),
    ("1", &["1", "+1"]),
    ("2", &["2"]),
    ("-1", &["-1", "−1"]),
    ("yellow", &["y", "yellow", "🟡", "🟨", "yellow_circle"]),
    ("O", &["o", "⭕"]),
    ("orange", &["orange", "🟠", "🟧", "orange_circle"]),
    ("green", &["green", "🟢", "🟩", "green_circle"]),
    ("purple", &["purple", "🟣", "🟪", "purple_circle"]),
    ("blue", &["blue", "🔵", "🟦", "blue_circle", "large_blue_circle"]),
    ("black", &["black", "⚫", "●", "black_circle"]),
    ("white", &["white", "⚪", "○", "◯", "white_circle"]),
    ("square", &["⬜", "⬛", "◻", "◼", "🔲", "🔳", "white_large_square", "black_large_square"]),
    ("B", &["b"]),
    ("E", &["e"]),
    ("*", &["*", "•"]),
];

/// A disc in some programs and an empty cell in others, the likeliest to be empty first.
const SOMETIMES_EMPTY: [&str; 8] = ["square", "white", "black", "B", "E", "*", "blue", "O"];

impl<'a> Mark<'a> {
    /// An empty cell that shows nothing.
    pub const NOTHING: Mark<'static> = Mark("");
    pub const DOT: Mark<'static> = Mark(".");
    pub const ZERO: Mark<'static> = Mark("0");
    pub const ONE: Mark<'static> = Mark("1");
    pub const TWO: Mark<'static> = Mark("2");

    /// A known mark, or any other single sign that is no digit.
    pub fn new(text: &'a str) -> Option<Mark<'a>> {
        if let Some(known) = Mark::known(text) {
            return Some(known);
        }
        let is_one_sign = symbols(text).nth(1).is_none();
        let is_visible = !text.contains(|c: char| c.is_control() || c.is_whitespace());
        let is_digit = text.starts_with(|c: char| c.is_ascii_digit());
        (is_one_sign && is_visible && !is_digit).then_some(Mark(text))
    }

    /// The mark in what must be a cell.
    pub fn of_cell(text: &'a str) -> Result<Mark<'a>, BoardError> {
        Mark::new(text).ok_or_else(|| BoardError::NotACell(quoted(text)))
    }

    pub fn known(text: &str) -> Option<Mark<'static>> {
        const EMOJI_STYLE: char = '\u{fe0f}';
        let text = plain_number(text.trim_end_matches(EMOJI_STYLE));
        let (name, _) = KNOWN
            .iter()
            .find(|(_, spellings)| is_one_of(text, spellings))?;
        Some(Mark(name))
    }

    pub fn name(self) -> &'a str {
        self.0
    }

    pub fn is_number(self) -> bool {
        matches!(self.0, "0" | "1" | "2" | "-1")
    }

    /// Whether everyone takes this to stand for the first player or the second.
    pub fn tells_the_order(self) -> bool {
        matches!(self.0, "X" | "O" | "1" | "2" | "-1")
    }

    pub fn is_always_empty(self) -> bool {
        self == Mark::NOTHING || self == Mark::DOT
    }

    pub fn may_be_empty(self) -> bool {
        self.is_always_empty() || self == Mark::ZERO || SOMETIMES_EMPTY.contains(&self.0)
    }

    /// The ways to tell the discs among the `distinct` marks of a grid from its empty cells, the
    /// likeliest first. Each is the marks of the discs, the usual first mover's first.
    pub fn choices_of_discs(distinct: &[Mark<'a>]) -> Vec<Vec<Mark<'a>>> {
        let all_but = |is_empty: &dyn Fn(Mark) -> bool| {
            let mut discs = distinct.to_vec();
            discs.retain(|&mark| !is_empty(mark));
            discs.sort_by_key(|mark| (mark.rank(), mark.0));
            discs
        };
        if distinct.iter().any(|mark| mark.is_always_empty()) {
            return vec![all_but(&|mark| mark.is_always_empty())];
        }
        if distinct.contains(&Mark::ZERO) {
            return vec![all_but(&|mark| mark == Mark::ZERO)];
        }
        let full_board = all_but(&|_| false);
        if full_board == [Mark("X"), Mark("O")] {
            return vec![full_board];
        }
        let mut choices = Vec::new();
        for empty in SOMETIMES_EMPTY.map(Mark) {
            if distinct.contains(&empty) {
                choices.push(all_but(&|mark| mark == empty));
            }
        }
        choices.push(full_board);
        choices
    }

    /// Letters without a meaning go by the alphabet, so that `A` comes before `B`.
    fn rank(self) -> usize {
        let position = KNOWN.iter().position(|(name, _)| *name == self.0);
        match position {
            Some(position) if !matches!(self.0, "B" | "E" | "*") => position,
            _ => KNOWN.len(),
        }
    }
}

/// `1` for `1.0`, and for the `1.000e+00` of NumPy's `savetxt`.
fn plain_number(text: &str) -> &str {
    let mantissa = text
        .strip_suffix("+00")
        .and_then(|rest| rest.strip_suffix(['e', 'E']));
    without_zero_fraction(mantissa.unwrap_or(text))
}

/// The characters of `text` as people count them.
pub fn symbols(text: &str) -> impl Iterator<Item = &str> {
    text.graphemes(true)
}

/// The separators of a spreadsheet's row.
pub const DELIMITERS: [char; 3] = [',', ';', '\t'];

/// The fields of a line, without the spaces and double quotes around them.
pub fn split_fields(line: &str, is_delimiter: impl Fn(char) -> bool) -> impl Iterator<Item = &str> {
    let mut is_quoted = false;
    let ends_field = move |c: char| {
        is_quoted ^= c == '"';
        !is_quoted && is_delimiter(c)
    };
    line.split(ends_field).map(unquoted)
}

/// What is between any separators, brackets and quotes.
pub fn items(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| c.is_whitespace() || ",;|[](){}\"'“”‘’".contains(c))
        .filter(|item| !item.is_empty())
}

pub fn unquoted(field: &str) -> &str {
    field.trim_matches(|c: char| c.is_whitespace() || "\"'“”‘’".contains(c))
}

/// `7` for `7.0` or `7.`, and any other text as it is.
pub fn without_zero_fraction(text: &str) -> &str {
    match text.split_once('.') {
        Some((whole, fraction))
            if whole.ends_with(|c: char| c.is_ascii_digit())
                && fraction.bytes().all(|digit| digit == b'0') =>
        {
            whole
        }
        _ => text,
    }
}

/// Whether `word` is in the list, in any letter case.
pub fn is_one_of(word: &str, list: &[&str]) -> bool {
    list.iter().any(|known| known.eq_ignore_ascii_case(word))
}
