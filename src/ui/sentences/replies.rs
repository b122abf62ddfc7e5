//! The REPL's replies, in words.

use std::error::Error;
use std::fmt::Display;

use connect4::bots::Level;
use connect4::record::{Proposal, printable};

use super::game::{column_range, describe, move_made, open_columns, what_next};
use super::remote::{self, friend};
use super::resuming::{resume_command, resumed};
use super::settings::setting_made;
use super::{Voice, coach, even, puzzles};
use crate::repl::{
    ArgumentError, Failure, Graphics, Question, Refusal, Repl, Reply, Report, Setting, Typo,
    opening, players,
};

/// `None` for a reply that each face shows in a way of its own, or not at all.
pub fn reply(reply: &Reply, repl: &Repl, voice: Voice) -> Option<String> {
    let record = repl.record();
    let numbering = repl.numbering();
    let mover = record.name(opening::mover(record));
    Some(match reply {
        Reply::Moved { discs } => {
            let moves = record.game.moves().len();
            let told =
                (moves - discs..moves).map(|index| move_made(record, index, numbering, voice));
            told.collect::<Vec<_>>().join(" ")
        }
        Reply::TookBack { column } => {
            format!(
                "{mover} takes back the move in column {}.",
                numbering.number(*column)
            )
        }
        Reply::Forfeited { detail } => format!("{mover} forfeits: {detail}."),
        Reply::BotIsUnsure => not_yet_sure(Level::Perfect),
        Reply::Resigned(player) => format!("{} resigns.", record.name(*player)),
        Reply::PlaysOn(player) => format!("{} plays on after all.", record.name(*player)),
        Reply::OutOfTime(player) => format!("{} has run out of time.", record.name(*player)),
        Reply::Dealt => even::dealt(record, voice),
        Reply::NoFairStart => even::NO_FAIR_START.into(),
        Reply::SidesChosen { is_swapped } => even::sides_chosen(record, *is_swapped, voice),
        Reply::HeldBack(oversight) => even::held_back(*oversight, record),
        Reply::Paused => "Paused. Press Enter to go on.".into(),
        Reply::Unpaused => "The game goes on.".into(),
        Reply::Set {
            setting: Setting::Start(_),
            is_fresh_board: false,
        } if opening::has_begun(record) => {
            format!("{} That holds from the next game on.", even::start(record))
        }
        Reply::Set {
            setting,
            is_fresh_board: false,
        }
        | Reply::Set {
            setting: setting @ Setting::Position { .. },
            ..
        } => setting_made(setting, record, voice),
        Reply::Set { setting, .. } => format!(
            "{} New game: {mover} starts.",
            setting_made(setting, record, voice)
        ),
        Reply::Resumed {
            name,
            date,
            is_between_games,
        } => resumed(name, *date, record, *is_between_games, voice),
        Reply::Describe(part) => describe(record, *part, numbering).join(" "),
        Reply::Asks(Question::Resign(player)) => {
            format!("Does {} resign? Type yes or no.", record.name(*player))
        }
        Reply::Asks(Question::Abandon) => {
            "This game is not over, and would not count. Leave it? Type yes or no.".into()
        }
        Reply::Declined(Question::Resign(_) | Question::Abandon) => "The game goes on.".into(),
        Reply::NewGame => format!("New game: {mover} starts."),
        Reply::Rematch if record.party.is_some() => format!("New game: {mover} starts."),
        Reply::Rematch => format!("Rematch: {mover} starts."),
        Reply::Graphics(_) if voice != Voice::Drawn => {
            "There are no pictures in these lines of text.".into()
        }
        Reply::Graphics(Graphics::Auto) => {
            "The board is a picture wherever that is known to work.".into()
        }
        Reply::Graphics(Graphics::Text) => "The board is text in this terminal.".into(),
        Reply::Graphics(_) => "If no board shows, type graphics auto.".into(),
        Reply::Branched => "Play on from here. The original game stays as it was.".into(),
        Reply::Advised(advice) => coach::advice(advice, repl, voice),
        Reply::MoreOfLine => coach::line_shown(repl, voice),
        Reply::ThreatsSwitched { is_on: false } => "Threats are off.".into(),
        Reply::ThreatsSwitched { .. } if voice == Voice::Drawn => format!(
            "{} A triangle marks an odd row, and a square an even one.",
            coach::threats(record, numbering)
        ),
        Reply::ThreatsSwitched { .. } => coach::threats(record, numbering),
        Reply::PuzzleSet => puzzles::puzzle_set(repl, voice)?,
        Reply::Refuted(refutation) => puzzles::refuted(refutation, repl, voice),
        Reply::PuzzleSolved { is_flawless } => puzzles::puzzle_solved(*is_flawless, repl),
        Reply::NoPuzzles {
            were_any,
            will_come_back,
        } => puzzles::no_puzzles(*were_any, *will_come_back).into(),
        Reply::PuzzlesLeft => "Back to your own game.".into(),
        Reply::AnalysisSwitched { is_on: true } => "Analysis is on.".into(),
        Reply::AnalysisSwitched { is_on: false } => "Analysis is off.".into(),
        Reply::CoachFailed(error) => coach::coach_failed(*error),
        Reply::Asks(Question::Overwrite(file)) => {
            format!(
                "{} already exists. Overwrite it? Type yes or no.",
                printable(file)
            )
        }
        Reply::Declined(Question::Overwrite(_)) => "The file is left as it was.".into(),
        Reply::Hosting => remote::invitation(repl).join("\n"),
        Reply::Arrived { is_back: true } => format!("{} is back.", friend(repl)),
        Reply::Arrived { .. } if remote::is_host(repl) => {
            format!("{} has joined.", friend(repl))
        }
        Reply::Arrived { .. } => format!("You have joined {}.", friend(repl)),
        Reply::OlderPeer(lacks) => remote::older_peer(lacks, repl),
        Reply::TurnedOff(words) => remote::turned_off(words),
        Reply::Knocked => remote::knocked(repl),
        Reply::SeatKept => format!("The seat stays free for {}.", friend(repl)),
        Reply::HostIsAsked => "The seat was someone else's, so the host is being asked.".into(),
        Reply::TurnedAway => as_sentence(Failure::TurnedAway),
        Reply::Watching => remote::watching(record),
        Reply::WatcherCame(name) => format!("Now watching: {name}."),
        Reply::WatcherLeft(name) => format!("No longer watching: {name}."),
        Reply::Said(talk) => remote::talk(talk, voice),
        Reply::MuteSwitched { is_muted: true } => {
            "Talk is muted. Type mute again to hear it.".into()
        }
        Reply::MuteSwitched { .. } => "Talk is on.".into(),
        Reply::LongGone => remote::long_gone(repl),
        Reply::Claimed { against } => format!(
            "{} claims the game, as {} was gone.",
            record.name(against.other()),
            record.name(*against)
        ),
        Reply::Withdrawn { by } => format!("{} withdraws the request.", record.name(*by)),
        Reply::Lapsed => "The request has had no answer, and lapses.".into(),
        Reply::Left => remote::left(repl),
        Reply::LinkLost => remote::link_lost(repl),
        Reply::LinkFailed(error) => as_sentence(error),
        Reply::CutOff(breach) => remote::cut_off(*breach),
        Reply::Proposed(proposal) => remote::proposed(*proposal, repl),
        Reply::TheyPropose(proposal) => remote::they_propose(*proposal, repl),
        Reply::Rejected { by } => format!("{} says no.", record.name(*by)),
        Reply::Report(report) => return reported(report, repl, voice),
        Reply::Refused(refusal) => voice.adapt(&refused(refusal, repl)),
        Reply::Thinking
        | Reply::Explored(_)
        | Reply::Analysed
        | Reply::ReviewStarted
        | Reply::ReviewProgress(_)
        | Reply::Reviewed(_)
        | Reply::Setup
        | Reply::Menu
        | Reply::Stats
        | Reply::Help
        | Reply::Quit => return None,
    })
}

