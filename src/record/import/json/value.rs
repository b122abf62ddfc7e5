//! Parses JSON as people paste it, which no JSON crate takes: with comments, trailing commas and
//! bare keys, or as Python and NumPy print their values.

use std::borrow::Cow;

use crate::record::error::quoted;
use crate::record::import::error::{Refusal, Result, SyntaxError, at};
use crate::record::import::marks::{is_one_of, without_zero_fraction};
use crate::record::passage::Passage;

/// It borrows its text, so that it takes little more room than that.
pub enum Json<'a> {
    Null,
    /// A string, a number or a bare word: `7` and `"7"` are the same.
    Text(Cow<'a, str>),
    List(Box<[Json<'a>]>),
    Object(Box<[(Cow<'a, str>, Json<'a>)]>),
}

impl<'a> Json<'a> {
    /// Without the spaces around it.
    pub fn text(&self) -> Option<&str> {
        match self {
            Json::Text(text) => Some(text.trim()),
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

    pub fn list(&self) -> Option<&[Json<'a>]> {
        match self {
            Json::List(items) => Some(items),
            _ => None,
        }
    }

    pub fn has(&self, key: &str) -> bool {
        self.members(key).next().is_some()
    }

    /// An object's member, in any letter case; `None` if it is missing or null.
    pub fn get(&self, key: &'static str) -> Result<Option<&Json<'a>>> {
        let mut members = self.members(key);
        match (members.next(), members.next()) {
            (Some(_), Some(_)) => Err(Refusal::Duplicate(key)),
            (Some(Json::Null), _) => Ok(None),
            (member, _) => Ok(member),
        }
    }

    /// The first of `keys` that the object has.
    pub fn get_any(&self, keys: &[&'static str]) -> Result<Option<&Json<'a>>> {
        let mut found = keys.iter().filter_map(|key| self.get(key).transpose());
        found.next().transpose()
    }

    /// A member as `convert` gives it; if that fails, the refusal says what `key` `must_be`.
    pub fn get_as<'v, T>(
        &'v self,
        key: &'static str,
        convert: impl FnOnce(&'v Json<'a>) -> Option<T>,
        must_be: &'static str,
    ) -> Result<Option<T>> {
        let converted = |value| convert(value).ok_or(Refusal::MustBe(key, must_be));
        self.get(key)?.map(converted).transpose()
    }

    /// All the text in it, a line for each member but those that are `understood`.
    pub fn remarks(&self, understood: &[&str]) -> String {
        match self {
            Json::Null => String::new(),
            Json::Text(text) => text.to_string(),
            Json::List(items) => items.iter().map(|it| it.remarks(&[]) + " ").collect(),
            Json::Object(members) => members
                .iter()
                .filter(|(name, _)| !is_one_of(name.trim(), understood))
                .map(|(name, value)| format!("{name} = {}\n", value.remarks(&[])))
                .collect(),
        }
    }

    fn members(&self, key: &str) -> impl Iterator<Item = &Json<'a>> {
        let members: &[_] = match self {
            Json::Object(members) => members,
            _ => &[],
        };
        members
            .iter()
            .filter(move |(name, _)| name.trim().eq_ignore_ascii_case(key))
            .map(|(_, value)| value)
    }
}

const DEEPEST: usize = 128;
const QUOTES: [(char, char); 4] = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')];

/// The first value in `text`, and what follows it.
pub fn first_value(text: Passage<'_>) -> Result<(Json<'_>, Passage<'_>)> {
    let mut parser = Parser { rest: text.text };
    let value = parser.value(0);
    let (_, rest) = text.split_off(parser.rest);
    Ok((value.map_err(|cause| at(rest.first_line, cause))?, rest))
}

/// From the first character that is neither a space nor in a comment.
pub fn without_filler(text: Passage<'_>) -> Passage<'_> {
    let mut parser = Parser { rest: text.text };
    parser.skip_filler();
    text.split_off(parser.rest).1
}

struct Parser<'a> {
    rest: &'a str,
}

impl<'a> Parser<'a> {
    fn value(&mut self, depth: usize) -> Result<Json<'a>, SyntaxError> {
        if depth > DEEPEST {
            return Err(SyntaxError::TooDeep);
        }
        if self.eat('{') {
            self.object(depth + 1)
        } else if self.eat('[') {
            self.list(']', depth + 1)
        } else if self.eat('(') {
            self.list(')', depth + 1)
        } else if let Some(text) = self.string()? {
            Ok(Json::Text(text))
        } else {
            match self.word()? {
                "null" | "None" => Ok(Json::Null),
                _ if self.rest.starts_with('(') => self.argument(depth + 1),
                word => Ok(Json::Text(word.into())),
            }
        }
    }

    /// NumPy prints no commas.
    fn list(&mut self, end: char, depth: usize) -> Result<Json<'a>, SyntaxError> {
        // Room for more from the start would be 50 times the text of `[[[0]]]`.
        let mut items = Vec::with_capacity(1);
        while !self.eat(end) {
            items.push(self.value(depth)?);
            self.eat(',');
        }
        Ok(Json::List(items.into()))
    }

    fn object(&mut self, depth: usize) -> Result<Json<'a>, SyntaxError> {
        let mut members = Vec::with_capacity(1);
        while !self.eat('}') {
            let key = match self.string()? {
                Some(key) => key,
                None => self.word()?.into(),
            };
            if !self.eat(':') {
                return Err(self.expected("`:`"));
            }
            members.push((key, self.value(depth)?));
            if !self.eat(',') && !self.rest.starts_with('}') {
                return Err(self.expected("`,` or `}`"));
            }
        }
        Ok(Json::Object(members.into()))
    }

    /// The list in `array([0, 1], dtype=int8)`.
    fn argument(&mut self, depth: usize) -> Result<Json<'a>, SyntaxError> {
        self.eat('(');
        let value = self.value(depth)?;
        let (_, rest) = self.rest.split_once(')').ok_or(SyntaxError::CutShort)?;
        self.rest = rest;
        Ok(value)
    }

    fn string(&mut self) -> Result<Option<Cow<'a, str>>, SyntaxError> {
        let opened = |&(open, close)| Some((self.rest.strip_prefix::<char>(open)?, close));
        let Some((inside, close)) = QUOTES.iter().find_map(opened) else {
            return Ok(None);
        };
        let mut is_escaped = false;
        let end = inside.find(|c| {
            let ends = c == '\n' || (c == close && !is_escaped);
            is_escaped = c == '\\' && !is_escaped;
            ends
        });
        let (text, after) = inside.split_at(end.unwrap_or(inside.len()));
        self.rest = after.strip_prefix(close).ok_or(SyntaxError::OpenString)?;
        unescaped(text).map(Some)
    }

    fn word(&mut self) -> Result<&'a str, SyntaxError> {
        let ends_word = |c: char| c.is_whitespace() || ",:;[]{}()\"'#/`".contains(c);
        let end = self.rest.find(ends_word).unwrap_or(self.rest.len());
        if end == 0 {
            return Err(self.expected("a value"));
        }
        let (word, rest) = self.rest.split_at(end);
        self.rest = rest;
        Ok(word)
    }

    /// Skips filler, and then `sign` if it is next.
    fn eat(&mut self, sign: char) -> bool {
        self.skip_filler();
        let rest = self.rest.strip_prefix(sign);
        self.rest = rest.unwrap_or(self.rest);
        rest.is_some()
    }

    fn skip_filler(&mut self) {
        const DOS_END_OF_FILE: char = '\u{1a}';
        loop {
            let is_space = |c: char| c.is_whitespace() || c == DOS_END_OF_FILE;
            self.rest = self.rest.trim_start_matches(is_space);
            let end = match self.rest.as_bytes() {
                [b'/', b'*', ..] => "*/",
                [b'/', b'/', ..] | [b'#', ..] | [b'`', b'`', b'`', ..] => "\n",
                _ => return,
            };
            self.rest = self.rest.split_once(end).map_or("", |(_, rest)| rest);
        }
    }

    fn expected(&self, what: &'static str) -> SyntaxError {
        match self.rest.lines().next() {
            Some(found) => SyntaxError::Expected(what, quoted(found)),
            None => SyntaxError::CutShort,
        }
    }
}

fn unescaped(text: &str) -> Result<Cow<'_, str>, SyntaxError> {
    if !text.contains('\\') {
        return Ok(text.into());
    }
    let strict = |text: &str| serde_json::from_str::<String>(&format!("\"{text}\""));
    let python = || strict(&text.replace("\\'", "'").replace('"', "\\\""));
    match strict(text).or_else(|_| python()) {
        Ok(text) => Ok(text.into()),
        Err(_) => Err(SyntaxError::BadEscape(quoted(text))),
    }
}
