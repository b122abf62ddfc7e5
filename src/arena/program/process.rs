//! A bot's process, from its start to the end of everything that it started, and its standard
//! error, which is passed on line by line and whose end is kept for the report of a forfeit.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, PipeReader, Read};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use super::platform::{Pipes, ProcessTree};
use crate::arena::error::Forfeit;
use crate::arena::played::{Activity, Reporter};
use crate::record::{Fault, printable};

/// How long a process may take to end once it has closed its output.
pub const EXIT_AFTER_CLOSING: Duration = Duration::from_millis(200);
pub const CHECK_COMMAND: &str = "It ended before its first move: try its command by itself, \
    and see what standard error says.";
const LONGEST_LINE: u64 = 4096;
const KEPT_LINES: usize = 10;
/// How long the rest of a stopped program's standard error may take to arrive.
const STDERR_WAIT: Duration = Duration::from_millis(100);

pub struct Process {
    pub pipes: Pipes,
    lifetime: Arc<Lifetime>,
    stderr: Stderr,
}

/// Shared with the reader of standard error, which is the first to notice an early end.
#[derive(Default)]
struct Lifetime {
    /// `None` once stopped.
    tree: Mutex<Option<ProcessTree>>,
    /// Whether it has been asked for a move or stopped. After that its owner reports its end.
    is_in_use: AtomicBool,
}

impl Process {
    pub fn spawn(words: &[String], reporter: &Arc<Reporter>) -> io::Result<Process> {
        let lifetime = Arc::<Lifetime>::default();
        let watched = Arc::clone(&lifetime);
        let at_its_end = move |tail: &Tail| watched.report_early_end(tail);
        let (stderr, stderr_end) = Stderr::start(Arc::clone(reporter), at_its_end)?;
        let (stdin_end, stdin) = io::pipe()?;
        let (stdout, stdout_end) = io::pipe()?;
        let pipes = Pipes::new(stdin, stdout)?;
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]);
        command
            .stdin(stdin_end)
            .stdout(stdout_end)
            .stderr(stderr_end);
        *lifetime.tree() = Some(ProcessTree::spawn(&mut command)?);
        Ok(Process {
            pipes,
            lifetime,
            stderr,
        })
    }

    /// From now on the caller reports its end, and the reader of standard error does not.
    pub fn mark_in_use(&self) {
        self.lifetime.is_in_use.store(true, SeqCst);
    }

    /// How the process ended, if it does within `patience`.
    pub fn ending(&self, patience: Duration) -> Option<Crash> {
        self.lifetime.ending(patience)
    }

    /// Stops the process and returns the last lines of its standard error.
    pub fn stop(&mut self) -> Vec<String> {
        self.mark_in_use();
        if let Some(mut tree) = self.lifetime.tree().take() {
            tree.kill();
            // These fail only if it is gone already.
            let _ = tree.leader.kill();
            let _ = tree.leader.wait();
        }
        self.stderr.last_lines()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.stop();
    }
}

impl Lifetime {
    fn tree(&self) -> MutexGuard<'_, Option<ProcessTree>> {
        self.tree.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn ending(&self, patience: Duration) -> Option<Crash> {
        let start = Instant::now();
        loop {
            let status = self.tree().as_mut()?.leader.try_wait();
            match status {
                Ok(Some(status)) => return Some(Crash::Exited(status)),
                Err(error) => return Some(Crash::Lost(error)),
                Ok(None) if start.elapsed() >= patience => return None,
                Ok(None) => thread::sleep(Duration::from_micros(500)),
            }
        }
    }

    /// Does not wait for the program's first game, which may be a long way off.
    fn report_early_end(&self, tail: &Tail) {
        let is_unused = || !self.is_in_use.load(SeqCst);
        if is_unused()
            && let Some(ending) = self.ending(EXIT_AFTER_CLOSING)
            && is_unused()
        {
            let mut forfeit = ending.forfeit(CHECK_COMMAND);
            forfeit.stderr = tail.shortened();
            tail.reporter.tell(Activity::EarlyEnd(&forfeit));
        }
    }
}

struct Stderr {
    tail: Arc<Tail>,
    /// Disconnects when standard error has been read to its end.
    done: Option<mpsc::Receiver<()>>,
}

/// Passes each line on, and keeps the last ones that were not blank.
struct Tail {
    reporter: Arc<Reporter>,
    lines: Mutex<VecDeque<String>>,
}

impl Stderr {
    /// A reader, and the standard error to give the program.
    fn start(
        reporter: Arc<Reporter>,
        at_its_end: impl FnOnce(&Tail) + Send + 'static,
    ) -> io::Result<(Stderr, Stdio)> {
        let (reader, writer) = io::pipe()?;
        let lines = Mutex::default();
        let tail = Arc::new(Tail { reporter, lines });
        let (reading, done) = mpsc::channel();
        let shared_tail = Arc::clone(&tail);
        thread::Builder::new().spawn(move || {
            let _reading = reading;
            if let Err(error) = shared_tail.follow(reader) {
                shared_tail.add(&format!("(the rest could not be read: {error})"));
            }
            at_its_end(&shared_tail);
        })?;
        let done = Some(done);
        Ok((Stderr { tail, done }, writer.into()))
    }

    /// The last lines of a program that has been stopped, safe to print.
    fn last_lines(&mut self) -> Vec<String> {
        if let Some(done) = self.done.take() {
            // The pipe stays open if a descendant got away, so a time-out is no failure.
            let _ = done.recv_timeout(STDERR_WAIT);
        }
        self.tail.shortened()
    }
}

impl Tail {
    fn follow(&self, reader: PipeReader) -> io::Result<()> {
        let mut reader = BufReader::with_capacity(1 << 16, reader);
        let mut line = Vec::new();
        while (&mut reader)
            .take(LONGEST_LINE)
            .read_until(b'\n', &mut line)?
            > 0
        {
            self.add(String::from_utf8_lossy(&line).trim_end_matches(['\r', '\n']));
            line.clear();
        }
        Ok(())
    }

    fn add(&self, line: &str) {
        let line = printable(line);
        self.reporter.tell(Activity::Stderr(&line));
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
        self.lines.lock().unwrap_or_else(PoisonError::into_inner)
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
