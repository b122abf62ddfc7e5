//! The smallest parts of a text: the fields between its separators, and the marks in its cells.

use std::array::from_fn;
use std::sync::LazyLock;

use unicode_segmentation::UnicodeSegmentation;

use super::error::{Refusal, Result};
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

/// A disc in some programs and an empty cell in others.
const SOMETIMES_EMPTY: [&str; 8] = ["square", "white", "black", "B", "E", "*", "blue", "O"];

impl<'a> Mark<'a> {
    /// An empty cell that shows nothing.
    pub const NOTHING: Mark<'static> = Mark("");
    pub const DOT: Mark<'static> = Mark(".");
    pub const ZERO: Mark<'static> = Mark("0");
    /// A cell that is set in one of several planes, by the plane.
    pub const PLANES: [Mark<'static>; 3] = [Mark("1"), Mark("2"), Mark("3")];

    /// A known mark, any other single sign that is no digit, or a chat's `:name:` for an emoji.
    pub fn new(text: &'a str) -> Option<Mark<'a>> {
        if let Some(named) = Mark::known(text).or(emoji_name(text).map(Mark)) {
            return Some(named);
        }
        let is_one_sign = symbols(text).nth(1).is_none();
        let is_visible = !text.contains(|c: char| c.is_control() || c.is_whitespace());
        let is_digit = text.starts_with(|c: char| c.is_ascii_digit());
        (is_one_sign && is_visible && !is_digit).then_some(Mark(text))
    }

    /// The mark in what must be a cell.
    pub fn of_cell(text: &'a str) -> Result<Mark<'a>> {
        Mark::new(text).ok_or_else(|| Refusal::NotACell(quoted(text)))
    }

    pub fn known(text: &str) -> Option<Mark<'static>> {
        // A data set has millions of cells, nearly all of one byte.
        static BY_BYTE: LazyLock<[Option<Mark>; 128]> =
            LazyLock::new(|| from_fn(|byte| Mark::look_up(&char::from(byte as u8).to_string())));
        match text.as_bytes() {
            &[byte] => BY_BYTE[usize::from(byte)],
            _ => Mark::look_up(text),
        }
    }

    fn look_up(text: &str) -> Option<Mark<'static>> {
        const EMOJI_STYLE: char = '\u{fe0f}';
        let text = emoji_name(text).unwrap_or(text);
        let text = plain_number(text.trim_end_matches(EMOJI_STYLE));
        let known = KNOWN.iter().find(|it| is_one_of(text, it.1));
        known.map(|(name, _)| Mark(name))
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

    pub fn is_no_disc(&self) -> bool {
        self.is_always_empty() || *self == Mark::ZERO
    }

    pub fn may_be_empty(self) -> bool {
        self.is_no_disc() || SOMETIMES_EMPTY.contains(&self.0)
    }

    /// Each mark once.
    pub fn kinds(marks: &[Mark<'a>]) -> Vec<Mark<'a>> {
        let mut kinds = marks.to_vec();
        kinds.sort_unstable_by_key(|mark| mark.0);
        kinds.dedup();
        kinds.sort_by_key(|mark| mark.rank());
        kinds
    }

    /// The ways to tell the discs among the `kinds` of a board from its empty cells, and whether
    /// each is a usual one. Without a dot or a blank any mark may be empty, or none.
    pub fn choices_of_discs(kinds: &[Mark<'a>]) -> Result<Vec<(Vec<Mark<'a>>, bool)>> {
        let all_but = |empty: &Mark| {
            let is_disc = |mark: &&Mark| *mark != empty && !mark.is_always_empty();
            kinds.iter().filter(is_disc).copied().collect::<Vec<_>>()
        };
        let has_zero = kinds.contains(&Mark::ZERO);
        let is_sure = kinds.iter().any(|mark| mark.is_always_empty());
        let mut choices = Vec::new();
        if !is_sure && kinds != [Mark("X"), Mark("O")] {
            for empty in kinds {
                let is_usual = empty.may_be_empty() && has_zero == (*empty == Mark::ZERO);
                if is_usual || kinds.len() == 3 || Mark::known(empty.0).is_none() {
                    choices.push((all_but(empty), is_usual));
                }
            }
        }
        choices.push((all_but(&Mark::DOT), is_sure || !has_zero));
        choices.sort_by_key(|(_, is_usual)| !is_usual);
        let names = choices[0].0.iter().take(5).map(|it| it.0.into());
        let names = names.collect();
        choices.retain(|(discs, _)| discs.len() <= 2);
        match choices[..] {
            [] => Err(Refusal::TooManyKinds(names)),
            _ => Ok(choices),
        }
    }

    /// Letters without a meaning go by the alphabet, so that `A` comes before `B`.
    fn rank(self) -> usize {
        let position = KNOWN.iter().position(|(name, _)| *name == self.0);
        let is_letter = matches!(self.0, "B" | "E" | "*");
        position.filter(|_| !is_letter).unwrap_or(KNOWN.len())
    }
}

fn emoji_name(text: &str) -> Option<&str> {
    let name = text.strip_prefix(':')?.strip_suffix(':')?;
    let is_name = name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    (is_name && !name.is_empty()).then_some(name)
}

/// `1` for `1.0`, and for the `1.000e+00` of NumPy's `savetxt`.
fn plain_number(text: &str) -> &str {
    let mantissa = text.strip_suffix("e+00").or(text.strip_suffix("E+00"));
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
    line.split(is_separator).filter(|item| !item.is_empty())
}

pub fn is_separator(c: char) -> bool {
    c.is_whitespace() || ",;|[](){}\"'“”‘’".contains(c)
}

pub fn unquoted(field: &str) -> &str {
    field.trim_matches(|c: char| c.is_whitespace() || "\"'“”‘’".contains(c))
}

/// `7` for `7.0` or `7.`, and any other text as it is.
pub fn without_zero_fraction(text: &str) -> &str {
    let whole = text.trim_end_matches('0').strip_suffix('.');
    let is_whole = |it: &&str| it.ends_with(|c: char| c.is_ascii_digit()) && !it.contains('.');
    whole.filter(is_whole).unwrap_or(text)
}

/// Whether `word` is in the list, in any letter case.
pub fn is_one_of(word: &str, list: &[&str]) -> bool {
    list.iter().any(|known| known.eq_ignore_ascii_case(word))
}
