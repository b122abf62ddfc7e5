//! Finds why a best move is good, and what a worse one missed or allows. A reason is offered only
//! for an outcome that is already proven, and only if it sets the move apart from the others.

use super::explanation::{Explanation, Story};
use super::forcing::{self, winning_cells};
use super::plan::Plan;
use crate::bots::lookahead::Value;
use crate::coach::best_play::{self, after, by_preference};
use crate::coach::threat::{above, is_threat, landing, open_lines, threatened_cells};
use crate::rules::{Cell, Game, Rules};
use crate::solver::{Outcome, Score, SolveError, Solver, nodes_for_a_second};

/// How many moves are given after one that has no simple reason.
const SHORT_LINE: usize = 3;
/// The centre is a reason until there are this many discs for each column.
const OPENING_DISCS_PER_COLUMN: usize = 2;
/// With fewer discs on the board, following best play takes too long for a hint.
const DISCS_TO_FOLLOW_A_HINT: usize = 14;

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

type Explained = Result<Option<Explanation>, SolveError>;

pub struct Explainer<'a> {
    solver: &'a mut Solver,
    before: &'a Game,
    after: Game,
    /// Where the disc landed.
    cell: Cell,
    judged: Judged<'a>,
    /// Whether the solver may be asked anything.
    has_solver: bool,
    /// Whether it may be asked how the game goes on.
    can_follow: bool,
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

    /// Calls `explain` with an explainer. Off the standard board that has no solver, unless the
    /// move's value is proven and the searches take only a moment.
    pub fn run(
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
}

/// The merits of a best move.
impl Explainer<'_> {
    /// Why the move is the one to play, found quickly.
    pub fn why_best(mut self) -> Result<Explanation, SolveError> {
        self.can_follow &= self.before.moves().len() >= DISCS_TO_FOLLOW_A_HINT;
        let found = self.merit()?;
        self.or_best_line(found)
    }

    fn merit(&mut self) -> Explained {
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
            .filter_map(|other| landing(board, other))
            .all(|cell| cell == self.cell || open_lines(board, cell) < lines);
        is_busiest.then(|| self.explanation(Story::TakesCentre { lines }, vec![self.cell], &[]))
    }
}

