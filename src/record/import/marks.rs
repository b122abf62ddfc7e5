//! The marks in the cells of a board.

use std::array::from_fn;
use std::sync::LazyLock;

use unicode_segmentation::UnicodeSegmentation;

use super::error::{Result, refuse};
use super::words::{is_one_of, is_separator, without_zero_fraction};
use crate::record::error::quoted;

/// A cell's text under its usual name: `R`, `red` and `🔴` are all `red`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark<'a>(pub &'a str);

/// Each name with its spellings. Of two discs, the earlier is the first player's by convention.
#[rustfmt::skip]
const KNOWN: &[(&str, &str)] = &[
    ("", ""),
    (".", ". - _ · ∙ ⋅ – — □ null none nan empty blank"),
    ("X", "x × ✕ ✖ ❌"),
    ("red", "r red 🔴 🟥 red_circle"),
    ("0", "0 -0"),
    ("1", "1 +1"),
    ("2", "2"),
    ("-1", "-1 −1"),
    ("yellow", "y yellow 🟡 🟨 yellow_circle"),
    ("O", "o ⭕"),
    ("orange", "orange 🟠 🟧 orange_circle"),
    ("green", "green 🟢 🟩 green_circle"),
    ("purple", "purple 🟣 🟪 purple_circle"),
    ("blue", "blue 🔵 🟦 blue_circle large_blue_circle"),
    ("black", "black ⚫ ● black_circle"),
    ("white", "white ⚪ ○ ◯ white_circle"),
    ("square", "⬜ ⬛ ◻ ◼ 🔲 🔳 white_large_square black_large_square"),
    ("A", "a"),
    ("B", "b"),
    ("E", "e"),
    ("*", "* •"),
];

impl<'a> Mark<'a> {
    /// An empty cell that shows nothing.
    pub const NOTHING: Mark<'static> = Mark("");
    pub const DOT: Mark<'static> = Mark(".");
    pub const ZERO: Mark<'static> = Mark("0");

    /// A known mark, a picture's name, or any other single sign but a digit or a separator.
    pub fn new(text: &'a str) -> Option<Mark<'a>> {
        let is_rule = |c| ('─'..='╿').contains(&c) || "¦｜".contains(c);
        let is_no_cell =
            |c: char| c.is_control() || c.is_ascii_digit() || is_separator(c) || is_rule(c);
        let is_sign = || symbols(text).nth(1).is_none() && !text.starts_with(is_no_cell);
        let other = || picture_name(text).or(is_sign().then_some(text)).map(Mark);
        Mark::known(text).or_else(other)
    }

    /// The mark in what must be a cell.
    pub fn of_cell(text: &'a str) -> Result<Mark<'a>> {
        let shown = || quoted(text);
        Mark::new(text).map_or_else(|| refuse!("{} is no disc or empty cell", shown()), Ok)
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
        let text = picture_name(text).unwrap_or(text.trim_end_matches(EMOJI_STYLE));
        // NumPy's `savetxt` writes `1.000e+00`.
        let number = text.strip_suffix("e+00").or(text.strip_suffix("E+00"));
        let text = without_zero_fraction(number.unwrap_or(text));
        let known = KNOWN.iter().find(|it| is_one_of(text, it.1));
        known.map(|(name, _)| Mark(name))
    }

    pub fn is_number(self) -> bool {
        matches!(self.0, "0" | "1" | "2" | "-1")
    }

    pub fn is_always_empty(self) -> bool {
        self == Mark::NOTHING || self == Mark::DOT
    }

    pub fn is_no_disc(self) -> bool {
        self.is_always_empty() || self == Mark::ZERO
    }

    /// Some of these are discs in other programs.
    pub fn may_be_empty(self) -> bool {
        self.is_no_disc() || is_one_of(self.0, "square white black B E * blue O")
    }

    /// Each mark once, in the order of [`KNOWN`].
    pub fn kinds(marks: &[Mark<'a>]) -> Vec<Mark<'a>> {
        let mut kinds = marks.to_vec();
        kinds.sort_unstable_by_key(|mark| mark.0);
        kinds.dedup();
        kinds.sort_by_key(|mark| KNOWN.iter().take_while(|it| it.0 != mark.0).count());
        kinds
    }
}

/// The `red` of a chat's `:red:`, or of Markdown's `![](images/red.png)`.
fn picture_name(text: &str) -> Option<&str> {
    let path = text.strip_prefix("![").and_then(|it| it.strip_suffix(')'));
    let file = path.and_then(|it| it.rsplit(['/', '(']).next()?.split('.').next());
    let name = file.or_else(|| text.strip_prefix(':')?.strip_suffix(':'))?;
    let is_name = name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    (is_name && !name.is_empty()).then_some(name)
}

/// The characters of `text` as people count them.
pub fn symbols(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        // Nearly every board is ASCII, where Unicode's rules take most of the time and join nothing.
        let length = match text.as_bytes() {
            [_] | [b' '..=b'~', 0..=0x7f, ..] => 1,
            _ => text.graphemes(true).next()?.len(),
        };
        let symbol;
        (symbol, text) = text.split_at(length);
        Some(symbol)
    })
}
