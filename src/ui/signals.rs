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
    let wanted: Vec<_> = ENDING
        .into_iter()
        .filter(|&signal| !is_under_nohup(signal))
        .collect();
    for &signal in &wanted {
        signal_hook::flag::register_usize(signal, Arc::clone(&CAUGHT), signal as usize)?;
    }
    #[cfg(unix)]
    let mut signals = signal_hook::iterator::Signals::new(wanted)?;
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

/// A tournament started with `nohup` is meant to outlive its terminal.
#[cfg(unix)]
fn is_under_nohup(signal: i32) -> bool {
    // SAFETY: a zeroed `sigaction` is valid, and with no new action the call only reads.
    let action = unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action);
        action
    };
    signal == SIGHUP && action.sa_sigaction == libc::SIG_IGN
}

#[cfg(not(unix))]
fn is_under_nohup(_: i32) -> bool {
    false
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
