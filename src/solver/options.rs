use std::num::NonZeroUsize;

use super::control::Control;

pub const DEFAULT_HASH_MIB: usize = 64;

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
