//! A solver's link, which is never fetched.

use super::play::play_line;
use crate::record::error::ReadError;
use crate::record::passage::NumberedLine;
use crate::rules::Game;

pub fn is_link(line: &str) -> bool {
    !line.contains(char::is_whitespace) && (line.contains("://") || line.contains("?pos="))
}

/// A link is always to the standard game, counted from 1.
pub fn parse(line: NumberedLine) -> Result<Game, ReadError> {
    let mut parts = line.text.split(['?', '&', '#', '"', '\'', '>']);
    let Some(text) = parts.find_map(|part| part.strip_prefix("pos=")) else {
        let cause = "the link holds no moves, which follow `?pos=`; links are never fetched";
        return Err(ReadError::at(line.number, cause));
    };
    play_line(Game::default(), NumberedLine { text, ..line })
}
