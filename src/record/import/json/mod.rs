//! JSON, and what people take for it: whether a text is that, and where each of its games ends.

mod board;
mod game;
mod value;

use super::board::on_one_line;
use super::caption::is_prompt;
use super::error::{Refusal, Result, at};
use super::marks::{Mark, symbols};
use super::titles::is_caption;
use super::{Context, Cut};
use crate::record::game_record::Record;
use crate::record::passage::Passage;
use crate::rules::Rules;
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
        let first = inside.trim_start().chars().next();
        return (!matches!(first, Some('0'..='9' | '{'))).then_some(text);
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
            || on_one_line(text.first().text, usual).is_none()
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
    let after_name = text.text.trim_start_matches(|c| is_in_name(c) || c == ' ');
    match after_name.strip_prefix(['=', ':']) {
        Some(value) if after_name != text.text => text.split_off(value.trim_start_matches(' ')).1,
        _ => text,
    }
}

fn is_in_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_' || c == '.'
}

/// The first of some values that follow one another, with its words, and the rest.
pub fn cut_value<'a>(text: Passage<'a>, context: &Context) -> Result<Option<Cut<'a>>> {
    let (_, value) = split_words(text, context.rules);
    if value.text.is_empty() {
        return Ok(None);
    }
    let (_, below) = first_value(without_variable(value))?;
    let (between, next) = split_words(below, context.rules);
    // Words between two values go where those of the first value are.
    let is_title = context.has_title && !next.text.is_empty() && !is_prompt(between.text);
    let rest = if is_title { below } else { next };
    Ok(Some(text.split_off(rest.text)))
}

/// One value, as it is cut.
pub fn parse(text: Passage, context: &mut Context) -> Result<Record> {
    let (above, value) = split_words(text, context.rules);
    context.caption.add(above.text);
    let (value, below) = first_value(without_variable(value))?;
    context.caption.add(below.text);
    let record = game::read(&value, context);
    record.map_err(|cause| at(text.first_line + above.text.matches('\n').count(), cause))
}

/// The separators and the lines of mere words that come before a value, and the rest.
fn split_words(all: Passage<'_>, usual: Rules) -> Cut<'_> {
    let mut text = all;
    loop {
        text = without_filler(text);
        let mut lines = text.text.split_inclusive(['\n', '[', '{']);
        let line = lines.next().unwrap_or_default();
        let is_plain = line.starts_with(char::is_alphabetic) && !line.contains(char::is_numeric);
        let is_remark = || !line.contains([']', '}']) && is_caption(line.trim(), usual);
        let length = match line {
            _ if line.starts_with([',', ';']) => 1,
            _ if !line.ends_with(['[', '{']) && (is_plain || is_remark()) => line.len(),
            _ => 0,
        };
        if length == 0 {
            return all.split_off(text.text);
        }
        (_, text) = text.split_at(length);
    }
}

/// What follows the `[` of a list of games: `[{...}]`, or the `{"games":[{...}]` of a match.
pub fn items_of_list(text: Passage<'_>) -> Option<Passage<'_>> {
    let opening = ["{", "\"games\"", ":", "["];
    if let Some(games) = opening.into_iter().try_fold(text, after) {
        return Some(games);
    }
    let items = after(text, "[")?;
    after(items, "{")?;
    let (first, _) = first_value(items).ok()?;
    (!is_move(&first) && !is_agent(&first)).then_some(items)
}

/// The next item of such a list, and the rest.
pub fn cut_item(text: Passage<'_>) -> Result<Option<Cut<'_>>> {
    let text = without_filler(after(text, ",").unwrap_or(text));
    if let Some(rest) = after(text, "]") {
        return refuse_more(rest).map(|()| None);
    }
    let (_, rest) = first_value(text)?;
    Ok(Some(text.split_off(rest.text)))
}

/// Only the standings of a match may follow the list.
fn refuse_more(mut rest: Passage) -> Result<()> {
    while let Some(member) = after(rest, ",") {
        let (_, colon) = first_value(member)?;
        (_, rest) = first_value(after(colon, ":").unwrap_or(colon))?;
    }
    let (_, rest) = split_words(after(rest, "}").unwrap_or(rest), Rules::STANDARD);
    if rest.text.is_empty() {
        return Ok(());
    }
    Err(at(rest.first_line, Refusal::MoreAfterList))
}

fn after<'a>(text: Passage<'a>, sign: &str) -> Option<Passage<'a>> {
    let text = without_filler(text);
    Some(text.split_off(text.text.strip_prefix(sign)?).1)
}
