//! A bot's standard error: passed on line by line, and its end kept for the report of a forfeit.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, PipeReader, Read};
use std::process::Stdio;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::thread;
use std::time::Duration;

use crate::arena::listener::{Activity, Tap};
use crate::record::printable;

const LONGEST_LINE: u64 = 4096;
const KEPT_LINES: usize = 10;
/// How long the last words of a stopped program may take to arrive.
const LAST_WORDS: Duration = Duration::from_millis(100);

pub struct Stderr {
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
    pub fn start(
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
    pub fn last_lines(&mut self) -> Vec<String> {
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
