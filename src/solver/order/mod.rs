//! The order in which the search tries moves: by a weighted sum of their features.
//!
//! It can cost time but never change an answer. It works in integers, so every CPU visits the same
//! nodes.

mod features;
mod history;
mod weights;

pub use history::History;
pub use weights::{WeightTerms, Weights, all_features};

use self::features::OpenLines;
use self::weights::Situation;
use super::children::{Children, Columns, lanes};
use super::grid::BitGrid;
use super::node::Node;
use super::simd::{Bitboards, InstructionSet, Word, each_bit};

const COLUMN_BITS: u32 = 5;
const TAKEN: i32 = i32::MIN;

/// Columns, the most promising first.
pub struct Ranking<const N: usize> {
    columns: Columns,
    /// A column's merit, above its number in the low bits.
    ranks: [i32; N],
}

impl<const N: usize> Ranking<N> {
    /// Columns that are all as good as each other.
    #[inline(always)]
    pub fn of(columns: Columns) -> Ranking<N> {
        let mut ranks = [TAKEN; N];
        for (column, rank) in ranks.iter_mut().enumerate() {
            if columns as u32 >> column & 1 == 1 {
                *rank = column as i32;
            }
        }
        Ranking { columns, ranks }
    }

    #[inline(always)]
    pub fn weigh_moves<G: BitGrid, I: InstructionSet>(
        &mut self,
        cpu: I,
        grid: G,
        node: &Node<G::Word>,
        children: &Children<G::Word, N>,
        weights: &Situation,
        history: &History,
    ) {
        // A lane of bitboards adds up weights as well, in its low bits.
        let mut sums = [G::Word::EMPTY; N];
        for lane in lanes::<I, N>(grid) {
            let cell = cpu.load(&children.cells[lane..]);
            let threats = cpu.load(&children.threats[lane..]);
            let marks = features::marks(grid, node, history, cell, threats);
            let mut sum = cpu.splat(G::Word::EMPTY);
            for (mark, &weight) in marks.iter().zip(&weights.marks) {
                let weight = cpu.splat(G::Word::cut_from(weight.into()));
                sum = sum.plus(weight.without(mark.if_empty()));
            }
            sum.store(&mut sums[lane..]);
        }
        for column in each_bit(self.columns) {
            let counts = features::counts(grid, node, history, children, column);
            let merit = sums[column].into() as i32 + weigh(counts, &weights.counts);
            self.ranks[column] += merit << COLUMN_BITS;
        }
    }

    #[inline(always)]
    pub fn weigh_lines<G: BitGrid>(
        &mut self,
        grid: G,
        node: &Node<G::Word>,
        children: &Children<G::Word, N>,
        weights: &Situation,
    ) {
        let lines = OpenLines::of(grid, node);
        for column in each_bit(self.columns) {
            let counts = lines.counts(grid, children.cells[column], children.replies[column]);
            self.ranks[column] += weigh(counts, &weights.line_counts) << COLUMN_BITS;
        }
    }
}

impl<const N: usize> Iterator for Ranking<N> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let best = self.ranks.into_iter().fold(TAKEN, i32::max);
        for rank in &mut self.ranks {
            *rank = if *rank == best { TAKEN } else { *rank };
        }
        (best != TAKEN).then_some(best as usize % (1 << COLUMN_BITS))
    }
}

#[inline(always)]
fn weigh<const FEATURES: usize>(features: [i32; FEATURES], weights: &[i32; FEATURES]) -> i32 {
    let mut merit = 0;
    for (feature, weight) in features.iter().zip(weights) {
        merit += feature * weight;
    }
    merit
}
