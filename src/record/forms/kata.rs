//! Moves with their colours, as in programming exercises: `["D_Red", "D_Yellow"]`.

use super::cells::Mark;
use super::fields::items;
use super::moves::play_line;
use crate::record::error::{ReadError, quoted};
use crate::record::passage::{NumberedLine, Passage};
use crate::rules::{Game, Rules};

pub fn starts_kata(line: &str) -> bool {
    items(line).next().and_then(column_and_colour).is_some()
}

pub fn parse(text: Passage, rules: Rules) -> Result<Game, ReadError> {
    let mut game = Game::new(rules);
    let mut colours = Vec::new();
    for line in text.lines() {
        for item in items(line.text) {
            let number = colours.len() + 1;
            let refusal = |cause| {
                let cause = format!("move {number}: {} {cause}", quoted(item));
                ReadError::at(line.number, cause)
            };
            let (text, colour) = column_and_colour(item)
                .ok_or_else(|| refusal("is not a column and a colour, such as D_Red"))?;
            colours.push(colour);
            if !is_in_turn(&colours) {
                return Err(refusal("is played out of turn"));
            }
            game = play_line(game, NumberedLine { text, ..line })?;
        }
    }
    Ok(game)
}

fn column_and_colour(item: &str) -> Option<(&str, Mark<'static>)> {
    let (column, colour) = item.split_once('_')?;
    let colour = Mark::known(colour)?;
    let is_letter = matches!(column.as_bytes(), [letter] if letter.is_ascii_alphabetic());
    (is_letter && !colour.is_always_empty()).then_some((column, colour))
}

/// Whether the last of `players` keeps two sides taking turns.
pub fn is_in_turn<T: PartialEq>(players: &[T]) -> bool {
    match players {
        [.., earlier, _, last] => earlier == last,
        [first, second] => first != second,
        _ => true,
    }
}
