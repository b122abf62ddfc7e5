//! JSON, and what people take for it: whether a text is that, and where each of its games ends.

mod board;
mod game;
mod search;
mod value;

use super::board_line;
use super::cells::fills_a_board;
use super::context::Context;
use super::error::{Result, at, refuse};
use super::marks::Mark;
use super::titles::is_caption;
use super::turn::is_prompt;
use crate::record::game_record::Record;
use crate::record::passage::{Cut, Passage};
use crate::rules::Rules;
use value::{Json, first_value, respelt, without_filler};

/// From the value that `text` starts with. A flat list on one line, or of plain columns, is left to
/// the readers of those.
pub fn starts_json(text: Passage<'_>, usual: Rules) -> Option<Passage<'_>> {
    let text = without_variable(after(text, "")?);
    let call = text.text.trim_start_matches(is_in_name).strip_prefix('(');
    let opening = call.unwrap_or(text.text).trim_start();
    if let Some(inside) = opening.strip_prefix('{') {
        // Unless it is a row in braces, as C and Java have them.
        let first = without_filler(inside).split_once(',');
        return first.is_none_or(|it| it.0.contains(':')).then_some(text);
    }
    if without_filler(opening.strip_prefix('[')?).starts_with(['[', '{', '(']) {
        return Some(text);
    }
    let (value, rest) = first_value(text).ok()?;
    let is_float = |it: &Json| matches!(it, Json::Text(text) if text.ends_with(".0"));
    let is_plain = call.is_none() && rest.first_line == text.first_line;
    let is_plain = is_plain && board_line::board(text.first().text, usual).is_some();
    let is_json = match board::cells(&value, usual) {
        Ok(it) if it.width.is_none() => fills_a_board(it.marks.len(), usual) && !is_plain,
        Ok(it) => it.marks.len() >= 9 && Mark::kinds(&it.marks).len() <= 3,
        Err(_) => value.list().first().is_some_and(is_float),
    };
    is_json.then_some(text)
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
    let (_, value) = split_words(text, context.usual);
    if value.text.is_empty() {
        return Ok(None);
    }
    let (_, below) = respelt(without_variable(value))?;
    let (between, next) = split_words(below, context.usual);
    // Words between two values go where those of the first value are.
    let is_title = context.has_title && !next.text.is_empty() && !is_prompt(between.text);
    let rest = if is_title { below } else { next };
    Ok(Some(text.split_off(rest.text)))
}

/// One value, as it is cut.
pub fn parse(text: Passage, context: &mut Context) -> Result<Record> {
    let (above, written) = split_words(text, context.usual);
    let (value, below) = first_value(without_variable(written))?;
    context.take_words(above.text)?;
    context.take_words(below.text)?;
    game::read(&value, context).map_err(at(written.first_line))
}

/// The separators and the lines of mere words that come before a value, and the rest.
fn split_words(all: Passage<'_>, usual: Rules) -> Cut<'_> {
    let mut text = all.text;
    loop {
        text = without_filler(text);
        let mut lines = text.split_inclusive(['\n', '[', '{']);
        let line = lines.next().unwrap_or_default();
        let is_remark = || line.trim().chars().count() < 3 || is_caption(line.trim(), usual);
        let is_words = !line.contains(['[', '{', ']', '}']) && is_remark();
        text = match text.strip_prefix([',', ';']) {
            Some(rest) => rest,
            None if is_words && !line.is_empty() => &text[line.len()..],
            None => return all.split_off(text),
        };
    }
}

/// What follows the `[` of a list of games: `[{...}]`, or the `{"games":[{...}]` of a match.
pub fn items_of_list(text: Passage<'_>) -> Option<Passage<'_>> {
    let of_a_match = ["{", "\"games\"", ":", "["];
    of_a_match.into_iter().try_fold(text, after).or_else(|| {
        let items = after(text, "[").filter(|&it| after(it, "{").is_some())?;
        let (first, _) = first_value(items).ok()?;
        (!search::is_move(&first) && !game::is_agent(&first)).then_some(items)
    })
}

/// The next item of such a list, and the rest.
pub fn cut_item(text: Passage<'_>) -> Result<Option<Cut<'_>>> {
    let text = after(text, ",").unwrap_or(text);
    let Some(mut rest) = after(text, "]") else {
        return Ok(Some(text.split_off(respelt(text)?.1.text)));
    };
    // Only the standings of a match may follow the list.
    while let Some(member) = after(rest, ",").or(after(rest, ":")) {
        (_, rest) = respelt(member)?;
    }
    match split_words(after(rest, "}").unwrap_or(rest), Rules::STANDARD).1 {
        Passage { text: "", .. } => Ok(None),
        more => refuse!(at more.first_line, "there is more after the list of games"),
    }
}

fn after<'a>(text: Passage<'a>, sign: &str) -> Option<Passage<'a>> {
    let rest = without_filler(text.text).strip_prefix(sign)?;
    Some(text.split_off(rest).1)
}
