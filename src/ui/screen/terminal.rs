//! Frames out and events in. Keys, signals and background work all arrive on one channel, so none
//! of them can hold up another.

use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use crossterm::event::{
    self, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};
use crossterm::terminal::{Clear, ClearType};
use crossterm::{cursor, queue};

use super::claim::Claim;
use crate::ui::draw::{Frame, Layout, Look, Scene};
use crate::ui::signals;

/// A second click this soon, in the same column, would play the opponent's move by accident.
const DOUBLE_CLICK: Duration = Duration::from_millis(250);

/// `M` is a message from background work.
pub enum Event<M> {
    Key(KeyEvent),
    /// The mouse has come to another column.
    Point(usize),
    Click(usize),
    Message(M),
    /// Ctrl-C, Ctrl-D, a signal, or the terminal has gone.
    Quit,
    /// Nothing happened that needs more than a fresh frame.
    Redraw,
}

enum Arrival<M> {
    /// With the time when it was read.
    Input(event::Event, Instant),
    Event(Event<M>),
    #[cfg(unix)]
    Signal(i32),
}

/// Lets background work send messages.
pub struct Outbox<M>(SyncSender<Arrival<M>>);

impl<M> Outbox<M> {
    pub fn send(&self, message: M) {
        let _ = self.0.send(Arrival::Event(Event::Message(message)));
    }
}

pub struct Terminal<M> {
    claim: Claim,
    look: Look,
    sender: SyncSender<Arrival<M>>,
    arrivals: Receiver<Arrival<M>>,
    /// What is on the screen, if that is known.
    shown: Option<Frame>,
    layout: Option<Layout>,
    column_under_mouse: Option<usize>,
    last_click: Option<Instant>,
}

/// Columns and rows. A new pty may say that it has none.
pub fn size() -> (usize, usize) {
    #[cfg(unix)]
    let size = crossterm::terminal::window_size().map(|size| (size.columns, size.rows));
    #[cfg(not(unix))]
    let size = crossterm::terminal::size();
    size.ok()
        .filter(|&(columns, rows)| columns > 0 && rows > 0)
        .map_or((80, 24), |(x, y)| (x.into(), y.into()))
}

