//! Plays written moves, and names the first that cannot be played.

use std::iter;

use super::move_numbers::{has_move_numbers, in_order};
use super::tokens::{PlacedToken, Token, cells, is_number, tokens};
use super::write::{NO_MOVES, is_wide};
use crate::record::error::{ReadError, quoted};
use crate::record::passage::NumberedLine;
use crate::rules::{Game, MoveError, Numbering, Rules};

/// A move and a move number for each cell of the largest board.
const MOST_TOKENS: usize = 2 * Rules::MAX_SIDE * Rules::MAX_SIDE;

/// Plays on from `game` with the moves of one line, counted from 1.
pub fn play_line(game: Game, line: NumberedLine) -> Result<Game, ReadError> {
    play_lines(game, iter::once(line), Numbering::FromOne)
}

/// Plays on from `game` with the moves of `lines`.
pub fn play_lines<'a>(
    mut game: Game,
    mut lines: impl Iterator<Item = NumberedLine<'a>> + Clone,
    numbering: Numbering,
) -> Result<Game, ReadError> {
    let moves = in_order(leading_tokens(lines.clone())?)?;
    refuse_scores(&moves, game.rules())?;
    if moves.is_empty()
        && let Some(line) = lines.next()
        && !matches!(line.text, "" | NO_MOVES | "[]" | "\"\"")
    {
        let cause = format!("there is no move in {}", quoted(line.text));
        return Err(ReadError::at(line.number, cause));
    }
    let is_alone = moves.len() == 1;
    for PlacedToken { line, token } in moves {
        play_token(&mut game, token, is_alone, numbering)
            .map_err(|cause| ReadError::at(line, cause))?;
    }
    Ok(game)
}

/// The tokens of `lines`, cut off where one of those before must already be an illegal move.
fn leading_tokens<'a>(
    lines: impl Iterator<Item = NumberedLine<'a>>,
) -> Result<Vec<PlacedToken<'a>>, ReadError> {
    let placed = |line: NumberedLine<'a>| {
        tokens(line.text).map(move |token| PlacedToken {
            line: line.number,
            token,
        })
    };
    let leading: Vec<_> = lines.flat_map(placed).take(MOST_TOKENS + 1).collect();
    // Numbered moves may come in any order, so a part of them cannot be played.
    if let Some(too_many) = leading.get(MOST_TOKENS)
        && has_move_numbers(&leading)
    {
        let cause = "there are more moves here than any board has cells";
        return Err(ReadError::at(too_many.line, cause));
    }
    Ok(leading)
}

/// Solvers follow the moves with a score for the position, or with one for each column.
fn refuse_scores(tokens: &[PlacedToken], rules: Rules) -> Result<(), ReadError> {
    let longest_column = if is_wide(rules) { 2 } else { 1 };
    let is_score =
        |placed: &PlacedToken| matches!(placed.token, Token::Digits(_) | Token::Negative(_));
    if let [moves, scores @ ..] = tokens
        && matches!(moves.token, Token::Digits(text) if text.len() > longest_column)
        && matches!(scores.len(), 1 | 7)
        && scores.iter().all(is_score)
    {
        let cause = format!(
            "is the {} a move or a score? `connect4 bench` reads lines with scores",
            quoted(scores[0].token.text())
        );
        return Err(ReadError::at(moves.line, cause));
    }
    Ok(())
}

/// Only a token that stands alone may hold several moves.
fn play_token(
    game: &mut Game,
    token: Token,
    is_alone: bool,
    numbering: Numbering,
) -> Result<(), String> {
    match token {
        Token::Digits(text) if is_alone && !is_wide(game.rules()) => {
            (0..text.len()).try_for_each(|i| play_number(game, &text[i..=i], numbering))
        }
        Token::Digits(text) | Token::Negative(text) => play_number(game, text, numbering),
        Token::Letters(text) if is_alone || text.len() == 1 => text
            .chars()
            .try_for_each(|letter| play_letter(game, letter)),
        Token::Cells(text) => {
            cells(text).try_for_each(|(letter, row)| play_cell(game, letter, row))
        }
        Token::Gap => Err(format!("move {} is empty", next_move(game))),
        _ => {
            let advice = if game.moves().len() < 2 {
                "; if this line is a title, start it with #"
            } else {
                ""
            };
            Err(format!(
                "move {}: {} is not a column{advice}",
                next_move(game),
                quoted(token.text())
            ))
        }
    }
}

pub fn play_number(game: &mut Game, text: &str, numbering: Numbering) -> Result<(), String> {
    let has_leading_zero = text.len() > 1 && text.starts_with('0');
    let column = match text.parse() {
        Ok(number) if !has_leading_zero => numbering.column(number),
        _ => None,
    };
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
    drop_disc(game, column, text, advice)
}

fn play_cell(game: &mut Game, letter: char, row: &str) -> Result<(), String> {
    if let Some(free_row) = game.board().next_available_row(letter_column(letter))
        && row.parse() != Ok(free_row + 1)
        && !game.is_over()
    {
        return Err(format!(
            "move {}: the disc would land on {letter}{}, not {letter}{row:.9}",
            next_move(game),
            free_row + 1
        ));
    }
    play_letter(game, letter)
}

fn play_letter(game: &mut Game, letter: char) -> Result<(), String> {
    drop_disc(game, Some(letter_column(letter)), &letter.to_string(), "")
}

fn letter_column(letter: char) -> usize {
    usize::from(letter.to_ascii_lowercase() as u8 - b'a')
}

/// `advice` follows the message if there is no such column.
fn drop_disc(
    game: &mut Game,
    column: Option<usize>,
    label: &str,
    advice: &str,
) -> Result<(), String> {
    let number = next_move(game);
    let outcome = if game.is_draw() { "drawn" } else { "won" };
    match game.make_move(column.unwrap_or(usize::MAX)) {
        Ok(_) => Ok(()),
        Err(MoveError::NoSuchColumn(_)) => Err(format!(
            "move {number}: there is no column {label:.24}{advice}"
        )),
        Err(MoveError::ColumnFull(_)) => Err(format!("move {number}: column {label} is full")),
        Err(MoveError::GameOver) => {
            Err(format!("move {number} comes after the game was {outcome}"))
        }
    }
}

/// The number of the move about to be played, counted from 1.
fn next_move(game: &Game) -> usize {
    game.moves().len() + 1
}
