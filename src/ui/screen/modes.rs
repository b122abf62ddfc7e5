//! The one place where the terminal's modes are changed, and put back.

use std::io::{self, Write};
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use crossterm::event::{
    DisableFocusChange, DisableMouseCapture, EnableFocusChange, EnableMouseCapture,
};
use crossterm::style::{Attribute, Print, SetAttribute};
use crossterm::terminal::{
    self, Clear, ClearType, DisableLineWrap, EnableLineWrap, EnterAlternateScreen,
    LeaveAlternateScreen,
};
use crossterm::{cursor, execute};
#[cfg(unix)]
use rustix::termios::{self, LocalModes, OptionalActions, SpecialCodeIndex};

use crate::ui::picture::{DELETE_ALL_IMAGES, Protocol};
use crate::ui::signals;

/// Makes the keypad send digits, whatever mode another program has left it in.
const NUMERIC_KEYPAD: &str = "\x1b>";

static ARE_SET: AtomicBool = AtomicBool::new(false);
/// Whether a picture has been sent by each protocol.
static HAS_USED: [AtomicBool; 2] = [const { AtomicBool::new(false) }; 2];

/// Raw mode, the alternate screen and the mouse, which are put back when this is dropped or any
/// thread panics.
pub struct Modes(());

impl Modes {
    pub fn guard() -> Modes {
        static PANIC_HOOK: Once = Once::new();
        PANIC_HOOK.call_once(|| {
            let report = std::panic::take_hook();
            std::panic::set_hook(Box::new(move |panic| {
                restore();
                report(panic);
                // Whichever thread it was, the screen cannot go on without it.
                std::process::exit(101);
            }));
        });
        Modes(())
    }

    pub fn are_set(&self) -> bool {
        ARE_SET.load(SeqCst)
    }

    /// Also when they are set already, as a shell may have changed them while the program was stopped.
    pub fn set(&self) -> io::Result<()> {
        signals::take_ctrl_c_as_a_key(true);
        terminal::disable_raw_mode()?;
        terminal::enable_raw_mode()?;
        if !ARE_SET.swap(true, SeqCst) {
            execute!(io::stdout(), EnterAlternateScreen)?;
        }
        #[cfg(unix)]
        signal_on_ctrl_c()?;
        execute!(
            io::stdout(),
            DisableLineWrap,
            Print(NUMERIC_KEYPAD),
            EnableMouseCapture
        )?;
        watch_focus()
    }

    /// From now on, putting the terminal back includes taking pictures off it.
    pub fn expect_pictures(&self, protocol: Protocol) -> io::Result<()> {
        if !HAS_USED[protocol as usize].swap(true, SeqCst) {
            watch_focus()?;
        }
        Ok(())
    }

    pub fn restore(&self) {
        restore();
    }
}

impl Drop for Modes {
    fn drop(&mut self) {
        self.restore();
    }
}

/// crossterm swallows every key after a sequence that was cut off, but no signal. Ctrl-Z stays a
/// key, or a script around the program would stop, and wake its shell, before the screen is put back.
#[cfg(unix)]
fn signal_on_ctrl_c() -> io::Result<()> {
    if !signals::has_controlling_terminal() {
        return Ok(());
    }
    let mut settings = termios::tcgetattr(io::stdin())?;
    // Without NOFLSH it would discard the keys before it, and cut a frame short.
    settings.local_modes |= LocalModes::ISIG | LocalModes::NOFLSH;
    settings.special_codes[SpecialCodeIndex::VINTR] = 0x03;
    settings.special_codes[SpecialCodeIndex::VSUSP] = libc::_POSIX_VDISABLE;
    settings.special_codes[SpecialCodeIndex::VQUIT] = libc::_POSIX_VDISABLE;
    termios::tcsetattr(io::stdin(), OptionalActions::Now, &settings)?;
    Ok(())
}

/// In the background the line settings are the shell's, unless it has left them as they were. That
/// happens when Ctrl-C has ended a script around the program.
fn are_line_settings_ours() -> bool {
    #[cfg(unix)]
    if signals::is_in_background() {
        let modes = termios::tcgetattr(io::stdin()).map(|settings| settings.local_modes);
        return modes.is_ok_and(|modes| modes.contains(LocalModes::NOFLSH));
    }
    true
}

/// xterm remembers only its last few sixel images, so a window that was hidden comes back with most
/// of the board gone. Its regaining the focus is the cue to draw it again.
fn watch_focus() -> io::Result<()> {
    if has_used(Protocol::Sixel) {
        execute!(io::stdout(), EnableFocusChange)?;
    }
    Ok(())
}

fn has_used(protocol: Protocol) -> bool {
    HAS_USED[protocol as usize].load(SeqCst)
}

/// Every step is tried, whatever became of the one before: the terminal may have gone.
fn restore() {
    if !ARE_SET.swap(false, SeqCst) {
        return;
    }
    let mut out = io::stdout();
    let _ = execute!(out, DisableMouseCapture);
    if has_used(Protocol::Kitty) {
        let _ = out.write_all(DELETE_ALL_IMAGES.as_bytes());
    }
    if has_used(Protocol::Sixel) {
        let _ = execute!(out, DisableFocusChange, Clear(ClearType::All));
    }
    let _ = execute!(
        out,
        SetAttribute(Attribute::Reset),
        EnableLineWrap,
        cursor::Show,
        LeaveAlternateScreen
    );
    let _ = out.flush();
    if are_line_settings_ours() {
        let _ = signals::without_job_control(terminal::disable_raw_mode);
    }
    signals::take_ctrl_c_as_a_key(false);
}

#[cfg(all(test, unix))]
mod tests;
