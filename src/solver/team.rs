//! How the threads of one probe keep out of each other's way.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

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