/// The faults of any other.
impl Explainer<'_> {
    /// Why the move is worse than the best.
    pub fn why_worse(mut self) -> Result<Explanation, SolveError> {
        let found = self.fault()?;
        self.or_best_line(found)
    }

    /// What the opponent can do about the move, with no word of a better one.
    pub fn refutation(mut self) -> Result<Explanation, SolveError> {
        let mut found = self.loss_at_once().or_else(|| self.allowed_tactic());
        if found.is_none() {
            found = self.allowed_threat()?;
        }
        self.or_best_line(found)
    }

    /// The reasons are tried from the plainest to the vaguest.
    fn fault(&mut self) -> Explained {
        let Judged {
            value, best_value, ..
        } = self.judged;
        let missed = if is_win(best_value) {
            self.own_tactic(&self.better_columns())
        } else {
            None
        };
        let misses_line = best_value == Value::Proven(Outcome::Win(1));
        if !misses_line && let Some(loss) = self.loss_at_once() {
            return Ok(Some(loss));
        }
        if let Some(plan) = missed {
            return Ok(Some(self.of_plan(plan, Story::Misses)));
        }
        if let Some(allowed) = self.allowed_tactic() {
            return Ok(Some(allowed));
        }
        // What follows tells why an outcome changes, not why it comes sooner or later.
        let keeps_outcome = is_win(value) || is_loss(best_value);
        if keeps_outcome || !self.can_follow {
            return Ok(None);
        }
        let steps: [fn(&mut Self) -> Explained; _] = [
            Self::wasted_standing_threat,
            Self::missed_threat,
            Self::allowed_threat,
            Self::only_reply,
            Self::off_centre,
        ];
        for step in steps {
            if let Some(found) = step(self)? {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    fn loss_at_once(&self) -> Option<Explanation> {
        let opponent = self.after.turn();
        let wins = winning_cells(self.after.board(), opponent);
        let on_top = above(self.cell);
        let (cell, story) = match wins.iter().find(|&&cell| cell != on_top) {
            Some(&cell) => (
                cell,
                Story::MissesBlock {
                    column: cell.column,
                },
            ),
            None => (*wins.first()?, Story::UnderThreat),
        };
        let cells = threatened_cells(self.after.board(), cell, opponent);
        Some(self.explanation(story, cells, &[cell.column]))
    }

    fn allowed_tactic(&self) -> Option<Explanation> {
        let plan = self.opponents_tactic()?;
        // If every move loses, the tactic is the cause only if the best move would have avoided it.
        if let Value::Proven(Outcome::Loss(longest)) = self.judged.best_value {
            let is_played_out = plan.moves.len() > 1;
            let ends_sooner = is_played_out && plan.moves.len().div_ceil(2) < longest;
            let best = after(self.before, *self.better_columns().first()?);
            if !ends_sooner
                && Plan::tactic(best.board(), best.turn(), &by_preference(&best)).is_some()
            {
                return None;
            }
        }
        Some(self.of_reply(plan, Story::Allows))
    }

    fn missed_threat(&mut self) -> Explained {
        for column in self.better_columns() {
            if let Some(plan) = self.own_threat(column)?
                && !plan.rests_on_standing_threat()
            {
                return Ok(Some(self.of_plan(plan, Story::Misses)));
            }
        }
        Ok(None)
    }

    fn allowed_threat(&mut self) -> Explained {
        let score = match self.judged.score {
            Some(score) if score < Score::DRAW => score,
            _ => return Ok(None),
        };
        let moves = best_play::best_moves(self.solver, &self.after, -score, usize::MAX)?;
        match Plan::deciding_threat(self.after.board(), self.after.turn(), moves) {
            Some(plan) if !plan.rests_on_standing_threat() => {
                Ok(Some(self.of_reply(plan, Story::Allows)))
            }
            _ => Ok(None),
        }
    }

    /// The disc lies under the mover's own threat, so the opponent's block is forced and takes it.
    fn wasted_standing_threat(&mut self) -> Explained {
        let threat = above(self.cell);
        if !is_threat(self.before.board(), threat, self.before.turn()) {
            return Ok(None);
        }
        Ok(Some(self.wasted(threat, false)))
    }

    /// If just one reply makes the move a mistake, how that reply came to be there is the cause.
    fn only_reply(&mut self) -> Explained {
        let bar = if is_win(self.judged.best_value) {
            Score::DRAW
        } else {
            Score::slowest_win(self.before.rules())
        };
        if self.after.is_over() {
            return Ok(None);
        }
        let [column] = best_play::columns_achieving(self.solver, &self.after, bar)?[..] else {
            return Ok(None);
        };
        let Some(reply) = landing(self.after.board(), column) else {
            return Ok(None);
        };
        if is_threat(self.after.board(), reply, self.before.turn()) {
            return Ok(Some(self.wasted(reply, true)));
        }
        let story = if column == self.judged.column {
            Story::SteppingStone
        } else if self.keeps_outcome(column)? {
            Story::LeavesKeyCell { column }
        } else {
            return Ok(None);
        };
        Ok(Some(self.explanation(story, vec![reply], &[column])))
    }

    /// Holds if a best move is nearer the centre and lies on more lines, and every move that is as
    /// far out as this one is a mistake too.
    fn off_centre(&mut self) -> Explained {
        let rules = self.before.rules();
        if !self.is_opening() {
            return Ok(None);
        }
        let distance = rules.off_centre(self.judged.column);
        for column in self.before.valid_moves() {
            if rules.off_centre(column) >= distance && self.keeps_outcome(column)? {
                return Ok(None);
            }
        }
        let board = self.before.board();
        let lines = open_lines(board, self.cell);
        let better = self.better_columns().into_iter().find_map(|column| {
            landing(board, column).filter(|&cell| open_lines(board, cell) > lines)
        });
        Ok(better.map(|cell| {
            let story = Story::OffCentre {
                lines,
                better: cell.column,
                better_lines: open_lines(board, cell),
            };
            self.with_line(story, vec![self.cell, cell], vec![cell.column])
        }))
    }

    /// Whether `column` would have kept the win, or the draw, that there was to keep.
    fn keeps_outcome(&mut self, column: usize) -> Result<bool, SolveError> {
        let bar = if is_win(self.judged.best_value) {
            Score::slowest_win(self.before.rules())
        } else {
            Score::DRAW
        };
        best_play::achieves(self.solver, self.before, column, bar)
    }

    fn better_columns(&self) -> Vec<usize> {
        let mut columns = by_preference(self.before);
        columns.retain(|column| self.judged.best_columns.contains(column));
        columns
    }

    fn wasted(&self, threat: Cell, is_new: bool) -> Explanation {
        let column = threat.column;
        let cells = threatened_cells(self.after.board(), threat, self.before.turn());
        self.explanation(Story::WastesThreat { column, is_new }, cells, &[column])
    }
}

/// What the merits and the faults share.
impl Explainer<'_> {
    fn is_opening(&self) -> bool {
        self.before.moves().len() < OPENING_DISCS_PER_COLUMN * self.before.rules().columns()
    }

    fn own_tactic(&self, columns: &[usize]) -> Option<Plan> {
        Plan::tactic(self.before.board(), self.before.turn(), columns)
    }

    fn opponents_tactic(&self) -> Option<Plan> {
        if !is_loss(self.judged.value) {
            return None;
        }
        let replies = by_preference(&self.after);
        Plan::tactic(self.after.board(), self.after.turn(), &replies)
    }

    /// The threat on which the mover wins after `column`, which is a best move.
    fn own_threat(&mut self, column: usize) -> Result<Option<Plan>, SolveError> {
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

    fn or_best_line(&mut self, found: Option<Explanation>) -> Result<Explanation, SolveError> {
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
    fn of_plan(&self, plan: Plan, story: fn(Plan) -> Story) -> Explanation {
        let cells = plan.cells.clone();
        let line = plan.moves.clone();
        self.with_line(story(plan), cells, line)
    }

    /// For a plan of the opponent's.
    fn of_reply(&self, plan: Plan, story: fn(Plan) -> Story) -> Explanation {
        let cells = plan.cells.clone();
        let replies = plan.moves.clone();
        self.explanation(story(plan), cells, &replies)
    }

    /// Its line is the move and then `replies`.
    fn explanation(&self, story: Story, cells: Vec<Cell>, replies: &[usize]) -> Explanation {
        self.with_line(story, cells, [&[self.judged.column], replies].concat())
    }

    fn with_line(&self, story: Story, cells: Vec<Cell>, line: Vec<usize>) -> Explanation {
        Explanation::new(self.before.turn(), self.judged.column, story, cells, line)
    }
}

fn is_win(value: Value) -> bool {
    matches!(value, Value::Proven(Outcome::Win(_)))
}

fn is_loss(value: Value) -> bool {
    matches!(value, Value::Proven(Outcome::Loss(_)))
}
