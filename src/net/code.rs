//! The secret in an invitation: twelve characters of five bits each.

use std::fmt::{self, Write};

use super::error::LinkError;

/// Crockford's base 32, which leaves out i, l, o and u.
const ALPHABET: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";
const LENGTH: usize = 12;
const GROUP: usize = 4;

/// Holds only characters of the alphabet.
#[derive(Clone, PartialEq, Eq)]
pub struct Code([u8; LENGTH]);

impl Code {
    pub fn random() -> Result<Code, LinkError> {
        let mut bytes = [0; LENGTH];
        getrandom::fill(&mut bytes).map_err(|_| LinkError::NoRandomness)?;
        // 32 divides 256, so every character is as likely as any other.
        Ok(Code(bytes.map(|byte| ALPHABET[usize::from(byte) % 32])))
    }

    /// Forgives letter case, look-alikes, and hyphens or spaces anywhere.
    pub fn parse(text: &str) -> Option<Code> {
        let characters: Option<Vec<u8>> = text
            .bytes()
            .filter(|byte| !matches!(byte, b'-' | b' '))
            .map(meant_by)
            .collect();
        characters?.try_into().ok().map(Code)
    }

    /// Noise hashes its pre-shared key before use, so padding is all that the code needs.
    pub fn key(&self) -> [u8; 32] {
        let mut key = [0; 32];
        key[..LENGTH].copy_from_slice(&self.0);
        key
    }
}

fn meant_by(typed: u8) -> Option<u8> {
    match typed.to_ascii_lowercase() {
        b'o' => Some(b'0'),
        b'i' | b'l' => Some(b'1'),
        b'u' => Some(b'v'),
        other if ALPHABET.contains(&other) => Some(other),
        _ => None,
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, &character) in self.0.iter().enumerate() {
            if index > 0 && index % GROUP == 0 {
                f.write_char('-')?;
            }
            f.write_char(char::from(character))?;
        }
        Ok(())
    }
}

/// Keeps the secret out of logs and panics.
impl fmt::Debug for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Code(..)")
    }
}
