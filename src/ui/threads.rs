//! Starting the threads that the program cannot do without.

use std::{io, thread};

/// Runs `work` on a thread of its own, which nobody waits for.
pub fn spawn(work: impl FnOnce() + Send + 'static) -> io::Result<()> {
    let started = thread::Builder::new().spawn(work);
    started
        .map(drop)
        .map_err(|cause| io::Error::new(cause.kind(), format!("cannot start a thread: {cause}")))
}
