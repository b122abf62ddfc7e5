use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

/// A handle by which another thread can watch a search and stop it. Clones share their state.
#[derive(Clone, Debug, Default)]
pub struct Control(Arc<Shared>);

#[derive(Debug, Default)]
struct Shared {
    cancelled: AtomicBool,
    nodes: AtomicU64,
}

impl Control {
    /// Stops the search within a millisecond or so, and every later one until
    /// [`reset`](Self::reset).
    pub fn cancel(&self) {
        self.0.cancelled.store(true, Relaxed);
    }

    /// Lets searches run again.
    pub fn reset(&self) {
        self.0.cancelled.store(false, Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) is in force.
    pub fn is_cancelled(&self) -> bool {
        self.0.cancelled.load(Relaxed)
    }

    /// How many positions the solver has searched so far.
    pub fn nodes(&self) -> u64 {
        self.0.nodes.load(Relaxed)
    }

    pub(super) fn count(&self, nodes: u64) {
        self.0.nodes.fetch_add(nodes, Relaxed);
    }
}

/// The search was cancelled, ran out of nodes, or was finished by another thread.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Stopped;
