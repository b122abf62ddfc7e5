//! Words above a game that are no part of it.

use super::board::on_one_line;
use super::marks::{Mark, is_one_of, items, symbols};
use super::move_list::{is_numbered, starts_kata};
use super::one_line;
use crate::record::moves::{Token, is_number, is_wide, play_line, tokens};
use crate::record::passage::{NumberedLine, Passage};
use crate::rules::{Game, Rules};

/// A number after one of these is no move.
const LABELS: [&str; 9] = [
    "game", "round", "match", "connect", "board", "table", "player", "no.", "day",
];
/// A number after one of these is a move, however many words there are around it.
const MOVE_WORDS: [&str; 6] = ["plays", "played", "column", "opening", "opening:", "then"];

/// The text from each title on, and then from the first line that is none.
pub fn below_each(text: Passage<'_>, rules: Rules) -> impl Iterator<Item = Passage<'_>> {
    const MOST_TITLES: usize = 50;
    let all = std::iter::successors(Some(text), move |rest| {
        let below = rest.split_after(|_| true).1.starting_at(|_| true)?;
        is_caption(rest.first().text, rules).then_some(below)
    });
    all.take(MOST_TITLES)
}

/// From the first line that is not a title; all of `text` if every line is one.
pub fn without_titles(text: Passage<'_>, rules: Rules) -> Passage<'_> {
    if text.lines().nth(1).is_none() {
        return text;
    }
    // A board is whole, whatever numbers stand above it.
    let below = below_each(text, rules).last().unwrap_or(text);
    if on_one_line(below.first().text, rules).is_some() {
        return below;
    }
    // Above a bare list, a stray digit could be the first move. Above these it could not.
    let last = text.lines().last().map_or("", |line| line.text);
    let is_self_contained = one_line::is_whole_game(last, rules) || is_numbered(last);
    let is_title =
        |line: &str| is_prose(line, rules, is_self_contained) && !tells_a_move(line, rules);
    text.starting_at(|line| !is_title(line)).unwrap_or(text)
}

/// Whether a line is words beside a game that is whole without them, such as a grid.
pub fn is_caption(line: &str, rules: Rules) -> bool {
    let mut words = line.split(|c: char| !c.is_alphabetic());
    let has_word = words.any(|word| word.chars().nth(1).is_some());
    let is_side = Mark::known(line).is_some_and(|it| !it.is_number() && !it.is_always_empty());
    // `nodes: 4453` counts something, where `Game 2: 4453` and `ddec` are games.
    let is_moves = |item: &str| item.len() > 2 && is_playable(item, rules);
    let first = items(line).next().unwrap_or_default();
    let is_game =
        || is_moves(first) || (is_one_of(first, &["game", "moves"]) && items(line).any(is_moves));
    let is_remark = || !is_game() || is_prose(line, rules, true);
    is_side || (has_word && !is_another_form(line, rules) && is_remark())
}

fn tells_a_move(line: &str, rules: Rules) -> bool {
    items(line).zip(items(line).skip(1)).any(|(word, next)| {
        let text = next.trim_end_matches(['.', '!']);
        is_one_of(word, &MOVE_WORDS) && is_number(text) && is_playable(text, rules)
    })
}

fn is_another_form(line: &str, rules: Rules) -> bool {
    one_line::is_more_than_moves(line, rules) || starts_kata(line) || holds_a_row(line)
}

/// Even a damaged row, or one with words beside it: without it a grid would pass for a lower one.
fn holds_a_row(line: &str) -> bool {
    const SHORTEST: usize = 4;
    let is_mark = |text: &str| Mark::known(text).is_some();
    let marks = items(line).filter(|item| is_mark(item)).count();
    let is_spaced_row = marks >= SHORTEST && 2 * marks > items(line).count();
    let starts_with_marks = items(line).take_while(|item| is_mark(item)).count() >= SHORTEST;
    let is_framed_row = line.matches(['|', '│']).count() > SHORTEST;
    let is_run_together = |item: &str| {
        let known: Vec<_> = symbols(item).filter_map(Mark::known).collect();
        let (marks, kinds) = (known.len(), Mark::kinds(&known));
        // `Robbery` is a word, where `YRYRRY` is not.
        let is_word = item.chars().all(char::is_alphanumeric) && (marks < 6 || kinds.len() > 3);
        let is_ornament = item.chars().all(|c| "-_*=".contains(c));
        marks > SHORTEST && marks + 1 >= symbols(item).count() && !is_word && !is_ornament
    };
    is_spaced_row || starts_with_marks || is_framed_row || items(line).take(2).any(is_run_together)
}

fn is_playable(text: &str, rules: Rules) -> bool {
    play_line(Game::new(rules), NumberedLine { number: 1, text }).is_ok()
}

/// Whether a line is words about the game. One that may hold a part of it is not.
fn is_prose(line: &str, rules: Rules, allows_stray_moves: bool) -> bool {
    if is_another_form(line, rules) {
        return false;
    }
    let is_year = |text: &str| text.len() == 4 && is_number(text);
    let is_date = |chunk: &str| chunk.split_once('-').is_some_and(|it| is_year(it.0));
    let all: Vec<_> = line
        .split_whitespace()
        .filter(|chunk| !is_date(chunk))
        .flat_map(tokens)
        .take(50)
        .collect();
    let second = line.split_whitespace().nth(1).unwrap_or_default();
    let has_second_word = second.starts_with(char::is_alphabetic);
    let (mut prose, mut short_moves, mut has_long_run) = (0, 0, false);
    for (i, &token) in all.iter().enumerate() {
        let is_labelled = i > 0 && is_one_of(all[i - 1].text(), &LABELS);
        match token {
            token if is_labelled && !token.text().contains(char::is_alphabetic) => {}
            Token::Digits(text) if text.len() > 2 => has_long_run |= is_playable(text, rules),
            Token::Digits(text) => short_moves += usize::from(text.len() == 1 || is_wide(rules)),
            Token::MoveNumber(_) | Token::Cells(_) => short_moves += 1,
            // "A close game" has an article, where "a (the corner)" has a move.
            Token::Letters("a" | "A") if i > 0 || has_second_word => {}
            Token::Letters(text) if is_playable(text, rules) => {
                short_moves += usize::from(text.len() == 1)
            }
            // A move with a slip of the finger, such as `4x`.
            Token::Other(text) if text.len() == 2 && text.contains(char::is_numeric) => {
                short_moves += 1
            }
            Token::Other(text) if is_mistyped_run(text) => has_long_run = true,
            token => prose += usize::from(token.text().contains(char::is_alphabetic)),
        }
    }
    let has_few_moves = short_moves == 0 || (allows_stray_moves && short_moves < prose);
    prose > 0 && has_few_moves && !has_long_run
}

/// Moves with one slip of the finger, such as `44x53`.
fn is_mistyped_run(text: &str) -> bool {
    let columns = text.matches(|c| matches!(c, '1'..='9')).count();
    columns > 2 && columns + 1 == text.len() && text.contains(char::is_alphabetic)
}
