//! One thread's share of one question, handed to the search that is compiled for its board.

use super::context::Context;
use super::control::Stopped;
use super::grid::{BitGrid, Fours, Standard};
use super::meter::Meter;
use super::node::Node;
use super::order::History;
use super::search::Search;
use super::shape::MAX_COLUMNS;
use super::table::{Memory, PackedTable, Table, WideTable};
use super::team::{SharedPath, Team};
use crate::rules::Rules;

#[derive(Clone, Copy)]
pub struct Probe<'a> {
    pub context: Context<'a>,
    /// This thread's own small table.
    pub near: &'a Memory,
    pub team: Option<&'a Team>,
    /// It stops after this many nodes.
    pub limit: u64,
}

/// The answer to a [`Probe`], and what it cost.
#[derive(Debug, PartialEq, Eq)]
pub struct Probed {
    /// At or above the target it is a lower bound on the score. Below, it is an upper bound.
    pub bound: Result<i32, Stopped>,
    pub nodes: u64,
}

impl<'a> Probe<'a> {
    /// A probe by a thread that works alone.
    pub fn new(context: Context<'a>, near: &'a Memory, limit: u64) -> Probe<'a> {
        Probe {
            context,
            near,
            team: None,
            limit,
        }
    }

    /// Finds out whether `node` scores at least `target`.
    ///
    /// The more the compiler knows of a board, the faster its search. Each of these is the same
    /// search, and the last takes any board.
    pub fn run(self, node: &Node, target: i32) -> Probed {
        let shape = self.context.shape;
        let rules = shape.rules;
        let is_four = rules.connect() == 4;
        let packed = |memory| PackedTable::new(memory, rules);
        if let (Some(near), Some(far)) = (packed(self.near), packed(self.context.table)) {
            let tables = [near, far];
            if rules == Rules::STANDARD {
                return self.search::<_, 8>(Standard, tables, node, target);
            }
            let shape = &shape.in_word();
            return match rules.columns() {
                ..=8 if is_four => self.search::<_, 8>(Fours(shape), tables, node, target),
                _ if is_four => self.search::<_, 12>(Fours(shape), tables, node, target),
                _ => self.search::<_, 12>(shape, tables, node, target),
            };
        }
        let tables = [self.near, self.context.table].map(WideTable::new);
        if is_four && rules.columns() <= 12 {
            self.search::<_, 12>(Fours(shape), tables, node, target)
        } else {
            self.search::<_, MAX_COLUMNS>(shape, tables, node, target)
        }
    }

    fn search<G: BitGrid, const N: usize>(
        self,
        grid: G,
        [near, far]: [impl Table<Key = G::Word>; 2],
        node: &Node,
        target: i32,
    ) -> Probed {
        let Context {
            book,
            control,
            weights,
            cpu,
            ..
        } = self.context;
        let mut search = Search::<G, _, N> {
            grid,
            near,
            far,
            book,
            weights,
            team: self.team,
            meter: Meter::new(control, self.team, self.limit),
            history: History::new(),
            path: SharedPath::new(),
        };
        let bound = if control.is_cancelled() {
            Err(Stopped)
        } else {
            search.run(cpu, &node.in_word(), target)
        };
        search.meter.report();
        Probed {
            bound,
            nodes: search.meter.nodes(),
        }
    }
}
