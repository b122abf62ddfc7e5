//! The order in which the search tries moves.

use super::children::{Children, Columns};
use super::features;
use super::grid::Grid;
use super::history::History;
use super::node::Node;
use super::open_lines::OpenLines;
use super::simd::{Bitboards, each_bit};
use super::weights::Weights;

/// Within this horizon, counting open lines costs more time than it saves.
const SHORT_HORIZON: i32 = 7;

const COLUMN_BITS: u32 = 5;
const TAKEN: i32 = i32::MIN;

/// Columns, the most promising first. Each rank holds its column in its low bits.
pub struct Ranking<const N: usize>([i32; N]);

impl<const N: usize> Ranking<N> {
    /// Ranks a set of columns for a search of whether `node` scores at least `target`.
    #[inline(always)]
    pub fn of<G: Grid>(
        grid: G,
        node: &Node<G::Word>,
        children: &Children<G::Word, N>,
        columns: Columns,
        target: i32,
        weights: &Weights,
        history: &History,
    ) -> Ranking<N> {
        let mut ranks = [TAKEN; N];
        if columns.without_lowest() == 0 {
            each_bit(columns).for_each(|column| ranks[column] = column as i32);
            return Ranking(ranks);
        }
        let weights = weights.for_search(grid, node, target);
        for column in each_bit(columns) {
            let features = features::of_move(grid, node, children, column, history);
            ranks[column] = weigh(features, &weights.of_move) << COLUMN_BITS | column as i32;
        }
        if node.horizon(grid, target) > SHORT_HORIZON {
            let lines = OpenLines::of(grid, node);
            for column in each_bit(columns) {
                let features = lines.of_move(grid, children, column);
                ranks[column] += weigh(features, &weights.of_lines) << COLUMN_BITS;
            }
        }
        Ranking(ranks)
    }
}

impl<const N: usize> Iterator for Ranking<N> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let best = self.0.into_iter().fold(TAKEN, i32::max);
        for rank in &mut self.0 {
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
