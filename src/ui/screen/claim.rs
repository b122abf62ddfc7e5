//! The one place where the terminal's modes are changed, and put back.

use std::io::{self, Write};
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use crossterm::event::{DisableMouseCapture, EnableMouseCapture};
use crossterm::style::{Attribute, SetAttribute};
use crossterm::terminal::{
    self, DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen,
};
use crossterm::{cursor, execute};

static IS_CLAIMED: AtomicBool = AtomicBool::new(false);

/// Raw mode, the alternate screen and the mouse, until dropped or a panic.
pub struct Claim(());

impl Claim {
    pub fn new() -> io::Result<Claim> {
        static PANIC_HOOK: Once = Once::new();
        PANIC_HOOK.call_once(|| {
            let report = std::panic::take_hook();
            std::panic::set_hook(Box::new(move |panic| {
                release();
                report(panic);
                // Whichever thread it was, the screen cannot go on without it.
                std::process::exit(101);
            }));
        });
        let claim = Claim(());
        claim.renew()?;
        Ok(claim)
    }

    /// Sets the modes again, as a shell may have changed them while the program was stopped.
    pub fn renew(&self) -> io::Result<()> {
        let _ = terminal::disable_raw_mode();
        terminal::enable_raw_mode()?;
        if !IS_CLAIMED.swap(true, SeqCst) {
            execute!(io::stdout(), EnterAlternateScreen)?;
        }
        execute!(io::stdout(), DisableLineWrap, EnableMouseCapture)
    }

    /// Hands the terminal back, stops as Ctrl-Z would, and takes it again afterwards.
    #[cfg(unix)]
    pub fn suspend(&self) -> io::Result<()> {
        release();
        // SAFETY: a zeroed `sigaction` is the default one, and the old one is put back. Unlike
        // SIGSTOP, this stops the whole job, and does nothing if no shell could continue it.
        let is_in_background = unsafe {
            let (default, mut ours) = std::mem::zeroed();
            libc::sigaction(libc::SIGTSTP, &default, &mut ours);
            libc::kill(0, libc::SIGTSTP);
            libc::sigaction(libc::SIGTSTP, &ours, std::ptr::null_mut());
            libc::tcgetpgrp(libc::STDIN_FILENO) != libc::getpgrp()
        };
        // `kill %1` continues a job only to end it, and taking the terminal would stop it again.
        if is_in_background {
            std::thread::sleep(std::time::Duration::from_millis(50));
        }
        if crate::ui::signals::is_ending() {
            Ok(())
        } else {
            self.renew()
        }
    }

    #[cfg(not(unix))]
    pub fn suspend(&self) -> io::Result<()> {
        Ok(())
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        release();
    }
}

/// Every step is tried, whatever became of the one before.
fn release() {
    if IS_CLAIMED.swap(false, SeqCst) {
        let mut out = io::stdout();
        let _ = execute!(out, DisableMouseCapture);
        let _ = execute!(
            out,
            SetAttribute(Attribute::Reset),
            EnableLineWrap,
            cursor::Show,
            LeaveAlternateScreen
        );
        let _ = out.flush();
        let _ = terminal::disable_raw_mode();
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::Read;

    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    const IN_PTY: &str = "CONNECT4_TEST_IN_PTY";

    /// No input makes the program panic, so the test runs itself in a pty and panics there.
    #[test]
    fn a_panic_puts_the_terminal_back() {
        if std::env::var_os(IN_PTY).is_some() {
            let _claim = super::Claim::new().unwrap();
            panic!("on purpose");
        }
        let pty = native_pty_system().openpty(PtySize::default()).unwrap();
        let modes_before = pty.master.get_termios().unwrap();
        let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
        command.args(["a_panic_puts_the_terminal_back", "--nocapture"]);
        command.env(IN_PTY, "1");
        command.env("RUST_BACKTRACE", "0");
        let mut child = pty.slave.spawn_command(command).unwrap();
        drop(pty.slave);
        let mut output = Vec::new();
        pty.master
            .try_clone_reader()
            .unwrap()
            .read_to_end(&mut output)
            .unwrap();
        assert_eq!(child.wait().unwrap().exit_code(), 101);

        assert!(
            String::from_utf8_lossy(&output).contains("\x1b[?1049h"),
            "it was never claimed"
        );
        let mut terminal = vt100::Parser::default();
        terminal.process(&output);
        let screen = terminal.screen();
        assert!(screen.contents().contains("on purpose"));
        assert!(!screen.alternate_screen() && !screen.hide_cursor());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert_eq!(pty.master.get_termios().unwrap(), modes_before);
    }
}
