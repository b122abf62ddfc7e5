//! Where a JSON value starts and ends, and whether it is well formed.

use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};

use crate::record::error::ReadError;
use crate::record::passage::Passage;

pub fn is_json(text: Passage) -> bool {
    let first = text.lines().next();
    first.is_some_and(|line| line.text.starts_with('{'))
}

/// The first value in `text`, and the rest; `None` if there is only white space.
pub fn cut_value(text: Passage<'_>) -> Result<Option<(Passage<'_>, Passage<'_>)>, ReadError> {
    let mut values = serde_json::Deserializer::from_str(text.text).into_iter::<Skipped>();
    match values.next() {
        None => Ok(None),
        Some(Ok(Skipped)) => {
            let (padded, rest) = text.split_at(values.byte_offset());
            let (_, value) = padded.split_at(padded.text.len() - padded.text.trim_start().len());
            Ok(Some((value, rest)))
        }
        Some(Err(error)) => Err(ReadError::at(
            text.first_line + error.line().saturating_sub(1),
            format!("this is not valid JSON: {}", cause(&error)),
        )),
    }
}

/// The message without its position, which counts from the value and not from the file's start.
pub fn cause(error: &serde_json::Error) -> String {
    let mut message = error.to_string();
    if let Some(position) = message.rfind(" at line") {
        message.truncate(position);
    }
    message
}

/// Any value, checked but not kept. A `serde_json::Value` can be a hundred times the size of its
/// text, and `IgnoredAny` gives vaguer errors: it never says "trailing comma".
struct Skipped;

impl<'de> Deserialize<'de> for Skipped {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Skipped, D::Error> {
        input.deserialize_any(Skipped)
    }
}

impl<'de> Visitor<'de> for Skipped {
    type Value = Skipped;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_unit<E>(self) -> Result<Skipped, E> {
        Ok(Skipped)
    }

    fn visit_bool<E>(self, _: bool) -> Result<Skipped, E> {
        Ok(Skipped)
    }

    fn visit_i64<E>(self, _: i64) -> Result<Skipped, E> {
        Ok(Skipped)
    }

    fn visit_u64<E>(self, _: u64) -> Result<Skipped, E> {
        Ok(Skipped)
    }

    fn visit_f64<E>(self, _: f64) -> Result<Skipped, E> {
        Ok(Skipped)
    }

    fn visit_str<E>(self, _: &str) -> Result<Skipped, E> {
        Ok(Skipped)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Skipped, A::Error> {
        while list.next_element::<Skipped>()?.is_some() {}
        Ok(Skipped)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Skipped, A::Error> {
        while object.next_entry::<Skipped, Skipped>()?.is_some() {}
        Ok(Skipped)
    }
}
