//! A bot's process, from its start to the end of everything that it started.

use std::io::{self, Read};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use super::pipes::Pipes;
use crate::record::printable;

const LOG_BYTES: usize = 2048;
const LOG_LINES: usize = 10;
/// In the environment of a bot and all its descendants, with a value that is that bot's alone.
const FAMILY: &str = "CONNECT4_BOT";

pub struct Process {
    pub pipes: Pipes,
    /// `None` once stopped.
    child: Option<Child>,
    family: String,
    /// The end of its standard error.
    log: Arc<Mutex<Vec<u8>>>,
    /// Disconnects when standard error has been read to its end.
    log_done: mpsc::Receiver<()>,
}

impl Process {
    pub fn spawn(words: &[String]) -> io::Result<Process> {
        let (mut stderr, stderr_end) = io::pipe()?;
        let log = Arc::new(Mutex::new(Vec::new()));
        let (done, log_done) = mpsc::channel();
        let shared = Arc::clone(&log);
        thread::Builder::new().spawn(move || {
            let _done = done;
            let mut chunk = vec![0; 1 << 16];
            while let Ok(length @ 1..) = stderr.read(&mut chunk) {
                let mut log = shared.lock().unwrap_or_else(PoisonError::into_inner);
                log.extend(&chunk[length.saturating_sub(LOG_BYTES)..length]);
                let excess = log.len().saturating_sub(LOG_BYTES);
                log.drain(..excess);
            }
        })?;

        let ((stdin_end, stdin), (stdout, stdout_end)) = (io::pipe()?, io::pipe()?);
        let pipes = Pipes::new(stdin, stdout)?;
        let family = format!("{}-{:016x}", std::process::id(), fastrand::u64(..));
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).env(FAMILY, &family);
        command
            .stdin(stdin_end)
            .stdout(stdout_end)
            .stderr(Stdio::from(stderr_end));
        // A group of its own can be stopped whole, and does not get the terminal's Ctrl-C.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        Ok(Process {
            pipes,
            child: Some(command.spawn()?),
            family,
            log,
            log_done,
        })
    }

    /// How the process ended, if it does within `patience`.
    pub fn ending(&mut self, patience: Duration) -> Option<String> {
        let start = Instant::now();
        loop {
            match self.child.as_mut()?.try_wait().ok()? {
                Some(status) => return Some(format!("it ended with {status}")),
                None if start.elapsed() >= patience => return None,
                None => thread::sleep(Duration::from_micros(500)),
            }
        }
    }

    /// Stops the process and returns the last lines of its standard error.
    pub fn stop(mut self) -> Vec<String> {
        self.kill();
        let _ = self.log_done.recv_timeout(Duration::from_millis(100));
        let log = self.log.lock().unwrap_or_else(PoisonError::into_inner);
        let text = String::from_utf8_lossy(&log);
        let lines: Vec<_> = text.trim_end().lines().collect();
        let last = &lines[lines.len().saturating_sub(LOG_LINES)..];
        last.iter()
            .map(|line| format!("{:.200}", printable(line)))
            .collect()
    }

    fn kill(&mut self) {
        if let Some(mut child) = self.child.take() {
            kill_family(child.id(), &self.family);
            let _ = child.kill();
            let _ = child.wait();
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}

/// Kills the process group and, where `/proc` shows them, descendants that have left it.
#[cfg(unix)]
fn kill_family(leader: u32, family: &str) {
    // SAFETY: `kill` touches no memory, and the standard library can signal only a direct child.
    let kill = |pid: i32| unsafe { libc::kill(pid, libc::SIGKILL) };
    kill(-(leader as i32));
    let mark = format!("{FAMILY}={family}");
    for entry in std::fs::read_dir("/proc").into_iter().flatten().flatten() {
        if let Some(pid @ 1..) = entry
            .file_name()
            .to_str()
            .and_then(|name| name.parse().ok())
            && let Ok(environment) = std::fs::read(entry.path().join("environ"))
            && environment
                .split(|&byte| byte == 0)
                .any(|variable| variable == mark.as_bytes())
        {
            kill(pid);
        }
    }
}

#[cfg(not(unix))]
fn kill_family(leader: u32, _: &str) {
    let mut taskkill = Command::new("taskkill");
    taskkill.args(["/F", "/T", "/PID", &leader.to_string()]);
    let _ = taskkill
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .status();
}
