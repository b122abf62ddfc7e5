//! Why a best move is good.

use super::explainer::{Explainer, Found, is_loss, is_win};
use super::explanation::Explanation;
use super::forcing::{self, winning_cells};
use super::plan::Plan;
use super::story::Story;
use crate::coach::threat::{is_threat, landing, open_lines, threatened_cells};
use crate::solver::SolveError;

/// With fewer discs on the board, following best play takes too long for a hint.
const DISCS_TO_FOLLOW_A_HINT: usize = 14;

impl Explainer<'_> {
    /// Why the move is the one to play, found quickly.
    pub fn why_best(mut self) -> Result<Explanation, SolveError> {
        self.can_follow &= self.before.moves().len() >= DISCS_TO_FOLLOW_A_HINT;
        let found = self.merit()?;
        self.or_line(found)
    }

    fn merit(&mut self) -> Found {
        let column = self.judged.column;
        let is_win = is_win(self.judged.value);
        if is_win && let Some(plan) = self.own_tactic(&[column]) {
            return Ok(Some(self.of_plan(plan, Story::Does)));
        }
        if let Some(block) = self.block() {
            return Ok(Some(block));
        }
        if is_loss(self.judged.value) {
            let plan = self.opponents_tactic();
            return Ok(plan.map(|plan| self.of_reply(plan, Story::LosesAnyway)));
        }
        if let Some(defence) = self.defence() {
            return Ok(Some(defence));
        }
        if let Some(plan) = self.own_threat(column)? {
            return Ok(Some(self.of_plan(plan, Story::Does)));
        }
        Ok(self.centre())
    }

    fn block(&self) -> Option<Explanation> {
        let opponent = self.after.turn();
        let board = self.before.board();
        if !is_threat(board, self.cell, opponent) {
            return None;
        }
        let mut cells = threatened_cells(board, self.cell, opponent);
        let Some(&other) = winning_cells(self.after.board(), opponent).first() else {
            return Some(self.explanation(Story::Blocks, cells, &[]));
        };
        cells.extend(threatened_cells(board, other, opponent));
        let column = other.column;
        Some(self.explanation(Story::BlocksInVain { column }, cells, &[column]))
    }

    /// The opponent had a forcing run in store, and has none now.
    fn defence(&self) -> Option<Explanation> {
        let opponent = self.after.turn();
        // A threat of one's own only puts the run off.
        if !winning_cells(self.after.board(), opponent.other()).is_empty() {
            return None;
        }
        let run = forcing::shortest_run(self.before.board(), opponent)?;
        if forcing::has_run(self.after.board(), opponent) != Some(false) {
            return None;
        }
        let plan = Plan::of_run(self.before.board(), opponent, run)?;
        let cells = [plan.cells.clone(), vec![self.cell]].concat();
        Some(self.explanation(Story::Stops(plan), cells, &[]))
    }

    /// Holds in the opening, if the disc lies on more lines than any other would, and it is proven
    /// that no other column is as good.
    fn centre(&self) -> Option<Explanation> {
        let column = self.judged.column;
        let is_only_best = self.judged.is_proven && self.judged.best_columns == [column];
        let is_central = self.before.rules().off_centre(column) <= 1;
        if !(self.is_opening() && is_only_best && is_central) {
            return None;
        }
        let board = self.before.board();
        let lines = open_lines(board, self.cell);
        let is_busiest = self
            .before
            .valid_moves()
            .filter_map(|other| landing(self.before, other))
            .all(|cell| cell == self.cell || open_lines(board, cell) < lines);
        is_busiest.then(|| self.explanation(Story::TakesCentre { lines }, vec![self.cell], &[]))
    }
}
