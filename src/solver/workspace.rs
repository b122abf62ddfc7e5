//! What a solver keeps between searches: its options and its tables, which shrink when memory is
//! short and grow with a long search.

use std::iter;
use std::num::NonZeroUsize;

use super::book::Book;
use super::control::Control;
use super::grid::Shape;
use super::memory::{Memory, leaving_spare};
use super::narrowing::Narrowing;
use super::node::Node;
use super::position::{Position, SolveError};
use super::probe::{Context, Prober};
use super::score::{Bounds, Score};
use super::table;
use crate::rules::Rules;

pub const DEFAULT_HASH_MIB: usize = 64;
/// The size of a near table, which is meant to stay in the CPU's cache. It is large enough to pack
/// any key of one word, so the shared table alone decides the layout of both.
pub const NEAR_BYTES: usize = 256 << 10;
/// Tables that shrink to fit leave this much for the rest of the program.
const SPARE_MIB: usize = 4;
/// A search of this many nodes fills about a MiB of the shared table.
const NODES_PER_MIB: u64 = 250_000;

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

/// How a [`Solver`](super::Solver) works. Change the fields of [`Options::default`]; none changes
/// a score.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// Whether to use the built-in opening book of the standard board. On by default.
    pub book: bool,
    /// How many threads search. One for each core by default.
    pub threads: NonZeroUsize,
    /// The size of the table in MiB, allocated by the first search. 64 by default.
    ///
    /// A solver that cannot have it gives an error. `perfect` takes a smaller table instead, and
    /// so does the coach if the size was left at its default.
    pub hash_mib: usize,
    /// While one search goes on and fills the table, the table grows up to this many MiB, as far
    /// as the memory is to be had. 0 by default: it never grows.
    pub most_hash_mib: usize,
    /// The handle that watches and cancels the searches.
    pub control: Control,
}

impl Default for Options {
    fn default() -> Options {
        let threads = std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
        Options {
            book: true,
            threads,
            hash_mib: DEFAULT_HASH_MIB,
            most_hash_mib: 0,
            control: Control::default(),
        }
    }
}

/// The memory of one solver.
pub struct Tables {
    pub shared: Memory,
    /// One for each thread.
    pub near: Vec<Memory>,
    /// The board whose positions they hold, if any.
    rules: Option<Rules>,
}

impl Tables {
    /// Just what `options` ask for.
    fn as_asked(options: &Options) -> Option<Tables> {
        Tables::new(options.hash_mib, options.threads.get())
    }

    /// Halves the table and the number of threads until they fit, down to 1 MiB and one thread.
    fn largest_that_fit(options: &Options) -> Option<Tables> {
        let halved = |&(mib, threads): &(usize, usize)| {
            (mib > 1 || threads > 1).then(|| (mib.div_ceil(2), threads.div_ceil(2)))
        };
        let mut sizes = iter::successors(Some((options.hash_mib, options.threads.get())), halved);
        leaving_spare(SPARE_MIB, || {
            sizes.find_map(|(mib, threads)| Tables::new(mib, threads))
        })
    }

    pub fn new(mib: usize, threads: usize) -> Option<Tables> {
        Some(Tables {
            shared: Memory::of_mib(mib)?,
            near: (0..threads)
                .map(|_| Memory::new(NEAR_BYTES))
                .collect::<Option<_>>()?,
            rules: None,
        })
    }

    pub fn mib(&self) -> usize {
        size_of_val(self.shared.words()) >> 20
    }

    pub fn clear(&mut self) {
        self.shared.clear();
        self.near.iter_mut().for_each(Memory::clear);
        self.rules = None;
    }

    /// As [`clear`](Self::clear), but it touches no memory if nothing was searched.
    pub fn forget(&mut self) {
        if self.rules.is_some() {
            self.clear();
        }
    }

    /// Forgets any other board, where the same key is another position.
    fn turn_to(&mut self, rules: Rules) {
        if self.rules != Some(rules) {
            self.forget();
            self.rules = Some(rules);
        }
    }

    /// Moves to a larger shared table, of at most `most_mib`, if a search of `nodes` has filled
    /// this one and the memory is to be had.
    fn grow(&mut self, nodes: u64, most_mib: usize) {
        let mib = self.mib();
        if let Some(rules) = self.rules
            && mib > 0
            && nodes / NODES_PER_MIB > mib as u64
            && let times @ 2.. = (most_mib / mib).min(4)
            && let Some(larger) = Memory::of_mib(mib * times)
        {
            table::copy(rules, &self.shared, &larger);
            self.shared = larger;
        }
    }
}
