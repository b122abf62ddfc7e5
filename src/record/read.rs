//! From bytes to games, whatever their encoding and format.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::{ReadError, Record, json, notation, saved};
use crate::rules::{Game, Numbering, Rules};

/// The most that is read from a file or a stream.
pub const MAX_BYTES: usize = 1 << 20;

/// A trimmed line that is neither empty nor a comment.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    /// Counted from 1.
    pub number: usize,
    pub text: &'a str,
}

/// Reads moves, links, saved games and JSON, and tells them apart by itself.
///
/// ```
/// use connect4::record::Reader;
///
/// let record = Reader::default().parse("1. d1 d2 2. e1 c1")?;
/// assert_eq!(record.game.moves(), [3, 3, 4, 2]);
/// # Ok::<(), connect4::record::ReadError>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Reader {
    rules: Rules,
    numbering: Numbering,
}

impl Reader {
    /// The rules and the numbering apply to bare moves. The other forms carry their own.
    pub fn new(rules: Rules, numbering: Numbering) -> Reader {
        Reader { rules, numbering }
    }

    /// The one game in `text`. No text at all is the empty board.
    pub fn parse(self, text: &str) -> Result<Record, ReadError> {
        if text.trim().is_empty() {
            return Ok(Record::new(Game::new(self.rules)));
        }
        only(self.parse_all(&tidied(text))?)
    }

    /// The one game in a file.
    pub fn open(self, path: &Path) -> Result<Record, ReadError> {
        self.read(File::open(path)?)
    }

    /// The one game in a stream of UTF-8 or UTF-16.
    pub fn read(self, input: impl Read) -> Result<Record, ReadError> {
        only(self.read_all(input)?)
    }

    /// Every game in a stream of UTF-8 or UTF-16; there is at least one.
    pub fn read_all(self, input: impl Read) -> Result<Vec<Record>, ReadError> {
        self.parse_all(&read_text(input)?)
    }

    fn parse_all(self, text: &str) -> Result<Vec<Record>, ReadError> {
        if text.len() > MAX_BYTES {
            return Err(ReadError::TooLarge);
        }
        let padding = |c: char| c.is_whitespace() || c == '\u{1a}';
        let lines: Vec<_> = (1..)
            .zip(text.lines())
            .map(|(number, text)| Line {
                number,
                text: text.trim_matches(padding),
            })
            .filter(|line| !is_filler(line.text))
            .collect();
        let result = match lines.first() {
            None => Err(ReadError::Invalid {
                line: None,
                cause: "there is no game in it".into(),
            }),
            Some(first) if first.text.starts_with('{') => json::read(text, first.number),
            Some(_) if saved::looks_saved(&lines) => saved::read(&lines),
            Some(_) => notation::read(&lines, self.rules, self.numbering),
        };
        result.map_err(|error| match error {
            ReadError::Invalid { cause, .. } if !text.contains('\n') => {
                ReadError::Invalid { line: None, cause }
            }
            error => error,
        })
    }
}

/// An empty line or spreadsheet row, a comment, or the fence around text pasted from a chat.
fn is_filler(line: &str) -> bool {
    line.chars()
        .all(|c| c == ',' || c == ';' || c.is_whitespace())
        || line.starts_with('#')
        || line.starts_with("```")
}

fn only(records: Vec<Record>) -> Result<Record, ReadError> {
    let [record] =
        <[Record; 1]>::try_from(records).map_err(|all| ReadError::SeveralGames(all.len()))?;
    Ok(record)
}

/// Up to [`MAX_BYTES`] of UTF-8 or UTF-16, without a byte-order mark and with `\n` for line ends.
pub fn read_text(input: impl Read) -> Result<String, ReadError> {
    Ok(tidied(&decode(&read_limited(input)?)?))
}

fn tidied(text: &str) -> String {
    text.replace('\u{feff}', "")
        .replace("\r\n", "\n")
        .replace('\r', "\n")
}

pub(super) fn read_limited(input: impl Read) -> Result<Vec<u8>, ReadError> {
    let mut bytes = Vec::with_capacity(1024);
    input.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > MAX_BYTES {
        Err(ReadError::TooLarge)
    } else {
        Ok(bytes)
    }
}

fn decode(bytes: &[u8]) -> Result<String, ReadError> {
    let not_text = |line, encoding| {
        ReadError::at(
            line,
            format_args!("this is not {encoding} text; save the file as UTF-8"),
        )
    };
    let from_unit = match bytes {
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => u16::from_be_bytes,
        _ => {
            return str::from_utf8(bytes).map(str::to_owned).map_err(|error| {
                not_text(
                    bytes[..error.valid_up_to()]
                        .split(|&byte| byte == b'\n')
                        .count(),
                    "UTF-8",
                )
            });
        }
    };
    let (units, odd_byte) = bytes.as_chunks::<2>();
    let mut text = String::new();
    for c in char::decode_utf16(units.iter().copied().map(from_unit)) {
        text.push(c.map_err(|_| not_text(text.split('\n').count(), "UTF-16"))?);
    }
    if odd_byte.is_empty() {
        Ok(text)
    } else {
        Err(not_text(text.split('\n').count(), "UTF-16"))
    }
}
