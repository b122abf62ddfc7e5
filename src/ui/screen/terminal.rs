//! The terminal as the loop sees it: frames out and events in.

use std::io;
use std::time::{Duration, Instant};

use super::modes::Modes;
use super::painter::Painter;
use crate::ui::draw::{Canvas, Frame, Look, Target};
use crate::ui::input::{Arrival, Inbox, Input, Key, Point, Reading};
use crate::ui::{signals, window};

/// A second click this soon, in the same column, would play the opponent's move by accident.
const DOUBLE_CLICK: Duration = Duration::from_millis(250);

pub enum TerminalEvent {
    Input(Input),
    /// Ctrl-Z, or its signal.
    #[cfg(unix)]
    Suspend,
    /// Ctrl-C, Ctrl-D, a signal, or the terminal has gone.
    Quit,
    /// Nothing happened that needs more than a fresh frame.
    Redraw,
}

pub struct Terminal<'a> {
    inbox: &'a mut Inbox,
    look: Look,
    modes: Modes,
    painter: Painter,
    under_mouse: Option<Target>,
    last_click: Option<Instant>,
}

impl<'a> Terminal<'a> {
    pub fn open(inbox: &'a mut Inbox, look: Look) -> io::Result<Terminal<'a>> {
        let mut terminal = Terminal {
            inbox,
            look,
            modes: Modes::guard(),
            painter: Painter::new(look),
            under_mouse: None,
            last_click: None,
        };
        terminal.take_over()?;
        Ok(terminal)
    }

    pub fn canvas(&self) -> Canvas {
        Canvas {
            size: window::size(),
            look: self.look,
        }
    }

    pub fn show(&mut self, frame: Frame) -> io::Result<()> {
        if signals::is_in_background() || !self.modes.are_set() {
            return Ok(());
        }
        self.painter.paint(frame)
    }

    /// `None` if the deadline comes first.
    pub fn wait(&mut self, deadline: Option<Instant>) -> io::Result<Option<TerminalEvent>> {
        Ok(Some(match self.inbox.wait(Reading::Keys, deadline)? {
            Arrival::Nothing => return Ok(None),
            Arrival::Closed
            | Arrival::Ending
            | Arrival::Input(Input::Key(Key::Ctrl('c' | 'd'))) => TerminalEvent::Quit,
            #[cfg(unix)]
            Arrival::Stopping | Arrival::Input(Input::Key(Key::Ctrl('z'))) => {
                TerminalEvent::Suspend
            }
            #[cfg(unix)]
            Arrival::Continued => {
                self.take_over()?;
                TerminalEvent::Redraw
            }
            Arrival::Resized | Arrival::Input(Input::Key(Key::Ctrl('l'))) => {
                self.painter.forget();
                TerminalEvent::Redraw
            }
            Arrival::Input(input) => TerminalEvent::Input(input),
            Arrival::Woken | Arrival::Bytes(_) => TerminalEvent::Redraw,
        }))
    }

    /// What the mouse has come to, if that is new.
    pub fn hover(&mut self, point: Point) -> Option<Target> {
        let target = self.painter.target_at(point);
        let before = std::mem::replace(&mut self.under_mouse, target);
        if target == before { None } else { target }
    }

    /// What is under a click; `None` for the second half of a double click on a column.
    pub fn click(&mut self, point: Point) -> Option<Option<Target>> {
        let target = self.painter.target_at(point);
        let is_quick = self
            .last_click
            .is_some_and(|last| last.elapsed() < DOUBLE_CLICK);
        let is_double =
            is_quick && target == self.under_mouse && matches!(target, Some(Target::Column(_)));
        self.under_mouse = target;
        self.last_click = Some(Instant::now());
        if is_double { None } else { Some(target) }
    }

    /// Hands the terminal back and stops, until a shell brings the program to the foreground.
    #[cfg(unix)]
    pub fn suspend(&mut self) -> io::Result<()> {
        self.modes.restore();
        signals::stop(true);
        self.take_over()
    }

    /// From the background, setting the modes would stop the program before it could obey `kill`.
    fn take_over(&mut self) -> io::Result<()> {
        while signals::is_in_background() {
            if self.inbox.wait(Reading::Nothing, None)? == Arrival::Ending {
                return Ok(());
            }
        }
        self.painter.forget();
        self.modes.set()
    }
}
