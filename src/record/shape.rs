//! What the lines of a text are: titles, whole games, or parts of one game.

use super::ReadError;
use super::notation::{NO_MOVES, is_wide, play};
use super::read::Line;
use super::words::{Word, is_number, words};
use crate::rules::{Game, Numbering, Rules};

/// A number after one of these is no move.
const LABELS: [&str; 9] = [
    "game", "round", "match", "connect", "board", "table", "player", "no.", "day",
];

/// The lines from the first that is not a title; all of them if every one is.
pub fn without_titles<'a>(lines: &'a [Line<'a>], rules: Rules) -> &'a [Line<'a>] {
    // Above a bare list, a stray digit could be the first move. Above these it could not.
    let is_self_contained = lines
        .last()
        .is_some_and(|last| is_whole_game(last.text, rules) || is_numbered(&words(last.text)));
    let titles = lines
        .iter()
        .take_while(|line| is_title(line.text, rules, is_self_contained))
        .count();
    if titles < lines.len() {
        &lines[titles..]
    } else {
        lines
    }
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
        .flat_map(words)
        .take(50)
        .collect();
    let is_playable = |text| {
        play(
            Game::new(rules),
            &[Line { number: 1, text }],
            Numbering::FromOne,
        )
        .is_ok()
    };

    let has_second_word = line
        .split_whitespace()
        .nth(1)
        .is_some_and(|chunk| chunk.starts_with(char::is_alphabetic));
    let (mut prose, mut short_moves, mut has_long_run) = (0, 0, false);
    for (i, &word) in all.iter().enumerate() {
        let is_labelled = i > 0
            && LABELS
                .iter()
                .any(|label| label.eq_ignore_ascii_case(all[i - 1].text()));
        match word {
            word if is_labelled && !word.text().contains(char::is_alphabetic) => {}
            Word::Digits(text) if text.len() > 2 => has_long_run |= is_playable(text),
            Word::Digits(text) => short_moves += usize::from(text.len() == 1 || is_wide(rules)),
            Word::MoveNumber(_) | Word::Cells(_) => short_moves += 1,
            // "A close game" has an article, where "a (the corner)" has a move.
            Word::Letters("a" | "A") if i > 0 || has_second_word => {}
            Word::Letters(text) if is_playable(text) => short_moves += usize::from(text.len() == 1),
            // A move with a slip of the finger, such as `4x`.
            Word::Other(text) if text.len() == 2 && text.contains(|c: char| c.is_ascii_digit()) => {
                short_moves += 1
            }
            word => prose += usize::from(word.text().contains(char::is_alphabetic)),
        }
    }
    let has_few_moves = short_moves == 0 || (allows_stray_moves && short_moves < prose);
    prose > 0 && has_few_moves && !has_long_run && !is_link(line)
}

fn is_numbered(words: &[Word]) -> bool {
    words.iter().any(|word| matches!(word, Word::MoveNumber(_)))
}

/// Whether a line is a game by itself, rather than a move or a round of a longer list.
pub fn is_whole_game(line: &str, rules: Rules) -> bool {
    let words = words(line);
    let run_together = |word: &Word| match word {
        Word::Digits(text) => text.len() > 1 && !is_wide(rules),
        Word::Letters(text) => text.len() > 1,
        _ => false,
    };
    let left_open = line.ends_with([',', ';']) || line.contains('[') != line.contains(']');
    let longest_round = if is_wide(rules) { 1 } else { 2 };
    line == NO_MOVES
        || is_link(line)
        || matches!(&words[..], [word] if run_together(word))
        || (words.len() > longest_round && !is_numbered(&words) && !left_open)
}

pub fn is_link(line: &str) -> bool {
    !line.contains(char::is_whitespace) && (line.contains("://") || line.contains("?pos="))
}

/// Numbers in pairs may be rounds, or each a move's number and column, or a column and a row.
pub fn refuse_pairs(lines: &[Line]) -> Result<(), ReadError> {
    let counts_moves = |(line, number): (&Line, usize)| {
        let [Word::Digits(first), Word::Digits(_)] = words(line.text)[..] else {
            return false;
        };
        first.parse() == Ok(number)
    };
    if lines.len() > 1 && lines.iter().zip(1..).all(counts_moves) {
        let cause = "are 1, 2... moves or move numbers? Write the numbers as `1.`, \
            or the moves on one line";
        return Err(ReadError::at(lines[0].number, cause));
    }
    let is_pair = |chunk: &str| {
        chunk
            .split_once(',')
            .is_some_and(|(a, b)| is_number(a) && is_number(b))
    };
    let has_pairs = |line: &&Line| {
        line.text
            .split_whitespace()
            .filter(|chunk| is_pair(chunk))
            .count()
            > 1
    };
    let brackets: usize = lines
        .iter()
        .map(|line| line.text.matches('[').count())
        .sum();
    match lines
        .iter()
        .find(has_pairs)
        .or(lines.first().filter(|_| brackets > 1))
    {
        Some(line) => Err(ReadError::at(
            line.number,
            "these groups may be cells or rounds; give one flat list of columns",
        )),
        None => Ok(()),
    }
}
