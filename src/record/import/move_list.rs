//! One game as a list of moves: bare, after a label, or each with its player.

use super::Context;
use super::error::{Refusal, Result, at};
use super::marks::{Mark, is_one_of, items};
use crate::record::error::quoted;
use crate::record::game_record::Record;
use crate::record::moves::{
    NO_MOVES, Token, is_number, is_resignation, is_wide, play_lines, tokens,
};
use crate::record::passage::{NumberedLine, Passage};
use crate::rules::{Game, Numbering, Rules};

/// The only lines that `solve` prints which could also be played: a position, and a score above 0.
const SCORED_POSITIONS: [[&str; 2]; 5] =
    [["-", "1"], ["1", "2"], ["2", "1"], ["6", "1"], ["7", "2"]];

/// Bare moves, unless they could be read in two ways.
pub fn parse(text: Passage, context: &Context) -> Result<Record> {
    if let Some(doubt) = other_meaning(text) {
        return Err(doubt);
    }
    let empty = Game::new(context.rules);
    Ok(play_lines(empty, text.lines(), context.numbering)?)
}

/// Pairs of numbers may be rounds. They may also be a position and its score, a move's number or
/// player and its column, or a column and a row.
fn other_meaning(text: Passage) -> Option<Refusal> {
    let lines = || text.lines().map(|line| line.text);
    let first = lines().next()?;
    let is_scored = |line| SCORED_POSITIONS.into_iter().any(|it| items(line).eq(it));
    let starts_with = |(number, line): (usize, &str)| {
        let start: Vec<_> = tokens(line).take(3).collect();
        matches!(start[..], [Token::Digits(first), Token::Digits(_)] if first.parse() == Ok(number))
    };
    let is_pair = |it: &&str| it.split(',').count() == 2 && it.split(',').all(is_number);
    let has_pairs = |line: &str| line.split_whitespace().filter(is_pair).count() > 1;
    let count = lines().take(3).count();
    if (count > 1 || first.starts_with('-')) && lines().all(is_scored) {
        Some(Refusal::MayBeScores(quoted(first)))
    } else if count > 1 && (1..).zip(lines()).all(starts_with) {
        Some(Refusal::MayBeMoveNumbers)
    } else if count > 2 && [1, 2].into_iter().cycle().zip(lines()).all(starts_with) {
        Some(Refusal::MayBePlayers)
    } else {
        let is_nested = lines().flat_map(|line| line.matches('[')).count() > 1;
        (is_nested || lines().any(has_pairs)).then_some(Refusal::MayBeCells)
    }
}

/// Whether a line is a game by itself, rather than a move or a round of a longer list.
pub fn is_whole_game(line: &str, rules: Rules) -> bool {
    let longest_round = if is_wide(rules) { 1 } else { 2 };
    let start: Vec<_> = tokens(line).take(longest_round + 1).collect();
    let is_run_together = match start[..] {
        [Token::Digits(text)] => text.len() > 1 && !is_wide(rules),
        [Token::Letters(text)] => text.len() > 1 && !is_resignation(text),
        _ => false,
    };
    let is_left_open = line.ends_with([',', ';']) || line.contains('[') != line.contains(']');
    line == NO_MOVES
        || is_run_together
        || (start.len() > longest_round && !is_numbered(line) && !is_left_open)
}

pub fn is_numbered(line: &str) -> bool {
    tokens(line).any(|token| matches!(token, Token::MoveNumber(_)))
}

const LABELS: [&str; 3] = ["moves", "position", "history"];
const FROM_ONE: &str = "(counted from 1)";

/// The moves in `Moves: 4453`, as `connect4` prints on leaving. A label alone is only a title.
pub fn after_label(line: &str) -> Option<&str> {
    let (label, moves) = line.split_once([':', '='])?;
    let moves = moves.trim();
    let is_column = |letter: char| ('a'..='g').contains(&letter.to_ascii_lowercase());
    let mut letters = moves.chars().filter(|c| c.is_alphabetic()).peekable();
    let is_in_letters = letters.peek().is_some() && letters.all(is_column);
    let has_moves = moves.contains(|c: char| c.is_ascii_digit()) || is_in_letters || moves == "-";
    (is_one_of(label.trim(), &LABELS) && has_moves).then_some(moves)
}

/// `moves` is what [`after_label`] gave.
pub fn parse_labelled(moves: &str, context: &Context) -> Result<Record> {
    let (text, numbering) = match moves.strip_suffix(FROM_ONE) {
        Some(text) => (text.trim_end(), Numbering::FromOne),
        None => (moves, context.numbering),
    };
    let line = [NumberedLine { number: 1, text }].into_iter();
    play_lines(Game::new(context.rules), line, numbering).map_err(|it| Refusal::from(it.cause))
}

pub fn starts_kata(line: &str) -> bool {
    items(line).next().and_then(column_and_colour).is_some()
}

/// Moves with their colours, as in programming exercises: `["D_Red", "D_Yellow"]`.
pub fn parse_kata(text: Passage, context: &Context) -> Result<Record> {
    let mut moves = Vec::new();
    for NumberedLine { number: line, text } in text.lines() {
        for item in items(text).take(context.rules.cells() + 1 - moves.len()) {
            let refusal = at(line, Refusal::NoColour(moves.len() + 1, quoted(item)));
            let (column, colour) = column_and_colour(item).ok_or(refusal)?;
            moves.push((line, Some(colour.name()), column));
        }
    }
    play_each(&moves, context)
}

fn column_and_colour(item: &str) -> Option<(&str, Mark<'static>)> {
    let (column, colour) = item.split_once('_')?;
    let colour = Mark::known(colour)?;
    let is_letter = matches!(column.as_bytes(), [letter] if letter.is_ascii_alphabetic());
    (is_letter && !colour.is_always_empty()).then_some((column, colour))
}

/// A move that stands by itself, as in a row of a table: its line, its player and its column.
pub type Move<'a> = (usize, Option<&'a str>, &'a str);

pub fn play_each(moves: &[Move], context: &Context) -> Result<Record> {
    let mut record = Record::new(Game::new(context.rules));
    let mut players = Vec::new();
    for (count, &(number, player, text)) in (1..).zip(moves) {
        players.extend(player.map(|name| (number, count, name.to_lowercase())));
        refuse_out_of_turn(&players)?;
        let written = std::iter::once(NumberedLine { number, text });
        record = play_lines(record.game, written, context.numbering)?;
        let ends_the_list = record.ending.is_some() && count == moves.len();
        if record.game.moves().len() + usize::from(ends_the_list) != count {
            return Err(at(number, Refusal::NotOneColumn(count, quoted(text))));
        }
    }
    Ok(record)
}

/// Each of `players` has its line and its move's number. A blank one is the likeliest cause.
fn refuse_out_of_turn(players: &[(usize, usize, String)]) -> Result<()> {
    let cause = match players {
        [.., a, b, last] if a.2 != last.2 && b.2 != last.2 => at(
            last.0,
            Refusal::ThreePlayers([a, b, last].map(|it| quoted(&it.2))),
        ),
        [.., before, last] if before.2 == last.2 => at(last.0, Refusal::OutOfTurn(last.1)),
        _ => return Ok(()),
    };
    let blank = players.iter().find(|(.., name)| name.is_empty());
    Err(blank.map_or(cause, |&(line, number, _)| {
        at(line, Refusal::NoPlayer(number))
    }))
}
