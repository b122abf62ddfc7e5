//! The flags that set the solver up.

use std::num::NonZeroUsize;

use clap::Args;
use clap::builder::RangedU64ValueParser;
use connect4::rules::Rules;
use connect4::solver::Options;

use super::free_memory::free_mib;

/// Boards of up to this many cells are solved before a small table is full.
const SMALL_BOARD_CELLS: usize = 30;
const SMALL_BOARD_MIB: usize = 4;
/// How far the table grows on a system that does not say what is free.
const MOST_MIB_UNSEEN: usize = 1024;

#[derive(Args)]
pub struct Engine {
    /// Do not use the opening book
    #[arg(long)]
    no_book: bool,
    /// Threads to search with [default: all cores]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=256))]
    pub threads: Option<usize>,
    /// The size of the table [default: it grows with the search, up to half of the free memory]
    #[arg(long, value_name = "MIB")]
    hash: Option<NonZeroUsize>,
}

impl Engine {
    pub fn options(&self, rules: Rules) -> Options {
        let mut options = Options::default();
        options.book = !self.no_book;
        if let Some(threads) = self.threads.and_then(NonZeroUsize::new) {
            options.threads = threads;
        }
        if let Some(mib) = self.hash {
            options.hash_mib = mib.get();
            return options;
        }
        options.most_hash_mib = free_mib().map_or(MOST_MIB_UNSEEN, |free| free / 2);
        if rules.cells() <= SMALL_BOARD_CELLS {
            options.hash_mib = SMALL_BOARD_MIB;
        }
        options.hash_mib = options.hash_mib.min(options.most_hash_mib).max(1);
        options
    }
}
