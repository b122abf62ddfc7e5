//! A link with moves in it, alone or in a sentence. It is never fetched.

use super::defaults::Defaults;
use super::fields::is_one_of;
use super::moves::{is_number, play_lines};
use crate::record::error::{ReadError, quoted};
use crate::record::passage::NumberedLine;
use crate::rules::Game;

const KEYS: [&str; 3] = ["pos", "position", "moves"];

/// A link in a sentence counts only if it has moves, so that a title may name a site.
pub fn is_link(line: &str) -> bool {
    let is_alone = !line.contains(char::is_whitespace) && line.contains("://");
    is_alone || parameters(line, &KEYS).next().is_some()
}

pub fn parse(line: NumberedLine, defaults: Defaults) -> Result<Game, ReadError> {
    let refusal = |cause: &str| ReadError::at(line.number, cause);
    let mut found = parameters(line.text, &KEYS);
    let (key, moves) = found.next().ok_or_else(|| {
        refusal("the link holds no moves, which follow `?pos=`; links are never fetched")
    })?;
    if let Some((_, other)) = found.find(|(_, other)| *other != moves) {
        let both = format!("{} and {}", quoted(moves), quoted(other));
        return Err(refusal(&format!("there are two games here, {both}")));
    }
    if let Some(number) = number_after_link(line.text) {
        let number = quoted(number);
        return Err(refusal(&format!("is the {number} part of the link?")));
    }
    // `pos` is the solver's, which knows only the standard game and counts from 1.
    let defaults = if key.eq_ignore_ascii_case("pos") {
        Defaults::default()
    } else {
        with_stated_rules(line.text, defaults).map_err(|cause| refusal(&cause))?
    };
    let text = &unescaped(moves);
    let moves = [NumberedLine { text, ..line }].into_iter();
    play_lines(Game::new(defaults.rules), moves, defaults.numbering)
}

/// The `key=value` pairs with one of `keys`, in all the links of a line.
fn parameters<'a>(line: &'a str, keys: &[&str]) -> impl Iterator<Item = (&'a str, &'a str)> {
    line.split_whitespace()
        .filter_map(|word| word.split_once(['?', '#']))
        .flat_map(|(_, query)| query.split(['?', '&', '#', '"', '\'', '<', '>', ')', ']']))
        .filter_map(|pair| pair.trim_start_matches("amp;").split_once('='))
        .filter(|(key, _)| is_one_of(key, keys))
        .map(|(key, value)| (key, value.trim_end_matches(|c| ".,;:!*_`”’".contains(c))))
}

/// The rest of a link that was broken in two, perhaps.
fn number_after_link(line: &str) -> Option<&str> {
    let mut words = line.split_whitespace();
    let link = words.find(|word| parameters(word, &KEYS).next().is_some())?;
    let next = words.next()?;
    let is_open = link.ends_with(|c: char| c.is_ascii_digit() || c == '=' || c == ',');
    (is_open && is_number(next.trim_end_matches(['.', ',']))).then_some(next)
}

fn with_stated_rules(line: &str, defaults: Defaults) -> Result<Defaults, String> {
    let number = |keys: &[&str]| {
        let parse = |(key, value): (&str, &str)| {
            let number = value.parse();
            number.map_err(|_| format!("{key} cannot be {}", quoted(value)))
        };
        parameters(line, keys).next().map(parse).transpose()
    };
    let columns = number(&["columns", "cols", "width"])?;
    let rows = number(&["rows", "height"])?;
    let connect = number(&["connect", "inarow"])?;
    let defaults = defaults.with_rules(columns, rows, connect);
    defaults.map_err(|error| error.to_string())
}

fn unescaped(moves: &str) -> String {
    moves
        .replace("%2C", ",")
        .replace("%2c", ",")
        .replace("%20", " ")
        .replace('+', " ")
}
