//! A game or a position on a line of its own: moves, a board, or a link.

use super::board_line::{board, is_rows};
use super::context::Context;
use super::error::{Result, agree, at, refuse};
use super::move_list;
use super::words::is_one_of;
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
    is_link(line) || move_list::after_label(line).is_some() || board(line, rules).is_some()
}

pub fn parse(line: &str, context: &mut Context) -> Result<Record> {
    if is_link(line) {
        return parse_link(line, context);
    }
    let labelled = move_list::after_label(line);
    let as_moves = match labelled {
        Some(text) => move_list::parse_labelled(text, context),
        None => move_list::parse(Passage::whole(line), context).map_err(at(0)),
    };
    let usual = context.rules().unwrap_or(context.usual);
    let Some((cells, words)) = board(labelled.unwrap_or(line), usual) else {
        return as_moves;
    };
    if let Some(more) = words.iter().find(|word| is_rows(word)) {
        refuse!("is {} a part of the board?", quoted(more));
    }
    context.take_words(&words.join(" "))?;
    // On a very small board, 0, 1 and 2 can be a whole game's columns.
    context.is_also_moves |= as_moves.is_ok();
    match (as_moves, cells?.read(context)) {
        (Ok(moves), Ok(cells)) => agree(["as moves", "as cells"], &moves, &cells).and(Ok(moves)),
        (Ok(moves), _) => Ok(moves),
        (Err(_), cells) => cells,
    }
}

/// A link in a sentence counts only if it has moves, so that a title may name a site.
fn is_link(line: &str) -> bool {
    let is_alone = !line.contains(char::is_whitespace) && line.contains("://");
    is_alone || parameters(line).any(has_moves)
}

fn has_moves((key, _): (&str, &str)) -> bool {
    is_one_of(key, "pos position moves")
}

/// A link with moves in it, alone or in a sentence. It is never fetched.
fn parse_link(line: &str, context: &mut Context) -> Result<Record> {
    let Some((key, moves)) = parameters(line).find(|&it| has_moves(it)) else {
        refuse!("the link holds no moves, which follow `?pos=`; links are never fetched");
    };
    let words = || line.split_whitespace();
    let mut after = words().skip_while(|it| !parameters(it).any(has_moves));
    if let (Some(link), Some(next)) = (after.next(), after.next())
        && link.ends_with(|c: char| c.is_ascii_digit() || c == '=' || c == ',')
        && is_number(next.trim_end_matches(['.', ',']))
    {
        refuse!("is the {} part of the link?", quoted(next));
    }
    // `pos` is the solver's, which has the standard game and counts from 1.
    if key.eq_ignore_ascii_case("pos") {
        (context.usual, context.numbering) = (Rules::STANDARD, Numbering::FromOne);
    }
    for (key, value) in parameters(line) {
        match key {
            _ if has_moves((key, value)) && value != moves => {
                refuse!("there are two games here, `{moves:.24}` and `{value:.24}`");
            }
            _ if has_moves((key, value)) => {}
            "w" => context.take_field("width", value)?,
            "h" => context.take_field("height", value)?,
            _ => context.take_field(key, value)?,
        }
    }
    let paths = words().flat_map(|it| it.split(['?', '#']).next());
    context.take_words(&Vec::from_iter(paths).join(" ").replace('/', " "))?;
    let moves = moves.replace("%2C", ",").replace("%2c", ",");
    move_list::parse_labelled(&moves.replace("%20", " ").replace('+', " "), context)
}

/// The `key=value` pairs in all the links of a line.
fn parameters(line: &str) -> impl Iterator<Item = (&str, &str)> {
    line.split_whitespace()
        .filter_map(|word| word.split_once(['?', '#']))
        .flat_map(|(_, query)| query.split(['?', '&', '#', '"', '\'', '<', '>', ')', ']']))
        .filter_map(|pair| pair.trim_start_matches("amp;").split_once('='))
        .map(|(key, value)| (key, value.trim_end_matches(|c| ".,;:!*_`”’".contains(c))))
}
