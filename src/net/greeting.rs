//! The first bytes in each direction, which keep their shape in every version of the protocol.

use super::error::LinkError;

pub const VERSION: u16 = 1;
pub const GREETING_BYTES: usize = 13;

const NAME: &[u8] = b"connect4";

/// The version comes a second time, inverted, so that damage does not pass for another version.
/// The line feed makes a web server answer at once, instead of waiting for the rest of a request.
pub fn greeting(version: u16) -> Vec<u8> {
    let inverted = !version;
    [NAME, &version.to_be_bytes(), &inverted.to_be_bytes(), b"\n"].concat()
}

/// Whether `bytes` start with a whole greeting of our version. It is an error if they never will.
pub fn has_greeting(bytes: &[u8]) -> Result<bool, LinkError> {
    if !bytes.starts_with(NAME) && !NAME.starts_with(bytes) {
        return Err(LinkError::NotConnect4);
    }
    let Some(theirs) = bytes.get(..GREETING_BYTES) else {
        return Ok(false);
    };
    let version = u16::from_be_bytes([theirs[NAME.len()], theirs[NAME.len() + 1]]);
    if theirs != greeting(version) {
        return Err(LinkError::Damaged);
    }
    if version != VERSION {
        return Err(LinkError::OtherVersion {
            ours: VERSION,
            theirs: version,
        });
    }
    Ok(true)
}
