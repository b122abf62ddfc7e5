//! Work that the REPL hands out, and what comes back.
//!
//! A [`Request`] is for files, programs and the network, and is done at once. A [`Task`] is thinking,
//! which goes on in the background for as long as it is wanted.

use std::io;
use std::path::PathBuf;

use connect4::arena::{ArenaError, Forfeit};
use connect4::coach::{
    Analysis, Attempt, Difficulty, Explanation, Hint, Lesson, Oversight, Puzzle, PuzzleError,
    Review, any_start,
};
use connect4::record::{Background, Identity, Name, ReadError, Record, Start, Timestamp};
use connect4::rules::{Game, Rules};
use connect4::solver::SolveError;

use super::command::{Call, ListenAt, WhichGame, Wish};
use super::configure::Change;
use super::opening::{self, PLACED, Stage};
use super::players::PlayerKind;
use super::puzzle_supply::{Batch, Drill, PuzzleOrder, PuzzleSupply, Recipe};
use super::setting::SettingError;
use crate::net::{Invitation, LinkError, Message, WatcherId};

#[derive(Debug, PartialEq, Eq)]
pub enum Request {
    /// A new result is one that has just come, or been taken back.
    Save {
        record: Box<Record>,
        is_result_new: bool,
    },
    /// What the other saved games say about the one in hand.
    Background,
    /// This game is left as it was last saved, and the next save starts a new file.
    Shelve(Box<Record>),
    WriteCopy {
        file: String,
        may_overwrite: bool,
    },
    ListGames,
    /// Its bot is seated too.
    Open(WhichGame),
    /// The bot of the game that a setting leads to.
    Seat(Box<Change>),
    /// For the level that `auto` has moved to, or a new pair.
    Reseat,
    Puzzles(PuzzleOrder),
    RememberPuzzle(Name, Box<PuzzleNote>),
    RememberLesson(Name, &'static Lesson),
    ListLessons,
    Host(ListenAt),
    Join(Call),
    /// The saves from the same evening as this game of the host's.
    FindOwnCopy(Box<Record>),
    /// From now on saves go to this file, and no longer to that of the game that was in hand.
    GoOnSaving {
        name: String,
        in_hand: Box<Record>,
    },
    Send(Message),
    SendToWatcher(WatcherId, Message),
    DropWatcher(WatcherId),
    /// The guest in the seat is the right one.
    KeepGuest,
    /// A host drops its guest, and goes on listening.
    Disconnect,
    CloseLink,
}

#[derive(Debug, PartialEq, Eq)]
pub struct PuzzleNote {
    pub drill: Drill,
    pub result: PuzzleResult,
    /// The person's new one, if it has changed.
    pub difficulty: Option<Difficulty>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PuzzleResult {
    /// It is told at once, as the person may not stay to the end.
    Slip,
    GivenUp,
    Solved {
        is_flawless: bool,
        is_from_a_game: bool,
    },
}

#[derive(Debug, PartialEq, Eq)]
pub enum Report {
    /// A save failed, and the one before it had not.
    SavingFailed,
    /// Someone else changed the file, so this game has moved to a new name.
    PartedWays {
        theirs: String,
        ours: String,
    },
    /// An unfinished game was left under this name.
    Shelved {
        name: String,
        record: Box<Record>,
    },
    Copied(String),
    /// The copy would overwrite this file, so it was not written.
    FileExists(String),
    /// Newest first, and how many more files are damaged.
    Games {
        games: Vec<SavedGame>,
        damaged: usize,
    },
    /// From now on this is the game that is saved, unless it is only the one before the next.
    Opened {
        game: Box<SavedGame>,
        is_between_games: bool,
    },
    BotReady(Box<Change>),
    /// The game in hand with what is remembered of its players.
    Reseated(Box<Record>),
    /// The game in hand was saved with the times of its result.
    Stamped(Identity),
    Background(Box<Background>),
    /// The game that was opened has left its series.
    SeriesIsOver,
    Puzzles(Box<PuzzleSupply>),
    /// For each lesson, whether it has been done.
    Lessons(Vec<bool>),
    Listening(ListenAt, Vec<Invitation>),
    /// Under this name, if one was given. The `evenings` are for the hello.
    Calling {
        name: Option<Name>,
        evenings: Option<Vec<u32>>,
    },
    OwnCopies {
        hosts: Box<Record>,
        saves: Vec<SavedGame>,
    },
    /// This save has gone another way than the host's game, and stays as it is.
    LeftBehind(String),
    /// Everything goes on without the file that this is about.
    Warning(Failure),
    Failed(Failure),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SavedGame {
    pub name: String,
    pub date: Timestamp,
    pub record: Record,
}

/// Why a request came to nothing. Names and paths in here may hold control codes.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("there is no folder for saved games; set CONNECT4_HOME to one")]
    NoFolder,
    #[error("cannot list the games in {}: {cause}", folder.display())]
    CannotList { folder: PathBuf, cause: io::Error },
    #[error("cannot open {}: {cause}", path.display())]
    CannotOpen { path: PathBuf, cause: ReadError },
    #[error("there is no saved game called {0:.60}; games lists them")]
    NoSuchGame(String),
    #[error("no game has been saved yet")]
    NoGameYet,
    #[error("there is no other unfinished game; games lists them all")]
    NoUnfinishedGame,
    #[error("this game is not being saved; set CONNECT4_HOME to a folder")]
    NowhereToSave,
    #[error("cannot save the game: {cause}, in {}", folder.display())]
    CannotSave { folder: PathBuf, cause: io::Error },
    #[error("cannot remove an empty game: {0}")]
    CannotDiscard(io::Error),
    #[error("cannot save to {:.200}: {cause}", path.to_string_lossy())]
    CannotCopy { path: PathBuf, cause: io::Error },
    #[error("progress is not being kept, as {} {fault}", path.display())]
    NoProgress { path: PathBuf, fault: FileFault },
    #[error("cannot save the progress: {0}")]
    CannotSaveProgress(io::Error),
    #[error("the index of the saved games was damaged, and has been made again from them")]
    DamagedIndex,
    #[error("cannot keep an index of the saved games, so they are read each time: {0}")]
    CannotIndex(io::Error),
    #[error("the choice of graphics is not being kept, as {} {fault}", path.display())]
    NoGraphics { path: PathBuf, fault: FileFault },
    #[error("cannot save the choice of graphics: {0}")]
    CannotSaveGraphics(io::Error),
    #[error("cannot count the mistakes: {0}")]
    CannotReview(SolveError),
    #[error("that game is against a program, which only the shell can name")]
    AgainstAProgram(Box<SavedGame>),
    #[error(
        "this game is against `{0}`, which is not a built-in bot; name it again with --vs \"cmd:...\""
    )]
    UnknownBot(Name),
    #[error("a program can be named only at a terminal, or with the flag --vs")]
    ProgramFromAPipe,
    #[error(transparent)]
    Bot(#[from] ArenaError),
    #[error(transparent)]
    Setting(SettingError),
    #[error(transparent)]
    Puzzle(#[from] PuzzleError),
    #[error("no such missed win was found in your saved games")]
    NoMissedWin,
    #[error(transparent)]
    Link(#[from] LinkError),
    #[error("the host does not play by the protocol")]
    FalseHost,
    #[error("the host is keeping the seat for someone else; to watch, join with --watch")]
    TurnedAway,
}

#[derive(Debug, thiserror::Error)]
pub enum FileFault {
    #[error("cannot be read: {0}")]
    Unreadable(ReadError),
    #[error("is from a newer version of connect4")]
    TooNew,
    #[error("is damaged; mend it, or delete it to start afresh")]
    Damaged,
}

/// The system's errors cannot be compared, so two failures are equal if they say the same.
impl PartialEq for Failure {
    fn eq(&self, other: &Failure) -> bool {
        self.to_string() == other.to_string()
    }
}

impl Eq for Failure {}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Task {
    Move {
        game: Game,
        seed: u64,
    },
    /// A fair start.
    Deal {
        rules: Rules,
        discs: usize,
        seed: u64,
    },
    /// The bot's two parts under the swap rule.
    Place {
        rules: Rules,
        seed: u64,
    },
    ChooseSide(Game),
    /// For an assist of this step.
    LookOut(Game, u8),
    Analyse(Game),
    Advise(Game, Wish),
    /// Of the moves after the first `setup`.
    Review {
        game: Game,
        setup: usize,
    },
    MakePuzzles(Recipe),
    Judge(Puzzle, usize),
}

impl Task {
    /// The part of the opening that is not for a person.
    pub fn of_opening(record: &Record) -> Option<Task> {
        let rules = record.game.rules();
        match (
            opening::stage(record)?,
            PlayerKind::to_move(record)?,
            opening::start(record),
        ) {
            (_, PlayerKind::Remote, _) => None,
            (_, _, Start::Fair { seed, .. }) => Some(Task::Deal {
                rules,
                discs: opening::discs_dealt(rules),
                seed,
            }),
            (_, PlayerKind::Person, _) => None,
            (Stage::Choosing, ..) => Some(Task::ChooseSide(record.game.clone())),
            _ => Some(Task::Place {
                rules,
                seed: record.bot.as_ref()?.seed,
            }),
        }
    }

    /// The plainest answer to one that the game cannot go on without.
    pub fn without_the_coach(&self) -> Answer {
        match *self {
            Task::Deal { .. } => Answer::Deal(None),
            Task::Place { rules, seed } => Answer::Placed(Box::new(any_start(rules, PLACED, seed))),
            Task::ChooseSide(_) => Answer::Side { is_swapped: false },
            _ => Answer::Oversights(Vec::new()),
        }
    }
}

#[derive(Debug)]
pub enum Answer {
    Move(Result<usize, Box<Forfeit>>),
    /// A move that `perfect` could not prove.
    Guess(usize),
    Deal(Option<Box<Game>>),
    Placed(Box<Game>),
    Side {
        is_swapped: bool,
    },
    Oversights(Vec<Option<Oversight>>),
    Analysis(Analysis),
    Advice(Box<Advice>),
    /// This many moves have been judged, and the review goes on.
    Progress(usize),
    Review(Review),
    CoachFailed(SolveError),
    Puzzles(Batch),
    Judged(Attempt),
    PuzzleFailed(PuzzleError),
}

#[derive(Debug, PartialEq, Eq)]
pub struct Advice {
    pub wish: Wish,
    pub hint: Hint,
    pub explanation: Explanation,
    /// Best play, as far as it is known. Empty unless that was wished for.
    pub line: Vec<usize>,
}
