//! The program in plain mode on a pty, where it saves as it does for a person.

use std::path::PathBuf;
use std::sync::LazyLock;

use super::pty::Pty;
use super::{Sandbox, built, eventually, under_test};

pub struct Window {
    pub pty: Pty,
    /// What it printed for the last lines typed.
    pub said: String,
    read: usize,
}

impl Sandbox {
    /// `line` is the arguments, between spaces.
    pub fn window(&self, line: &str) -> Window {
        self.window_at(0, line)
    }

    /// On Linux, its time of day is off by `shift` seconds.
    pub fn window_at(&self, shift: i64, line: &str) -> Window {
        static LIBRARY: LazyLock<PathBuf> =
            LazyLock::new(|| built("shifted_clock", "cdylib", ".so"));
        let (seconds, mut variables) = (shift.to_string(), Vec::new());
        if shift != 0 && cfg!(target_os = "linux") {
            variables = vec![
                ("LD_PRELOAD", LIBRARY.to_str().unwrap()),
                ("CLOCK_SHIFT", &seconds),
            ];
        }
        let args: Vec<_> = line.split_whitespace().chain(["--plain"]).collect();
        let mut window = Window {
            pty: self.terminal_with(&under_test(), &args, &variables, (200, 50)),
            said: String::new(),
            read: 0,
        };
        window.say("");
        window
    }

    /// Types `lines` in a window, and quits. Gives all that it printed.
    pub fn evening(&self, line: &str, lines: &str) -> String {
        let mut window = self.window(line);
        window.say(lines).quit();
        String::from_utf8_lossy(&window.pty.bytes).into_owned()
    }

    /// A host and a guest that both keep their games here.
    pub fn two_machines(&self, host: &str, guest: &str) -> [Window; 2] {
        self.hosting(self, host, guest)
    }

    /// A host here, and a guest that keeps its games in `guests`.
    pub fn hosting(&self, guests: &Sandbox, host: &str, guest: &str) -> [Window; 2] {
        let mut host = self.window(&format!("host {host} --bind 127.0.0.1 --port 0"));
        let invitation = host.said.split_once("connect4 join ").unwrap().1;
        let invitation = invitation.split_whitespace().next().unwrap();
        let guest = guests.window(&format!("join {invitation} {guest}"));
        host.hear("has joined");
        [host, guest]
    }
}

impl Window {
    /// Types each of the lines between `|`, and waits until they have been obeyed. A run of digits
    /// is a line for each.
    #[track_caller]
    pub fn say(&mut self, lines: &str) -> &mut Window {
        for line in lines.split_terminator('|') {
            if line.bytes().all(|byte| byte.is_ascii_digit()) {
                self.pty.play(line);
            } else {
                self.pty.send(format!("{line}\r"));
            }
        }
        // Every board has this row, and reading it changes nothing.
        self.pty.send("read row 3\r");
        self.hear("Row 3")
    }

    /// Waits until it prints `text`.
    #[track_caller]
    pub fn hear(&mut self, text: &str) -> &mut Window {
        let came = eventually(|| {
            self.pty.screen();
            self.said = String::from_utf8_lossy(&self.pty.bytes[self.read..]).into_owned();
            self.said.contains(text)
        });
        assert!(came, "no {text:?} in:\n{}", self.said);
        self.read += self.said.find(text).unwrap() + text.len();
        self
    }

    #[track_caller]
    pub fn has_said(&mut self, text: &str) -> &mut Window {
        super::assert_has(&self.said, text);
        self
    }

    /// The name in the last prompt.
    #[track_caller]
    pub fn mover(&self) -> String {
        let before = self.said.rsplit_once(") to move").expect(&self.said).0;
        let line = before.rsplit(['\n', ':']).next().unwrap();
        line.rsplit_once(" (").unwrap().0.trim().to_owned()
    }

    pub fn quit(&mut self) {
        assert!(self.pty.send("quit\r").wait_for_exit().success());
        self.said = String::from_utf8_lossy(&self.pty.bytes[self.read..]).into_owned();
    }

    pub fn kill(&mut self) {
        self.pty.signal(libc::SIGKILL).wait_for_exit();
    }
}
