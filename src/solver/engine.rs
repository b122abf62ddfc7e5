//! The solver as its users see it.

use std::fmt;
use std::num::NonZeroUsize;

use super::bits::COLUMNS;
use super::book::Book;
use super::control::Control;
use super::lanes::Cpu;
use super::node::Node;
use super::position::{After, Position};
use super::score::Score;
use super::search::{Context, NEAR_BYTES, Stopped};
use super::table::Table;
use super::team::Prober;
use crate::rules::{Game, Rules};

/// How a [`Solver`] works. Change the fields of [`Options::default`]; none changes a score.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// Whether to use the built-in opening book. On by default.
    pub book: bool,
    /// How many threads search. One for each core by default.
    pub threads: NonZeroUsize,
    /// The size of the table in MiB, allocated by the first search. 64 by default.
    pub hash_mib: usize,
    /// The handle that watches and cancels the searches.
    pub control: Control,
}

impl Default for Options {
    fn default() -> Options {
        let threads = std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
        Options {
            book: true,
            threads,
            hash_mib: 64,
            control: Control::default(),
        }
    }
}

/// Finds exact scores, and keeps what it learns from one position to the next.
#[derive(Default)]
pub struct Solver {
    options: Options,
    tables: Option<Tables>,
}

struct Tables {
    shared: Table,
    /// One for each thread.
    near: Vec<Table>,
}

impl Solver {
    /// A solver that has not allocated anything yet.
    pub fn new(options: Options) -> Solver {
        Solver {
            options,
            tables: None,
        }
    }

    /// The score for the player to move.
    pub fn score(&mut self, game: &Game) -> Result<Score, SolveError> {
        self.score_of(Position::of(game)?)
    }

    /// The score of each column for the player to move; `None` for a full column.
    pub fn column_scores(&mut self, game: &Game) -> Result<[Option<Score>; COLUMNS], SolveError> {
        let mut scores = [None; COLUMNS];
        for (column, after) in Position::of(game)?.moves() {
            scores[column] = Some(self.score_of_move(after)?);
        }
        Ok(scores)
    }

    /// Forgets all that was learnt, and leaves the table allocated and ready.
    pub fn clear(&mut self) -> Result<(), SolveError> {
        let tables = Tables::of(&mut self.tables, &self.options)?;
        tables.shared.clear();
        tables.near.iter_mut().for_each(Table::clear);
        Ok(())
    }

    /// The handle that watches and cancels this solver's searches.
    pub fn control(&self) -> &Control {
        &self.options.control
    }

    pub(crate) fn score_of(&mut self, position: Position) -> Result<Score, SolveError> {
        let score = match self.unsettled(position) {
            Ok(node) => self.prober()?.solve(&node)?,
            Err(exact) => exact,
        };
        Ok(Score::new(score))
    }

    pub(crate) fn score_of_move(&mut self, after: After) -> Result<Score, SolveError> {
        match after {
            After::End(score) => Ok(score),
            After::Position(next) => Ok(-self.score_of(next)?),
        }
    }

    /// Whether the position scores more than `score`: one probe, where a score takes several.
    pub(crate) fn beats(&mut self, position: Position, score: Score) -> Result<bool, SolveError> {
        let bound = match self.unsettled(position) {
            Err(exact) => exact,
            Ok(node) => self.prober()?.probe(&node, score.value() + 1)?,
        };
        Ok(bound > score.value())
    }

    /// Whether a move scores at least `score` for the player who makes it.
    pub(crate) fn achieves(&mut self, after: After, score: Score) -> Result<bool, SolveError> {
        match after {
            After::End(exact) => Ok(exact >= score),
            After::Position(next) => Ok(!self.beats(next, -score)?),
        }
    }

    /// The node to search, or the score if none is needed.
    fn unsettled(&self, position: Position) -> Result<Node, i32> {
        let node = position.node()?;
        self.book().score(&node).map_or(Ok(node), Err)
    }

    fn book(&self) -> Book<'static> {
        if self.options.book {
            Book::built_in()
        } else {
            Book::NONE
        }
    }

    fn prober(&mut self) -> Result<Prober<'_>, SolveError> {
        let (book, control) = (self.book(), &self.options.control);
        let tables = Tables::of(&mut self.tables, &self.options)?;
        let context = Context {
            table: &tables.shared,
            book,
            control,
            cpu: Cpu::detect(),
        };
        Ok(Prober {
            context,
            near_tables: &tables.near,
        })
    }
}

impl Tables {
    fn of<'a>(
        slot: &'a mut Option<Tables>,
        options: &Options,
    ) -> Result<&'a mut Tables, SolveError> {
        let allocate = || {
            let shared = Table::of_mib(options.hash_mib)?;
            let near = (0..options.threads.get()).map(|_| Table::new(NEAR_BYTES));
            Some(Tables {
                shared,
                near: near.collect::<Option<_>>()?,
            })
        };
        if slot.is_none() {
            *slot = allocate();
        }
        slot.as_mut()
            .ok_or(SolveError::OutOfMemory(options.hash_mib))
    }
}

/// Why there is no score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SolveError {
    /// The game has these rules, not [`Rules::STANDARD`].
    NotStandard(Rules),
    /// The game has been won or drawn already.
    GameOver,
    /// A table of this many MiB could not be allocated.
    OutOfMemory(usize),
    /// [`Control::cancel`] was called.
    Cancelled,
}

impl From<Stopped> for SolveError {
    fn from(_: Stopped) -> SolveError {
        SolveError::Cancelled
    }
}

impl fmt::Display for SolveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            SolveError::NotStandard(rules) => {
                write!(
                    f,
                    "the solver knows only the standard game, {}, not {rules}",
                    Rules::STANDARD
                )
            }
            SolveError::GameOver => write!(f, "the game is over"),
            SolveError::OutOfMemory(mib) => write!(f, "cannot allocate a table of {mib} MiB"),
            SolveError::Cancelled => write!(f, "the search was cancelled"),
        }
    }
}

impl std::error::Error for SolveError {}
