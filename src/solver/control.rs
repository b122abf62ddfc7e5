use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::proof::Proof;

/// A handle by which another thread can watch a search and stop it. Clones share their state.
#[derive(Clone, Debug, Default)]
pub struct Control(Arc<Shared>);

#[derive(Debug, Default)]
struct Shared {
    cancelled: AtomicBool,
    nodes: AtomicU64,
    proof: Mutex<Option<Proof>>,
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

    /// What is proven so far of the position whose score was last asked for. It outlasts a
    /// cancelled search.
    pub fn proof(&self) -> Option<Proof> {
        self.latest_proof().clone()
    }

    pub(super) fn publish(&self, proof: &Proof) {
        *self.latest_proof() = Some(proof.clone());
    }

    fn latest_proof(&self) -> MutexGuard<'_, Option<Proof>> {
        // It is only ever replaced whole, so a panic cannot leave half of one.
        self.0.proof.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn count(&self, nodes: u64) {
        self.0.nodes.fetch_add(nodes, Relaxed);
    }
}

/// The search was cancelled, ran out of nodes, or was finished by another thread.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Stopped;
