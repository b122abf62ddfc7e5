//! What a terminal says about itself when it is asked.

use crate::ui::picture::{Pixels, Rgb};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TerminalAnswer {
    /// It took a trial image by kitty's protocol.
    Kitty,
    CharacterSize(Pixels),
    Background(Rgb),
    /// Every terminal answers this, and it is asked last, so no more is to come.
    Attributes {
        has_sixel: bool,
    },
}

impl TerminalAnswer {
    /// From `ESC [`, the parameters and a last letter.
    pub(super) fn from_sequence(parameters: &str, last: u8) -> Option<TerminalAnswer> {
        match (last, &parameters.split(';').collect::<Vec<_>>()[..]) {
            (b'c', [class, features @ ..]) if class.starts_with('?') => {
                Some(TerminalAnswer::Attributes {
                    has_sixel: features.contains(&"4"),
                })
            }
            (b't', ["6", height, width]) => Some(TerminalAnswer::CharacterSize(Pixels {
                width: width.parse().ok()?,
                height: height.parse().ok()?,
            })),
            _ => None,
        }
    }

    /// Whether `text`, which came after an ESC, is the start of a string that is an answer.
    pub(super) fn may_be_string(text: &str) -> bool {
        ["_G", "]11;"]
            .iter()
            .any(|start| start.starts_with(text) || text.starts_with(start))
    }

    /// From `_Gi=31;OK` or `]11;rgb:1616/1818/1d1d`.
    pub(super) fn from_string(text: &str) -> Option<TerminalAnswer> {
        if text.starts_with("_G") {
            return text.ends_with(";OK").then_some(TerminalAnswer::Kitty);
        }
        let (_, channels) = text.split_once(':')?;
        let mut channels = channels.split('/').map(channel);
        let rgb = [channels.next()??, channels.next()??, channels.next()??];
        Some(TerminalAnswer::Background(Rgb(rgb)))
    }
}

/// One to four hexadecimal digits, of which all `f` is the brightest.
fn channel(digits: &str) -> Option<u8> {
    u8::from_str_radix(digits.repeat(2).get(..2)?, 16).ok()
}
