//! What comes out of the REPL. Each face puts it into words or pictures of its own.

use connect4::coach::{Analysis, Oversight, Refutation, Review};
use connect4::record::{Ending, Proposal, Timestamp};
use connect4::rules::Player;
use connect4::solver::SolveError;

use super::command::{Graphics, Part, Typo};
use super::request::{Advice, Report, Request};
use super::setting::{Setting, SettingError};
use crate::net::{Feature, LinkError};

#[derive(Debug, PartialEq, Eq)]
pub enum Output {
    /// For the people.
    Reply(Reply),
    /// For the disk or the link. It is done before the replies after it are shown.
    Request(Request),
}

#[derive(Debug, PartialEq, Eq)]
pub enum Reply {
    /// The last so many discs were played. Only a bot's opening and `redo` against one play several.
    Moved {
        discs: usize,
    },
    TookBack {
        column: usize,
    },
    /// The bot to move did.
    Forfeited {
        detail: String,
    },
    /// `perfect` has just guessed, for the first time.
    BotIsUnsure,
    Resigned(Player),
    /// A resignation was taken back.
    PlaysOn(Player),
    OutOfTime(Player),
    Dealt,
    NoFairStart,
    SidesChosen {
        is_swapped: bool,
    },
    /// By the assist. The same column again is played.
    HeldBack(Oversight),
    Paused,
    Unpaused,
    NewGame,
    Rematch,
    Branched,
    Set {
        setting: Setting,
        is_fresh_board: bool,
    },
    Resumed {
        name: String,
        date: Timestamp,
        is_between_games: bool,
    },
    Describe(Part),
    /// Advice is on its way.
    Thinking,
    Advised(Box<Advice>),
    ThreatsSwitched {
        is_on: bool,
    },
    /// The labels for a side line.
    Explored(Analysis),
    /// The next discs of the line that is shown.
    MoreOfLine,
    PuzzleSet,
    Refuted(Box<Refutation>),
    PuzzleSolved {
        is_flawless: bool,
    },
    NoPuzzles {
        were_any: bool,
        /// Whether some are kept for a later day.
        will_come_back: bool,
    },
    /// The game that waited aside is in hand again.
    PuzzlesLeft,
    AnalysisSwitched {
        is_on: bool,
    },
    /// The labels for the columns are ready.
    Analysed,
    ReviewStarted,
    ReviewProgress(usize),
    Reviewed(Review),
    CoachFailed(SolveError),
    /// A guest can join now.
    Hosting,
    /// The other machine's player has, and the two share a game.
    Arrived {
        is_back: bool,
    },
    /// They lack these.
    OlderPeer(Vec<Feature>),
    /// These settings, which the guest lacks.
    TurnedOff(Vec<&'static str>),
    /// Someone else wants the empty seat, and `yes` gives it to them.
    Knocked,
    SeatKept,
    /// The same two, as the newcomer hears them.
    HostIsAsked,
    TurnedAway,
    /// This machine has a watcher's place, and a position to show.
    Watching,
    WatcherCame(String),
    WatcherLeft(String),
    Said(Talk),
    MuteSwitched {
        is_muted: bool,
    },
    Left,
    LinkLost,
    LongGone,
    Claimed {
        against: Player,
    },
    LinkFailed(LinkError),
    CutOff(Breach),
    Proposed(Proposal),
    TheyPropose(Proposal),
    Rejected {
        by: Player,
    },
    Withdrawn {
        by: Player,
    },
    /// Nobody answered a proposal.
    Lapsed,
    Asks(Question),
    Declined(Question),
    Report(Report),
    /// Nothing has changed.
    Refused(Refusal),
    Graphics(Graphics),
    Menu,
    Stats,
    Setup,
    Help,
    Quit,
}

impl Reply {
    pub fn of_ending(ending: Ending) -> Reply {
        match ending {
            Ending::Resigned(loser) => Reply::Resigned(loser),
            Ending::OutOfTime(loser) => Reply::OutOfTime(loser),
            _ => Reply::Claimed {
                against: ending.loser(),
            },
        }
    }

    /// Whether there is another position, or another result, to show.
    pub fn changes_the_board(&self) -> bool {
        matches!(
            self,
            Reply::Moved { .. }
                | Reply::TookBack { .. }
                | Reply::Forfeited { .. }
                | Reply::Resigned(_)
                | Reply::PlaysOn(_)
                | Reply::OutOfTime(_)
                | Reply::Dealt
                | Reply::SidesChosen { .. }
                | Reply::NewGame
                | Reply::Rematch
                | Reply::Branched
                | Reply::Set {
                    is_fresh_board: true,
                    ..
                }
                | Reply::Resumed { .. }
                | Reply::PuzzleSet
                | Reply::PuzzlesLeft
                | Reply::Hosting
                | Reply::Watching
                | Reply::Claimed { .. }
                | Reply::Arrived { is_back: false }
        )
    }
}

/// A line that someone has said. All of it is safe to print.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Talk {
    pub name: String,
    pub is_watcher: bool,
    pub text: String,
}

/// What `yes` would agree to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Question {
    Overwrite(String),
    Resign(Player),
    /// To leave a game of a series unfinished, for the next.
    Abandon,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Refusal {
    Mistyped(Typo),
    ColumnFull(usize),
    GameOver,
    NothingToUndo,
    NothingToRedo,
    NothingToReview,
    NoMoreOfLine,
    NotInAPuzzle,
    NoSideToChoose,
    /// The game changed before the answer came.
    QuestionLapsed,
    /// Undoing that would lose again at once.
    LostOnTime,
    /// There is no such column or row to read.
    OffTheBoard,
    // The rest are for a game between two machines.
    NotYourTurn,
    NotYourName,
    NameOfAFinishedGame,
    CoachIsSilent,
    StillJoining,
    /// A rematch has to wait for the end of this game.
    StillPlaying,
    AnswerFirst(Proposal),
    NoAnswerYet,
    AskedEnough(Proposal),
    NothingToCancel,
    NothingToClaim,
    NotBetweenMachines,
    OnlyBetweenMachines,
    OnlyWatching,
    PeerTooOld,
    NobodyToHear,
    TalkingTooFast,
}

impl From<SettingError> for Refusal {
    fn from(error: SettingError) -> Refusal {
        Refusal::Mistyped(Typo::Argument(error.into()))
    }
}

/// What the other machine did that no honest one does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Breach {
    Unreadable,
    OtherMoves,
    IllegalMove,
    FalseResult,
    UnaskedAnswer,
    ImpossibleProposal,
}
