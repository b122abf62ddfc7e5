//! A bot's process and all that it starts: a process group, and a mark for those that leave it.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};

use rustix::process::{Pid, Signal, kill_process, kill_process_group};

/// In the environment of a bot and all its descendants, with a value that is that bot's alone.
const MARK: &str = "CONNECT4_BOT";

pub struct Family {
    pub leader: Child,
    mark: String,
}

impl Family {
    pub fn spawn(command: &mut Command) -> io::Result<Family> {
        let value = format!("{}-{:016x}", std::process::id(), fastrand::u64(..));
        // A group of its own can be stopped whole, and does not get the terminal's Ctrl-C.
        let leader = command.env(MARK, &value).process_group(0).spawn()?;
        Ok(Family {
            leader,
            mark: format!("{MARK}={value}"),
        })
    }

    /// Kills the process group and, where `/proc` shows them, descendants that have left it.
    pub fn kill(&self) {
        // A signal is refused only by a process that has ended, or is no longer ours to stop.
        let _ = kill_process_group(Pid::from_child(&self.leader), Signal::KILL);
        for entry in std::fs::read_dir("/proc").into_iter().flatten().flatten() {
            if let Some(pid @ 1..) = entry
                .file_name()
                .to_str()
                .and_then(|name| name.parse().ok())
                && let Some(pid) = Pid::from_raw(pid)
                && let Ok(environment) = std::fs::read(entry.path().join("environ"))
                && environment
                    .split(|&byte| byte == 0)
                    .any(|variable| variable == self.mark.as_bytes())
            {
                let _ = kill_process(pid, Signal::KILL);
            }
        }
    }
}
