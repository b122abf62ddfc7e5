//! Work with files, programs and the network, which the REPL asks for and is told the result of.

use connect4::coach::Difficulty;
use connect4::record::{Name, Record, Timestamp};

use super::command::ListenAt;
use super::puzzle_supply::{PuzzleOrder, PuzzleSupply};
use super::setting::Setting;
use crate::net::{Invitation, Message};

#[derive(Debug, PartialEq, Eq)]
pub enum Request {
    Save(Box<Record>),
    /// This game is left as it was last saved, and the next save starts a new file.
    Shelve(Box<Record>),
    WriteCopy {
        file: String,
        may_overwrite: bool,
    },
    ListGames,
    /// A saved game, or with no name the latest other one that can go on. Its bot is seated too.
    Open(Option<String>),
    /// The bot of the game that a setting leads to.
    Seat(Box<Change>),
    /// For the level that `auto` has moved to.
    Reseat,
    Puzzles(PuzzleOrder),
    /// With the person's new difficulty, if it has changed.
    RememberPuzzle {
        name: Name,
        is_solved: bool,
        difficulty: Option<Difficulty>,
    },
    Host(ListenAt),
    Join {
        invitation: Invitation,
        name: Option<Name>,
    },
    /// The saves from the same evening as this game of the host's.
    FindOwnCopy(Box<Record>),
    /// From now on saves go to this file, and no longer to that of the game that was in hand.
    GoOnSaving {
        name: String,
        in_hand: Box<Record>,
    },
    Send(Message),
    /// A host drops its guest, and goes on listening.
    Disconnect,
    CloseLink,
}

/// A setting, and the game as it would be with it.
#[derive(Debug, PartialEq, Eq)]
pub struct Change {
    pub setting: Setting,
    pub record: Record,
    pub is_fresh_board: bool,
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
    Seated(Box<Change>),
    Puzzles(Box<PuzzleSupply>),
    /// Everything goes on without the progress file.
    ProgressFailed(String),
    Listening(ListenAt, Vec<Invitation>),
    /// Under this name, if one was given.
    Calling(Option<Name>),
    OwnCopies {
        hosts: Box<Record>,
        saves: Vec<SavedGame>,
    },
    /// This save has gone another way than the host's game, and stays as it is.
    LeftBehind(String),
    /// An error, safe to print.
    Failed(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SavedGame {
    pub name: String,
    pub date: Timestamp,
    pub record: Record,
}
