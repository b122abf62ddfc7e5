//! A bot's process, from its start to the end of everything that it started, and its standard
//! error, which is passed on line by line and whose end is kept for the report of a forfeit.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, PipeReader, Read};
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};

#[cfg(unix)]
use super::unix::{Pipes, kill_strays, set_apart};
#[cfg(windows)]
use super::windows::{Pipes, kill_strays, set_apart};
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
    /// Tells its descendants from those of any other bot.
    mark: u64,
    shared: Arc<Shared>,
    /// Disconnects when standard error has been read to its end.
    stderr_done: Option<mpsc::Receiver<()>>,
}

/// What the reader of standard error has too, as it is the first to notice an early end.
#[derive(Default)]
struct Shared {
    /// `None` once stopped.
    tree: Mutex<Option<Box<dyn ChildWrapper>>>,
    /// Whether it has been asked for a move or stopped. After that its owner reports its end.
    is_in_use: AtomicBool,
    /// The last lines of standard error that were not blank.
    tail: Mutex<VecDeque<String>>,
}

impl Process {
    pub fn spawn(words: &[String], reporter: &Arc<Reporter>) -> io::Result<Process> {
        let shared = Arc::<Shared>::default();
        let (stderr, stderr_end) = io::pipe()?;
        let (reading, stderr_done) = mpsc::channel();
        let (watched, reporter) = (Arc::clone(&shared), Arc::clone(reporter));
        thread::Builder::new().spawn(move || {
            let _reading = reading;
            if let Err(error) = watched.follow(stderr, &reporter) {
                watched.add(&format!("(the rest could not be read: {error})"), &reporter);
            }
            watched.report_early_end(&reporter);
        })?;
        let (stdin_end, stdin) = io::pipe()?;
        let (stdout, stdout_end) = io::pipe()?;
        let pipes = Pipes::new(stdin, stdout)?;
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).stdin(stdin_end);
        command.stdout(stdout_end).stderr(stderr_end);
        let mut command = CommandWrap::from(command);
        let mark = u64::from(std::process::id()) << 32 | u64::from(fastrand::u32(..));
        set_apart(&mut command, mark);
        *locked(&shared.tree) = Some(command.spawn()?);
        Ok(Process {
            pipes,
            mark,
            shared,
            stderr_done: Some(stderr_done),
        })
    }

    /// From now on the caller reports its end, and the reader of standard error does not.
    pub fn mark_in_use(&self) {
        self.shared.is_in_use.store(true, SeqCst);
    }

    /// How the process ended, in words, if it does within `patience`.
    pub fn ending(&self, patience: Duration) -> Option<String> {
        self.shared.ending(patience)
    }

    /// Stops the process and returns the last lines of its standard error, safe to print.
    pub fn stop(&mut self) -> Vec<String> {
        self.mark_in_use();
        if let Some(mut tree) = locked(&self.shared.tree).take() {
            // These fail only if it is gone already. It may have left its own group.
            let _ = tree.start_kill();
            let _ = tree.inner_mut().start_kill();
            kill_strays(self.mark);
            let _ = tree.wait();
        }
        if let Some(done) = self.stderr_done.take() {
            // The pipe stays open if a descendant got away, so a time-out is no failure.
            let _ = done.recv_timeout(STDERR_WAIT);
        }
        self.shared.last_lines()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.stop();
    }
}

impl Shared {
    fn ending(&self, patience: Duration) -> Option<String> {
        let start = Instant::now();
        loop {
            let status = locked(&self.tree).as_mut()?.try_wait();
            match status {
                Ok(Some(status)) => return Some(format!("it ended with {status}")),
                Err(error) => return Some(format!("it can no longer be waited for: {error}")),
                Ok(None) if start.elapsed() >= patience => return None,
                Ok(None) => thread::sleep(Duration::from_micros(500)),
            }
        }
    }

    /// Does not wait for the program's first game, which may be a long way off.
    fn report_early_end(&self, reporter: &Reporter) {
        let is_unused = || !self.is_in_use.load(SeqCst);
        if is_unused()
            && let Some(ending) = self.ending(EXIT_AFTER_CLOSING)
            && is_unused()
        {
            let mut forfeit = crash(ending, CHECK_COMMAND);
            forfeit.stderr = self.last_lines();
            reporter.tell(Activity::EarlyEnd(&forfeit));
        }
    }

    fn follow(&self, stderr: PipeReader, reporter: &Reporter) -> io::Result<()> {
        let mut stderr = BufReader::with_capacity(1 << 16, stderr).take(LONGEST_LINE);
        let mut line = Vec::new();
        while stderr.read_until(b'\n', &mut line)? > 0 {
            let text = String::from_utf8_lossy(&line);
            self.add(text.trim_end_matches(['\r', '\n']), reporter);
            line.clear();
            stderr.set_limit(LONGEST_LINE);
        }
        Ok(())
    }

    fn add(&self, line: &str, reporter: &Reporter) {
        let line = printable(line);
        reporter.tell(Activity::Stderr(&line));
        if !line.trim().is_empty() {
            let mut tail = locked(&self.tail);
            if tail.len() == KEPT_LINES {
                tail.pop_front();
            }
            tail.push_back(line);
        }
    }

    fn last_lines(&self) -> Vec<String> {
        let shortened = |line| format!("{line:.200}");
        locked(&self.tail).iter().map(shortened).collect()
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The forfeit of a process that can give no reply.
pub fn crash(detail: impl Into<String>, advice: &'static str) -> Box<Forfeit> {
    Forfeit::new(Fault::Crash, detail, advice)
}
