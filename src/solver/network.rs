//! A small network that guesses which move proves a score with the least search.
//!
//! A position's features add up to one hidden layer. A move's features add up to a second vector,
//! and its merit is the product of the two. It only orders moves, so it can cost time but never
//! change an answer. It works in integers, so every CPU searches the same nodes.

use super::children::Children;
use super::features::{self, MOVE_ROWS, POSITION_ROWS};
use super::node::Node;

pub const HIDDEN: usize = 64;
pub const ROWS: usize = POSITION_ROWS + MOVE_ROWS;

type Row = [i16; HIDDEN];

#[repr(align(64))]
struct Weights([Row; ROWS]);

static WEIGHTS: Weights = {
    let bytes: &[u8; ROWS * HIDDEN * 2] = include_bytes!("network.bin");
    let mut rows = [[0; HIDDEN]; ROWS];
    let mut i = 0;
    while i < ROWS * HIDDEN {
        rows[i / HIDDEN][i % HIDDEN] = i16::from_le_bytes([bytes[2 * i], bytes[2 * i + 1]]);
        i += 1;
    }
    Weights(rows)
};

/// The hidden layer for one position.
pub struct HiddenLayer(Row);

impl HiddenLayer {
    #[inline(always)]
    pub fn of(node: &Node, target: i32) -> HiddenLayer {
        let mut hidden = [0; HIDDEN];
        features::of_position(
            node,
            target,
            #[inline(always)]
            |row| add(&mut hidden, row),
        );
        for unit in &mut hidden {
            *unit = (*unit).max(0);
        }
        HiddenLayer(hidden)
    }

    #[inline(always)]
    pub fn merit(&self, node: &Node, children: &Children, column: usize, target: i32) -> i32 {
        let mut sum = [0; HIDDEN];
        features::of_move(
            node,
            children,
            column,
            target,
            #[inline(always)]
            |row| add(&mut sum, row),
        );
        let mut merit = 0i32;
        for (&weight, &unit) in sum.iter().zip(&self.0) {
            merit = merit.wrapping_add(i32::from(weight) * i32::from(unit));
        }
        merit
    }
}

#[inline(always)]
fn add(sum: &mut Row, row: usize) {
    for (total, &weight) in sum.iter_mut().zip(&WEIGHTS.0[row]) {
        *total = total.wrapping_add(weight);
    }
}
