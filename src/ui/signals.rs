//! Signals that ask the program to end. It tidies up first, and then dies of the signal after all.

use std::io;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::Duration;

use signal_hook::consts::signal::*;

#[cfg(unix)]
const ENDING: [i32; 4] = [SIGINT, SIGTERM, SIGHUP, SIGQUIT];
#[cfg(not(unix))]
const ENDING: [i32; 3] = [SIGINT, SIGTERM, SIGBREAK];

/// How long tidying up may take, as when nobody reads the output.
const GRACE: Duration = Duration::from_secs(3);

static CAUGHT: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// Calls `react`, on a thread of its own, at the first such signal.
pub fn on_ending(react: impl FnOnce() + Send + 'static) -> io::Result<()> {
    for signal in ENDING {
        signal_hook::flag::register_usize(signal, Arc::clone(&CAUGHT), signal as usize)?;
    }
    #[cfg(unix)]
    let mut signals = signal_hook::iterator::Signals::new(ENDING)?;
    thread::Builder::new().spawn(move || {
        #[cfg(unix)]
        signals.forever().next();
        while !is_ending() {
            thread::sleep(Duration::from_millis(50));
        }
        react();
        thread::sleep(GRACE);
        let _ = crossterm::terminal::disable_raw_mode();
        die_if_signalled();
    })?;
    Ok(())
}

pub fn is_ending() -> bool {
    CAUGHT.load(SeqCst) != 0
}

/// Lets whoever started the program see the signal that ended it.
pub fn die_if_signalled() {
    if let signal @ 1.. = CAUGHT.load(SeqCst) as i32 {
        let _ = signal_hook::low_level::emulate_default_handler(signal);
        std::process::exit(128 + signal);
    }
}
