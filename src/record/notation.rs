//! Bare moves, in the many ways that people write them.

use super::error::quoted;
use super::read::Line;
use super::shape::{is_link, is_whole_game, refuse_pairs, without_titles};
use super::words::{self, Word, is_number, words};
use super::{ReadError, Record};
use crate::rules::{Game, MoveError, Numbering, Rules};

/// On wider boards a column can take two digits.
const MOST_COLUMNS_RUN_TOGETHER: usize = 9;
pub(super) const NO_MOVES: &str = "-";

/// The moves on one line, counted from 1: `4453`, or `4,12,5` on boards of more than 9 columns, or
/// `-` if there are none.
pub fn move_string(game: &Game) -> String {
    list(game.rules(), game.moves().iter().copied())
}

pub(super) fn list(rules: Rules, columns: impl Iterator<Item = usize>) -> String {
    let numbers: Vec<_> = columns
        .map(|column| Numbering::FromOne.number(column).to_string())
        .collect();
    if numbers.is_empty() {
        NO_MOVES.into()
    } else {
        numbers.join(if is_wide(rules) { "," } else { "" })
    }
}

pub(super) fn is_wide(rules: Rules) -> bool {
    rules.columns() > MOST_COLUMNS_RUN_TOGETHER
}

/// One game over all the lines, or one on each.
pub(super) fn read(
    lines: &[Line],
    rules: Rules,
    numbering: Numbering,
) -> Result<Vec<Record>, ReadError> {
    let lines = without_titles(lines, rules);
    let several = lines.iter().any(|line| is_whole_game(line.text, rules));
    let games = lines.chunks(if several { 1 } else { lines.len() });
    games
        .map(|lines| {
            let game = match lines {
                [line] if is_link(line.text) => read_link(*line)?,
                _ => {
                    refuse_pairs(lines)?;
                    play(Game::new(rules), lines, numbering)?
                }
            };
            Ok(Record::new(game))
        })
        .collect()
}

/// A link is always to the standard game, counted from 1.
fn read_link(line: Line) -> Result<Game, ReadError> {
    let mut parts = line.text.split(['?', '&', '#', '"', '\'', '>']);
    let text = parts
        .find_map(|part| part.strip_prefix("pos="))
        .ok_or_else(|| {
            ReadError::at(
                line.number,
                "the link holds no moves, which follow `?pos=`; links are never fetched",
            )
        })?;
    play(
        Game::default(),
        &[Line { text, ..line }],
        Numbering::FromOne,
    )
}

/// Plays on from `game` with the moves of `lines`.
pub(super) fn play(
    mut game: Game,
    lines: &[Line],
    numbering: Numbering,
) -> Result<Game, ReadError> {
    let numbered = |line: &Line<'_>, word| (line.number, word);
    let all = lines.iter().flat_map(|line| {
        words(line.text)
            .into_iter()
            .map(move |word| numbered(line, word))
    });
    let all = in_order(all.collect())?;
    if let [(line, Word::Digits(moves)), scores @ ..] = &all[..]
        && let [(_, first), ..] = scores
        && matches!(scores.len(), 1 | 7)
        && moves.len() > if is_wide(game.rules()) { 2 } else { 1 }
        && scores
            .iter()
            .all(|(_, word)| matches!(word, Word::Digits(_) | Word::Negative(_)))
    {
        let cause = format!(
            "is the {} a move or a score? `connect4 bench` reads lines with scores",
            quoted(first.text())
        );
        return Err(ReadError::at(*line, cause));
    }
    if let ([], [line, ..]) = (&all[..], lines)
        && !matches!(line.text, "" | NO_MOVES | "[]" | "\"\"")
    {
        return Err(ReadError::at(
            line.number,
            format!("there is no move in {}", quoted(line.text)),
        ));
    }
    for &(line, word) in &all {
        play_word(&mut game, word, all.len() == 1, numbering)
            .map_err(|cause| ReadError::at(line, cause))?;
    }
    Ok(game)
}

