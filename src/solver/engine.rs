//! The solver as its users see it.

use super::bits::COLUMNS;
use super::book::Book;
use super::control::Control;
use super::cpu::Cpu;
use super::error::SolveError;
use super::memory::Tables;
use super::node::Node;
use super::options::Options;
use super::position::{After, Position};
use super::prober::Prober;
use super::score::Score;
use super::search::Context;
use crate::rules::{Game, Rules};

/// Finds exact scores, and keeps what it learns from one position to the next.
#[derive(Default)]
pub struct Solver {
    options: Options,
    tables: Option<Tables>,
    /// Whether smaller tables will do when memory is short.
    may_shrink: bool,
}

impl Solver {
    /// A solver that has not allocated anything yet.
    pub fn new(options: Options) -> Solver {
        Solver {
            options,
            tables: None,
            may_shrink: false,
        }
    }

    /// A solver that takes smaller tables if those in `options` are not to be had. That costs
    /// time, and changes no score.
    pub(crate) fn shrinking_to_fit(options: Options) -> Solver {
        Solver {
            may_shrink: true,
            ..Solver::new(options)
        }
    }

    /// Whether it can solve games with these rules.
    ///
    /// ```
    /// use connect4::rules::Rules;
    /// use connect4::solver::Solver;
    ///
    /// assert!(Solver::supports(Rules::STANDARD));
    /// assert!(!Solver::supports(Rules::new(20, 20, 4)?));
    /// # Ok::<(), connect4::rules::RulesError>(())
    /// ```
    pub fn supports(rules: Rules) -> bool {
        Position::can_hold(rules)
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
        self.allocate()?;
        self.tables.iter_mut().for_each(Tables::clear);
        Ok(())
    }

    /// The handle that watches and cancels this solver's searches.
    pub fn control(&self) -> &Control {
        &self.options.control
    }

    /// Allocates the tables now, so that no later search can fail for lack of memory.
    pub(crate) fn allocate(&mut self) -> Result<(), SolveError> {
        self.prober().map(drop)
    }

    pub(crate) fn score_of(&mut self, position: Position) -> Result<Score, SolveError> {
        match self.unsettled(position) {
            Ok(node) => Ok(self.prober()?.solve(&node)?),
            Err(exact) => Ok(exact),
        }
    }

    pub(crate) fn score_of_move(&mut self, after: After) -> Result<Score, SolveError> {
        match after {
            After::End(score) => Ok(score),
            After::Position(next) => Ok(-self.score_of(next)?),
        }
    }

    /// Whether the position scores more than `score`: one probe, where a score takes several.
    pub(crate) fn beats(&mut self, position: Position, score: Score) -> Result<bool, SolveError> {
        match self.unsettled(position) {
            Ok(node) => Ok(self.prober()?.reaches(&node, score.value() + 1)?),
            Err(exact) => Ok(exact > score),
        }
    }

    /// Whether a move scores at least `score` for the player who makes it.
    pub(crate) fn achieves(&mut self, after: After, score: Score) -> Result<bool, SolveError> {
        match after {
            After::End(exact) => Ok(exact >= score),
            After::Position(next) => Ok(!self.beats(next, -score)?),
        }
    }

    /// The node to search, or the score if none is needed.
    fn unsettled(&self, position: Position) -> Result<Node, Score> {
        let node = position.node()?;
        match self.book().score(&node) {
            Some(score) => Err(Score::new(score)),
            None => Ok(node),
        }
    }

    fn book(&self) -> Book<'static> {
        if self.options.book {
            Book::built_in()
        } else {
            Book::NONE
        }
    }

    fn prober(&mut self) -> Result<Prober<'_>, SolveError> {
        if self.tables.is_none() {
            self.tables = if self.may_shrink {
                Tables::largest_that_fit(&self.options)
            } else {
                Tables::as_asked(&self.options)
            };
        }
        let Some(tables) = &self.tables else {
            return Err(SolveError::OutOfMemory(self.options.hash_mib));
        };
        let context = Context {
            table: &tables.shared,
            book: self.book(),
            control: &self.options.control,
            cpu: Cpu::detect(),
        };
        Ok(Prober {
            context,
            near_tables: &tables.near,
        })
    }
}
