//! Signals. When one asks the program to end, it tidies up first and then dies of it after all.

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

/// Makes a write past `ulimit -f` fail like any other, instead of killing the program.
pub fn survive_file_size_limit() -> io::Result<()> {
    #[cfg(unix)]
    signal_hook::flag::register(SIGXFSZ, Arc::default())?;
    Ok(())
}

/// From now on the signals that are returned only set [`is_ending`], for a loop that looks at it.
#[cfg(unix)]
pub fn catch_endings() -> io::Result<Vec<i32>> {
    let signals = record_endings()?;
    // Such a loop ends by itself unless its output is stuck, so it can do without the watcher.
    let _ = spawn_watcher(&signals, || {});
    Ok(signals)
}

/// Calls `react`, on a thread of its own, at the first signal to end. With no thread to spare, such
/// a signal ends the program at once.
pub fn on_ending(react: impl FnOnce() + Send + 'static) -> io::Result<()> {
    let signals = record_endings()?;
    if spawn_watcher(&signals, react).is_err() {
        for signal in signals {
            signal_hook::flag::register_conditional_default(signal, Arc::new(true.into()))?;
        }
    }
    Ok(())
}

pub fn is_ending() -> bool {
    CAUGHT.load(SeqCst) != 0
}

/// Lets whoever started the program see the signal that ended it.
pub fn die_if_signalled() {
    if let signal @ 1.. = CAUGHT.load(SeqCst) as i32 {
        // The exit status says the same if this fails.
        let _ = signal_hook::low_level::emulate_default_handler(signal);
        std::process::exit(128 + signal);
    }
}

fn record_endings() -> io::Result<Vec<i32>> {
    let signals: Vec<_> = ENDING
        .into_iter()
        .filter(|&signal| !is_under_nohup(signal))
        .collect();
    for &signal in &signals {
        signal_hook::flag::register_usize(signal, Arc::clone(&CAUGHT), signal as usize)?;
    }
    Ok(signals)
}

/// After `react`, the program has [`GRACE`] to end by itself.
#[cfg_attr(not(unix), expect(unused_variables))]
fn spawn_watcher(signals: &[i32], react: impl FnOnce() + Send + 'static) -> io::Result<()> {
    #[cfg(unix)]
    let mut signals = signal_hook::iterator::Signals::new(signals)?;
    thread::Builder::new().spawn(move || {
        #[cfg(unix)]
        signals.forever().next();
        while !is_ending() {
            thread::sleep(Duration::from_millis(50));
        }
        react();
        thread::sleep(GRACE);
        if !is_in_background() {
            let _ = crossterm::terminal::disable_raw_mode();
        }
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

/// Whether a shell has given the terminal on standard input to some other job.
#[cfg(unix)]
pub fn is_in_background() -> bool {
    let foreground = rustix::termios::tcgetpgrp(rustix::stdio::stdin());
    foreground.is_ok_and(|group| group != rustix::process::getpgrp())
}

#[cfg(not(unix))]
pub fn is_in_background() -> bool {
    false
}

/// Stops as Ctrl-Z would, and returns once continued. Unlike SIGSTOP, this does nothing if no shell
/// could continue the program. In raw mode the terminal has not told the rest of the job.
#[cfg(unix)]
pub fn stop(with_whole_job: bool) {
    // SAFETY: a zeroed `sigaction` is the default one, and the old one is put back.
    unsafe {
        let default: libc::sigaction = std::mem::zeroed();
        let mut ours: libc::sigaction = std::mem::zeroed();
        libc::sigaction(SIGTSTP, &default, &mut ours);
        libc::kill(if with_whole_job { 0 } else { libc::getpid() }, SIGTSTP);
        libc::sigaction(SIGTSTP, &ours, std::ptr::null_mut());
    }
}
