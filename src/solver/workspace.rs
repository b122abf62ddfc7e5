//! What a solver keeps between searches, and the limits that they work within.

use super::book::Book;
use super::bounds::Bounds;
use super::context::Context;
use super::control::Control;
use super::error::SolveError;
use super::memory::Tables;
use super::narrowing::Narrowing;
use super::node::Node;
use super::options::Options;
use super::position::Position;
use super::prober::Prober;
use super::score::Score;
use super::shape::Shape;
use crate::rules::Rules;

#[derive(Default)]
pub struct Workspace {
    options: Options,
    tables: Option<Tables>,
    /// Whether smaller tables will do when memory is short.
    may_shrink: bool,
    /// If there is a limit, searches run on one thread, so that they get as far every time. With
    /// no nodes left they end as if cancelled.
    pub nodes_left: Option<u64>,
}

impl Workspace {
    pub fn new(options: Options, may_shrink: bool) -> Workspace {
        Workspace {
            options,
            may_shrink,
            ..Workspace::default()
        }
    }

    pub fn control(&self) -> &Control {
        &self.options.control
    }

    /// Allocates them at the first call.
    pub fn tables(&mut self) -> Result<&mut Tables, SolveError> {
        if self.tables.is_none() {
            self.tables = if self.may_shrink {
                Tables::largest_that_fit(&self.options)
            } else {
                Tables::as_asked(&self.options)
            };
        }
        let lacking = SolveError::OutOfMemory(self.options.hash_mib);
        self.tables.as_mut().ok_or(lacking)
    }

    /// Whether `position` scores at least `target`.
    pub fn reaches(&mut self, position: Position, target: i32) -> Result<bool, SolveError> {
        let shape = &Shape::of(position.rules);
        let node = match self.unsettled(shape, position) {
            Ok(node) => node,
            Err(score) => return Ok(score >= target),
        };
        let mut bound = None;
        self.search(shape, |prober, limit| {
            let probed = prober.probe(&node, target, limit);
            bound = probed.bound.ok();
            probed.nodes
        })?;
        Ok(bound.ok_or(SolveError::Cancelled)? >= target)
    }

    /// Narrows what is `known` of a score until that is `enough`, and tells `report` at each step.
    pub fn narrow(
        &mut self,
        position: Position,
        known: Bounds,
        enough: fn(Bounds) -> bool,
        mut report: impl FnMut(Bounds, &Control),
    ) -> Result<(), SolveError> {
        let shape = &Shape::of(position.rules);
        let mut narrowing = match self.unsettled(shape, position) {
            Ok(node) => Narrowing::new(shape, node),
            Err(score) => {
                report(Bounds::exactly(score), self.control());
                return Ok(());
            }
        };
        narrowing.known = narrowing.known.intersect(known);
        loop {
            report(narrowing.known, self.control());
            if enough(narrowing.known) {
                return Ok(());
            }
            let most_mib = self.options.most_hash_mib;
            self.tables()?.grow(narrowing.nodes(), most_mib);
            self.search(shape, |prober, limit| narrowing.step(prober, limit))?;
        }
    }

    /// The node to search, or the score if none is needed.
    fn unsettled(&self, shape: &Shape, position: Position) -> Result<Node, i32> {
        let node = position.node_in(shape).map_err(Score::value)?;
        self.book(shape.rules).score(&node).map_or(Ok(node), Err)
    }

    fn book(&self, rules: Rules) -> Book<'static> {
        if self.options.book && rules == Rules::STANDARD {
            Book::built_in()
        } else {
            Book::NONE
        }
    }

    /// Calls `probe` with the nodes that it may take. It returns those that it took.
    fn search(
        &mut self,
        shape: &Shape,
        probe: impl FnOnce(Prober, u64) -> u64,
    ) -> Result<(), SolveError> {
        if self.nodes_left == Some(0) || self.control().is_cancelled() {
            return Err(SolveError::Cancelled);
        }
        self.tables()?.turn_to(shape.rules);
        let tables = self.tables.as_ref().expect("they were just allocated");
        let (threads, limit) = match self.nodes_left {
            Some(nodes) => (1, nodes),
            None => (tables.near.len(), u64::MAX),
        };
        let prober = Prober {
            context: Context {
                book: self.book(shape.rules),
                ..Context::new(shape, &tables.shared, &self.options.control)
            },
            near_tables: &tables.near[..threads],
        };
        let nodes = probe(prober, limit);
        self.nodes_left = self.nodes_left.map(|left| left.saturating_sub(nodes));
        Ok(())
    }
}
