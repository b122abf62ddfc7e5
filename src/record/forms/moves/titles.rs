//! Words above a game that are no part of it.

use super::layout::{is_numbered, is_whole_game};
use super::link::is_link;
use super::play::play_line;
use super::tokens::{Token, is_number, tokens};
use super::write::is_wide;
use crate::record::passage::{NumberedLine, Passage};
use crate::rules::{Game, Rules};

/// A number after one of these is no move.
const LABELS: [&str; 9] = [
    "game", "round", "match", "connect", "board", "table", "player", "no.", "day",
];

/// From the first line that is not a title; all of `text` if every line is one.
pub fn without_titles(text: Passage<'_>, rules: Rules) -> Passage<'_> {
    // Above a bare list, a stray digit could be the first move. Above these it could not.
    let is_self_contained = text
        .lines()
        .last()
        .is_some_and(|last| is_whole_game(last.text, rules) || is_numbered(last.text));
    text.starting_at(|line| !is_title(line, rules, is_self_contained))
        .unwrap_or(text)
}

/// Whether a line is words about the game. One that may hold a move of it is not.
fn is_title(line: &str, rules: Rules, allows_stray_moves: bool) -> bool {
    let is_date = |chunk: &str| {
        chunk
            .split_once('-')
            .is_some_and(|(year, _)| year.len() == 4 && is_number(year))
    };
    let all: Vec<_> = line
        .split_whitespace()
        .filter(|chunk| !is_date(chunk))
        .flat_map(tokens)
        .take(50)
        .collect();
    let is_playable = |text| {
        let line = NumberedLine { number: 1, text };
        play_line(Game::new(rules), line).is_ok()
    };

    let has_second_word = line
        .split_whitespace()
        .nth(1)
        .is_some_and(|chunk| chunk.starts_with(char::is_alphabetic));
    let mut prose = 0;
    let mut short_moves = 0;
    let mut has_long_run = false;
    for (i, &token) in all.iter().enumerate() {
        let is_labelled = i > 0
            && LABELS
                .iter()
                .any(|label| label.eq_ignore_ascii_case(all[i - 1].text()));
        match token {
            token if is_labelled && !token.text().contains(char::is_alphabetic) => {}
            Token::Digits(text) if text.len() > 2 => has_long_run |= is_playable(text),
            Token::Digits(text) => short_moves += usize::from(text.len() == 1 || is_wide(rules)),
            Token::MoveNumber(_) | Token::Cells(_) => short_moves += 1,
            // "A close game" has an article, where "a (the corner)" has a move.
            Token::Letters("a" | "A") if i > 0 || has_second_word => {}
            Token::Letters(text) if is_playable(text) => {
                short_moves += usize::from(text.len() == 1)
            }
            // A move with a slip of the finger, such as `4x`.
            Token::Other(text)
                if text.len() == 2 && text.contains(|c: char| c.is_ascii_digit()) =>
            {
                short_moves += 1
            }
            token => prose += usize::from(token.text().contains(char::is_alphabetic)),
        }
    }
    let has_few_moves = short_moves == 0 || (allows_stray_moves && short_moves < prose);
    prose > 0 && has_few_moves && !has_long_run && !is_link(line)
}
