//! Weighs a position: how many nodes its score takes, with a given move order.

use crate::solver::context::Context;
use crate::solver::memory::Tables;
use crate::solver::narrowing::Narrowing;
use crate::solver::order::Weights;
use crate::solver::position::Position;
use crate::solver::prober::Prober;
use crate::solver::shape::Shape;
use crate::solver::{Control, SolveError};

/// The size of a sample's search. Larger ones are truer to life, and smaller ones teach sooner.
pub const USUAL_NODES: u64 = 30_000;
/// A search is given up here.
pub const MOST_NODES: u64 = 6 * USUAL_NODES;

pub struct Scales {
    tables: Tables,
    control: Control,
}

impl Scales {
    pub fn new() -> Result<Scales, SolveError> {
        Ok(Scales {
            tables: Tables::new(1, 1).ok_or(SolveError::OutOfMemory(1))?,
            control: Control::default(),
        })
    }

    pub fn nodes(&mut self, position: Position, weights: &Weights) -> u64 {
        let Ok(node) = position.node() else {
            return 0;
        };
        self.tables.clear();
        let shape = &Shape::of(position.rules);
        let prober = Prober {
            context: Context {
                weights,
                ..Context::new(shape, &self.tables.shared, &self.control)
            },
            near_tables: &self.tables.near,
        };
        let mut narrowing = Narrowing::new(shape, node);
        narrowing.finish(prober, MOST_NODES);
        narrowing.nodes()
    }
}
