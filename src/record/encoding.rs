//! From bytes to text, whatever their encoding and line ends.

use std::io::Read;

use super::error::{MAX_BYTES, ReadError};

/// Up to [`MAX_BYTES`] of UTF-8 or UTF-16, without a byte-order mark and with `\n` for line ends.
pub fn read_text(input: impl Read) -> Result<String, ReadError> {
    Ok(tidied(&decode(&read_limited(input)?)?))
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
