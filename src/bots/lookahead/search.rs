//! Alpha-beta with iterative deepening over [`Lines`].

use super::lines::Lines;
use super::value::Value;
use crate::rules::{Game, Rules};
use crate::solver::{Control, Outcome};

/// A win is worth this plus the cells left empty, so that a quicker one is worth more.
const WIN: i32 = 1_000_000;
const INFINITE: i32 = 2 * WIN;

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

#[derive(Clone, Copy)]
struct Memo {
    key: u64,
    lower: i32,
    upper: i32,
    depth: u32,
    column: u32,
}

const NO_MEMO: Memo = Memo {
    key: 0,
    lower: -INFINITE,
    upper: INFINITE,
    depth: 0,
    column: u32::MAX,
};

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

    /// The value of each column at the greatest depth that `effort` covers; `None` if it is full.
    pub fn column_values(&mut self, game: &Game, effort: Effort) -> Vec<Option<Value>> {
        self.memos.clear();
        self.memos
            .resize(1 << (2 * effort.depth.clamp(2, 8)), NO_MEMO);
        let mut search = Search {
            board: Lines::of(game),
            columns: game.rules().columns(),
            memos: &mut self.memos,
            control: &self.control,
            work_left: u64::MAX,
        };
        let empty = search.board.empty_cells();
        let mut values = vec![None; search.columns];
        for depth in 1..=effort.depth.min(empty) {
            let mut deeper = values.clone();
            for column in game.valid_moves() {
                if !matches!(values[column], Some(Value::Proven(_))) {
                    let Some(score) = search.root_move(column, depth) else {
                        return values;
                    };
                    deeper[column] = Some(value(score, empty, depth));
                }
            }
            values = deeper;
            // The first depth is free, so that there is always an answer.
            search.work_left = search.work_left.min(effort.work);
        }
        values
    }
}

fn value(score: i32, empty: u32, depth: u32) -> Value {
    let discs_to_end = empty.saturating_sub(score.unsigned_abs().saturating_sub(WIN as u32));
    let moves = discs_to_end.div_ceil(2) as usize;
    match score {
        WIN.. => Value::Proven(Outcome::Win(moves)),
        _ if score <= -WIN => Value::Proven(Outcome::Loss(moves)),
        _ if depth == empty => Value::Proven(Outcome::Draw),
        _ => Value::Estimate(score),
    }
}

struct Search<'a> {
    board: Lines,
    columns: usize,
    memos: &'a mut [Memo],
    control: &'a Control,
    work_left: u64,
}

impl Search<'_> {
    fn root_move(&mut self, column: usize, depth: u32) -> Option<i32> {
        if self.board.winning_columns(self.board.turn(), 0) >> column & 1 == 1 {
            return Some(self.win_after(1));
        }
        self.try_move(column, depth - 1, -INFINITE, INFINITE)
    }

    fn win_after(&self, discs: u32) -> i32 {
        WIN + self.board.empty_cells() as i32 - discs as i32
    }

    /// The score of a move that does not win at once; `None` when the work has run out.
    fn try_move(&mut self, column: usize, depth: u32, alpha: i32, beta: i32) -> Option<i32> {
        let work = self.board.reach(column)? + 2 * self.columns;
        self.work_left = self.work_left.checked_sub(work as u64)?;
        self.board.play(column);
        let score = self.negamax(depth, -beta, -alpha);
        self.board.take_back(column);
        Some(-score?)
    }

    /// Exact between `alpha` and `beta`, and a bound outside them.
    fn negamax(&mut self, depth: u32, alpha: i32, beta: i32) -> Option<i32> {
        let mover = self.board.turn();
        if self.board.empty_cells() == 0 {
            return Some(0);
        }
        if self.board.winning_columns(mover, 0) != 0 {
            return Some(self.win_after(1));
        }
        match self.board.winning_columns(mover.other(), 0) {
            0 if depth == 0 => return Some(self.board.estimate()),
            0 => {}
            // A forced move uses up no depth.
            block if block.is_power_of_two() => {
                return self.try_move(block.trailing_zeros() as usize, depth, alpha, beta);
            }
            _ => return Some(-self.win_after(2)),
        }
        if depth > 3 && self.control.is_cancelled() {
            return None;
        }

        let (key, slot) = (
            self.board.key(),
            self.board.key() as usize & (self.memos.len() - 1),
        );
        let memo = Some(self.memos[slot])
            .filter(|memo| memo.key == key)
            .unwrap_or(NO_MEMO);
        if memo.depth >= depth && (memo.lower >= beta || memo.lower == memo.upper) {
            return Some(memo.lower);
        }
        if memo.depth >= depth && memo.upper <= alpha {
            return Some(memo.upper);
        }

        let (mut best, mut best_column) = (-self.win_after(2), memo.column);
        let (moves, count) = self.safe_moves(memo.column);
        for column in moves[..count].iter().map(|&(_, column)| column) {
            let score = self.try_move(column as usize, depth - 1, alpha.max(best), beta)?;
            if score > best {
                (best, best_column) = (score, column);
            }
            if best >= beta {
                break;
            }
        }
        let lower = if best > alpha { best } else { -INFINITE };
        let upper = if best < beta { best } else { INFINITE };
        self.memos[slot] = Memo {
            key,
            lower,
            upper,
            depth,
            column: best_column,
        };
        Some(best)
    }

    /// The columns that are not directly under a rival's threat: `favourite`, then the busiest
    /// cells.
    fn safe_moves(&self, favourite: u32) -> ([(u32, u32); Rules::MAX_SIDE], usize) {
        let unsafe_columns = self.board.winning_columns(self.board.turn().other(), 1);
        let (mut moves, mut count) = ([(0, 0); _], 0);
        for column in (0..self.columns as u32).filter(|column| unsafe_columns >> column & 1 == 0) {
            if let Some(reach) = self.board.reach(column as usize) {
                moves[count] = (
                    if column == favourite {
                        0
                    } else {
                        u32::MAX - reach as u32
                    },
                    column,
                );
                count += 1;
            }
        }
        moves[..count].sort_unstable();
        (moves, count)
    }
}
