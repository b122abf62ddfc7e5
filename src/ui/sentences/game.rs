//! Players, moves and results.

use connect4::arena::Forfeit;
use connect4::record::Record;
use connect4::rules::{Game, Numbering, Player, Status};

use crate::repl::Repl;

pub const REMATCH_OFFER: &str = "Type new for a rematch, or review to see where the game turned.";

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

/// `3`, `3 or 4`, `3, 4 or 5`.
pub fn columns(columns: impl IntoIterator<Item = usize>, numbering: Numbering) -> String {
    let number = |column| numbering.number(column).to_string();
    let numbers: Vec<_> = columns.into_iter().map(number).collect();
    match &numbers[..] {
        [others @ .., last] if !others.is_empty() => format!("{} or {last}", others.join(", ")),
        _ => numbers.concat(),
    }
}

/// `Ada (X)`.
pub fn player(record: &Record, player: Player) -> String {
    format!("{} ({})", record.name(player), player.mark())
}

/// The move that came after `index` others.
pub fn move_made(record: &Record, index: usize, numbering: Numbering) -> String {
    let number = numbering.number(record.game.moves()[index]);
    format!(
        "{} plays column {number}.",
        player(record, Player::after(index))
    )
}

/// `None` while the game goes on.
pub fn ending(record: &Record) -> Option<String> {
    match record.status() {
        Status::InProgress => None,
        Status::Draw => Some("It is a draw.".into()),
        Status::Won(_) => Some(format!("{}!", record.result())),
    }
}

pub fn score(repl: &Repl) -> String {
    let share = |player| format!("{} has {}", repl.record().name(player), repl.wins(player));
    format!("Score: {}, {}.", share(Player::One), share(Player::Two))
}

/// What the bot said, the end of its standard error, and the likely mend.
pub fn forfeit_details(forfeit: &Forfeit) -> String {
    let mut lines = vec![match forfeit.said.as_str() {
        "" => "It said nothing.".into(),
        said => format!("It said `{said}`."),
    }];
    if !forfeit.stderr.is_empty() {
        lines.push("The end of its standard error:".into());
        lines.extend(forfeit.stderr.iter().map(|line| format!("  {line}")));
    }
    lines.push(format!("Likely mend: {}", forfeit.advice));
    lines.join("\n")
}
