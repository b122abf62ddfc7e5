//! The solver as its users see it.

use super::bounds::Bounds;
use super::control::Control;
use super::error::SolveError;
use super::options::Options;
use super::position::{After, Position};
use super::proof::Proof;
use super::score::{Score, WeakScore};
use super::workspace::Workspace;
use crate::rules::{Game, Rules};

/// Whether bounds say all that was asked.
type Enough = fn(Bounds) -> bool;

/// Finds exact scores, and keeps what it learns from one position to the next on the same board.
#[derive(Default)]
pub struct Solver {
    pub(super) workspace: Workspace,
}

impl Solver {
    /// A solver that has not allocated anything yet.
    pub fn new(options: Options) -> Solver {
        Solver {
            workspace: Workspace::new(options, false),
        }
    }

    /// A solver that takes smaller tables if those in `options` are not to be had. That costs
    /// time, and changes no score.
    pub(crate) fn shrinking_to_fit(options: Options) -> Solver {
        Solver {
            workspace: Workspace::new(options, true),
        }
    }

    /// Whether it takes games with these rules: whether columns x (rows + 1) is at most 128. The
    /// opening of a large board can still take longer than anyone would wait.
    ///
    /// ```
    /// use connect4::rules::Rules;
    /// use connect4::solver::Solver;
    ///
    /// assert!(Solver::supports(Rules::new(10, 7, 5)?));
    /// assert!(!Solver::supports(Rules::new(12, 12, 4)?));
    /// # Ok::<(), connect4::rules::RulesError>(())
    /// ```
    pub fn supports(rules: Rules) -> bool {
        Position::can_hold(rules)
    }

    /// The score for the player to move.
    pub fn score(&mut self, game: &Game) -> Result<Score, SolveError> {
        self.score_of(Position::of(game)?)
    }

    /// Only whether the player to move wins, draws or loses, which is often much quicker.
    pub fn weak_score(&mut self, game: &Game) -> Result<WeakScore, SolveError> {
        let proof = self.prove(Position::of(game)?, Bounds::names_the_winner)?;
        Ok(proof.score().start().weak())
    }

    /// The score of each column for the player to move; `None` for a full column.
    pub fn scores_by_column(&mut self, game: &Game) -> Result<Vec<Option<Score>>, SolveError> {
        self.lower_bounds_by_column(game, Bounds::is_exact)
    }

    /// As [`scores_by_column`](Self::scores_by_column), but only who wins.
    pub fn weak_scores_by_column(
        &mut self,
        game: &Game,
    ) -> Result<Vec<Option<WeakScore>>, SolveError> {
        let bounds = self.lower_bounds_by_column(game, Bounds::names_the_winner)?;
        Ok(bounds.iter().map(|bound| bound.map(Score::weak)).collect())
    }

    /// [`scores_by_column`](Self::scores_by_column) for a board of up to seven columns. A wider
    /// one is [`SolveError::NotStandard`].
    pub fn column_scores(&mut self, game: &Game) -> Result<[Option<Score>; 7], SolveError> {
        let mut scores = [None; 7];
        let Some(in_use) = scores.get_mut(..game.rules().columns()) else {
            return Err(SolveError::NotStandard(game.rules()));
        };
        in_use.copy_from_slice(&self.scores_by_column(game)?);
        Ok(scores)
    }

    /// Forgets all that was learnt, and leaves the table allocated and ready.
    pub fn clear(&mut self) -> Result<(), SolveError> {
        self.workspace.tables()?.clear();
        Ok(())
    }

    /// The handle that watches and cancels this solver's searches.
    pub fn control(&self) -> &Control {
        self.workspace.control()
    }

    /// Allocates the tables now, so that no later search can fail for lack of memory.
    pub(crate) fn allocate(&mut self) -> Result<(), SolveError> {
        self.workspace.tables().map(drop)
    }

    pub(crate) fn score_of(&mut self, position: Position) -> Result<Score, SolveError> {
        Ok(*self.prove(position, Bounds::is_exact)?.score().start())
    }

    pub(crate) fn score_of_move(&mut self, after: After) -> Result<Score, SolveError> {
        match after {
            After::End(score) => Ok(score),
            After::Position(next) => Ok(-self.score_of(next)?),
        }
    }

    /// Whether the position scores more than `score`: one probe, where a score takes several.
    pub(crate) fn beats(&mut self, position: Position, score: Score) -> Result<bool, SolveError> {
        self.workspace.reaches(position, score.value() + 1)
    }

    /// Whether a move scores at least `score` for the player who makes it.
    pub(crate) fn achieves(&mut self, after: After, score: Score) -> Result<bool, SolveError> {
        match after {
            After::End(exact) => Ok(exact.value() >= score.value()),
            After::Position(next) => Ok(!self.beats(next, -score)?),
        }
    }

    fn prove(&mut self, position: Position, enough: Enough) -> Result<Proof, SolveError> {
        let mut proof = Proof::of(position);
        self.narrow_score(position, &mut proof, enough)?;
        Ok(proof)
    }

    /// The position comes first: its score caps every column's, and is what a watcher waits for.
    fn lower_bounds_by_column(
        &mut self,
        game: &Game,
        enough: Enough,
    ) -> Result<Vec<Option<Score>>, SolveError> {
        let position = Position::of(game)?;
        let mut proof = self.prove(position, enough)?;
        proof.turn_to_columns(position);
        for (column, after) in position.moves() {
            self.narrow_column(column, after, &mut proof, enough)?;
        }
        let columns = proof.columns().into_iter();
        Ok(columns.map(|scores| Some(*scores?.start())).collect())
    }

    pub(super) fn narrow_score(
        &mut self,
        position: Position,
        proof: &mut Proof,
        enough: Enough,
    ) -> Result<(), SolveError> {
        let known = proof.score;
        self.workspace
            .narrow(position, known, enough, |bounds, control| {
                proof.score = bounds;
                control.publish(proof);
            })
    }

    pub(super) fn narrow_column(
        &mut self,
        column: usize,
        after: After,
        proof: &mut Proof,
        enough: Enough,
    ) -> Result<(), SolveError> {
        let (After::Position(next), Some(known)) = (after, proof.columns[column]) else {
            return Ok(());
        };
        self.workspace
            .narrow(next, -known, enough, |bounds, control| {
                proof.columns[column] = Some(-bounds);
                control.publish(proof);
            })
    }
}
