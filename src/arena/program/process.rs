//! A bot's process, from its start to the end of everything that it started.

use std::io;
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::family::Family;
use super::pipes::Pipes;
use super::stderr::Stderr;
use crate::arena::forfeit::Forfeit;
use crate::arena::listener::{Activity, Tap};
use crate::record::Fault;

/// How long a process may take to end once it has closed its output.
pub const DYING: Duration = Duration::from_millis(200);
pub const CHECK_COMMAND: &str = "It ended before its first move: try its command by itself, \
    and see what standard error says.";

pub struct Process {
    pub pipes: Pipes,
    life: Arc<Life>,
    stderr: Stderr,
}

/// Shared with the reader of standard error, which is the first to notice an early end.
#[derive(Default)]
struct Life {
    /// `None` once stopped.
    family: Mutex<Option<Family>>,
    /// Whether the owner has turned to the process, and so sees an end for itself.
    is_attended: AtomicBool,
}

impl Process {
    pub fn spawn(words: &[String], tap: &Arc<Tap>) -> io::Result<Process> {
        let life = Arc::<Life>::default();
        let (watched, to_tell) = (Arc::clone(&life), Arc::clone(tap));
        let at_its_end = move |last_lines| watched.tell_of_early_end(last_lines, &to_tell);
        let (stderr, stderr_end) = Stderr::start(Arc::clone(tap), at_its_end)?;
        let (stdin_end, stdin) = io::pipe()?;
        let (stdout, stdout_end) = io::pipe()?;
        let pipes = Pipes::new(stdin, stdout)?;
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]);
        command
            .stdin(stdin_end)
            .stdout(stdout_end)
            .stderr(stderr_end);
        *life.family() = Some(Family::spawn(&mut command)?);
        Ok(Process {
            pipes,
            life,
            stderr,
        })
    }

    /// From now on an end is the caller's to tell of.
    pub fn attend(&self) {
        self.life.is_attended.store(true, SeqCst);
    }

    /// How the process ended, if it does within `patience`.
    pub fn ending(&self, patience: Duration) -> Option<String> {
        self.life.ending(patience)
    }

    /// Stops the process and returns the last lines of its standard error.
    pub fn stop(&mut self) -> Vec<String> {
        self.attend();
        if let Some(mut family) = self.life.family().take() {
            family.kill();
            // These fail only if it is gone already.
            let _ = family.leader.kill();
            let _ = family.leader.wait();
        }
        self.stderr.last_lines()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.stop();
    }
}

impl Life {
    fn family(&self) -> MutexGuard<'_, Option<Family>> {
        self.family.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn ending(&self, patience: Duration) -> Option<String> {
        let start = Instant::now();
        loop {
            let status = self.family().as_mut()?.leader.try_wait();
            match status {
                Ok(Some(status)) => return Some(format!("it ended with {status}")),
                Err(error) => return Some(format!("it can no longer be waited for: {error}")),
                Ok(None) if start.elapsed() >= patience => return None,
                Ok(None) => thread::sleep(Duration::from_micros(500)),
            }
        }
    }

    /// A program's first game may be a long way off.
    fn tell_of_early_end(&self, last_lines: Vec<String>, tap: &Tap) {
        let is_unattended = || !self.is_attended.load(SeqCst);
        if is_unattended()
            && let Some(ending) = self.ending(DYING)
            && is_unattended()
        {
            let mut forfeit = Forfeit::new(Fault::Crash, ending, CHECK_COMMAND);
            forfeit.stderr = last_lines;
            tap.tell(Activity::EarlyEnd(&forfeit));
        }
    }
}
