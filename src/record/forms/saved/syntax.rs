//! The lines that a saved file is made of.

use crate::record::passage::Passage;
use crate::rules::{Player, Status};

pub const HEADING: &str = "connect4 game, format";
pub const NEWEST_FORMAT: u64 = 2;
/// Without it, a file cut short would pass for a shorter game.
pub const END: &str = "end";

/// Each key, and the format that brought it.
const KEYS: &[(&str, u64)] = &[
    ("date", 1),
    ("columns", 1),
    ("rows", 1),
    ("connect", 1),
    ("player1", 1),
    ("player2", 1),
    ("bot", 1),
    ("bot-side", 1),
    ("seed", 1),
    ("moves", 1),
    ("undone", 1),
    ("forfeit", 1),
    ("setup", 2),
    ("ending", 2),
    ("loser", 2),
    ("series", 2),
    ("first-to", 2),
    ("player1-wins", 2),
    ("player2-wins", 2),
    ("draws", 2),
    ("player1-colour", 2),
    ("player2-colour", 2),
    ("p1-side", 2),
    ("retry", 2),
    ("clock", 2),
    ("player1-time", 2),
    ("player2-time", 2),
    ("remote", 2),
    ("remote-side", 2),
    ("answers", 2),
    ("agreed", 2),
    ("proposal", 2),
];

/// Even with a damaged heading, so that the other lines are never taken for a title and moves.
pub fn is_saved(text: Passage) -> bool {
    let is_size = |line| matches!(field(line, 1), Some(("columns" | "rows" | "connect", _)));
    text.lines()
        .any(|line| is_heading(line.text) || is_size(line.text))
}

pub fn has_heading(text: Passage) -> bool {
    text.lines().any(|line| is_heading(line.text))
}

/// From the heading on, unless one of its keys comes before it.
pub fn without_titles(text: Passage<'_>) -> Passage<'_> {
    let Some(heading) = text.lines().find(|line| is_heading(line.text)) else {
        return text;
    };
    let format = format_of(heading.text).unwrap_or(1);
    let mut above = text.lines().take_while(|line| line.number < heading.number);
    if above.any(|line| field(line.text, format).is_some()) {
        return text;
    }
    text.starting_at(is_heading).unwrap_or(text)
}

fn is_heading(line: &str) -> bool {
    after_heading(line).is_some()
}

/// The number in a heading.
pub fn format_of(line: &str) -> Option<u64> {
    after_heading(line)?.parse().ok()
}

fn after_heading(line: &str) -> Option<String> {
    let words: Vec<_> = line.split_whitespace().take(5).collect();
    let evenly_spaced = words.join(" ").to_lowercase();
    Some(evenly_spaced.strip_prefix(HEADING)?.trim().to_owned())
}

/// The key and the value of a line, if `format` has that key.
pub fn field(line: &str, format: u64) -> Option<(&'static str, &str)> {
    let (written, value) = line.split_once(':')?;
    let written = written.trim();
    let (key, _) = KEYS
        .iter()
        .find(|(key, since)| *since <= format && key.eq_ignore_ascii_case(written))?;
    Some((key, value.trim()))
}

pub fn first_format_with(key: &str) -> u64 {
    let known = KEYS.iter().find(|(known, _)| *known == key);
    known.map_or(NEWEST_FORMAT, |&(_, since)| since)
}

pub fn is_end(line: &str) -> bool {
    line.eq_ignore_ascii_case(END)
}

/// `player1` or `player2`, as a key and as a value.
pub fn side_name(player: Player) -> &'static str {
    Status::Won(player).as_str()
}
