//! A game with all that is kept beside its moves: who played, and how it ended.

use std::fmt;
use std::num::NonZeroU64;

use super::clock::Clock;
use super::name::Name;
use super::party::Party;
use super::series::{Assist, Background, Remote, Scoreline, Series};
use super::timestamp::Timestamp;
use crate::rules::{Game, Player, Rules, Status};

/// A game with all that is saved beside it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The rules, the moves and the moves taken back.
    pub game: Game,
    /// How many of the first moves only set a position up: nobody played them. Never more than the
    /// moves; a larger number is saved as all of them.
    pub setup: usize,
    /// Who moved first, and who second.
    pub players: [Name; 2],
    /// When the game was last played.
    pub date: Option<Timestamp>,
    /// The bot that a person was playing against.
    pub bot: Option<BotSeat>,
    /// Why a bot lost the game before its end. The player to move is the one at fault.
    pub forfeit: Option<Fault>,
    /// How the game was lost, if neither on the board nor by a forfeit.
    pub ending: Option<Ending>,
    /// The run of games that this one belongs to.
    pub series: Option<Series>,
    /// The clocks, if the game is timed.
    pub clock: Option<Clock>,
    /// The player on another machine, if there is one.
    pub remote: Option<Remote>,
    /// What had to be assumed to read it from a text. This is never saved.
    pub assumptions: Vec<Assumption>,
    /// What every copy of this game has in common.
    #[doc(hidden)]
    pub identity: Option<Identity>,
    /// Whether a win against the bot earns no level, for hints or for moves that were handed in.
    #[doc(hidden)]
    pub is_helped: bool,
    /// The assist that a move was last made under.
    #[doc(hidden)]
    pub assisted: Option<Assist>,
    /// The party that this game is played at.
    #[doc(hidden)]
    pub party: Option<Box<Party>>,
    /// What the other saved games say. This is never saved.
    #[doc(hidden)]
    pub background: Option<Box<Background>>,
}

impl Record {
    /// A game between `Player 1` and `Player 2`.
    pub fn new(game: Game) -> Record {
        Record {
            game,
            setup: 0,
            players: Player::BOTH.map(Name::of),
            date: None,
            bot: None,
            forfeit: None,
            ending: None,
            series: None,
            clock: None,
            remote: None,
            assumptions: Vec::new(),
            identity: None,
            is_helped: false,
            assisted: None,
            party: None,
            background: None,
        }
    }

    /// The name of a player.
    pub fn name(&self, player: Player) -> &Name {
        &self.players[player.index()]
    }

    /// How the game stands, counting a forfeit or an ending as a loss.
    pub fn status(&self) -> Status {
        if self.game.is_over() {
            self.game.status()
        } else if self.forfeit.is_some() {
            Status::Won(self.game.turn().other())
        } else if let Some(ending) = self.ending {
            Status::Won(ending.loser().other())
        } else {
            Status::InProgress
        }
    }

    /// Whether it has a result, on the board or off it.
    #[doc(hidden)]
    pub fn is_over(&self) -> bool {
        self.status() != Status::InProgress
    }

    /// What all its copies are known by.
    #[doc(hidden)]
    pub fn id(&self) -> Option<u64> {
        Some(self.identity?.id)
    }

    /// The result in words: `Ada wins`, `Ada wins by resignation`, `Ada wins on time`,
    /// `Ada wins by abandonment`, `Ada wins by forfeit (timeout)`, `draw` or `unfinished`.
    pub fn result(&self) -> String {
        let Status::Won(winner) = self.status() else {
            return self.status().as_str().to_owned();
        };
        let winner = self.name(winner);
        if let Some(fault) = self.forfeit {
            return format!("{winner} wins by forfeit ({})", fault.as_str());
        }
        match self.ending {
            Some(Ending::Resigned(_)) => format!("{winner} wins by resignation"),
            Some(Ending::OutOfTime(_)) => format!("{winner} wins on time"),
            Some(Ending::Abandoned(_)) => format!("{winner} wins by abandonment"),
            None => format!("{winner} wins"),
        }
    }

