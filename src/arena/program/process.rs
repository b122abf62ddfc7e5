//! A bot's process, from its start to the end of everything that it started, and its standard
//! error, which is passed on line by line and whose end is kept for the report of a forfeit.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, PipeReader, Read};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use super::platform::{Family, Pipes};
use crate::arena::error::Forfeit;
use crate::arena::played::{Activity, Tap};
use crate::record::{Fault, printable};

/// How long a process may take to end once it has closed its output.
pub const DYING: Duration = Duration::from_millis(200);
pub const CHECK_COMMAND: &str = "It ended before its first move: try its command by itself, \
    and see what standard error says.";
const LONGEST_LINE: u64 = 4096;
const KEPT_LINES: usize = 10;
/// How long the last words of a stopped program may take to arrive.
const LAST_WORDS: Duration = Duration::from_millis(100);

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
    pub fn ending(&self, patience: Duration) -> Option<Crash> {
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

    fn ending(&self, patience: Duration) -> Option<Crash> {
        let start = Instant::now();
        loop {
            let status = self.family().as_mut()?.leader.try_wait();
            match status {
                Ok(Some(status)) => return Some(Crash::Exited(status)),
                Err(error) => return Some(Crash::Lost(error)),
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
            let mut forfeit = ending.forfeit(CHECK_COMMAND);
            forfeit.stderr = last_lines;
            tap.tell(Activity::EarlyEnd(&forfeit));
        }
    }
}

struct Stderr {
    tail: Arc<Tail>,
    /// Disconnects when standard error has been read to its end.
    done: Option<mpsc::Receiver<()>>,
}

/// The last lines that were not blank.
#[derive(Default)]
struct Tail(Mutex<VecDeque<String>>);

impl Stderr {
    /// A reader, and the standard error to give the program. `at_its_end` gets the last lines.
    /// Without a thread the program plays all the same, and the one line kept says why.
    fn start(
        tap: Arc<Tap>,
        at_its_end: impl FnOnce(Vec<String>) + Send + 'static,
    ) -> io::Result<(Stderr, Stdio)> {
        let (reader, writer) = io::pipe()?;
        let tail = Arc::<Tail>::default();
        let (reading, done) = mpsc::channel();
        let (shared_tail, shared_tap) = (Arc::clone(&tail), Arc::clone(&tap));
        let started = thread::Builder::new().spawn(move || {
            let _reading = reading;
            if let Err(error) = shared_tail.follow(reader, &shared_tap) {
                shared_tail.add(
                    &format!("(the rest could not be read: {error})"),
                    &shared_tap,
                );
            }
            at_its_end(shared_tail.shortened());
        });
        let stderr = match started {
            Ok(_) => writer.into(),
            Err(error) => {
                tail.add(
                    &format!("(not kept, as no thread could be started: {error})"),
                    &tap,
                );
                Stdio::null()
            }
        };
        let done = Some(done);
        Ok((Stderr { tail, done }, stderr))
    }

    /// The last lines of a program that has been stopped, safe to print.
    fn last_lines(&mut self) -> Vec<String> {
        if let Some(done) = self.done.take() {
            // The pipe stays open if a descendant got away, so a time-out is no failure.
            let _ = done.recv_timeout(LAST_WORDS);
        }
        self.tail.shortened()
    }
}

impl Tail {
    fn follow(&self, reader: PipeReader, tap: &Tap) -> io::Result<()> {
        let mut reader = BufReader::with_capacity(1 << 16, reader);
        let mut line = Vec::new();
        while (&mut reader)
            .take(LONGEST_LINE)
            .read_until(b'\n', &mut line)?
            > 0
        {
            self.add(
                String::from_utf8_lossy(&line).trim_end_matches(['\r', '\n']),
                tap,
            );
            line.clear();
        }
        Ok(())
    }

    fn add(&self, line: &str, tap: &Tap) {
        let line = printable(line);
        tap.tell(Activity::Stderr(&line));
        if !line.trim().is_empty() {
            let mut lines = self.lines();
            if lines.len() == KEPT_LINES {
                lines.pop_front();
            }
            lines.push_back(line);
        }
    }

    fn shortened(&self) -> Vec<String> {
        let shortened = |line| format!("{line:.200}");
        self.lines().iter().map(shortened).collect()
    }

    fn lines(&self) -> MutexGuard<'_, VecDeque<String>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Why a process can give no reply.
#[derive(Debug, thiserror::Error)]
pub enum Crash {
    #[error("it ended with {0}")]
    Exited(ExitStatus),
    #[error("it can no longer be waited for: {0}")]
    Lost(io::Error),
    #[error("it closed its output")]
    ClosedOutput,
    #[error("its output could not be read: {0}")]
    Unreadable(io::Error),
    #[error("it could not be restarted: {0}")]
    NotRestarted(io::Error),
    #[error("it could not be restarted: out of file handles")]
    OutOfHandles,
}

impl Crash {
    pub fn forfeit(self, advice: &'static str) -> Box<Forfeit> {
        Forfeit::new(Fault::Crash, self.to_string(), advice)
    }
}
