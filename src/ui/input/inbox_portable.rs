//! Where there is no `poll`, a thread reads the input, and everything arrives on one channel.

use std::io::{self, Read};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Instant;

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};

use super::arrival::{Arrival, Reading};
use super::key::{Input, Key, Point};
use crate::ui::signals;

/// Ends the inbox's wait from another thread.
#[derive(Clone)]
pub struct Waker(Sender<Message>);

impl Waker {
    pub fn wake(&self) {
        // Without an inbox nobody is waiting.
        let _ = self.0.send(Message::WakeUp);
    }
}

enum Message {
    Read(io::Result<Arrival>),
    WakeUp,
}

pub struct Inbox {
    sender: Sender<Message>,
    messages: Receiver<Message>,
    /// The reading thread reads once for each of these, so it never runs ahead.
    orders: Sender<Reading>,
    is_reading: bool,
}

impl Inbox {
    pub fn open() -> io::Result<Inbox> {
        let (sender, messages) = mpsc::channel();
        let (orders, order_queue) = mpsc::channel();
        let results = sender.clone();
        thread::Builder::new().spawn(move || {
            order_queue
                .iter()
                .try_for_each(|reading| results.send(Message::Read(read(reading))))
        })?;
        let waker = Waker(sender.clone());
        signals::on_ending(move || waker.wake())?;
        Ok(Inbox {
            sender,
            messages,
            orders,
            is_reading: false,
        })
    }

    pub fn waker(&self) -> Waker {
        Waker(self.sender.clone())
    }

    /// crossterm's reader passes no answers on, so no questions are asked here.
    pub fn expect_answers(&mut self) {}

    pub fn expects_answers(&self) -> bool {
        false
    }

    /// With no deadline it sleeps until something comes.
    pub fn wait(&mut self, reading: Reading, deadline: Option<Instant>) -> io::Result<Arrival> {
        if signals::is_ending() {
            return Ok(Arrival::Ending);
        }
        if reading != Reading::Nothing && !self.is_reading {
            self.orders.send(reading).map_err(io::Error::other)?;
            self.is_reading = true;
        }
        let message = match deadline {
            Some(deadline) => self.messages.recv_timeout(deadline - Instant::now()).ok(),
            None => self.messages.recv().ok(),
        };
        match message {
            Some(Message::Read(arrival)) => {
                self.is_reading = false;
                arrival
            }
            Some(Message::WakeUp) => Ok(Arrival::Woken),
            None => Ok(Arrival::Nothing),
        }
    }
}

fn read(reading: Reading) -> io::Result<Arrival> {
    if reading == Reading::Bytes {
        let mut bytes = [0; 4096];
        return Ok(match io::stdin().read(&mut bytes)? {
            0 => Arrival::Closed,
            length => Arrival::Bytes(bytes[..length].to_vec()),
        });
    }
    loop {
        let input = match event::read()? {
            // Windows reports releases too.
            Event::Key(event) if event.kind == KeyEventKind::Press => key(event).map(Input::Key),
            Event::Mouse(event) => mouse(event),
            Event::Resize(..) => return Ok(Arrival::Resized),
            _ => None,
        };
        if let Some(input) = input {
            return Ok(Arrival::Input(input));
        }
    }
}

fn key(event: KeyEvent) -> Option<Key> {
    // Windows reports AltGr as both.
    let alt_gr = KeyModifiers::CONTROL | KeyModifiers::ALT;
    let held = event.modifiers - KeyModifiers::SHIFT;
    Some(match event.code {
        KeyCode::Char(c) if held.is_empty() || held == alt_gr => Key::Char(c),
        KeyCode::Char(c) if held == KeyModifiers::CONTROL => Key::Ctrl(c.to_ascii_lowercase()),
        KeyCode::Enter => Key::Enter,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Tab => Key::Tab,
        KeyCode::Esc => Key::Esc,
        KeyCode::Left => Key::Left,
        KeyCode::Right => Key::Right,
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        _ => return None,
    })
}

fn mouse(event: MouseEvent) -> Option<Input> {
    let point = Point {
        x: event.column.into(),
        y: event.row.into(),
    };
    match event.kind {
        MouseEventKind::Down(MouseButton::Left) => Some(Input::Click(point)),
        MouseEventKind::Moved => Some(Input::Hover(point)),
        MouseEventKind::ScrollUp => Some(Input::Key(Key::Up)),
        MouseEventKind::ScrollDown => Some(Input::Key(Key::Down)),
        _ => None,
    }
}