fn reported(report: &Report, repl: &Repl, voice: Voice) -> Option<String> {
    Some(match report {
        Report::Shelved { name, record } if players::program(record).is_some() => {
            let command = resume_command(name, record, repl.numbering());
            format!("The last game is saved. From the shell: {command}")
        }
        Report::Shelved { name, .. } => format!("To go back to the last game, type resume {name}"),
        Report::PartedWays { theirs, ours } => {
            format!(
                "Another window or program has changed {theirs}, so this game goes on as {ours}."
            )
        }
        Report::LeftBehind(name) => format!(
            "Your save {} has gone another way than this game, and stays as it is.",
            printable(name)
        ),
        Report::SeriesIsOver => {
            "Its series has been won since, so this game starts a new score.".into()
        }
        Report::Lessons(done) if voice != Voice::Drawn => puzzles::lessons(done),
        Report::Copied(file) => format!("Saved a copy as {file}."),
        Report::Failed(failure @ Failure::AgainstAProgram(game)) => {
            let command = resume_command(&game.name, &game.record, repl.numbering());
            voice.adapt(&format!("{}: {command}", capitalised(failure)))
        }
        Report::Failed(failure) | Report::Warning(failure) => voice.adapt(&as_sentence(failure)),
        _ => return None,
    })
}

