//! The end of a bot's standard error, kept for the report of a forfeit.

use std::io::{self, ErrorKind, PipeReader, Read};
use std::process::Stdio;
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::thread;
use std::time::Duration;

use crate::record::printable;

const KEPT_BYTES: usize = 2048;
const KEPT_LINES: usize = 10;
/// How long the last words of a stopped program may take to arrive.
const LAST_WORDS: Duration = Duration::from_millis(100);

pub struct Log {
    tail: Arc<Mutex<Vec<u8>>>,
    /// Disconnects when standard error has been read to its end.
    done: mpsc::Receiver<()>,
}

impl Log {
    /// A log, and the standard error to give the program. Without a thread to read it the program
    /// plays all the same, and the log says why it holds nothing.
    pub fn start() -> io::Result<(Log, Stdio)> {
        let (reader, writer) = io::pipe()?;
        let tail = Arc::new(Mutex::new(Vec::new()));
        let (reading, done) = mpsc::channel();
        let shared = Arc::clone(&tail);
        let started = thread::Builder::new().spawn(move || {
            let _reading = reading;
            keep_tail(reader, &shared);
        });
        let stderr = match started {
            Ok(_) => writer.into(),
            Err(error) => {
                let note = format!("(not kept, as no thread could be started: {error})");
                append(&tail, note.as_bytes());
                Stdio::null()
            }
        };
        Ok((Log { tail, done }, stderr))
    }

    /// The last lines of a program that has been stopped, safe to print.
    pub fn last_lines(&self) -> Vec<String> {
        // The pipe stays open if a descendant got away, so a time-out is no failure.
        let _ = self.done.recv_timeout(LAST_WORDS);
        let tail = self.tail.lock().unwrap_or_else(PoisonError::into_inner);
        let text = String::from_utf8_lossy(&tail);
        let lines: Vec<_> = text.trim_end().lines().collect();
        let last = &lines[lines.len().saturating_sub(KEPT_LINES)..];
        last.iter()
            .map(|line| format!("{:.200}", printable(line)))
            .collect()
    }
}

fn keep_tail(mut reader: PipeReader, tail: &Mutex<Vec<u8>>) {
    let mut chunk = vec![0; 1 << 16];
    loop {
        match reader.read(&mut chunk) {
            Ok(0) => return,
            Ok(length) => append(tail, &chunk[..length]),
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => {
                let note = format!("\n(the rest could not be read: {error})");
                return append(tail, note.as_bytes());
            }
        }
    }
}

fn append(tail: &Mutex<Vec<u8>>, bytes: &[u8]) {
    let mut tail = tail.lock().unwrap_or_else(PoisonError::into_inner);
    tail.extend(&bytes[bytes.len().saturating_sub(KEPT_BYTES)..]);
    let excess = tail.len().saturating_sub(KEPT_BYTES);
    tail.drain(..excess);
}
