//! The program on a real pty, and the screen that a terminal would show.

use std::fs::File;
use std::io::{Read, Write};
use std::num::NonZero;
use std::os::fd::BorrowedFd;

use portable_pty::{Child, CommandBuilder, ExitStatus, MasterPty, PtySize, native_pty_system};

use super::{PROGRAM, Sandbox, eventually, send_signal};

pub const LEFT: &str = "\x1b[D";
pub const RIGHT: &str = "\x1b[C";
pub const DOWN: &str = "\x1b[B";
pub const HOME: &str = "\x1b[H";
pub const END: &str = "\x1b[F";

pub struct Pty {
    master: Option<(Box<dyn MasterPty + Send>, File)>,
    child: Box<dyn Child + Send + Sync>,
    parser: vt100::Parser,
    /// Everything that the program has written.
    pub bytes: Vec<u8>,
    modes_at_start: String,
}

fn size(columns: u16, rows: u16) -> PtySize {
    PtySize {
        rows,
        cols: columns,
        ..PtySize::default()
    }
}

impl Sandbox {
    /// The program at 80x24, once it has drawn something.
    pub fn terminal(&self, args: &[&str]) -> Pty {
        self.terminal_with(PROGRAM, args, &[], (80, 24))
    }

    pub fn terminal_with(
        &self,
        program: &str,
        args: &[&str],
        env: &[(&str, &str)],
        (columns, rows): (u16, u16),
    ) -> Pty {
        let pair = native_pty_system().openpty(size(columns, rows)).unwrap();
        let mut command = CommandBuilder::new(program);
        command.args(args);
        command.cwd(self.path(""));
        command.env("CONNECT4_HOME", self.home());
        command.env("TERM", "xterm-256color");
        ["NO_COLOR", "COLORTERM"]
            .iter()
            .for_each(|name| command.env_remove(name));
        env.iter()
            .for_each(|(name, value)| command.env(name, value));
        let modes_at_start = format!("{:?}", pair.master.get_termios());
        let child = pair.slave.spawn_command(command).unwrap();
        let fd = pair.master.as_raw_fd().unwrap();
        // SAFETY: the master is open. Reading without a thread lets a test close it for good.
        let file = unsafe {
            libc::fcntl(fd, libc::F_SETFL, libc::O_NONBLOCK);
            File::from(BorrowedFd::borrow_raw(fd).try_clone_to_owned().unwrap())
        };
        let parser = match (NonZero::new(rows), NonZero::new(columns)) {
            (Some(rows), Some(columns)) => vt100::Parser::new(rows, columns, 0),
            _ => vt100::Parser::default(),
        };
        let mut pty = Pty {
            master: Some((pair.master, file)),
            child,
            parser,
            bytes: Vec::new(),
            modes_at_start,
        };
        pty.wait_until("a first frame", |screen| {
            !screen.contents().trim().is_empty()
        });
        pty
    }
}

impl Pty {
    fn pump(&mut self) {
        let mut chunk = [0; 1 << 14];
        while let Some(Ok(length @ 1..)) =
            self.master.as_mut().map(|(_, file)| file.read(&mut chunk))
        {
            self.parser.process(&chunk[..length]);
            self.bytes.extend(&chunk[..length]);
        }
    }

    pub fn send(&mut self, keys: impl AsRef<[u8]>) -> &mut Pty {
        let mut keys = keys.as_ref();
        assert!(eventually(|| {
            keys = &keys[self.master.as_mut().unwrap().1.write(keys).unwrap_or(0)..];
            self.pump();
            keys.is_empty()
        }));
        self
    }

    /// Each digit, with Enter, in one burst.
    pub fn play(&mut self, moves: &str) -> &mut Pty {
        self.send(super::lines(moves).replace('\n', "\r"))
    }

    /// Clicks on the lowest place where `text` shows, once it does.
    #[track_caller]
    pub fn click(&mut self, text: &str) -> &mut Pty {
        self.click_in_row("", text)
    }

