//! The values of one saved file by their keys, with errors that name the line.

use std::fmt::Display;
use std::str::FromStr;

use super::syntax::{END, HEADING, NEWEST_FORMAT, field, format_of, is_end, side_name};
use crate::record::error::{ReadError, quoted};
use crate::record::passage::{NumberedLine, Passage};
use crate::rules::Player;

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
