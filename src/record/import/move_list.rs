//! One game as a list of moves: bare, after a label, or with their colours.

use super::defaults::Defaults;
use super::error::{ImportRefusal, ListError};
use super::marks::{Mark, is_one_of, items};
use crate::record::error::quoted;
use crate::record::moves::{NO_MOVES, Token, is_number, is_wide, play_line, play_lines, tokens};
use crate::record::passage::{NumberedLine, Passage};
use crate::rules::{Game, Rules};

/// The only lines that `solve` prints which could also be played: a position, and a score above 0.
const SCORED_POSITIONS: [[&str; 2]; 5] =
    [["-", "1"], ["1", "2"], ["2", "1"], ["6", "1"], ["7", "2"]];

/// Bare moves, unless they could be read in two ways.
pub fn parse(text: Passage, defaults: Defaults) -> Result<Game, ImportRefusal> {
    refuse_scored_lines(text)?;
    refuse_counted_lines(text)?;
    refuse_player_lines(text)?;
    refuse_groups(text)?;
    let empty = Game::new(defaults.rules);
    Ok(play_lines(empty, text.lines(), defaults.numbering)?)
}

/// The lines `1 2` and `6 1` may be two rounds, or two positions with their scores.
fn refuse_scored_lines(text: Passage) -> Result<(), ImportRefusal> {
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
        let cause = ListError::MayBeScores(quoted(first.text));
        return Err(ImportRefusal::at(first.number, cause));
    }
    Ok(())
}

/// The lines `1,4`, `2,4` and `1,5` may be three rounds, or each a player and a column.
fn refuse_player_lines(text: Passage) -> Result<(), ImportRefusal> {
    let players = ["1", "2"].into_iter().cycle();
    let is_by = |(player, line): (&str, &str)| {
        let start: Vec<_> = tokens(line).take(3).collect();
        matches!(start[..], [Token::Digits(first), Token::Digits(_)] if first == player)
    };
    let lines = text.lines().map(|line| line.text);
    if lines.clone().nth(2).is_some() && players.zip(lines).all(is_by) {
        return Err(ImportRefusal::at(text.first_line, ListError::MayBePlayers));
    }
    Ok(())
}

/// The lines `1,4` and `2,4` may be two rounds, or each a move's number and its column.
fn refuse_counted_lines(text: Passage) -> Result<(), ImportRefusal> {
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
        return Err(ImportRefusal::at(first.number, ListError::MayBeMoveNumbers));
    }
    Ok(())
}

/// `4,1 4,2` and `[[4, 1], [4, 2]]` may be two rounds, or each a column and a row.
fn refuse_groups(text: Passage) -> Result<(), ImportRefusal> {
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
        Some(line) => Err(ImportRefusal::at(line.number, ListError::MayBeCells)),
        None => Ok(()),
    }
}

/// Whether a line is a game by itself, rather than a move or a round of a longer list.
pub fn is_whole_game(line: &str, rules: Rules) -> bool {
    let longest_round = if is_wide(rules) { 1 } else { 2 };
    let start: Vec<_> = tokens(line).take(longest_round + 1).collect();
    let is_run_together = match start[..] {
        [Token::Digits(text)] => text.len() > 1 && !is_wide(rules),
        [Token::Letters(text)] => text.len() > 1,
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
pub fn parse_labelled(
    mut moves: NumberedLine,
    mut defaults: Defaults,
) -> Result<Game, ImportRefusal> {
    if let Some(text) = moves.text.strip_suffix(FROM_ONE) {
        moves.text = text.trim_end();
        defaults = defaults.counted_from_one();
    }
    let empty = Game::new(defaults.rules);
    Ok(play_lines(empty, [moves].into_iter(), defaults.numbering)?)
}

pub fn starts_kata(line: &str) -> bool {
    items(line).next().and_then(column_and_colour).is_some()
}

/// Moves with their colours, as in programming exercises: `["D_Red", "D_Yellow"]`.
pub fn parse_kata(text: Passage, rules: Rules) -> Result<Game, ImportRefusal> {
    let mut game = Game::new(rules);
    let mut colours = Vec::new();
    for line in text.lines() {
        for item in items(line.text) {
            let number = colours.len() + 1;
            let refusal = |cause: ListError| ImportRefusal::at(line.number, cause);
            let (text, colour) = column_and_colour(item)
                .ok_or_else(|| refusal(ListError::NoColour(number, quoted(item))))?;
            colours.push(colour);
            if !is_in_turn(&colours) {
                return Err(refusal(ListError::ColourOutOfTurn(number, quoted(item))));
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
