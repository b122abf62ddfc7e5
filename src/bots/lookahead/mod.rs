//! A depth-limited search for boards of any size. It counts work, never time, so its answers are
//! the same on every machine.

mod alpha_beta;
mod board;
mod finding;

pub use finding::{Finding, Value};

use self::alpha_beta::{AlphaBeta, Memo, NO_MEMO};
use self::board::CountingBoard;
use crate::rules::{Game, PossibleLine};
use crate::solver::{Bounds, Control};

/// Searches ever deeper, until the work allowed is done.
pub struct Lookahead {
    control: Control,
    /// Kept only to save allocating it; each search starts afresh.
    memos: Vec<Memo>,
}

impl Lookahead {
    pub fn new(control: Control) -> Lookahead {
        Lookahead {
            control,
            memos: Vec::new(),
        }
    }

    /// Each column at the greatest depth that `effort` covers; `None` if it is full. It leaves a
    /// column alone once it knows who wins there, which is all that a player needs.
    pub fn search(&mut self, game: &Game, effort: Effort) -> Vec<Option<Finding>> {
        self.search_noticing(game, effort, |_| true)
    }

    /// As [`search`](Self::search), but blind to each line that `notices` turns down. What it
    /// takes for proven may then be false.
    pub fn search_noticing(
        &mut self,
        game: &Game,
        effort: Effort,
        notices: impl FnMut(PossibleLine) -> bool,
    ) -> Vec<Option<Finding>> {
        let board = CountingBoard::noticing(game, notices);
        deepen(&mut self.start(board, effort), game, effort)
    }

    /// As [`search`](Self::search), with a quarter more work to find out just how long each win
    /// and loss takes.
    fn search_for_scores(&mut self, game: &Game, effort: Effort) -> Vec<Option<Finding>> {
        let mut search = self.start(CountingBoard::noticing(game, |_| true), effort);
        let mut findings = deepen(&mut search, game, effort);
        search.work_left = search.work_left.saturating_add(effort.work / 4);
        for depth in 1..=greatest_depth(game, effort) {
            for (column, finding) in findings.iter_mut().enumerate() {
                if let Some(finding) = finding
                    && finding.is_decided(game)
                    && !finding.bounds.is_exact()
                {
                    match search.time_the_end(column, finding.bounds, depth) {
                        Some(bounds) => finding.bounds = bounds,
                        None => return findings,
                    }
                }
            }
        }
        findings
    }

    /// Every column's score as nearly as `effort` finds it, on top of what is `proven` some other
    /// way. If that is all of it, there is no search.
    pub fn fill_in(
        &mut self,
        game: &Game,
        effort: Effort,
        proven: &[Option<Bounds>],
    ) -> Vec<Option<Finding>> {
        if !proven.is_empty() && proven.iter().flatten().all(|bounds| bounds.is_exact()) {
            let finding = |bounds: &Option<Bounds>| bounds.map(Finding::from);
            return proven.iter().map(finding).collect();
        }
        let mut findings = self.search_for_scores(game, effort);
        for pair in findings.iter_mut().zip(proven) {
            if let (Some(finding), Some(bounds)) = pair {
                finding.narrow(*bounds);
            }
        }
        findings
    }

    fn start(&mut self, board: CountingBoard, effort: Effort) -> AlphaBeta<'_> {
        self.memos.clear();
        self.memos
            .resize(1 << (2 * effort.depth.clamp(2, 8)), NO_MEMO);
        AlphaBeta::new(board, &mut self.memos, &self.control)
    }
}

/// How hard to think.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    /// How many discs ahead to look, not counting forced moves.
    pub depth: u32,
    /// Roughly how many lines and columns to examine.
    pub work: u64,
}

impl Effort {
    pub const HARD: Effort = Effort {
        depth: u32::MAX,
        work: 20_000_000,
    };
}

fn deepen(search: &mut AlphaBeta, game: &Game, effort: Effort) -> Vec<Option<Finding>> {
    let mut findings: Vec<Option<Finding>> = vec![None; game.rules().columns()];
    for depth in 1..=greatest_depth(game, effort) {
        // Estimates from different depths do not compare, so an unfinished depth is dropped.
        let mut deeper = findings.clone();
        for column in game.valid_moves() {
            if !findings[column].is_some_and(|finding| finding.is_decided(game)) {
                let Some(finding) = search.examine(column, depth) else {
                    return findings;
                };
                deeper[column] = Some(finding);
            }
        }
        findings = deeper;
        // The first depth is free, so that there is always an answer.
        search.work_left = search.work_left.min(effort.work);
    }
    findings
}

fn greatest_depth(game: &Game, effort: Effort) -> u32 {
    let empty_cells = game.rules().cells() - game.moves().len();
    effort.depth.min(empty_cells as u32)
}
