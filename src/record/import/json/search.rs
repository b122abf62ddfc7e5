//! Where in a JSON value the game is, at any depth and under any key, and what stands around it.

use super::board::cells;
use super::value::Json;
use crate::record::import::board_line;
use crate::record::import::cells::Cells;
use crate::record::import::context::Context;
use crate::record::import::drawing::is_drawing;
use crate::record::import::error::Result;
use crate::record::import::move_list::Move;
use crate::record::import::words::{Role, is_one_of, words};
use crate::record::moves::is_number;
use crate::record::passage::Passage;
use crate::rules::Rules;

/// These members are read with the moves, or are none of the game's business.
const READ_APART: &str = "states setup players result ending steps specification";
/// A key with one of these words holds something about the game, but not the game.
const NO_GAME: &str = "legal valid available possible best winning win score scores heights mask \
    count num total last next previous initial size values rewards ratings weights";
const SETTINGS: &str = "configuration config settings rules options game board grid size";

/// A member that may be the game.
pub struct Find<'v> {
    pub object: &'v Json,
    pub value: &'v Json,
    pub is_moves: bool,
    /// Its depth, and then how little its key says. The lowest is the likeliest.
    pub rank: (usize, u8),
}

/// The rank of a list whose key does not call it moves. It counts only where there is nothing else.
pub const UNNAMED: (usize, u8) = (usize::MAX, 0);

pub fn search<'v>(object: &'v Json, depth: usize, usual: Rules, finds: &mut Vec<Find<'v>>) {
    for (key, value) in object.members().filter(|it| !is_one_of(it.0, READ_APART)) {
        let says = |list| words(key).iter().any(|word| is_one_of(word, list));
        let first = value.list().first().unwrap_or(&Json::Null);
        let is_moves = || is_move(first) || first.text().is_some_and(is_number);
        let is_object = matches!(value, Json::Object(_));
        let is_named = |list| is_one_of(key, list) && !is_object;
        let (is_moves, rank) = match value {
            _ if is_named("moves history actions") => (true, (depth, 0)),
            _ if is_named("board grid position cells observation") => (false, (depth, 0)),
            Json::Text(text) if text.len() < 9 && Role::of(key) != Role::Game => continue,
            _ if says(NO_GAME) => continue,
            Json::Text(_) if Role::of(key) == Role::Game && !says("url link") => (true, (depth, 1)),
            _ if is_moves() && says("moves move history actions played") => (true, (depth, 1)),
            _ if is_board(value, usual) => (false, (depth, 1)),
            _ if is_moves() && !first.has("row") && value.list().len() > 2 => (true, UNNAMED),
            _ => {
                let inner = value.list().iter().chain([value]);
                inner.for_each(|it| search(it, depth + 1, usual, finds));
                continue;
            }
        };
        finds.push(Find {
            object,
            value,
            is_moves,
            rank,
        });
    }
}

fn is_board(value: &Json, usual: Rules) -> bool {
    let is_large = |it: Cells| it.marks.len() >= 9 && it.width.is_none_or(|it| it > 2);
    let text = value.text().unwrap_or_default();
    let is_drawn = is_drawing(Passage::whole(text), usual);
    is_drawn || board_line::board(text, usual).is_some() || cells(value, usual).is_ok_and(is_large)
}

/// A move as an object, such as `{"player": 1, "column": 4}`.
pub fn is_move(value: &Json) -> bool {
    !value.has("observation") && Move::of(0, |role| member(value, role)).is_some()
}

pub fn member(object: &Json, role: Role) -> Option<&str> {
    object.members().find(|it| Role::of(it.0) == role)?.1.text()
}

/// Takes the members around the `finds`, which may give the rules and the turn.
pub fn take_members(object: &Json, finds: &[Find], context: &mut Context) -> Result<()> {
    let has_names = object.has("first") && object.has("second");
    for (key, value) in object.members() {
        let is_found = finds.iter().any(|it| std::ptr::eq(it.value, value));
        let is_name = has_names && is_one_of(key, "first second");
        let mut inner = value.list().iter().chain([value]);
        let is_settings = || words(key).iter().any(|it| is_one_of(it, SETTINGS));
        let texts = Vec::from_iter(value.parts().take(4).filter_map(Json::text)).join(" ");
        match (value, inner.find(|it| holds(it, finds))) {
            _ if is_found || is_name || is_one_of(key, READ_APART) => {}
            (_, Some(inner)) => take_members(inner, finds, context)?,
            (Json::Object(_), _) if is_settings() => take_members(value, finds, context)?,
            (Json::Object(_), _) => context.take_words(&format!("{key}: {texts}"))?,
            (Json::List(_), _) if Role::of(key) == Role::Size => context.take_field(key, &texts)?,
            _ => context.take_field(key, value.text().unwrap_or_default())?,
        }
    }
    Ok(())
}

fn holds(value: &Json, finds: &[Find]) -> bool {
    let is_found = finds.iter().any(|it| std::ptr::eq(it.object, value));
    is_found || value.parts().any(|it| holds(it, finds))
}
