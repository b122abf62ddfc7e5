//! Alpha-beta to a fixed depth, and what its results prove.

use super::board::CountingBoard;
use super::finding::Finding;
use crate::rules::Rules;
use crate::solver::{Bounds, Control, win_score};

/// A win is worth this plus the cells left empty, so that a quicker one is worth more.
const WIN: i32 = 1_000_000;
const INFINITE: i32 = 2 * WIN;

/// What an earlier search of a position found.
#[derive(Clone, Copy)]
pub struct Memo {
    key: u64,
    lower: i32,
    upper: i32,
    depth: u32,
    column: u32,
}

pub const NO_MEMO: Memo = Memo {
    key: 0,
    lower: -INFINITE,
    upper: INFINITE,
    depth: 0,
    column: u32::MAX,
};

pub struct AlphaBeta<'a> {
    board: CountingBoard,
    columns: usize,
    cells: i32,
    memos: &'a mut [Memo],
    control: &'a Control,
    /// The search gives up when this runs out.
    pub work_left: u64,
}

impl<'a> AlphaBeta<'a> {
    /// `memos` must be empty ones, and a power of two in number.
    pub fn new(board: CountingBoard, memos: &'a mut [Memo], control: &'a Control) -> AlphaBeta<'a> {
        AlphaBeta {
            columns: board.rules().columns(),
            cells: board.rules().cells() as i32,
            board,
            memos,
            control,
            work_left: u64::MAX,
        }
    }

    /// What looking `depth` discs ahead shows of a move; `None` when the work has run out.
    pub fn examine(&mut self, column: usize, depth: u32) -> Option<Finding> {
        let worth = if self.board.winning_columns(self.board.turn(), 0) >> column & 1 == 1 {
            self.win_after(1)
        } else {
            self.try_move(column, depth - 1, -INFINITE, INFINITE)?
        };
        Some(Finding {
            bounds: self.proven_by(worth, depth),
            estimate: worth,
        })
    }

    /// Narrows the bounds of a move that is `known` to win or to lose, by looking for nothing but
    /// an end within `depth` discs.
    pub fn time_the_end(&mut self, column: usize, known: Bounds, depth: u32) -> Option<Bounds> {
        let worth = if known.lower > 0 {
            self.try_move(column, depth - 1, WIN - 1, INFINITE)?
        } else {
            self.try_move(column, depth - 1, -INFINITE, 1 - WIN)?
        };
        Some(known.intersect(self.proven_by(worth, depth)))
    }

    /// The bounds on a move's score, given that a search of `depth` found it to have `worth`.
    ///
    /// The search misses no end within `depth` discs. It finds later ones too, at the end of forced
    /// moves, but may then have missed a quicker one, as long as that also lies beyond `depth`.
    fn proven_by(&self, worth: i32, depth: u32) -> Bounds {
        let discs = self.cells - self.board.empty_cells() as i32;
        // The mover plays when an even number of further discs are on the board.
        let unseen_win = win_score(self.cells, discs + depth.next_multiple_of(2) as i32);
        let unseen_loss = -win_score(self.cells, discs + (depth | 1) as i32);
        let cells_left = worth.abs() - WIN;
        let found = win_score(self.cells, self.cells - cells_left - 1);
        if worth >= WIN {
            Bounds {
                lower: found,
                upper: found.max(unseen_win),
            }
        } else if worth <= -WIN {
            Bounds {
                lower: unseen_loss.min(-found),
                upper: -found,
            }
        } else {
            Bounds {
                lower: unseen_loss,
                upper: unseen_win,
            }
        }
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

        let key = self.board.key();
        let index = key as usize & (self.memos.len() - 1);
        let memo = if self.memos[index].key == key {
            self.memos[index]
        } else {
            NO_MEMO
        };
        if memo.depth >= depth && (memo.lower >= beta || memo.lower == memo.upper) {
            return Some(memo.lower);
        }
        if memo.depth >= depth && memo.upper <= alpha {
            return Some(memo.upper);
        }

        let mut best = -self.win_after(2);
        let mut best_column = memo.column;
        let (moves, count) = self.safe_moves(memo.column);
        for column in moves[..count].iter().map(|&(_, column)| column) {
            let score = self.try_move(column as usize, depth - 1, alpha.max(best), beta)?;
            if score > best {
                best = score;
                best_column = column;
            }
            if best >= beta {
                break;
            }
        }
        let lower = if best > alpha { best } else { -INFINITE };
        let upper = if best < beta { best } else { INFINITE };
        self.memos[index] = Memo {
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
        let mut moves = [(0, 0); _];
        let mut count = 0;
        for column in (0..self.columns as u32).filter(|column| unsafe_columns >> column & 1 == 0) {
            if let Some(reach) = self.board.reach(column as usize) {
                let place = if column == favourite {
                    0
                } else {
                    u32::MAX - reach as u32
                };
                moves[count] = (place, column);
                count += 1;
            }
        }
        moves[..count].sort_unstable();
        (moves, count)
    }
}
