//! How the threads of one probe keep out of each other's way.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::bounds::Bounds;
use super::control::Stopped;
use super::table::SCRAMBLER;

/// Threads that all search the same position, and tell each other where they are.
pub struct Team {
    busy: [AtomicU64; 1024],
    finished: AtomicBool,
}

/// Marks a position as being searched, until dropped.
pub struct BusyMark<'a>(Option<&'a AtomicU64>);

impl Team {
    pub fn new() -> Team {
        Team {
            busy: [const { AtomicU64::new(0) }; _],
            finished: AtomicBool::new(false),
        }
    }

    /// A position's flag, and its mark there. To mistake one for another costs only time.
    fn flag_for(&self, key: u128) -> (&AtomicU64, u64) {
        let mark = (key as u64 ^ (key >> 64) as u64).wrapping_mul(SCRAMBLER);
        (&self.busy[(mark >> 54) as usize], mark)
    }

    pub fn is_busy_with(&self, key: u128) -> bool {
        let (flag, mark) = self.flag_for(key);
        flag.load(Relaxed) == mark
    }

    pub fn mark_busy(&self, key: u128) -> BusyMark<'_> {
        let (flag, mark) = self.flag_for(key);
        BusyMark(
            flag.compare_exchange(0, mark, Relaxed, Relaxed)
                .is_ok()
                .then_some(flag),
        )
    }

    pub fn finish(&self) {
        self.finished.store(true, Relaxed);
    }

    pub fn has_finished(&self) -> bool {
        self.finished.load(Relaxed)
    }
}

impl Drop for BusyMark<'_> {
    fn drop(&mut self) {
        if let Some(flag) = self.0 {
            flag.store(0, Relaxed);
        }
    }
}

/// The positions that one thread of a team is in the middle of, from the root down, each as its
/// place in the table and its target. Once another thread settles one, all work below it is waste.
pub struct SharedPath<P> {
    steps: Vec<(P, i32)>,
    /// The step that the search is going back to, and its bound.
    settled: Option<(usize, i32)>,
}

impl<P: Copy> SharedPath<P> {
    pub fn new() -> SharedPath<P> {
        SharedPath {
            steps: Vec::new(),
            settled: None,
        }
    }

    pub fn enter(&mut self, place: P, target: i32) {
        self.steps.push((place, target));
    }

    /// Stops the search, as far back as the first position that the table settles.
    pub fn check(&mut self, look_up: impl Fn(P) -> Bounds) -> Result<(), Stopped> {
        let mut steps = self.steps.iter().enumerate();
        self.settled =
            steps.find_map(|(step, &(place, target))| Some((step, look_up(place).settle(target)?)));
        self.settled.map_or(Ok(()), |_| Err(Stopped))
    }

    /// The bound of the latest position, given how its search ended.
    pub fn leave(&mut self, result: Result<i32, Stopped>) -> Result<i32, Stopped> {
        self.steps.pop();
        match self.settled.take_if(|(step, _)| *step == self.steps.len()) {
            Some((_, bound)) => Ok(bound),
            None => result,
        }
    }
}