    /// The running score of a side: its earlier wins in the series, and this game as it stands
    /// unless it is a retry.
    ///
    /// ```
    /// use connect4::record::{Ending, Reader, Series};
    /// use connect4::rules::Player;
    ///
    /// let mut series = Series::new(1);
    /// series.wins = [2, 0];
    /// let mut record = Reader::default().parse("4453")?;
    /// record.series = Some(series);
    /// record.ending = Some(Ending::Resigned(Player::Two));
    /// assert_eq!(record.wins(Player::One), 3);
    /// # Ok::<(), connect4::record::ReadError>(())
    /// ```
    pub fn wins(&self, player: Player) -> u32 {
        self.after(self.other_games()).wins[player.index()]
    }

    /// The earlier draws in the series, and this game as it stands unless it is a retry.
    pub fn draws(&self) -> u32 {
        self.after(self.other_games()).draws
    }

    /// The score of every game between these two, if that has been looked up.
    #[doc(hidden)]
    pub fn all_time(&self) -> Option<Scoreline> {
        Some(self.after(self.background.as_ref()?.all_time))
    }

    /// The side whose [`wins`](Record::wins) have reached the series' `first_to`.
    pub fn series_winner(&self) -> Option<Player> {
        let first_to = self.series?.first_to?.get();
        Player::BOTH
            .into_iter()
            .find(|&player| self.wins(player) >= first_to)
    }

    /// `setup` as it is written down, since a file with more would not open again.
    pub(super) fn setup_within_moves(&self) -> usize {
        self.setup.min(self.game.moves().len())
    }

    /// Takes the `setup` that a file gives.
    pub(super) fn set_setup(&mut self, setup: usize) -> Result<(), RecordError> {
        let moves = self.game.moves().len();
        if setup > moves {
            return Err(RecordError::TooMuchSetup { setup, moves });
        }
        self.setup = setup;
        Ok(())
    }

    pub(super) fn is_retry(&self) -> bool {
        self.series.is_some_and(|series| series.is_retry)
    }

    fn other_games(&self) -> Scoreline {
        match (&self.background, self.series) {
            (Some(background), _) => background.series,
            (None, Some(Series { wins, draws, .. })) => Scoreline { wins, draws },
            (None, None) => Scoreline::default(),
        }
    }

    fn after(&self, others: Scoreline) -> Scoreline {
        if self.is_retry() {
            others
        } else {
            others.with(self.status())
        }
    }
}

/// Tells a game from every other, in whichever file and on whichever machine it is.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Identity {
    pub id: u64,
    /// When it first had a result, in milliseconds since 1970. That is its place among results.
    pub ended: Option<NonZeroU64>,
    /// When its result last came or went. Of two copies, the one revised later speaks for the game.
    pub revised: Option<NonZeroU64>,
}

/// Which side a bot plays, and how.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BotSeat {
    /// A built-in bot's name, or [`BotSeat::PROGRAM`].
    pub kind: Name,
    /// The side that it plays.
    pub side: Player,
    /// The seed of its random choices.
    pub seed: u64,
}

impl BotSeat {
    /// The `kind` of a bot that is another program. Its command is never saved.
    pub const PROGRAM: &str = "program";
}

/// How a game was lost before the board decided it. It names the loser, who need not be the player
/// to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// This player gave up.
    Resigned(Player),
    /// This player's clock ran out.
    OutOfTime(Player),
    /// This player was gone from a timed game between two machines, and the other claimed it.
    Abandoned(Player),
}

impl Ending {
    /// Who lost.
    pub fn loser(self) -> Player {
        match self {
            Ending::Resigned(loser) | Ending::OutOfTime(loser) | Ending::Abandoned(loser) => loser,
        }
    }

    /// For when the two change sides.
    #[doc(hidden)]
    pub fn reversed(mut self) -> Ending {
        let (Ending::Resigned(loser) | Ending::OutOfTime(loser) | Ending::Abandoned(loser)) =
            &mut self;
        *loser = loser.other();
        self
    }

