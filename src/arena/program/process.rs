//! A bot's process, from its start to the end of everything that it started.

use std::io;
use std::process::{Child, Command};
use std::thread;
use std::time::{Duration, Instant};

use super::log::Log;
use super::pipes::Pipes;

/// In the environment of a bot and all its descendants, with a value that is that bot's alone.
const FAMILY: &str = "CONNECT4_BOT";

pub struct Process {
    pub pipes: Pipes,
    /// `None` once stopped.
    child: Option<Child>,
    family: String,
    log: Log,
}

impl Process {
    pub fn spawn(words: &[String]) -> io::Result<Process> {
        let (log, stderr) = Log::start()?;
        let (stdin_end, stdin) = io::pipe()?;
        let (stdout, stdout_end) = io::pipe()?;
        let pipes = Pipes::new(stdin, stdout)?;
        let family = format!("{}-{:016x}", std::process::id(), fastrand::u64(..));
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).env(FAMILY, &family);
        command.stdin(stdin_end).stdout(stdout_end).stderr(stderr);
        // A group of its own can be stopped whole, and does not get the terminal's Ctrl-C.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        Ok(Process {
            pipes,
            child: Some(command.spawn()?),
            family,
            log,
        })
    }

    /// How the process ended, if it does within `patience`.
    pub fn ending(&mut self, patience: Duration) -> Option<String> {
        let start = Instant::now();
        loop {
            match self.child.as_mut()?.try_wait() {
                Ok(Some(status)) => return Some(format!("it ended with {status}")),
                Err(error) => return Some(format!("it can no longer be waited for: {error}")),
                Ok(None) if start.elapsed() >= patience => return None,
                Ok(None) => thread::sleep(Duration::from_micros(500)),
            }
        }
    }

    /// Stops the process and returns the last lines of its standard error.
    pub fn stop(mut self) -> Vec<String> {
        self.kill();
        self.log.last_lines()
    }

    fn kill(&mut self) {
        if let Some(mut child) = self.child.take() {
            kill_family(&child, &self.family);
            // These fail only if it is gone already.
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
fn kill_family(leader: &Child, family: &str) {
    use rustix::process::{Pid, Signal, kill_process, kill_process_group};

    // A signal is refused only by a process that has ended, or is no longer ours to stop.
    let _ = kill_process_group(Pid::from_child(leader), Signal::KILL);
    let mark = format!("{FAMILY}={family}");
    for entry in std::fs::read_dir("/proc").into_iter().flatten().flatten() {
        if let Some(pid @ 1..) = entry
            .file_name()
            .to_str()
            .and_then(|name| name.parse().ok())
            && let Some(pid) = Pid::from_raw(pid)
            && let Ok(environment) = std::fs::read(entry.path().join("environ"))
            && environment
                .split(|&byte| byte == 0)
                .any(|variable| variable == mark.as_bytes())
        {
            let _ = kill_process(pid, Signal::KILL);
        }
    }
}

#[cfg(not(unix))]
fn kill_family(leader: &Child, _: &str) {
    use std::process::Stdio;

    let mut taskkill = Command::new("taskkill");
    taskkill.args(["/F", "/T", "/PID", &leader.id().to_string()]);
    let _ = taskkill
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .status();
}
