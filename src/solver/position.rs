//! Any unfinished position on the standard board.

use super::bits::{self, CELLS};
use super::error::SolveError;
use super::node::{self, Node, win_score};
use super::score::Score;
use crate::rules::{Game, Rules};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Position {
    pub(super) mover: u64,
    pub(super) filled: u64,
}

/// What a move leads to.
#[derive(Clone, Copy, Debug)]
pub enum After {
    /// The game ends, with this score for the player who moved.
    End(Score),
    Position(Position),
}

impl Position {
    /// Whether the bitboard fits these rules.
    pub(super) fn can_hold(rules: Rules) -> bool {
        rules == Rules::STANDARD
    }

    pub fn of(game: &Game) -> Result<Position, SolveError> {
        if !Position::can_hold(game.rules()) {
            return Err(SolveError::NotStandard(game.rules()));
        }
        if game.is_over() {
            return Err(SolveError::GameOver);
        }
        let play = |position: Position, &column| position.with(position.landing(column));
        Ok(game.moves().iter().fold(Position::default(), play))
    }

    /// Each column that has room, and what playing it leads to.
    pub fn moves(self) -> impl Iterator<Item = (usize, After)> {
        let wins = bits::threats(self.mover, self.filled);
        bits::each_bit(bits::playable(self.filled)).map(move |bit| {
            let cell = 1 << bit;
            let after = if cell & wins != 0 {
                After::End(Score::new(win_score(self.discs())))
            } else if self.discs() + 1 == CELLS {
                After::End(Score::DRAW)
            } else {
                After::Position(self.with(cell))
            };
            (bits::column_of(cell), after)
        })
    }

    /// The score of a win with the mover's `moves`-th move from now, or of a draw if the board
    /// would be full by then.
    pub fn win_in(self, moves: i32) -> Score {
        Score::new(win_score(self.discs() + 2 * (moves - 1)).max(0))
    }

    pub(super) fn discs(self) -> i32 {
        self.filled.count_ones() as i32
    }

    pub(super) fn key(self) -> u64 {
        node::key(self.mover, self.filled)
    }

    pub(super) fn mirrored(self) -> Position {
        Position {
            mover: bits::mirror(self.mover),
            filled: bits::mirror(self.filled),
        }
    }

    /// The position as the search wants it, or its score if the next two moves settle it.
    pub(super) fn node(self) -> Result<Node, Score> {
        let Position { mover, filled } = self;
        let discs = self.discs();
        let playable = bits::playable(filled);
        let mover_threats = bits::threats(mover, filled);
        let opponent_threats = bits::threats(mover ^ filled, filled);
        let moves = bits::safe_moves(playable, opponent_threats);
        if mover_threats & playable != 0 {
            Err(Score::new(win_score(discs)))
        } else if moves == 0 {
            Err(-Score::new(win_score(discs + 1)))
        } else {
            Ok(Node {
                mover,
                filled,
                mover_threats,
                opponent_threats,
                moves,
                discs,
            })
        }
    }

    fn landing(self, column: usize) -> u64 {
        bits::playable(self.filled) & bits::column_cells(column)
    }

    fn with(self, cell: u64) -> Position {
        Position {
            mover: self.mover ^ self.filled,
            filled: self.filled | cell,
        }
    }
}

impl From<&Node> for Position {
    fn from(node: &Node) -> Position {
        Position {
            mover: node.mover,
            filled: node.filled,
        }
    }
}
