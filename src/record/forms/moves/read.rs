//! One game of bare moves, unless it could be read in two ways.

use super::link::{self, is_link};
use super::play::play_lines;
use super::tokens::{Token, is_number, tokens};
use crate::record::error::ReadError;
use crate::record::passage::Passage;
use crate::rules::{Game, Numbering, Rules};

pub fn parse(text: Passage, rules: Rules, numbering: Numbering) -> Result<Game, ReadError> {
    // A link is a whole game, so it has no other line beside it.
    if let Some(line) = text.lines().next()
        && is_link(line.text)
    {
        return link::parse(line);
    }
    refuse_counted_lines(text)?;
    refuse_groups(text)?;
    play_lines(Game::new(rules), text.lines(), numbering)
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
        Some(line) => Err(ReadError::at(
            line.number,
            "these groups may be cells or rounds; give one flat list of columns",
        )),
        None => Ok(()),
    }
}
