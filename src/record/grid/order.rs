//! From a grid to a game: who moved first, who moved last, and then the moves between.

use super::discs::Grid;
use super::error::GridError;
use super::interleave::{Work, interleave};
use crate::record::game_record::Record;
use crate::rules::{Cell, Game, Player};

impl Grid {
    /// A game that reaches this position, all of it [set-up](Record::setup), and the mark that
    /// moved first. In the game, that mark's discs are [`Player::One`]'s.
    ///
    /// If `first` is `None`, the mark with more discs moved first. With equal counts it is
    /// [`Player::One`], unless only the other order is possible.
    ///
    /// The same grid always gives the same moves, and the work is bounded.
    pub fn to_record(&self, first: Option<Player>) -> Result<(Record, Player), GridError> {
        if let Some(cell) = self.floating().next() {
            return Err(GridError::Floating(cell));
        }
        let mut starters = self.possible_starters(first)?;
        let winner = self.winner()?;
        if let Some(winner) = winner {
            starters.retain(|&starter| self.last_mover(starter) == winner);
            if starters.is_empty() {
                return Err(GridError::PlayedOnAfterWin(winner));
            }
        }
        let mut work = Work::allowed();
        for starter in starters {
            let moves = match winner {
                Some(winner) => self.moves_to_win(starter, winner, &mut work)?,
                None => interleave(&self.stacks(), starter, &mut work)?,
            };
            if let Some(moves) = moves {
                return Ok((set_up(self, moves), starter));
            }
        }
        Err(GridError::Unreachable)
    }

    fn possible_starters(&self, first: Option<Player>) -> Result<Vec<Player>, GridError> {
        let counts = self.counts();
        let mut starters = first.map_or(Player::BOTH.to_vec(), |first| vec![first]);
        starters.retain(|mark| {
            let lead = counts[mark.index()].checked_sub(counts[mark.other().index()]);
            matches!(lead, Some(0 | 1))
        });
        if starters.is_empty() {
            return Err(GridError::UnevenCounts(counts));
        }
        Ok(starters)
    }

    fn winner(&self) -> Result<Option<Player>, GridError> {
        match Player::BOTH.map(|mark| self.has_line(mark)) {
            [true, true] => Err(GridError::BothHaveLines),
            [true, false] => Ok(Some(Player::One)),
            [false, true] => Ok(Some(Player::Two)),
            [false, false] => Ok(None),
        }
    }

    fn last_mover(&self, starter: Player) -> Player {
        let [one, two] = self.counts();
        if one == two { starter.other() } else { starter }
    }

    /// The last disc is one on top of its column without which there is no line.
    fn moves_to_win(
        &self,
        starter: Player,
        winner: Player,
        work: &mut Work,
    ) -> Result<Option<Vec<usize>>, GridError> {
        let mut has_last_disc = false;
        for (column, stack) in self.stacks().iter().enumerate() {
            if stack.last() != Some(&winner) {
                continue;
            }
            let row = stack.len() - 1;
            let mut before = self.clone();
            before.set(Cell { column, row }, None);
            if before.has_line(winner) {
                continue;
            }
            has_last_disc = true;
            if let Some(mut moves) = interleave(&before.stacks(), starter, work)? {
                moves.push(column);
                return Ok(Some(moves));
            }
        }
        if has_last_disc {
            Ok(None)
        } else {
            Err(GridError::PlayedOnAfterWin(winner))
        }
    }
}

fn set_up(grid: &Grid, moves: Vec<usize>) -> Record {
    let game = Game::from_moves(grid.rules(), moves)
        .expect("the discs fit their columns, and only the last can make a line");
    let mut record = Record::new(game);
    record.setup = record.game.moves().len();
    record
}
