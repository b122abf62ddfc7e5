//! Sentences that the screen and the plain lines have in common.

use connect4::arena::Forfeit;
use connect4::coach::{MoveReview, Review, Verdict};
use connect4::record::{BotSeat, Record, move_string};
use connect4::rules::{Game, Numbering, Player, Rules, Status};

pub const REMATCH_OFFER: &str = "Type new for a rematch, or review to see where the game turned.";

/// `1 move`, `2 moves`.
pub fn count(number: impl Into<u64>, noun: &str) -> String {
    let number = number.into();
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// `1 to 7`.
pub fn column_range(game: &Game, numbering: Numbering) -> String {
    format!(
        "{} to {}",
        numbering.number(0),
        numbering.number(game.rules().columns() - 1)
    )
}

/// `3`, `3 or 4`, `3, 4 or 5`.
pub fn columns(columns: impl IntoIterator<Item = usize>, numbering: Numbering) -> String {
    let numbers: Vec<_> = columns
        .into_iter()
        .map(|column| numbering.number(column).to_string())
        .collect();
    match &numbers[..] {
        [others @ .., last] if !others.is_empty() => format!("{} or {last}", others.join(", ")),
        _ => numbers.concat(),
    }
}

/// `Ada (X)`.
pub fn player(record: &Record, player: Player) -> String {
    format!("{} ({})", record.name(player), player.mark())
}

/// The last move of `game`, which is some stage of `record`.
pub fn last_move(record: &Record, game: &Game, numbering: Numbering) -> String {
    game.last_move().map_or_else(String::new, |cell| {
        format!(
            "{} plays column {}.",
            player(record, game.turn().other()),
            numbering.number(cell.column)
        )
    })
}

/// `None` while the game goes on.
pub fn ending(record: &Record) -> Option<String> {
    match record.status() {
        Status::InProgress => None,
        Status::Draw => Some("It is a draw.".into()),
        Status::Won(_) => Some(format!("{}!", record.result())),
    }
}

pub fn resume_command(name: &str, record: &Record, numbering: Numbering) -> String {
    let flag = if numbering == Numbering::FromZero {
        " --zero-based"
    } else {
        ""
    };
    let needs_program = record
        .bot
        .as_ref()
        .is_some_and(|bot| bot.kind.as_str() == BotSeat::PROGRAM);
    format!(
        "connect4 resume {name}{flag}{}",
        if needs_program { " --vs cmd:..." } else { "" }
    )
}

/// The command that gets a position back without any file.
pub fn resume_from_moves(game: &Game) -> String {
    let (command, rules) = (
        format!("connect4 resume {}", move_string(game)),
        game.rules(),
    );
    if rules == Rules::STANDARD {
        return command;
    }
    format!(
        "{command} --columns {} --rows {} --connect {}",
        rules.columns(),
        rules.rows(),
        rules.connect()
    )
}

/// What the bot said, the end of its standard error, and the likely mend.
pub fn forfeit_details(forfeit: &Forfeit) -> Vec<String> {
    let said = if forfeit.said.is_empty() {
        "nothing".into()
    } else {
        format!("`{}`", forfeit.said)
    };
    let mut lines = vec![format!("It said {said}.")];
    if !forfeit.stderr.is_empty() {
        lines.push("The end of its standard error:".into());
        lines.extend(forfeit.stderr.iter().map(|line| format!("  {line}")));
    }
    lines.push(format!("Likely mend: {}", forfeit.advice));
    lines
}

/// The move that decided the game.
pub fn turning_point(record: &Record, review: &Review, numbering: Numbering) -> String {
    let Some(index) = review.deciding_move() else {
        let all_proven = review.moves().iter().all(MoveReview::is_proven);
        return if all_proven {
            "No move changed the outcome."
        } else {
            "No mistake was found."
        }
        .into();
    };
    let judged = &review.moves()[index];
    let (name, column) = (record.name(judged.player), numbering.number(judged.column));
    let what = if record.game.is_over() {
        "decided the game"
    } else {
        "was the last turning point"
    };
    let doubt = if judged.is_proven() {
        ""
    } else {
        ", by estimate"
    };
    format!(
        "Move {} {what}{doubt}: {name} in column {column}.",
        index + 1
    )
}

/// `mistake (loss in 4); better was 3 (draw)`.
pub fn verdict(judged: &MoveReview, numbering: Numbering) -> String {
    let doubt = if judged.is_proven() {
        ""
    } else {
        ", by estimate"
    };
    let verdict = format!("{} ({}){doubt}", judged.verdict().as_str(), judged.value);
    if judged.verdict() == Verdict::Best {
        return verdict;
    }
    let better = columns(judged.best_columns.iter().copied(), numbering);
    format!("{verdict}; better was {better} ({})", judged.best_value)
}