/// Sorts numbered moves by their numbers and drops those. Each stands for a move, or each for a
/// round.
fn in_order(words: Vec<(usize, Word)>) -> Result<Vec<(usize, Word)>, ReadError> {
    let number = |&(_, word): &(usize, Word)| match word {
        Word::MoveNumber(number) => Some(number),
        _ => None,
    };
    if words.iter().all(|word| number(word).is_none()) {
        return Ok(words);
    }
    let mut groups: Vec<_> = words.chunk_by(|_, next| number(next).is_none()).collect();
    groups.sort_by_key(|group| number(&group[0]));
    let size = (groups[0].len() - 1).clamp(1, 2);
    for (expected, group) in (1..).zip(&groups) {
        let (line, moves) = (group[0].0, group.len() - 1);
        let cause = match number(&group[0]) {
            None => format!(
                "{} comes before the first move number",
                quoted(group[0].1.text())
            ),
            Some(0) => "move numbers start at 1".to_owned(),
            Some(found) if found < expected => format!("the move number {found} is used twice"),
            Some(found) if found > expected => format!("the move number {expected} is missing"),
            _ if moves == size || (moves == 1 && expected == groups.len()) => continue,
            _ => format!("the move number {expected} is followed by {moves} moves, not {size}"),
        };
        return Err(ReadError::at(line, cause));
    }
    Ok(groups
        .iter()
        .flat_map(|group| &group[1..])
        .copied()
        .collect())
}

/// Only a word that stands `alone` may hold several moves.
fn play_word(game: &mut Game, word: Word, alone: bool, numbering: Numbering) -> Result<(), String> {
    let letter_column = |letter: char| usize::from(letter.to_ascii_lowercase() as u8 - b'a');
    match word {
        Word::Digits(text) if alone && !is_wide(game.rules()) => {
            (0..text.len()).try_for_each(|i| play_number(game, &text[i..=i], numbering))
        }
        Word::Digits(text) | Word::Negative(text) => play_number(game, text, numbering),
        Word::Letters(text) if alone || text.len() == 1 => text.chars().try_for_each(|letter| {
            drop_disc(game, Some(letter_column(letter)), &letter.to_string(), "")
        }),
        Word::Cells(text) => words::cells(text).try_for_each(|(letter, row)| {
            let column = letter_column(letter);
            match game.board().next_available_row(column).map(|row| row + 1) {
                Some(landing) if row.parse() != Ok(landing) && !game.is_over() => Err(format!(
                    "move {}: the disc would land on {letter}{landing}, not {letter}{row:.9}",
                    game.moves().len() + 1
                )),
                _ => drop_disc(game, Some(column), &letter.to_string(), ""),
            }
        }),
        Word::Gap => Err(format!("move {} is empty", game.moves().len() + 1)),
        _ => {
            let advice = if game.moves().len() < 2 {
                "; if this line is a title, start it with #"
            } else {
                ""
            };
            Err(format!(
                "move {}: {} is not a column{advice}",
                game.moves().len() + 1,
                quoted(word.text())
            ))
        }
    }
}

pub(super) fn play_number(game: &mut Game, text: &str, numbering: Numbering) -> Result<(), String> {
    let number = text
        .parse()
        .ok()
        .filter(|_| text.len() == 1 || !text.starts_with('0'));
    let advice = match text.len() {
        _ if text == "0" => "; use --zero-based if columns count from 0",
        2.. if is_number(text) && is_wide(game.rules()) => {
            "; separate the moves on boards of more than 9 columns, as in 1,2,11"
        }
        2.. if is_number(text) => {
            "; separate all the moves or none, and give a wider board with --columns"
        }
        _ => "",
    };
    drop_disc(
        game,
        number.and_then(|number| numbering.column(number)),
        text,
        advice,
    )
}

/// `advice` follows the message if there is no such column.
fn drop_disc(
    game: &mut Game,
    column: Option<usize>,
    label: &str,
    advice: &str,
) -> Result<(), String> {
    let (number, ending) = (
        game.moves().len() + 1,
        if game.is_draw() { "drawn" } else { "won" },
    );
    match game.make_move(column.unwrap_or(usize::MAX)) {
        Ok(_) => Ok(()),
        Err(MoveError::NoSuchColumn(_)) => Err(format!(
            "move {number}: there is no column {label:.24}{advice}"
        )),
        Err(MoveError::ColumnFull(_)) => Err(format!("move {number}: column {label} is full")),
        Err(MoveError::GameOver) => Err(format!("move {number} comes after the game was {ending}")),
    }
}
