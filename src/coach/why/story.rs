//! What there is to say about a move, before it is put in words.

use super::pattern::Pattern;
use super::plan::Plan;
use crate::bots::lookahead::Value;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Story {
    /// The move carries out the plan.
    Does(Plan),
    /// Another move would have.
    Misses(Plan),
    /// The opponent can now.
    Allows(Plan),
    /// The opponent could have, and now cannot.
    Stops(Plan),
    /// Every move loses, and this is how the best one does.
    LosesAnyway(Plan),
    Blocks,
    /// It blocks one threat, and the opponent wins in `column`.
    BlocksInVain {
        column: usize,
    },
    MissesBlock {
        column: usize,
    },
    UnderThreat,
    /// It lets the opponent block a threat in `column`, which it made or which stood above it.
    WastesThreat {
        column: usize,
        is_new: bool,
    },
    LeavesKeyCell {
        column: usize,
    },
    SteppingStone,
    /// How many open lines pass through the move's cell.
    TakesCentre {
        lines: usize,
    },
    /// How many open lines pass through the move's cell, and through that of column `better`.
    OffCentre {
        lines: usize,
        better: usize,
        better_lines: usize,
    },
    /// No simple reason holds for what the move leads to.
    Deep(Value),
}

impl Story {
    pub fn pattern(&self) -> Option<Pattern> {
        Some(match self {
            Story::Does(plan)
            | Story::Misses(plan)
            | Story::Allows(plan)
            | Story::LosesAnyway(plan) => plan.pattern(),
            Story::Stops(_) => Pattern::Defence,
            Story::Blocks | Story::BlocksInVain { .. } | Story::MissesBlock { .. } => {
                Pattern::Block
            }
            Story::UnderThreat => Pattern::UnderThreat,
            Story::WastesThreat { .. } => Pattern::WastedThreat,
            Story::LeavesKeyCell { .. } => Pattern::KeyCell,
            Story::SteppingStone => Pattern::SteppingStone,
            Story::TakesCentre { .. } | Story::OffCentre { .. } => Pattern::Centre,
            Story::Deep(_) => return None,
        })
    }
}
