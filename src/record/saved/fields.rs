//! The lines of a saved file: its keys, their values, and the heading and `end` around them.

use std::fmt::{self, Display};
use std::str::FromStr;

use crate::record::error::{ReadError, quoted};
use crate::record::passage::{NumberedLine, Passage};
use crate::rules::{Player, Status};

const HEADING: &str = "connect4 game, format";
const NEWEST_FORMAT: u64 = 2;
/// Without it, a file cut short would pass for a shorter game.
const END: &str = "end";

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

/// The values of one saved file by their keys, with errors that name the line.
pub struct Fields<'a> {
    values: Vec<(&'static str, NumberedLine<'a>)>,
    /// Where a missing key is reported.
    last_line: usize,
}

impl<'a> Fields<'a> {
    /// The fields from the heading of `text` to its `end`.
    pub fn of(text: Passage<'a>) -> Result<Fields<'a>, ReadError> {
        let mut lines = text.lines();
        let heading = lines.next().unwrap_or(NumberedLine {
            number: text.first_line,
            text: "",
        });
        let format = known_format(heading)?;
        let mut fields = Fields {
            values: Vec::new(),
            last_line: heading.number,
        };
        for line in lines {
            fields.last_line = line.number;
            if is_end(line.text) {
                return Ok(fields);
            }
            fields.add(line, format)?;
        }
        let cause = format!("the file stops here, before its `{END}` line");
        Err(ReadError::at(fields.last_line, cause))
    }

    fn add(&mut self, line: NumberedLine<'a>, format: u64) -> Result<(), ReadError> {
        let Some((key, text)) = field(line.text, format) else {
            let mut cause = format!("{} is not a known `key: value` line", quoted(line.text));
            if field(line.text, NEWEST_FORMAT).is_some() {
                cause += &format!(" in format {format}");
            }
            return Err(ReadError::at(line.number, cause));
        };
        if self.get(key).is_some() {
            let cause = format!("`{key}` is given twice");
            return Err(ReadError::at(line.number, cause));
        }
        self.values.push((key, NumberedLine { text, ..line }));
        Ok(())
    }

    /// The value as it is written.
    pub fn get(&self, key: &str) -> Option<NumberedLine<'a>> {
        let (_, value) = self.values.iter().find(|(known, _)| *known == key)?;
        Some(*value)
    }

    pub fn optional<T, E: Display>(
        &self,
        key: &str,
        parse: impl FnOnce(&str) -> Result<T, E>,
    ) -> Result<Option<T>, ReadError> {
        let Some(value) = self.get(key) else {
            return Ok(None);
        };
        parse(value.text).map(Some).map_err(|cause| {
            let cause = format!("{key} cannot be {}: {cause}", quoted(value.text));
            ReadError::at(value.number, cause)
        })
    }

    pub fn required<T, E: Display>(
        &self,
        key: &str,
        parse: impl FnOnce(&str) -> Result<T, E>,
    ) -> Result<T, ReadError> {
        self.optional(key, parse)?.ok_or_else(|| self.missing(key))
    }

    pub fn missing(&self, key: &str) -> ReadError {
        ReadError::at(self.last_line, format!("the `{key}:` line is missing"))
    }

    /// Refuses any of `keys`, which mean nothing in a file that lacks the key `absent`.
    pub fn refuse_without(&self, absent: &str, keys: &[&str]) -> Result<(), ReadError> {
        match keys.iter().find(|key| self.get(key).is_some()) {
            Some(key) => Err(self.error_at(key, format!("`{key}` needs the `{absent}:` line"))),
            None => Ok(()),
        }
    }

    /// An error in the line of `key`.
    pub fn error_at(&self, key: &str, cause: impl Display) -> ReadError {
        let line = self.get(key).map_or(self.last_line, |value| value.number);
        ReadError::at(line, cause)
    }
}

fn known_format(heading: NumberedLine) -> Result<u64, ReadError> {
    let cause = match format_of(heading.text) {
        Some(format) if format > NEWEST_FORMAT => {
            format!("format {format} is from a newer version of connect4; upgrade to open it")
        }
        Some(format @ 1..) => return Ok(format),
        _ => format!(
            "expected `{HEADING} 1` or `format {NEWEST_FORMAT}`, not {}",
            quoted(heading.text)
        ),
    };
    Err(ReadError::at(heading.number, cause))
}

pub fn whole_number<T: FromStr>(text: &str) -> Result<T, &'static str> {
    text.parse().map_err(|_| "it is a whole number")
}

pub fn side(text: &str) -> Result<Player, &'static str> {
    Player::BOTH
        .into_iter()
        .find(|&player| side_name(player).eq_ignore_ascii_case(text))
        .ok_or("it is player1 or player2")
}

pub fn yes_or_no(text: &str) -> Result<bool, &'static str> {
    match text.to_ascii_lowercase().as_str() {
        "yes" => Ok(true),
        "no" => Ok(false),
        _ => Err("it is yes or no"),
    }
}

/// A saved file in the making. It prints in the oldest format that has all of its keys, which the
/// most versions can open.
#[derive(Default)]
pub struct FileText {
    format: u64,
    fields: String,
}

impl FileText {
    pub fn add(&mut self, key: &str, value: impl Display) {
        self.format = self.format.max(first_format_with(key));
        self.fields += &format!("{key}: {value}\n");
    }
}

impl Display for FileText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{HEADING} {}\n{}{END}", self.format, self.fields)
    }
}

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
fn format_of(line: &str) -> Option<u64> {
    after_heading(line)?.parse().ok()
}

fn after_heading(line: &str) -> Option<String> {
    let words: Vec<_> = line.split_whitespace().take(5).collect();
    let evenly_spaced = words.join(" ").to_lowercase();
    Some(evenly_spaced.strip_prefix(HEADING)?.trim().to_owned())
}

/// The key and the value of a line, if `format` has that key.
fn field(line: &str, format: u64) -> Option<(&'static str, &str)> {
    let (written, value) = line.split_once(':')?;
    let written = written.trim();
    let (key, _) = KEYS
        .iter()
        .find(|(key, since)| *since <= format && key.eq_ignore_ascii_case(written))?;
    Some((key, value.trim()))
}

fn first_format_with(key: &str) -> u64 {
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
