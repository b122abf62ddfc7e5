//! Work that several threads share, and that gets done however few of them can start.

use std::panic::resume_unwind;
use std::thread;

/// No thread is started with less than this left. A stack that took the last of the address space
/// would make the next allocation abort the program.
const ROOM_BYTES: usize = 40 << 20;

/// Calls `work` with the first of `workers` on this thread, and with each of the others on a thread
/// of its own. Those for which the system has no thread are dropped, so `work` must go on until
/// nothing is left to do. Returns the results of those that ran, in order.
pub fn share_work<W: Send, R: Send>(
    workers: impl IntoIterator<Item = W>,
    work: impl Fn(W) -> R + Sync,
) -> Vec<R> {
    let work = &work;
    let mut workers = workers.into_iter();
    let first = workers.next();
    thread::scope(|scope| {
        let start = |worker| {
            if !has_room() {
                return None;
            }
            thread::Builder::new()
                .spawn_scoped(scope, move || work(worker))
                .ok()
        };
        let helpers: Vec<_> = workers.map_while(start).collect();
        let mut results = Vec::from_iter(first.map(work));
        for helper in helpers {
            results.push(helper.join().unwrap_or_else(|panic| resume_unwind(panic)));
        }
        results
    })
}

fn has_room() -> bool {
    let mut room = Vec::<u8>::new();
    let is_there = room.try_reserve_exact(ROOM_BYTES).is_ok();
    // The compiler may otherwise leave out an allocation that is never used.
    std::hint::black_box(room);
    is_there
}
