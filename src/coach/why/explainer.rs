//! What `merit` and `fault` share in finding the reason for a move. A reason is offered only for an
//! outcome that is already proven, and only if it sets the move apart from the others.

use super::explanation::Explanation;
use super::plan::Plan;
use super::story::Story;
use crate::bots::lookahead::Value;
use crate::coach::best_play::{self, after, by_preference};
use crate::rules::{Cell, Game, Rules};
use crate::solver::{Outcome, Score, SolveError, Solver, nodes_for_a_second};

/// How many moves are given after one that has no simple reason.
const SHORT_LINE: usize = 3;
/// The centre is a reason until there are this many discs for each column.
const OPENING_DISCS_PER_COLUMN: usize = 2;

/// What is known of the move to explain.
#[derive(Clone, Copy)]
pub struct Judged<'a> {
    pub column: usize,
    pub value: Value,
    pub score: Option<Score>,
    pub best_value: Value,
    pub best_score: Option<Score>,
    pub best_columns: &'a [usize],
    /// Whether all of the above is exact.
    pub is_proven: bool,
}

pub(super) type Found = Result<Option<Explanation>, SolveError>;

pub struct Explainer<'a> {
    pub(super) solver: &'a mut Solver,
    pub(super) before: &'a Game,
    pub(super) after: Game,
    /// Where the disc landed.
    pub(super) cell: Cell,
    pub(super) judged: Judged<'a>,
    /// Whether the solver may be asked anything.
    has_solver: bool,
    /// Whether it may be asked how the game goes on.
    pub(super) can_follow: bool,
}

impl<'a> Explainer<'a> {
    /// The judged column must be open in `before`, and the solver must have time for that board.
    pub fn new(solver: &'a mut Solver, before: &'a Game, judged: Judged<'a>) -> Explainer<'a> {
        let after = after(before, judged.column);
        Explainer {
            solver,
            before,
            cell: after.last_move().expect("a move was just made"),
            after,
            judged,
            has_solver: true,
            can_follow: true,
        }
    }

    /// What `explain` finds. Off the standard board it does without the solver, unless the move's
    /// value is proven and the rest takes only a moment.
    pub fn in_time(
        solver: &mut Solver,
        before: &Game,
        judged: Judged,
        explain: impl Fn(Explainer) -> Result<Explanation, SolveError>,
    ) -> Result<Explanation, SolveError> {
        let rules = before.rules();
        let with_solver = |solver: &mut Solver| explain(Explainer::new(solver, before, judged));
        if rules == Rules::STANDARD {
            return with_solver(solver);
        }
        if Solver::supports(rules)
            && judged.is_proven
            && let Some(found) = solver.within(nodes_for_a_second(rules) / 4, with_solver)?
        {
            return Ok(found);
        }
        explain(Explainer {
            has_solver: false,
            can_follow: false,
            ..Explainer::new(solver, before, judged)
        })
    }

    pub(super) fn is_opening(&self) -> bool {
        self.before.moves().len() < OPENING_DISCS_PER_COLUMN * self.before.rules().columns()
    }

    pub(super) fn own_tactic(&self, columns: &[usize]) -> Option<Plan> {
        Plan::tactic(self.before.board(), self.before.turn(), columns)
    }

    pub(super) fn opponents_tactic(&self) -> Option<Plan> {
        if !is_loss(self.judged.value) {
            return None;
        }
        let replies = by_preference(&self.after);
        Plan::tactic(self.after.board(), self.after.turn(), &replies)
    }

    /// The threat on which the mover wins after `column`, which is a best move.
    pub(super) fn own_threat(&mut self, column: usize) -> Result<Option<Plan>, SolveError> {
        let score = match self.judged.best_score {
            Some(score) if self.can_follow && score > Score::DRAW => score,
            _ => return Ok(None),
        };
        let next = after(self.before, column);
        let rest = best_play::best_moves(self.solver, &next, -score, usize::MAX)?;
        let moves = [vec![column], rest].concat();
        Ok(Plan::deciding_threat(
            self.before.board(),
            self.before.turn(),
            moves,
        ))
    }

    pub(super) fn or_line(
        &mut self,
        found: Option<Explanation>,
    ) -> Result<Explanation, SolveError> {
        if let Some(explanation) = found {
            return Ok(explanation);
        }
        let replies = match self.judged.score {
            Some(score) if self.has_solver => {
                let limit = if self.can_follow { SHORT_LINE } else { 1 };
                best_play::best_moves(self.solver, &self.after, -score, limit)?
            }
            _ => Vec::new(),
        };
        Ok(self.explanation(Story::Deep(self.judged.value), Vec::new(), &replies))
    }

    /// For a plan of the mover's.
    pub(super) fn of_plan(&self, plan: Plan, story: fn(Plan) -> Story) -> Explanation {
        let cells = plan.cells.clone();
        let line = plan.moves.clone();
        Explanation::new(
            self.before.turn(),
            self.judged.column,
            story(plan),
            cells,
            line,
        )
    }

    /// For a plan of the opponent's.
    pub(super) fn of_reply(&self, plan: Plan, story: fn(Plan) -> Story) -> Explanation {
        let cells = plan.cells.clone();
        let replies = plan.moves.clone();
        self.explanation(story(plan), cells, &replies)
    }

    /// Its line is the move and then `replies`.
    pub(super) fn explanation(
        &self,
        story: Story,
        cells: Vec<Cell>,
        replies: &[usize],
    ) -> Explanation {
        let column = self.judged.column;
        let line = [&[column], replies].concat();
        Explanation::new(self.before.turn(), column, story, cells, line)
    }
}

pub(super) fn is_win(value: Value) -> bool {
    matches!(value, Value::Proven(Outcome::Win(_)))
}

pub(super) fn is_loss(value: Value) -> bool {
    matches!(value, Value::Proven(Outcome::Loss(_)))
}
