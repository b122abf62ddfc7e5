//! What a person can ask for.

use std::net::IpAddr;

use connect4::record::Name;
use connect4::rules::{Game, Rules};

use super::puzzle_supply::PuzzleOrder;
use super::setting::Setting;
use crate::net::Invitation;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    /// The column may lie past the board's right edge.
    Play(usize),
    Undo,
    Redo,
    Resign,
    New,
    Branch(Branch),
    Pause,
    Set(Setting),
    Menu,
    /// Start copying a position in.
    Setup,
    Games,
    /// With no name: go on after a pause, or else with the latest unfinished game.
    Resume(Option<String>),
    Save(String),
    Host(ListenAt),
    Join {
        invitation: Invitation,
        name: Option<Name>,
    },
    Advise(Wish),
    Threats,
    Analysis,
    Review,
    /// Label the columns of a position off the game's path, or stop.
    Explore(Option<Box<Game>>),
    Puzzle(PuzzleOrder),
    NextPuzzle,
    /// From the puzzles to the game that was in hand.
    Back,
    Describe(Part),
    Yes,
    No,
    Help,
    Quit,
    /// It waits its turn like any command, so that answers come in the order typed.
    Mistyped(Typo),
}

impl Command {
    /// These are about the game that waits aside, or about another.
    pub(super) fn ends_the_puzzles(&self) -> bool {
        matches!(
            self,
            Command::Back
                | Command::Puzzle(_)
                | Command::Set(_)
                | Command::Menu
                | Command::Setup
                | Command::Games
                | Command::Resume(_)
                | Command::Host(_)
                | Command::Join { .. }
        )
    }

    /// Only what has nothing to do with the position leaves the clocks stopped.
    pub(super) fn ends_a_pause(&self) -> bool {
        !matches!(
            self,
            Command::Menu
                | Command::Games
                | Command::Set(Setting::Name(..) | Setting::Discs(_))
                | Command::Save(_)
                | Command::Help
                | Command::Quit
                | Command::Yes
                | Command::No
                | Command::Mistyped(_)
        )
    }
}

/// How much of the best move someone wants to be told.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wish {
    /// What to look for.
    Nudge,
    /// The column, and the reason.
    Hint,
    /// All of best play.
    Why,
}

/// With no address, on all of this machine's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ListenAt {
    pub bind: Option<IpAddr>,
    pub port: u16,
}

/// A game of its own from the first moves of this one, which stays as it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Branch {
    pub moves: usize,
    /// A second try from a review, which counts nowhere.
    pub is_retry: bool,
    /// Whoever opens a game from the shell need not have played it, and starts with no score.
    pub keeps_score: bool,
}

/// Of the board. A column or a row may lie past its edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Whole,
    Column(usize),
    Row(usize),
}

impl Part {
    pub(super) fn is_on(self, rules: Rules) -> bool {
        match self {
            Part::Whole => true,
            Part::Column(column) => column < rules.columns(),
            Part::Row(row) => row < rules.rows(),
        }
    }
}

/// Why a line is no command.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Typo {
    Empty,
    TooLong,
    /// A number that no board has, such as `-1`.
    NoSuchColumn,
    Unknown,
    /// It is much like this line, which is a command.
    Near(String),
    /// The word is known, but not what follows it. This says what is allowed.
    Argument(String),
}
