//! Wins by threats alone, on any board. The defender never has a choice, so what this search finds
//! is proven without the solver.

use crate::coach::threat::landing;
use crate::rules::{Board, Cell, Player};

/// A longer run is too much to take in. Counted in the attacker's moves before the winning one.
const LONGEST_RUN: usize = 6;
/// How many columns one question may look at, so that wide boards stay quick.
const WORK: usize = 30_000;

/// The attacker's threats and the defender's blocks in turn, up to the threat that wins.
pub type Run = Vec<usize>;

/// The shortest run that `attacker` could start in `column`. The move must not win at once.
pub fn run_from(board: &Board, attacker: Player, column: usize) -> Option<Run> {
    let mut search = RunSearch::new(attacker);
    (1..=LONGEST_RUN).find_map(|moves| search.starting_with(board, column, moves))
}

/// Whether `attacker` could win by threats alone, if it were their turn. `None` if that would take
/// too much work to say.
pub fn has_run(board: &Board, attacker: Player) -> Option<bool> {
    RunSearch::new(attacker).has_run(board)
}

/// Whether `attacker` has a run whatever the defender plays now.
pub fn is_inescapable(board: &Board, attacker: Player) -> bool {
    let mut search = RunSearch::new(attacker);
    !board.is_full()
        && board.valid_moves().all(|reply| {
            !board.is_winning_move(reply, attacker.other())
                && with_disc(board, reply, attacker.other())
                    .is_some_and(|next| search.has_run(&next) == Some(true))
        })
}

/// The shortest run that `attacker` could start in any column, if it were their turn.
pub fn shortest_run(board: &Board, attacker: Player) -> Option<Run> {
    let mut search = RunSearch::new(attacker);
    (1..=LONGEST_RUN).find_map(|moves| search.any(board, moves))
}

/// The cells where `player` would win with their next disc.
pub fn winning_cells(board: &Board, player: Player) -> Vec<Cell> {
    let wins = board
        .valid_moves()
        .filter(|&column| board.is_winning_move(column, player));
    wins.filter_map(|column| landing(board, column)).collect()
}

/// `None` if the column is full.
pub fn with_disc(board: &Board, column: usize, player: Player) -> Option<Board> {
    let mut next = board.clone();
    next.make_move(column, player).ok()?;
    Some(next)
}

struct RunSearch {
    attacker: Player,
    work_left: usize,
}

impl RunSearch {
    fn new(attacker: Player) -> RunSearch {
        RunSearch {
            attacker,
            work_left: WORK,
        }
    }

    fn has_run(&mut self, board: &Board) -> Option<bool> {
        let wins_at_once = !winning_cells(board, self.attacker).is_empty();
        if wins_at_once || (1..=LONGEST_RUN).any(|moves| self.any(board, moves).is_some()) {
            return Some(true);
        }
        (self.work_left > 0).then_some(false)
    }

    fn any(&mut self, board: &Board, moves: usize) -> Option<Run> {
        board
            .valid_moves()
            .find_map(|column| self.starting_with(board, column, moves))
    }

    /// A run of at most `moves` of the attacker's moves.
    fn starting_with(&mut self, board: &Board, column: usize, moves: usize) -> Option<Run> {
        self.work_left = self.work_left.saturating_sub(board.rules().columns());
        if self.work_left == 0 {
            return None;
        }
        let defender = self.attacker.other();
        let board = with_disc(board, column, self.attacker)?;
        let threats = winning_cells(&board, self.attacker);
        if threats.is_empty() || !winning_cells(&board, defender).is_empty() {
            return None;
        }
        let block = threats[0].column;
        let blocked = with_disc(&board, block, defender)?;
        if threats.len() > 1 || blocked.is_winning_move(block, self.attacker) {
            return Some(vec![column]);
        }
        if moves == 1 {
            return None;
        }
        let rest = self.any(&blocked, moves - 1)?;
        Some([vec![column, block], rest].concat())
    }
}
