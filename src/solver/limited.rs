//! What the solver can prove with a fixed amount of work, while someone waits.

use super::bounds::Bounds;
use super::engine::Solver;
use super::error::SolveError;
use super::position::Position;
use super::proof::Proof;
use super::shape::bits_for;
use crate::rules::Rules;

/// The nodes that take about a second on this board. A board of more than 64 bits is slower, and
/// so is one of many columns.
pub fn nodes_for_a_second(rules: Rules) -> u64 {
    let slowness = if bits_for(rules) > 64 { 2 } else { 1 } * rules.columns().max(8) as u64;
    80_000_000 / slowness
}

impl Solver {
    /// What `work` returns, or `None` if its searches need more than `nodes`.
    pub(crate) fn within<T>(
        &mut self,
        nodes: u64,
        work: impl FnOnce(&mut Solver) -> Result<T, SolveError>,
    ) -> Result<Option<T>, SolveError> {
        self.workspace.nodes_left = Some(nodes);
        let result = work(self);
        let is_spent = self.workspace.nodes_left.take() == Some(0);
        match result {
            Err(SolveError::Cancelled) if is_spent => Ok(None),
            result => result.map(Some),
        }
    }

    /// Forgets all that was learnt, so that the same work proves the same whatever came before.
    pub(crate) fn start_afresh(&mut self) -> Result<(), SolveError> {
        self.workspace.tables()?.forget();
        Ok(())
    }

    /// What `nodes` prove of a position and its columns. If it is sure of a draw or a win, one of
    /// the columns shows it. The others are left alone if the position's bounds are `enough`.
    pub(crate) fn prove_within(
        &mut self,
        position: Position,
        nodes: u64,
        enough: fn(Bounds) -> bool,
    ) -> Result<Proof, SolveError> {
        let mut proof = Proof::of(position);
        let for_columns = nodes / 3;
        let unused = self.left_over(nodes - for_columns, |solver| {
            solver.narrow_score(position, &mut proof, Bounds::is_exact)
        })?;
        proof.turn_to_columns(position);
        if proof.score.lower >= 0 || proof.score.is_exact() {
            self.find_proven_column(position, &mut proof)?;
        }
        if !enough(proof.score) {
            self.narrow_columns(position, &mut proof, for_columns + unused)?;
        }
        Ok(proof)
    }

    /// How many of `nodes` `work` does not need.
    fn left_over(
        &mut self,
        nodes: u64,
        work: impl FnOnce(&mut Solver) -> Result<(), SolveError>,
    ) -> Result<u64, SolveError> {
        let left = self.within(nodes, |solver| {
            work(solver).map(|()| solver.workspace.nodes_left)
        })?;
        Ok(left.flatten().unwrap_or(0))
    }

    /// Shares `nodes` out among the columns. What the easy ones leave goes to the hard ones.
    fn narrow_columns(
        &mut self,
        position: Position,
        proof: &mut Proof,
        nodes: u64,
    ) -> Result<(), SolveError> {
        let mut left = nodes;
        for _ in 0..2 {
            let is_open = |column: usize| proof.columns[column].is_some_and(|b| !b.is_exact());
            let open: Vec<_> = position.moves().filter(|&(c, _)| is_open(c)).collect();
            for (done, &(column, after)) in open.iter().enumerate() {
                let share = left / (open.len() - done) as u64;
                left -= share;
                left += self.left_over(share, |solver| {
                    solver.narrow_column(column, after, proof, Bounds::is_exact)
                })?;
            }
        }
        let best = proof.columns.iter().flatten().copied();
        proof.score = best.reduce(Bounds::better_of).unwrap_or(proof.score);
        Ok(())
    }

    /// The table holds most of one column's proof, but does not say whose. Each is tried for a
    /// little longer in turn, since any other may be out of reach.
    fn find_proven_column(
        &mut self,
        position: Position,
        proof: &mut Proof,
    ) -> Result<(), SolveError> {
        let least = *proof.score().start();
        for nodes in std::iter::successors(Some(1_000u64), |nodes| nodes.checked_mul(4)) {
            for (column, after) in position.moves() {
                if self.within(nodes, |solver| solver.achieves(after, least))? == Some(true)
                    && let Some(bounds) = &mut proof.columns[column]
                {
                    bounds.lower = bounds.lower.max(least.value());
                    return Ok(());
                }
            }
        }
        Ok(())
    }
}
