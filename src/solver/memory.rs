//! The tables of one solver, and what to do when memory is short.

use std::iter;

use super::options::Options;
use super::search::NEAR_BYTES;
use super::table::Table;

/// Tables that shrink to fit leave this much for the rest of the program.
const SPARE_MIB: usize = 4;

pub struct Tables {
    pub shared: Table,
    /// One for each thread.
    pub near: Vec<Table>,
}

impl Tables {
    /// Just what `options` ask for.
    pub fn as_asked(options: &Options) -> Option<Tables> {
        Tables::new(options.hash_mib, options.threads.get())
    }

    /// Halves the table and the number of threads until they fit, down to 1 MiB and one thread.
    pub fn largest_that_fit(options: &Options) -> Option<Tables> {
        let _spare = std::hint::black_box(Table::of_mib(SPARE_MIB)?);
        let halved = |&(mib, threads): &(usize, usize)| {
            (mib > 1 || threads > 1).then(|| (mib.div_ceil(2), threads.div_ceil(2)))
        };
        iter::successors(Some((options.hash_mib, options.threads.get())), halved)
            .find_map(|(mib, threads)| Tables::new(mib, threads))
    }

    fn new(mib: usize, threads: usize) -> Option<Tables> {
        Some(Tables {
            shared: Table::of_mib(mib)?,
            near: (0..threads)
                .map(|_| Table::new(NEAR_BYTES))
                .collect::<Option<_>>()?,
        })
    }

    pub fn clear(&mut self) {
        self.shared.clear();
        self.near.iter_mut().for_each(Table::clear);
    }
}
