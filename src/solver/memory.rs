//! The tables of one solver: how large they are, and what to do when memory is short.

use std::iter;

use super::options::Options;
use super::table::{self, Memory};
use crate::rules::Rules;

/// The size of a near table, which is meant to stay in the CPU's cache. It is large enough to pack
/// any key of one word, so the shared table alone decides the layout of both.
pub const NEAR_BYTES: usize = 256 << 10;
/// Tables that shrink to fit leave this much for the rest of the program.
const SPARE_MIB: usize = 4;
/// A search of this many nodes fills about a MiB of the shared table.
const NODES_PER_MIB: u64 = 250_000;

pub struct Tables {
    pub shared: Memory,
    /// One for each thread.
    pub near: Vec<Memory>,
    /// The board whose positions they hold, if any.
    rules: Option<Rules>,
}

impl Tables {
    /// Just what `options` ask for.
    pub fn as_asked(options: &Options) -> Option<Tables> {
        Tables::new(options.hash_mib, options.threads.get())
    }

    /// Halves the table and the number of threads until they fit, down to 1 MiB and one thread.
    pub fn largest_that_fit(options: &Options) -> Option<Tables> {
        let _spare = std::hint::black_box(Memory::of_mib(SPARE_MIB)?);
        let halved = |&(mib, threads): &(usize, usize)| {
            (mib > 1 || threads > 1).then(|| (mib.div_ceil(2), threads.div_ceil(2)))
        };
        iter::successors(Some((options.hash_mib, options.threads.get())), halved)
            .find_map(|(mib, threads)| Tables::new(mib, threads))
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
    pub fn turn_to(&mut self, rules: Rules) {
        if self.rules != Some(rules) {
            self.forget();
            self.rules = Some(rules);
        }
    }

    /// Moves to a larger shared table, of at most `most_mib`, if a search of `nodes` has filled
    /// this one and the memory is to be had.
    pub fn grow(&mut self, nodes: u64, most_mib: usize) {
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
