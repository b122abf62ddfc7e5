//! From bytes to text, whatever their encoding and line ends. All input comes through here.

use std::io::{self, BufRead, BufReader, Chain, Cursor, Read, Take};
use std::iter;

use encoding_rs::Encoding;
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::error::{MAX_BYTES, ReadError};

const UTF_8_MARK: &[u8] = "\u{feff}".as_bytes();

/// UTF-8 or UTF-16 as UTF-8, with `\n` for line ends. It never waits for more than a whole line.
///
/// Faulty UTF-8 passes as it is, for the caller to refuse or replace. Faulty UTF-16 becomes U+FFFD.
#[doc(hidden)]
pub struct TextReader<R> {
    decoder: DecodeReaderBytes<StartAndRest<R>, Vec<u8>>,
    is_utf16: bool,
    is_after_return: bool,
    /// A terminal would wait for more, even after the end of its input.
    has_ended: bool,
}

type StartAndRest<R> = Chain<Cursor<Vec<u8>>, Take<R>>;

impl<R: Read> TextReader<R> {
    /// Waits for as much as tells the encoding, or for the end of a line.
    pub fn new(mut input: R) -> io::Result<TextReader<R>> {
        let mut start = Vec::new();
        let mut piece = [0; 8192];
        let mut left = u64::MAX;
        while left > 0 && start.len() < 3 && !matches!(start[..], [.., b'\n' | b'\r']) {
            match input.read(&mut piece) {
                Ok(0) => left = 0,
                Ok(length) => start.extend_from_slice(&piece[..length]),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        // Even UTF-8 is given a mark, or the decoder would wait for a third byte after `4\n`.
        let missing_mark: &[u8] = match start[..] {
            _ if Encoding::for_bom(&start).is_some() => b"",
            [1..=0x7f, 0, ..] => b"\xff\xfe",
            [0, 1..=0x7f, ..] => b"\xfe\xff",
            _ => UTF_8_MARK,
        };
        let start = [missing_mark, &start].concat();
        Ok(TextReader {
            is_utf16: !start.starts_with(UTF_8_MARK),
            decoder: DecodeReaderBytesBuilder::new()
                .utf8_passthru(true)
                .strip_bom(true)
                .build(Cursor::new(start).chain(input.take(left))),
            is_after_return: false,
            has_ended: false,
        })
    }

    /// Whether the input is UTF-16.
    pub fn is_utf16(&self) -> bool {
        self.is_utf16
    }

    /// Each line as soon as it has ended, without its end and with U+FFFD for faulty bytes. One of
    /// more than `most_bytes` comes back cut short, yet still too long.
    pub fn lines(self, most_bytes: usize) -> impl Iterator<Item = io::Result<String>> {
        let mut text = BufReader::new(self);
        let mut next_line = move || {
            let mut line = Vec::new();
            if !finish_line(&mut text, most_bytes, &mut line)? {
                text.skip_until(b'\n')?;
            } else if line.is_empty() {
                return Ok(None);
            }
            line.pop_if(|last| *last == b'\n');
            Ok(Some(String::from_utf8_lossy(&line).into_owned()))
        };
        iter::from_fn(move || next_line().transpose())
    }
}

impl<R: Read> Read for TextReader<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut kept = 0;
        while kept == 0 && !self.has_ended && !buffer.is_empty() {
            let length = self.decoder.read(buffer)?;
            self.has_ended = length == 0;
            for index in 0..length {
                let byte = buffer[index];
                if !(self.is_after_return && byte == b'\n') {
                    buffer[kept] = if byte == b'\r' { b'\n' } else { byte };
                    kept += 1;
                }
                self.is_after_return = byte == b'\r';
            }
        }
        Ok(kept)
    }
}

/// Adds the rest of a line to `bytes`, and says whether that was all of it.
fn finish_line(text: impl BufRead, most_bytes: usize, bytes: &mut Vec<u8>) -> io::Result<bool> {
    let length = text.take(most_bytes as u64 + 1).read_until(b'\n', bytes)?;
    Ok(length <= most_bytes || bytes.ends_with(b"\n"))
}

/// Up to [`MAX_BYTES`] of UTF-8 or UTF-16, without a byte-order mark and with `\n` for line ends.
pub fn read_text(input: impl Read) -> Result<String, ReadError> {
    let mut bytes = Vec::new();
    TextReader::new(&read_limited(input)?[..])?.read_to_end(&mut bytes)?;
    checked(&bytes, 1)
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

/// Like [`read_text`], but the next whole lines of a text of any length; `None` at its end.
pub(super) fn read_lines(
    mut text: impl BufRead,
    first_line: usize,
) -> Result<Option<String>, ReadError> {
    let mut bytes = Vec::new();
    text.by_ref()
        .take(MAX_BYTES as u64)
        .read_to_end(&mut bytes)?;
    if !finish_line(text, MAX_BYTES, &mut bytes)? {
        return Err(ReadError::TooLarge);
    }
    (!bytes.is_empty())
        .then(|| checked(&bytes, first_line))
        .transpose()
}

fn checked(bytes: &[u8], first_line: usize) -> Result<String, ReadError> {
    str::from_utf8(bytes).map(tidied).map_err(|error| {
        let sound = &bytes[..error.valid_up_to()];
        let line = first_line + sound.iter().filter(|&&byte| byte == b'\n').count();
        ReadError::at(line, NotText)
    })
}

/// Without marks, which joined files have even in their middle, and with `\n` for line ends.
pub(super) fn tidied(text: &str) -> String {
    text.replace('\u{feff}', "")
        .replace("\r\n", "\n")
        .replace('\r', "\n")
}

#[derive(Debug, thiserror::Error)]
#[error("this is not UTF-8 text; save the file as UTF-8")]
struct NotText;
