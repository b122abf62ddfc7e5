//! A log of play, in which each game closes with labelled lines. No sentence of the log is read.

use super::context::Context;
use super::drawing;
use super::error::{Result, agree, at, refuse};
use super::move_list::{after_label, parse_labelled};
use crate::record::game_record::Record;
use crate::record::labels::{is_label, take_label, value};
use crate::record::passage::{Cut, Passage};
use crate::rules::{Numbering, Rules};

fn is_moves(line: &str) -> bool {
    value(line, "moves").is_some() && after_label(line).is_some()
}

/// Whether the first `Moves:` line has `Rules:` above it, or more than one board.
pub fn is_log(text: Passage, usual: Rules) -> bool {
    text.starting_at(is_moves).is_some_and(|moves| {
        let (above, _) = text.split_off(moves.text);
        let last = above.lines().last().map_or("", |it| it.text);
        value(last, "rules").is_some() || boards(above, usual).nth(1).is_some()
    })
}

/// Each board from its first row to its last, without the words around it.
fn boards(mut text: Passage<'_>, usual: Rules) -> impl Iterator<Item = Passage<'_>> {
    let cuts = std::iter::from_fn(move || {
        let (board, rest) = drawing::cut_board(text, usual);
        text = rest;
        (!board.text.is_empty()).then_some(board)
    });
    cuts.filter_map(move |board| {
        let lines = drawing::rows(board, usual).filter(|it| it.is_bare());
        let lines = Vec::from_iter(lines.map(|it| it.line));
        let (above, _) = board.split_before(lines.get(2..)?.last()? + 1);
        Some(above.split_before(lines[0]).1)
    })
}

/// Up to the next `Moves:` line. A game that was cut off before that is given by its last board.
pub fn cut_game(text: Passage<'_>, usual: Rules) -> Option<Cut<'_>> {
    let has_discs = || boards(text, usual).any(|it| it.text.contains('X'));
    (text.starting_at(is_moves).is_some() || has_discs()).then(|| text.split_after(is_moves))
}

pub fn parse(text: Passage, context: &mut Context) -> Result<Record> {
    let (above, moves) = text.split_off(text.starting_at(is_moves).map_or("", |it| it.text));
    let last_words = above.lines().filter(|it| !is_label(it.text)).last();
    let (log, labelled) = above.split_before(last_words.map_or(0, |it| it.number + 1));
    let rules = labelled.lines().find_map(|it| value(it.text, "rules"));
    context.take_words(rules.unwrap_or_default())?;
    let (line, mut drawn) = (moves.first(), None);
    let is_complete = context.stated.iter().all(Option::is_some);
    if is_complete {
        context.numbering = Numbering::FromOne;
    }
    // A board further up in a complete log may be a puzzle's, or one that was typed in.
    let is_above = last_words.is_some_and(|it| drawing::is_drawn(it, context.usual));
    if (is_above || !is_complete)
        && let Some(board) = boards(log, context.usual).last()
    {
        context.take_words(log.text)?;
        context.has_history = true;
        let record = drawn.insert(drawing::parse(board, context)?);
        (context.usual, context.stated) = (record.game.rules(), [None; 3]);
    }
    let mut record = match (after_label(line.text), &drawn) {
        (None, Some(drawn)) => drawn.clone(),
        (moves, _) => parse_labelled(moves.unwrap_or(""), context).map_err(at(line.number))?,
    };
    let drawn = drawn.as_ref().unwrap_or(&record);
    agree(["by this line", "by the grid"], &record, drawn).map_err(at(line.number))?;
    for line in labelled.lines() {
        if let Err(cause) = take_label(line.text, &mut record) {
            refuse!(at line.number, "{cause}");
        }
    }
    Ok(record)
}
