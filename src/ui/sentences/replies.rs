//! The REPL's replies, in words.

use connect4::record::printable;
use connect4::rules::Player;

use super::game::{column_range, columns, move_made};
use super::resuming::resume_command;
use crate::repl::{Question, Refusal, Repl, Reply, Report, Typo};

/// `None` for a reply that each face shows in a way of its own, or not at all.
pub fn reply(reply: &Reply, repl: &Repl) -> Option<String> {
    let record = repl.record();
    let numbering = repl.numbering();
    let mover = record.name(record.game.turn());
    let starter = record.name(Player::One);
    Some(match reply {
        Reply::Moved { discs } => {
            let moves = record.game.moves().len();
            let told = (moves - discs..moves).map(|index| move_made(record, index, numbering));
            told.collect::<Vec<_>>().join(" ")
        }
        Reply::TookBack { column } => {
            format!(
                "{mover} takes back the move in column {}.",
                numbering.number(*column)
            )
        }
        Reply::Forfeited { detail } => format!("{mover} forfeits: {detail}."),
        Reply::NewGame => format!("New game: {starter} starts."),
        Reply::Rematch => format!("Rematch: {starter} starts."),
        Reply::Branched => "Play on from here. The original game stays as it was.".into(),
        Reply::Hint(hint) => format!("Hint: column {}, {hint}.", numbering.number(hint.column)),
        Reply::AnalysisSwitched { is_on: true } => "Analysis is on.".into(),
        Reply::AnalysisSwitched { is_on: false } => "Analysis is off.".into(),
        Reply::CoachFailed(error) => format!("The coach cannot help: {error}."),
        Reply::Asks(Question::Overwrite(file)) => {
            format!(
                "Overwrite it (yes or no)? {} already exists.",
                printable(file)
            )
        }
        Reply::Declined(Question::Overwrite(_)) => "The file is left as it was.".into(),
        Reply::Report(report) => return reported(report, repl),
        Reply::Refused(refusal) => refused(refusal, repl),
        Reply::Thinking
        | Reply::Analysed
        | Reply::ReviewStarted
        | Reply::ReviewProgress(_)
        | Reply::Reviewed(_)
        | Reply::Help
        | Reply::Quit => return None,
    })
}

fn reported(report: &Report, repl: &Repl) -> Option<String> {
    Some(match report {
        Report::Shelved { name, record } => {
            format!(
                "The last one is saved: {}",
                resume_command(name, record, repl.numbering())
            )
        }
        Report::Copied(file) => format!("Saved a copy as {file}."),
        Report::Failed(sentence) => sentence.clone(),
        Report::SavingFailed | Report::FileExists(_) => return None,
    })
}

fn refused(refusal: &Refusal, repl: &Repl) -> String {
    const GAME_OVER: &str = "The game is over. Type new for a rematch, or review, undo or quit.";
    let numbering = repl.numbering();
    let range = column_range(repl.game(), numbering);
    let with_advice = |cause: &str| format!("{cause}Type a column from {range}, or help.");
    match refusal {
        Refusal::ColumnFull(column) => {
            let open = columns(repl.game().valid_moves(), numbering);
            format!(
                "Column {} is full. Choose {open}.",
                numbering.number(*column)
            )
        }
        Refusal::NothingToUndo => "There is no move to undo.".into(),
        Refusal::NothingToRedo => "There is no move to redo.".into(),
        Refusal::NothingToReview => "There is no move to review yet.".into(),
        Refusal::GameOver => GAME_OVER.into(),
        Refusal::Mistyped(Typo::Argument(allowed)) => as_sentence(allowed),
        Refusal::Mistyped(_) if repl.is_over() => GAME_OVER.into(),
        Refusal::Mistyped(Typo::Empty) => with_advice(""),
        Refusal::Mistyped(Typo::TooLong) => with_advice("That line is too long. "),
        Refusal::Mistyped(Typo::NoSuchColumn) => with_advice("There is no such column. "),
        Refusal::Mistyped(Typo::Unknown) => with_advice("That is not a column or a command. "),
    }
}

/// Errors start with a small letter, since they may follow a colon.
fn as_sentence(error: &str) -> String {
    let mut letters = error.chars();
    let first = letters.next().map(|first| first.to_ascii_uppercase());
    printable(&first.into_iter().chain(letters).collect::<String>())
}
