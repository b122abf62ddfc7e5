//! From bytes to text, whatever their encoding and line ends.

use std::io::Read;

use super::error::{MAX_BYTES, ReadError};

/// Up to [`MAX_BYTES`] of UTF-8 or UTF-16, without a byte-order mark and with `\n` for line ends.
pub fn read_text(input: impl Read) -> Result<String, ReadError> {
    let bytes = read_limited(input)?;
    Ok(tidied(&Encoding::of(&bytes).decode(&bytes, 0)?))
}

pub(super) fn tidied(text: &str) -> String {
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

/// Text of any length, in pieces that end with a line.
pub(super) struct Pieces<R> {
    input: R,
    /// What has been read of the next piece.
    bytes: Vec<u8>,
    encoding: Option<Encoding>,
    lines_given: usize,
    is_at_end: bool,
}

impl<R: Read> Pieces<R> {
    pub fn new(input: R) -> Pieces<R> {
        Pieces {
            input,
            bytes: Vec::new(),
            encoding: None,
            lines_given: 0,
            is_at_end: false,
        }
    }

    pub fn is_at_end(&self) -> bool {
        self.is_at_end
    }

    /// Like [`read_text`], but the limit is on a line.
    pub fn next_piece(&mut self) -> Result<String, ReadError> {
        let room = MAX_BYTES + 1 - self.bytes.len();
        let read = (&mut self.input)
            .take(room as u64)
            .read_to_end(&mut self.bytes)?;
        self.is_at_end = read < room;
        let encoding = *self.encoding.get_or_insert(Encoding::of(&self.bytes));
        let end = if self.is_at_end {
            self.bytes.len()
        } else {
            encoding
                .end_of_lines(&self.bytes)
                .ok_or(ReadError::TooLarge)?
        };
        let text = tidied(&encoding.decode(&self.bytes[..end], self.lines_given)?);
        self.bytes.drain(..end);
        self.lines_given += text.matches('\n').count();
        Ok(text)
    }
}

#[derive(Clone, Copy)]
enum Encoding {
    Utf8,
    Utf16(fn([u8; 2]) -> u16),
}

impl Encoding {
    fn of(start: &[u8]) -> Encoding {
        match start {
            [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => Encoding::Utf16(u16::from_le_bytes),
            [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => Encoding::Utf16(u16::from_be_bytes),
            _ => Encoding::Utf8,
        }
    }

    /// How many of `bytes` are whole lines.
    fn end_of_lines(self, bytes: &[u8]) -> Option<usize> {
        let width = match self {
            Encoding::Utf8 => 1,
            Encoding::Utf16(_) => 2,
        };
        let is = |index: usize, sign: u8| match self {
            Encoding::Utf8 => bytes[index] == sign,
            Encoding::Utf16(unit) => {
                unit([bytes[2 * index], bytes[2 * index + 1]]) == u16::from(sign)
            }
        };
        // A `\r` at the very end may be half of `\r\n`.
        let units = bytes.len() / width;
        let ends_line =
            |&index: &usize| is(index, b'\n') || (is(index, b'\r') && index + 1 < units);
        Some(((0..units).rfind(ends_line)? + 1) * width)
    }

    fn decode(self, bytes: &[u8], lines_before: usize) -> Result<String, ReadError> {
        let not_text = |sound: &[u8], encoding| {
            let line = lines_before + sound.split(|&byte| byte == b'\n').count();
            ReadError::at(line, NotText(encoding))
        };
        let Encoding::Utf16(unit) = self else {
            let text = str::from_utf8(bytes).map(str::to_owned);
            return text.map_err(|error| not_text(&bytes[..error.valid_up_to()], "UTF-8"));
        };
        let (units, odd_byte) = bytes.as_chunks::<2>();
        let mut text = String::new();
        for c in char::decode_utf16(units.iter().copied().map(unit)) {
            text.push(c.map_err(|_| not_text(text.as_bytes(), "UTF-16"))?);
        }
        if odd_byte.is_empty() {
            Ok(text)
        } else {
            Err(not_text(text.as_bytes(), "UTF-16"))
        }
    }
}

#[derive(Debug, thiserror::Error)]
#[error("this is not {0} text; save the file as UTF-8")]
struct NotText(&'static str);