    /// Clicks on `text` in the lowest row that also has `label`.
    #[track_caller]
    pub fn click_in_row(&mut self, label: &str, text: &str) -> &mut Pty {
        let find = |screen: &vt100::Screen| {
            let rows: Vec<_> = screen.rows(0, u16::MAX).collect();
            let y = rows
                .iter()
                .rposition(|row| row.contains(label) && row.contains(text))?;
            Some((rows[y][..rows[y].find(text)?].chars().count(), y))
        };
        self.wait_until(text, |screen| find(screen).is_some());
        let (x, y) = find(self.parser.screen()).unwrap();
        self.send(format!("\x1b[<0;{0};{1}M\x1b[<0;{0};{1}m", x + 1, y + 1))
    }

    /// Clicks on a column's number, on a board of 5 to 9 columns.
    #[track_caller]
    pub fn click_column(&mut self, number: char) -> &mut Pty {
        self.click_in_row("4      ", &number.to_string())
    }

    #[track_caller]
    pub fn wait_until(
        &mut self,
        what: &str,
        condition: impl Fn(&vt100::Screen) -> bool,
    ) -> &mut Pty {
        let came = eventually(|| {
            self.pump();
            condition(self.parser.screen())
        });
        assert!(came, "{what} never came; the screen is:\n{}", self.text());
        self
    }

    #[track_caller]
    pub fn expect(&mut self, text: &str) -> &mut Pty {
        self.wait_until(text, |screen| screen.contents().contains(text))
    }

    /// Waits until the discs on the board are `X` and `O` in these numbers, and all have landed.
    #[track_caller]
    pub fn expect_discs(&mut self, first: usize, second: usize) -> &mut Pty {
        self.wait_until(&format!("{first} X and {second} O"), |screen| {
            let board = board_text(screen);
            let has_landed = first == 0 || board.contains(['[', '*']);
            has_landed
                && (board.matches('X').count(), board.matches('O').count()) == (first, second)
        })
    }

    pub fn screen(&mut self) -> &vt100::Screen {
        self.pump();
        self.parser.screen()
    }

    pub fn text(&mut self) -> String {
        self.screen().contents()
    }

    pub fn resize(&mut self, columns: u16, rows: u16) -> &mut Pty {
        self.pump();
        // A blank screen shows that the program has drawn at the new size.
        let [height, width] = [rows, columns].map(|side| NonZero::new(side).unwrap());
        self.parser.screen_mut().set_size(height, width);
        self.parser.process(b"\x1b[2J");
        self.master
            .as_ref()
            .unwrap()
            .0
            .resize(size(columns, rows))
            .unwrap();
        self.wait_until("a frame at the new size", |screen| {
            !screen.contents().trim().is_empty()
        })
    }

    pub fn pid(&self) -> u32 {
        self.child.process_id().unwrap()
    }

    pub fn signal(&mut self, signal: i32) -> &mut Pty {
        send_signal(self.pid(), signal);
        self
    }

    pub fn hang_up(&mut self) -> &mut Pty {
        self.master = None;
        self
    }

    #[track_caller]
    pub fn wait_for_exit(&mut self) -> ExitStatus {
        let mut status = None;
        eventually(|| {
            status = self.child.try_wait().unwrap();
            self.pump();
            status.is_some()
        });
        status.unwrap_or_else(|| panic!("it did not end; the screen is:\n{}", self.text()))
    }

    /// Sends `keys`, and expects a clean exit with the terminal as it was.
    #[track_caller]
    pub fn leave_with(&mut self, keys: &str) -> &mut Pty {
        assert!(self.send(keys).wait_for_exit().success(), "{}", self.text());
        self.assert_restored()
    }

    #[track_caller]
    pub fn assert_restored(&mut self) -> &mut Pty {
        let screen = self.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert_eq!(
            format!("{:?}", self.master.as_ref().unwrap().0.get_termios()),
            self.modes_at_start
        );
        self
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            self.signal(libc::SIGKILL);
        }
    }
}

/// The rows of the frame on the usual 80x24 screen, without the panel beside them.
pub fn board_text(screen: &vt100::Screen) -> String {
    let rows: Vec<_> = screen.rows(0, 60).collect();
    let numbers = rows
        .iter()
        .position(|row| row.contains(" 1 ") && row.contains(" 5 ") && row.contains(" 6 "));
    numbers.map_or_else(String::new, |row| {
        rows[row.saturating_sub(18)..row].join("\n")
    })
}
