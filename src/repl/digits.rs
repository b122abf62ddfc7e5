//! A column's number, in the digits of any script or from the top row of any keyboard.

use connect4::rules::Numbering;

/// The zero of each run of ten decimal digits in Unicode 14, after ASCII's.
const ZEROS: [u32; 65] = [
    0x660, 0x6f0, 0x7c0, 0x966, 0x9e6, 0xa66, 0xae6, 0xb66, 0xbe6, 0xc66, 0xce6, 0xd66, 0xde6,
    0xe50, 0xed0, 0xf20, 0x1040, 0x1090, 0x17e0, 0x1810, 0x1946, 0x19d0, 0x1a80, 0x1a90, 0x1b50,
    0x1bb0, 0x1c40, 0x1c50, 0xa620, 0xa8d0, 0xa900, 0xa9d0, 0xa9f0, 0xaa50, 0xabf0, 0xff10,
    0x104a0, 0x10d30, 0x11066, 0x110f0, 0x11136, 0x111d0, 0x112f0, 0x11450, 0x114d0, 0x11650,
    0x116c0, 0x11730, 0x118e0, 0x11950, 0x11c50, 0x11d50, 0x11da0, 0x16a60, 0x16ac0, 0x16b50,
    0x1d7ce, 0x1d7d8, 0x1d7e2, 0x1d7ec, 0x1d7f6, 0x1e140, 0x1e2f0, 0x1e950, 0x1fbf0,
];

/// What the keys from 1 to 9 and 0 type without Shift, where digits need it.
const TOP_ROWS: [&str; 4] = [
    // French and Belgian.
    "&é\"'(-è_çà",
    "&é\"'(§è!çà",
    // Czech and Slovak.
    "+ěščřžýáíé",
    "+ľščťžýáíé",
];

pub fn ascii_digit(typed: char) -> Option<char> {
    let mut zeros = ZEROS.into_iter().chain(['0' as u32]);
    zeros.find_map(|zero| char::from_digit((typed as u32).checked_sub(zero)?, 10))
}

/// `None` unless all of `text` is digits.
pub(super) fn digits(text: &str) -> Option<String> {
    text.chars()
        .map(ascii_digit)
        .collect::<Option<_>>()
        .filter(|_| !text.is_empty())
}

/// The column that someone at a keyboard means by a line, if it is one of the board's `columns`. It
/// costs next to nothing, unlike the guess at a word.
pub fn typed_column(line: &str, numbering: Numbering, columns: usize) -> Option<usize> {
    let line = Some(line.trim()).filter(|line| line.chars().nth(2).is_none())?;
    let column = |digits: String| {
        numbering
            .column(digits.parse().ok()?)
            .filter(|&column| column < columns)
    };
    let on_row = |row: &str| {
        let digit = |typed| {
            row.chars()
                .zip("1234567890".chars())
                .find(|&(key, _)| key == typed)
        };
        column(
            line.chars()
                .map(|typed| Some(digit(typed)?.1))
                .collect::<Option<_>>()?,
        )
    };
    let mut meanings = TOP_ROWS.into_iter().filter_map(on_row);
    let from_top_row = meanings
        .next()
        .filter(|&first| meanings.all(|other| other == first));
    digits(line).and_then(column).or(from_top_row)
}
