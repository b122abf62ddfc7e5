//! JSON, and what people take for it: whether a text is that, and where each of its games ends.

mod board;
mod game;
mod value;

use super::cells::flat_cells;
use super::error::{ImportRefusal, JsonError};
use super::marks::{Mark, symbols};
use crate::record::passage::Passage;
use crate::rules::Rules;
pub use game::parse;
use game::{is_agent, is_float, is_move};
use value::{Json, first_value, without_filler};

/// From the value that `text` starts with. A flat list on one line, or of plain columns, is left to
/// the readers of those.
pub fn starts_json(text: Passage<'_>, usual: Rules) -> Option<Passage<'_>> {
    let text = without_variable(without_filler(text));
    let call = text.text.trim_start_matches(is_in_name).strip_prefix('(');
    let opening = call.unwrap_or(text.text);
    if let Some(inside) = opening.strip_prefix('{') {
        // Unless it is a row in braces, as C and Java have them.
        let is_cells = inside
            .trim_start()
            .starts_with(|c: char| c.is_ascii_digit() || c == '{');
        return (!is_cells).then_some(text);
    }
    let inside = opening.strip_prefix('[')?.trim_start();
    if inside.starts_with(['[', '{', '(']) {
        return Some(text);
    }
    let (value, rest) = first_value(text).ok()?;
    let items = value.list().filter(|items| !items.is_empty())?;
    let is_json = if board::is_flat(items, usual) {
        rest.first_line > text.first_line
            || call.is_some()
            || flat_cells(text.first().text, usual).is_none()
    } else {
        items.iter().all(is_float) || items.iter().all(is_row)
    };
    is_json.then_some(text)
}

fn is_row(item: &Json) -> bool {
    let is_cells = |text: &str| symbols(text).all(|cell| Mark::known(cell.trim()).is_some());
    matches!(item, Json::Text(text) if text.len() >= Rules::MIN_SIDE && is_cells(text))
}

/// Without the `board =` of a program.
fn without_variable(text: Passage<'_>) -> Passage<'_> {
    let end = text.text.find(|c: char| !is_in_name(c) && c != ' ');
    match end {
        Some(end) if end > 0 && text.text[end..].starts_with(['=', ':']) => {
            let (_, value) = text.split_at(end + 1);
            let (_, value) =
                value.split_at(value.text.len() - value.text.trim_start_matches(' ').len());
            value
        }
        _ => text,
    }
}

fn is_in_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_' || c == '.'
}

/// The first of some values that follow one another, and the rest.
pub fn cut_value(text: Passage<'_>) -> Result<Option<(Passage<'_>, Passage<'_>)>, ImportRefusal> {
    let text = without_variable(without_words(text));
    if text.text.is_empty() {
        return Ok(None);
    }
    let (_, rest) = first_value(text)?;
    Ok(Some(text.split_at(text.text.len() - rest.text.len())))
}

/// Without the separators and the lines of mere words that come before a value.
fn without_words(mut text: Passage<'_>) -> Passage<'_> {
    loop {
        text = without_filler(text);
        let length = if text.text.starts_with([',', ';']) {
            1
        } else if text.text.starts_with(char::is_alphabetic) {
            let line = text.text.lines().next().unwrap_or_default();
            let is_words = !line.contains(|c: char| c.is_ascii_digit() || "[{".contains(c));
            if is_words { line.len() } else { 0 }
        } else {
            0
        };
        if length == 0 {
            return text;
        }
        (_, text) = text.split_at(length);
    }
}

/// What follows the `[` of a list of games: `[{...}]`, or the `{"games":[{...}]` of a match.
pub fn items_of_list(text: Passage<'_>) -> Option<Passage<'_>> {
    let games = ["{", "\"games\"", ":", "["]
        .into_iter()
        .try_fold(text, after);
    if games.is_some() {
        return games;
    }
    let items = after(text, "[")?;
    after(items, "{")?;
    let (first, _) = first_value(items).ok()?;
    (!is_move(&first) && !is_agent(&first)).then_some(items)
}

/// The next item of such a list, and the rest.
pub fn cut_item(text: Passage<'_>) -> Result<Option<(Passage<'_>, Passage<'_>)>, ImportRefusal> {
    let text = without_filler(after(text, ",").unwrap_or(text));
    if let Some(rest) = after(text, "]") {
        return refuse_more(rest).map(|()| None);
    }
    let (_, rest) = first_value(text)?;
    Ok(Some(text.split_at(text.text.len() - rest.text.len())))
}

/// Only the standings of a match may follow the list.
fn refuse_more(mut rest: Passage) -> Result<(), ImportRefusal> {
    while let Some(member) = after(rest, ",") {
        let (_, colon) = first_value(member)?;
        (_, rest) = first_value(after(colon, ":").unwrap_or(colon))?;
    }
    let rest = without_words(after(rest, "}").unwrap_or(rest));
    if rest.text.is_empty() {
        return Ok(());
    }
    Err(ImportRefusal::at(rest.first_line, JsonError::MoreAfterList))
}

fn after<'a>(text: Passage<'a>, sign: &str) -> Option<Passage<'a>> {
    let text = without_filler(text);
    text.text
        .starts_with(sign)
        .then(|| text.split_at(sign.len()).1)
}
