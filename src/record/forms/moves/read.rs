//! One game of bare moves, unless it could be read in two ways.

use super::play::play_lines;
use super::tokens::{Token, is_number, tokens};
use crate::record::error::{ReadError, quoted};
use crate::record::forms::defaults::Defaults;
use crate::record::passage::Passage;
use crate::rules::Game;

pub const GROUPS: &str = "these groups may be cells or rounds; give one flat list of columns";

/// The only lines that `solve` prints which could also be played: a position, and a score above 0.
const SCORED_POSITIONS: [[&str; 2]; 5] =
    [["-", "1"], ["1", "2"], ["2", "1"], ["6", "1"], ["7", "2"]];

pub fn parse(text: Passage, defaults: Defaults) -> Result<Game, ReadError> {
    refuse_scored_lines(text)?;
    refuse_counted_lines(text)?;
    refuse_player_lines(text)?;
    refuse_groups(text)?;
    play_lines(Game::new(defaults.rules), text.lines(), defaults.numbering)
}

/// The lines `1 2` and `6 1` may be two rounds, or two positions with their scores.
fn refuse_scored_lines(text: Passage) -> Result<(), ReadError> {
    let is_scored = |line: &str| {
        let words = || line.split(|c: char| c.is_whitespace() || c == ',' || c == ';');
        let words = || words().filter(|word| !word.is_empty());
        SCORED_POSITIONS
            .into_iter()
            .any(|scored| words().eq(scored))
    };
    let mut lines = text.lines();
    if let Some(first) = lines.next()
        && (lines.next().is_some() || first.text.starts_with('-'))
        && text.lines().all(|line| is_scored(line.text))
    {
        let cause = format!(
            "are lines like {} moves, or moves and scores? Write moves on one line; \
             `connect4 bench` reads lines with scores",
            quoted(first.text)
        );
        return Err(ReadError::at(first.number, cause));
    }
    Ok(())
}

/// The lines `1,4`, `2,4` and `1,5` may be three rounds, or each a player and a column.
fn refuse_player_lines(text: Passage) -> Result<(), ReadError> {
    let players = ["1", "2"].into_iter().cycle();
    let is_by = |(player, line): (&str, &str)| {
        let start: Vec<_> = tokens(line).take(3).collect();
        matches!(start[..], [Token::Digits(first), Token::Digits(_)] if first == player)
    };
    let lines = text.lines().map(|line| line.text);
    if lines.clone().nth(2).is_some() && players.zip(lines).all(is_by) {
        let cause = "are 1, 2, 1... moves or players? Put `player,column` above them, \
            or write the moves on one line";
        return Err(ReadError::at(text.first_line, cause));
    }
    Ok(())
}

/// The lines `1,4` and `2,4` may be two rounds, or each a move's number and its column.
fn refuse_counted_lines(text: Passage) -> Result<(), ReadError> {
    let starts_with = |line: &str, number: usize| {
        let start: Vec<_> = tokens(line).take(3).collect();
        matches!(start[..], [Token::Digits(first), Token::Digits(_)] if first.parse() == Ok(number))
    };
    let mut lines = text.lines();
    if let (Some(first), Some(_)) = (lines.next(), lines.next())
        && (1..)
            .zip(text.lines())
            .all(|(number, line)| starts_with(line.text, number))
    {
        let cause = "are 1, 2... moves or move numbers? Write the numbers as `1.`, \
            or the moves on one line";
        return Err(ReadError::at(first.number, cause));
    }
    Ok(())
}

/// `4,1 4,2` and `[[4, 1], [4, 2]]` may be two rounds, or each a column and a row.
fn refuse_groups(text: Passage) -> Result<(), ReadError> {
    let is_pair = |chunk: &&str| {
        chunk
            .split_once(',')
            .is_some_and(|(a, b)| is_number(a) && is_number(b))
    };
    let has_pairs = |line: &str| line.split_whitespace().filter(is_pair).count() > 1;
    let brackets = text.lines().flat_map(|line| line.text.matches('[')).count();
    let mut at_fault = text.lines().find(|line| has_pairs(line.text));
    if at_fault.is_none() && brackets > 1 {
        at_fault = text.lines().next();
    }
    match at_fault {
        Some(line) => Err(ReadError::at(line.number, GROUPS)),
        None => Ok(()),
    }
}