fn refused(refusal: &Refusal, repl: &Repl) -> String {
    let game_over = || match repl.record().ending {
        None => "The game is over. Type rematch, review, undo or quit.".to_owned(),
        Some(_) => format!("The game is over. {}", what_next(repl.record())),
    };
    let numbering = repl.numbering();
    let range = column_range(repl.game(), numbering);
    let with_advice = |cause: &str| format!("{cause}Type a column from {range}, or help.");
    match refusal {
        Refusal::ColumnFull(column) => {
            let open = open_columns(repl.game(), numbering);
            format!(
                "Column {} is full. Choose {open}.",
                numbering.number(*column)
            )
        }
        Refusal::NothingToUndo => "There is no move to undo.".into(),
        Refusal::NothingToRedo => "There is no move to redo.".into(),
        Refusal::QuestionLapsed => {
            "The game has changed since that question, so the answer does not count.".into()
        }
        Refusal::NotInAPuzzle => puzzles::what_works(repl),
        Refusal::NoSideToChoose => {
            "There is no side to choose now. With start swap there is, after three discs.".into()
        }
        Refusal::NoMoreOfLine => "There is no more to show. why shows the best line.".into(),
        Refusal::NothingToReview => coach::NOTHING_TO_REVIEW.into(),
        Refusal::LostOnTime => {
            "A loss on time cannot be taken back. Type rematch to play again.".into()
        }
        Refusal::OffTheBoard => format!(
            "The columns are {range}, and the rows 1 to {}.",
            repl.game().rules().rows()
        ),
        Refusal::Mistyped(Typo::Near(line)) if repl.is_over() => {
            format!("Did you mean {}?", printable(line))
        }
        Refusal::Mistyped(Typo::Near(line)) => {
            with_advice(&format!("Did you mean {}? ", printable(line)))
        }
        Refusal::NotYourTurn => format!("It is not your turn. {} is to move.", friend(repl)),
        Refusal::NotYourName => "Only the other player can change that name.".into(),
        Refusal::NameOfAFinishedGame => {
            "A finished game keeps its names. Change yours in the next.".into()
        }
        Refusal::CoachIsSilent => "The coach is silent until this game is over.".into(),
        Refusal::StillJoining => "Wait until the host has answered.".into(),
        Refusal::StillPlaying => "Finish this game first, or type resign.".into(),
        Refusal::AnswerFirst(proposal) => remote::they_propose(*proposal, repl),
        Refusal::NoAnswerYet => format!(
            "{} has not answered yet. Type cancel to go on.",
            friend(repl)
        ),
        Refusal::AskedEnough(Proposal::Undo) => "You have asked twice already. Play on.".into(),
        Refusal::AskedEnough(_) => format!(
            "You have asked twice already. It is for {} to ask now.",
            friend(repl)
        ),
        Refusal::NothingToCancel => "You have no request to withdraw.".into(),
        Refusal::NothingToClaim => "Only a game whose clocks have started can be claimed, \
             once the other player has been gone for a minute."
            .into(),
        Refusal::OnlyBetweenMachines => {
            "That is for a game between two machines; host starts one.".into()
        }
        Refusal::OnlyWatching => "You are watching. Type say and a line, or mute, or quit.".into(),
        Refusal::PeerTooOld => format!("{} has an older connect4, which lacks that.", friend(repl)),
        Refusal::NobodyToHear => "Nobody is there to hear it.".into(),
        Refusal::TalkingTooFast => "That is too much at once. Say it again in a moment.".into(),
        Refusal::Mistyped(Typo::Empty | Typo::Unknown | Typo::NoSuchColumn)
            if repl.is_watching() =>
        {
            refused(&Refusal::OnlyWatching, repl)
        }
        Refusal::NotBetweenMachines => {
            format!("That cannot be done in a game with {}.", friend(repl))
        }
        Refusal::GameOver => game_over(),
        // A stop after the example would be typed along with it.
        Refusal::Mistyped(Typo::Argument(error @ ArgumentError::File)) => capitalised(error),
        Refusal::Mistyped(Typo::Argument(error)) => as_sentence(error),
        Refusal::Mistyped(_) if repl.is_over() => game_over(),
        Refusal::Mistyped(Typo::Empty) => with_advice(""),
        Refusal::Mistyped(Typo::TooLong) => with_advice("That line is too long. "),
        Refusal::Mistyped(Typo::NoSuchColumn) => with_advice("There is no such column. "),
        Refusal::Mistyped(Typo::Unknown) => with_advice("That is not a column or a command. "),
    }
}

pub fn as_sentence(error: impl Error) -> String {
    capitalised(error) + "."
}

/// Errors start with a small letter, since they may follow a colon.
fn capitalised(error: impl Error) -> String {
    let mut text = printable(&error.to_string());
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text
}

pub fn not_yet_sure(bot: impl Display) -> String {
    format!("{bot} is not yet sure: it estimates until it can see the end.")
}
