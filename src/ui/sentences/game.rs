//! Players, moves and results.

use std::fmt::Display;

use connect4::arena::Forfeit;
use connect4::record::Record;
use connect4::rules::{Game, Numbering, Player, Rules, Status};

use super::voice::Voice;
use crate::repl::series;

/// `1 move`, `2 moves`.
pub fn count(number: impl Into<u64>, noun: &str) -> String {
    let number = number.into();
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// `1 to 7`.
pub fn column_range(game: &Game, numbering: Numbering) -> String {
    let last = game.rules().columns() - 1;
    format!("{} to {}", numbering.number(0), numbering.number(last))
}

/// `a`, `a or b`, `a, b or c`.
pub fn list(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    match &items[..] {
        [others @ .., last] if !others.is_empty() => {
            format!("{} {conjunction} {last}", others.join(", "))
        }
        _ => items.concat(),
    }
}

/// `3, 4 or 5`.
pub fn columns(columns: impl IntoIterator<Item = usize>, numbering: Numbering) -> String {
    list(
        columns.into_iter().map(|column| numbering.number(column)),
        "or",
    )
}

/// `connect 4 on 7x6`.
pub fn rules(rules: Rules, voice: Voice) -> String {
    match voice {
        Voice::Written | Voice::Drawn => rules.to_string(),
        Voice::Spoken => format!(
            "connect {} on {} columns and {} rows",
            rules.connect(),
            rules.columns(),
            rules.rows()
        ),
    }
}

/// `Connect 4`, with the board's size if that is not the standard one.
pub fn title(rules: Rules, voice: Voice) -> String {
    if rules == Rules::STANDARD {
        return "Connect 4".into();
    }
    self::rules(rules, voice).replacen('c', "C", 1)
}

/// `Ada (X)`. Only a written board has that mark.
pub fn player(record: &Record, player: Player, voice: Voice) -> String {
    let name = record.name(player);
    if voice == Voice::Written {
        format!("{name} ({})", player.mark())
    } else {
        name.to_string()
    }
}

/// The move that came after `index` others.
pub fn move_made(record: &Record, index: usize, numbering: Numbering, voice: Voice) -> String {
    let moves = &record.game.moves()[..=index];
    let row = moves
        .iter()
        .filter(|&&column| column == moves[index])
        .count();
    let mover = player(record, Player::after(index), voice);
    let number = numbering.number(moves[index]);
    match voice {
        Voice::Written | Voice::Drawn => format!("{mover} plays column {number}."),
        Voice::Spoken => format!("{mover} plays column {number}, row {row}."),
    }
}

/// `None` while the game goes on.
pub fn ending(record: &Record) -> Option<String> {
    match record.status() {
        Status::InProgress => None,
        Status::Draw => Some("It is a draw.".into()),
        Status::Won(_) => Some(format!("{}!", record.result())),
    }
}

pub fn winning_line(game: &Game, numbering: Numbering) -> Option<String> {
    let mut cells = Vec::new();
    for cell in game.winning_cells() {
        cells.push(format!(
            "column {} row {}",
            numbering.number(cell.column),
            cell.row + 1
        ));
    }
    (!cells.is_empty()).then(|| format!("The line: {}.", cells.join(", ")))
}

/// What to type once a game is over.
pub fn what_next(record: &Record) -> String {
    let next = if series::champion(record).is_some() {
        "for a new series"
    } else if series::is_undecided(record) {
        "for the next game"
    } else {
        "to play again"
    };
    if record.game.moves().is_empty() {
        return format!("Type rematch {next}.");
    }
    format!("Type rematch {next}, or review to see where the game turned.")
}

/// What the bot said, the end of its standard error, and the likely mend.
pub fn forfeit_details(forfeit: &Forfeit) -> String {
    let mut lines = vec![match forfeit.said.as_str() {
        "" => "It said nothing.".into(),
        said => format!("It said `{said}`."),
    }];
    lines.extend(last_words(forfeit));
    lines.push(format!("Likely mend: {}", forfeit.advice));
    lines.join("\n")
}

/// The end of the bot's standard error under a heading, or no lines at all.
pub fn last_words(forfeit: &Forfeit) -> Vec<String> {
    let heading = (!forfeit.stderr.is_empty()).then(|| "The end of its standard error:".into());
    let indented = forfeit.stderr.iter().map(|line| format!("  {line}"));
    heading.into_iter().chain(indented).collect()
}
