//! One line of progress on standard error, if that is a terminal and the work takes a while.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

const QUIET_START: Duration = Duration::from_millis(300);
const REFRESH: Duration = Duration::from_millis(100);

/// Runs `work`, showing `status` meanwhile and erasing it afterwards.
pub fn with_progress<T>(status: impl Fn() -> String + Send, work: impl FnOnce() -> T) -> T {
    if !io::stderr().is_terminal() {
        return work();
    }
    std::thread::scope(|scope| {
        let (_running, finished) = mpsc::channel::<()>();
        scope.spawn(move || {
            let (mut wait, mut width) = (QUIET_START, 0);
            while finished.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
                // A line that wrapped could not be erased.
                let room = super::screen::size().0.saturating_sub(1);
                let text = format!("{:.room$}", status());
                (wait, width) = (REFRESH, width.max(text.len()));
                let _ = io::stderr().write_all(format!("\r{text:width$}").as_bytes());
            }
            if width > 0 {
                let _ = write!(io::stderr(), "\r{:width$}\r", "");
            }
        });
        work()
    })
}

/// `[#####---------------] 25 of 100 games`.
pub fn bar(done: u64, total: u64, things: &str) -> String {
    const WIDTH: usize = 24;
    let filled = (done.min(total) as f64 / total.max(1) as f64 * WIDTH as f64) as usize;
    format!(
        "[{:-<WIDTH$}] {done} of {total} {things}",
        "#".repeat(filled)
    )
}
