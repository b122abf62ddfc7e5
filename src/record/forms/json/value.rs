//! A parsed value. It borrows its text, so that it takes little more room than that.

use std::borrow::Cow;

use crate::record::forms::fields::without_zero_fraction;

pub enum Value<'a> {
    Null,
    /// A string, a number or a bare word: `7` and `"7"` are the same.
    Text(Cow<'a, str>),
    List(Box<[Value<'a>]>),
    Object(Box<[(Cow<'a, str>, Value<'a>)]>),
}

impl<'a> Value<'a> {
    /// Without the spaces around it.
    pub fn text(&self) -> Option<&str> {
        match self {
            Value::Text(text) => Some(text.trim()),
            _ => None,
        }
    }

    /// The text, with `7` for `7.0`.
    pub fn number_text(&self) -> Option<&str> {
        self.text().map(without_zero_fraction)
    }

    pub fn whole_number(&self) -> Option<usize> {
        self.number_text()?.parse().ok()
    }

    pub fn list(&self) -> Option<&[Value<'a>]> {
        match self {
            Value::List(items) => Some(items),
            _ => None,
        }
    }

    pub fn has(&self, key: &str) -> bool {
        self.members(key).next().is_some()
    }

    /// An object's member, in any letter case; `None` if it is missing or null.
    pub fn get(&self, key: &str) -> Result<Option<&Value<'a>>, String> {
        let mut members = self.members(key);
        match (members.next(), members.next()) {
            (Some(_), Some(_)) => Err(format!("duplicate field `{key}`")),
            (Some(Value::Null), _) => Ok(None),
            (member, _) => Ok(member),
        }
    }

    /// The first of `keys` that the object has.
    pub fn get_any(&self, keys: &[&str]) -> Result<Option<&Value<'a>>, String> {
        let mut found = keys.iter().filter_map(|key| self.get(key).transpose());
        found.next().transpose()
    }

    /// A member as `convert` gives it; if that fails, the refusal is `key` and then `must`.
    pub fn get_as<'v, T>(
        &'v self,
        key: &str,
        convert: impl FnOnce(&'v Value<'a>) -> Option<T>,
        must: &str,
    ) -> Result<Option<T>, String> {
        let converted = |value| convert(value).ok_or_else(|| format!("`{key}` {must}"));
        self.get(key)?.map(converted).transpose()
    }

    fn members(&self, key: &str) -> impl Iterator<Item = &Value<'a>> {
        let members: &[_] = match self {
            Value::Object(members) => members,
            _ => &[],
        };
        members
            .iter()
            .filter(move |(name, _)| name.trim().eq_ignore_ascii_case(key))
            .map(|(_, value)| value)
    }
}
