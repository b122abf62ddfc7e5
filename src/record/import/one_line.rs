//! A game or a position on a line of its own: moves, a board, or a link.

use super::board::{self, on_one_line};
use super::caption::Turn;
use super::error::{Refusal, Result, agreed, at};
use super::marks::is_one_of;
use super::{Context, move_list};
use crate::record::error::quoted;
use crate::record::game_record::Record;
use crate::record::moves::is_number;
use crate::record::passage::Passage;
use crate::rules::{Numbering, Rules};

/// Whether a line is a game by itself, rather than a move or a round of a longer list.
pub fn is_whole_game(line: &str, rules: Rules) -> bool {
    match move_list::after_label(line) {
        Some(moves) => move_list::is_whole_game(moves, rules),
        None => move_list::is_whole_game(line, rules) || is_more_than_moves(line, rules),
    }
}

/// Whether a line has one of the forms here other than bare moves.
pub fn is_more_than_moves(line: &str, rules: Rules) -> bool {
    is_link(line) || move_list::after_label(line).is_some() || on_one_line(line, rules).is_some()
}

pub fn parse(line: &str, context: &mut Context) -> Result<Record> {
    if is_link(line) {
        return parse_link(line, context);
    }
    let labelled = move_list::after_label(line);
    let as_moves = match labelled {
        Some(text) => move_list::parse_labelled(text, context),
        None => move_list::parse(Passage::whole(line), context).map_err(Refusal::unplaced),
    };
    let Some((cells, side, words)) = on_one_line(labelled.unwrap_or(line), context.rules) else {
        return as_moves;
    };
    context.caption.add(&words.join(" "));
    let turn = side.map(|mark| Turn::ToMove(mark.name().into()));
    context.caption.turn = turn.or(context.caption.turn.take());
    // On a very small board, 0, 1 and 2 can be a whole game's columns.
    context.is_also_moves |= as_moves.is_ok();
    match (as_moves, cells?.read(context)) {
        (Ok(moves), Ok(cells)) => agreed(("as moves", moves), ("as cells", &cells)),
        (Ok(moves), _) => Ok(moves),
        (Err(_), cells) => cells,
    }
}

/// A board with a row to a line. A line with a game beside it tells how it came about.
pub fn parse_drawing(text: Passage, context: &mut Context) -> Result<Record> {
    let (mut record, games) = board::parse(text, context)?;
    for line in games {
        context.rules = record.game.rules();
        let told = parse(line.text, context);
        match told.and_then(|told| agreed(("by this line", told), ("by the grid", &record))) {
            Ok(told) => record = told,
            // A number by itself may be anything.
            Err(_) if line.text.len() <= 2 => context.caption.add(line.text),
            Err(cause) => return Err(at(line.number, cause)),
        }
    }
    Ok(record)
}

const LINK_KEYS: [&str; 3] = ["pos", "position", "moves"];

/// A link in a sentence counts only if it has moves, so that a title may name a site.
fn is_link(line: &str) -> bool {
    let is_alone = !line.contains(char::is_whitespace) && line.contains("://");
    is_alone || parameters(line, &LINK_KEYS).next().is_some()
}

/// A link with moves in it, alone or in a sentence. It is never fetched.
fn parse_link(line: &str, context: &mut Context) -> Result<Record> {
    let mut found = parameters(line, &LINK_KEYS);
    let (key, moves) = found.next().ok_or(Refusal::NoMovesInLink)?;
    if let Some((_, other)) = found.find(|(_, other)| *other != moves) {
        return Err(Refusal::TwoLinks(quoted(moves), quoted(other)));
    }
    if let Some(number) = number_after_link(line) {
        return Err(Refusal::BrokenLink(quoted(number)));
    }
    let unread = line.replace(&format!("{key}={moves}"), "");
    context.caption.add(&unread);
    // `pos` is the solver's, which has the standard game and counts from 1.
    if key.eq_ignore_ascii_case("pos") {
        (context.rules, context.numbering) = (Rules::STANDARD, Numbering::FromOne);
    }
    context.obey(|keys| Ok(parameters(line, keys).next().map(|(_, value)| value)))?;
    let moves = moves.replace("%2C", ",").replace("%2c", ",");
    move_list::parse_labelled(&moves.replace("%20", " ").replace('+', " "), context)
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
    let link = words.find(|word| parameters(word, &LINK_KEYS).next().is_some())?;
    let next = words.next()?;
    let is_open = link.ends_with(|c: char| c.is_ascii_digit() || c == '=' || c == ',');
    (is_open && is_number(next.trim_end_matches(['.', ',']))).then_some(next)
}