    /// `resigned`, `time` or `abandoned`.
    pub fn as_str(self) -> &'static str {
        match self {
            Ending::Resigned(_) => "resigned",
            Ending::OutOfTime(_) => "time",
            Ending::Abandoned(_) => "abandoned",
        }
    }

    /// The ending that a file gives for `game`, beside its `forfeit`.
    pub(super) fn parse(
        text: &str,
        loser: Player,
        game: &Game,
        forfeit: Option<Fault>,
    ) -> Result<Ending, RecordError> {
        if game.is_over() {
            return Err(RecordError::EndingAfterEnd);
        }
        if forfeit.is_some() {
            return Err(RecordError::EndingAfterForfeit);
        }
        [
            Ending::Resigned(loser),
            Ending::OutOfTime(loser),
            Ending::Abandoned(loser),
        ]
        .into_iter()
        .find(|ending| ending.as_str().eq_ignore_ascii_case(text))
        .ok_or(RecordError::UnknownEnding)
    }
}

/// How a bot forfeits a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Fault {
    /// No reply came in time.
    Timeout,
    /// The program ended, or could not be started again.
    Crash,
    /// The reply was not a column number.
    BadReply,
    /// The column was full, or off the board.
    IllegalMove,
}

impl Fault {
    /// `timeout`, `crash`, `bad-reply` or `illegal-move`.
    pub fn as_str(self) -> &'static str {
        match self {
            Fault::Timeout => "timeout",
            Fault::Crash => "crash",
            Fault::BadReply => "bad-reply",
            Fault::IllegalMove => "illegal-move",
        }
    }

    /// The fault that a file gives for `game`.
    pub(super) fn parse(text: &str, game: &Game) -> Result<Fault, RecordError> {
        if game.is_over() {
            return Err(RecordError::ForfeitAfterEnd);
        }
        [
            Fault::Timeout,
            Fault::Crash,
            Fault::BadReply,
            Fault::IllegalMove,
        ]
        .into_iter()
        .find(|fault| fault.as_str().eq_ignore_ascii_case(text))
        .ok_or(RecordError::UnknownFault)
    }
}

/// What a text left open, and how the [`Reader`](crate::record::Reader) settled it. Show it to
/// whoever gave the text.
///
/// ```
/// use connect4::record::{Assumption, Reader};
///
/// let record = Reader::default().parse("7/7/7/7/7/2yr3")?;
/// assert_eq!(record.assumptions, [Assumption::MovedFirst("red".into())]);
/// # Ok::<(), connect4::record::ReadError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Assumption {
    /// Both sides have as many discs, and this colour or mark moved first. It is safe to print.
    MovedFirst(String),
    /// The lists are the columns of the usual board, though they could be the rows of another.
    ListsAreColumns,
    /// The cells could be read in another way, or only in an unusual one. These words say which way
    /// was taken, and are safe to print.
    Layout(String),
    /// The game has these rules, though something that was not understood might give others.
    Rules(Rules),
    /// The text tells of a win by forfeit or the like, but not whose. The game is left unfinished.
    WonOffTheBoard,
}

impl fmt::Display for Assumption {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Assumption::MovedFirst(mark) => write!(
                f,
                "both sides have as many discs, so it is assumed that {mark} moved first \
                 and has the next turn"
            ),
            Assumption::WonOffTheBoard => f.write_str(
                "the moves do not end the game, so it is assumed that it was won off the board; \
                 it is read as unfinished",
            ),
            Assumption::Layout(how) => write!(f, "it is assumed that the board is written {how}"),
            Assumption::Rules(rules) => write!(
                f,
                "it is assumed that the game is {rules}; give other rules with --size and --connect"
            ),
            Assumption::ListsAreColumns => f.write_str(
                "it is assumed that each list is a column; \
                 if each is a row, give the size with --columns and --rows",
            ),
        }
    }
}

/// What a file says of a game, and cannot be so.
#[derive(Debug, thiserror::Error)]
pub enum RecordError {
    #[error("`setup` is {setup}, but `moves` has only {moves}")]
    TooMuchSetup { setup: usize, moves: usize },
    #[error("a game that was played to its end cannot have another ending")]
    EndingAfterEnd,
    #[error("a game that was forfeited cannot have another ending")]
    EndingAfterForfeit,
    #[error("an ending is resigned, time or abandoned")]
    UnknownEnding,
    #[error("a game that was played to its end cannot have a forfeit")]
    ForfeitAfterEnd,
    #[error("a forfeit is timeout, crash, bad-reply or illegal-move")]
    UnknownFault,
}