impl<M: Send + 'static> Terminal<M> {
    pub fn claim(look: Look) -> io::Result<Terminal<M>> {
        let (sender, arrivals) = mpsc::sync_channel(256);
        let quit =
            |sender: SyncSender<Arrival<M>>| move || drop(sender.send(Arrival::Event(Event::Quit)));
        signals::on_ending(quit(sender.clone()))?;
        #[cfg(unix)]
        {
            use signal_hook::consts::{SIGCONT, SIGTSTP, SIGWINCH};
            let mut signals = signal_hook::iterator::Signals::new([SIGCONT, SIGTSTP, SIGWINCH])?;
            let (outbox, on_hang_up) = (sender.clone(), quit(sender.clone()));
            thread::Builder::new().spawn(move || {
                signals
                    .forever()
                    .all(|n| outbox.send(Arrival::Signal(n)).is_ok())
            })?;
            thread::Builder::new().spawn(move || wait_for_hang_up().then(on_hang_up))?;
        }
        let claim = Claim::new()?;
        let outbox = sender.clone();
        thread::Builder::new().spawn(move || {
            while event::read()
                .is_ok_and(|input| outbox.send(Arrival::Input(input, Instant::now())).is_ok())
            {
            }
            quit(outbox)();
        })?;
        Ok(Terminal {
            claim,
            look,
            sender,
            arrivals,
            shown: None,
            layout: None,
            column_under_mouse: None,
            last_click: None,
        })
    }

    pub fn outbox(&self) -> Outbox<M> {
        Outbox(self.sender.clone())
    }

    /// The next event; `None` if `patience` runs out first. With no patience it sleeps until one
    /// comes.
    pub fn next(&mut self, patience: Option<Duration>) -> io::Result<Option<Event<M>>> {
        let deadline = patience.map(|patience| Instant::now() + patience);
        loop {
            let arrival = match deadline {
                Some(deadline) => self.arrivals.recv_timeout(deadline - Instant::now()).ok(),
                None => self.arrivals.recv().ok(),
            };
            let event = match arrival {
                None => return Ok(None),
                Some(Arrival::Event(event)) => Some(event),
                Some(Arrival::Input(input, time)) => self.interpret(input, time)?,
                #[cfg(unix)]
                Some(Arrival::Signal(signal)) => {
                    match signal {
                        libc::SIGTSTP => self.claim.suspend()?,
                        libc::SIGCONT if !signals::is_ending() => self.claim.renew()?,
                        _ => {}
                    }
                    Some(self.start_afresh())
                }
            };
            if event.is_some() {
                return Ok(event);
            }
        }
    }

    fn interpret(&mut self, input: event::Event, time: Instant) -> io::Result<Option<Event<M>>> {
        Ok(match input {
            event::Event::Key(key) if key.kind == KeyEventKind::Press => {
                Some(match (key.modifiers, key.code) {
                    (KeyModifiers::CONTROL, KeyCode::Char('c' | 'd')) => Event::Quit,
                    (KeyModifiers::CONTROL, KeyCode::Char('l')) => self.start_afresh(),
                    (KeyModifiers::CONTROL, KeyCode::Char('z')) => {
                        self.claim.suspend()?;
                        self.start_afresh()
                    }
                    _ => Event::Key(key),
                })
            }
            event::Event::Mouse(mouse) => {
                let column = self
                    .layout
                    .and_then(|layout| layout.column_at(mouse.column.into(), mouse.row.into()));
                let has_moved = std::mem::replace(&mut self.column_under_mouse, column) != column;
                match mouse.kind {
                    MouseEventKind::Down(MouseButton::Left) => {
                        let previous = self.last_click.replace(time);
                        let is_double = !has_moved
                            && previous.is_some_and(|previous| time - previous < DOUBLE_CLICK);
                        column.filter(|_| !is_double).map(Event::Click)
                    }
                    MouseEventKind::Moved if has_moved => column.map(Event::Point),
                    _ => None,
                }
            }
            event::Event::Resize(..) if cfg!(not(unix)) => Some(self.start_afresh()),
            _ => None,
        })
    }

    fn start_afresh(&mut self) -> Event<M> {
        self.shown = None;
        if signals::is_ending() {
            Event::Quit
        } else {
            Event::Redraw
        }
    }

    /// Rewrites the lines that differ from the last frame, in one write.
    pub fn show(&mut self, scene: Scene) -> io::Result<()> {
        let size = size();
        let (frame, layout) = scene.compose(size, self.look);
        self.layout = layout;
        if self.shown.as_ref() == Some(&frame) {
            return Ok(());
        }
        let mut bytes = Vec::new();
        queue!(bytes, cursor::Hide)?;
        let old = self.shown.take().map(|old| old.lines);
        for y in 0..old
            .as_ref()
            .map_or(size.1, |old| old.len().max(frame.lines.len()))
        {
            let line = frame.lines.get(y);
            if old.as_ref().is_none_or(|old| old.get(y) != line) {
                queue!(bytes, cursor::MoveTo(0, y as u16))?;
                bytes.extend(
                    line.map(|line| line.encoded(self.look.colours))
                        .unwrap_or_default()
                        .bytes(),
                );
                // On a full line the cursor is still on the last character, which this would erase.
                if line.is_none_or(|line| line.width() < size.0) {
                    queue!(bytes, Clear(ClearType::UntilNewLine))?;
                }
            }
        }
        if let Some((x, y)) = frame.cursor {
            queue!(bytes, cursor::MoveTo(x as u16, y as u16), cursor::Show)?;
        }
        self.shown = Some(frame);
        let mut out = io::stdout().lock();
        out.write_all(&bytes)?;
        out.flush()
    }
}

/// crossterm's reader spins for ever once the terminal has gone, and no SIGHUP need come.
#[cfg(unix)]
fn wait_for_hang_up() -> bool {
    let mut input = libc::pollfd {
        fd: libc::STDIN_FILENO,
        events: 0,
        revents: 0,
    };
    // SAFETY: the pointer is to one entry. The standard library cannot wait without reading.
    while unsafe { libc::poll(&mut input, 1, -1) } < 0
        && io::Error::last_os_error().kind() == io::ErrorKind::Interrupted
    {}
    input.revents & (libc::POLLHUP | libc::POLLERR) != 0
}
