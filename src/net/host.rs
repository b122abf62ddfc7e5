//! The host's thread: one seat, and a waiting room for whoever wants it.

use std::io::ErrorKind;
use std::time::{Duration, Instant};

use mio::net::TcpListener;

use super::connection::{Connection, Poller, Socket};
use super::error::LinkError;
use super::handshake::{Doorkeeper, HostHandshake};
use super::invitation::Code;
use super::limits::{MAX_WAITING, Timing};
use super::mailbox::Mailbox;

/// So that a flood of callers leaves time for the seated guest.
const ACCEPTS_IN_A_TURN: usize = 16;

/// After the system has run out of files or memory.
const ACCEPT_AGAIN: Duration = Duration::from_millis(50);

pub fn run(mut room: WaitingRoom, mut poller: Poller, mailbox: &Mailbox) -> Result<(), LinkError> {
    let mut seat: Option<Connection> = None;
    while !mailbox.is_closing() {
        let mut room_deadline = None;
        // Each new guest makes events, so they too wait for a game that has fallen behind.
        if mailbox.has_room() {
            if let Some(newcomer) = room.serve(&poller)? {
                seat = Some(newcomer);
                mailbox.report_up();
            }
            room_deadline = room.deadline();
        }
        if let Some(connection) = &mut seat
            && !connection.serve(mailbox)
        {
            seat = None;
            mailbox.report_down();
        }
        let seat_deadline = seat.as_ref().map(Connection::deadline);
        poller.wait(seat_deadline.into_iter().chain(room_deadline).min())?;
    }
    drop(room);
    if let Some(connection) = seat {
        connection.close(mailbox, &mut poller);
    }
    Ok(())
}

/// The host's callers that have not got the seat: at most one friend, and any number of strangers.
///
/// Until its hello arrives the friend looks like any idle connection. So a full room does not
/// throw out a caller that has only just come in. It leaves the next ones in the system's queue,
/// where they cost nothing and their hellos catch up with them.
pub struct WaitingRoom {
    listeners: Vec<TcpListener>,
    doorkeeper: Doorkeeper,
    timing: Timing,
    /// Oldest first.
    callers: Vec<Caller>,
    /// Set while callers may be left in the system's queue.
    next_accept: Option<Instant>,
}

struct Caller {
    socket: Socket,
    handshake: HostHandshake,
    arrival: Instant,
}

impl WaitingRoom {
    pub fn new(
        mut listeners: Vec<TcpListener>,
        code: Code,
        timing: Timing,
        poller: &Poller,
    ) -> Result<WaitingRoom, LinkError> {
        for listener in &mut listeners {
            poller.watch(listener)?;
        }
        Ok(WaitingRoom {
            listeners,
            doorkeeper: Doorkeeper::new(code),
            timing,
            callers: Vec::new(),
            next_accept: None,
        })
    }

    /// Hears every caller and lets in new ones. Returns one that has earned the seat.
    fn serve(&mut self, poller: &Poller) -> Result<Option<Connection>, LinkError> {
        let mut seated = None;
        for caller in std::mem::take(&mut self.callers) {
            match self.hear(caller) {
                Ok(Caller {
                    socket,
                    handshake: HostHandshake::Seated(cipher),
                    ..
                }) => {
                    seated = Some(Connection::new(socket, cipher, self.timing));
                }
                Ok(caller) if caller.arrival.elapsed() < self.timing.proof => {
                    self.callers.push(caller);
                }
                Err(LinkError::NoRandomness) => return Err(LinkError::NoRandomness),
                // Too slow, or not our guest, and neither is the game's business.
                Ok(_) | Err(_) => {}
            }
        }
        // A flood at one listener must not always be first to the free places.
        self.listeners.rotate_left(1);
        self.next_accept = (0..self.listeners.len())
            .filter_map(|listener| self.accept(listener, poller))
            .min();
        Ok(seated)
    }

    /// When to serve it again, even if nothing happens.
    fn deadline(&self) -> Option<Instant> {
        let oldest = self.callers.first();
        let expiry = oldest.map(|caller| caller.arrival + self.timing.proof);
        expiry.into_iter().chain(self.next_accept).min()
    }

    fn hear(&mut self, mut caller: Caller) -> Result<Caller, LinkError> {
        // What a seated guest sends next is for its connection to read.
        while !matches!(caller.handshake, HostHandshake::Seated(_)) && caller.socket.read()? {
            caller.handshake = self
                .doorkeeper
                .advance(caller.handshake, &mut caller.socket.wire)?;
        }
        caller.socket.write()?;
        Ok(caller)
    }

    /// Returns when to try this listener again, unless its queue is empty.
    fn accept(&mut self, listener: usize, poller: &Poller) -> Option<Instant> {
        let now = Instant::now();
        for _ in 0..ACCEPTS_IN_A_TURN {
            let mut leaver = None;
            if self.callers.len() >= MAX_WAITING {
                let (time, index) = self.first_to_leave()?;
                if time > now {
                    return Some(time);
                }
                leaver = Some(index);
            }
            let stream = match self.listeners[listener].accept() {
                Ok((stream, _)) => stream,
                Err(error) if error.kind() == ErrorKind::WouldBlock => return None,
                Err(error) if error.kind() == ErrorKind::ConnectionAborted => continue,
                Err(_) => return Some(now + ACCEPT_AGAIN),
            };
            // It fails for a caller that has gone already.
            let Ok(socket) = Socket::new(stream, poller) else {
                continue;
            };
            if let Some(index) = leaver {
                self.callers.remove(index);
            }
            self.callers.push(Caller {
                socket,
                handshake: HostHandshake::AwaitingHello,
                arrival: now,
            });
        }
        Some(now)
    }

    /// The earliest time at which a caller must give up its place, and that caller's index.
    fn first_to_leave(&self) -> Option<(Instant, usize)> {
        let times = self.callers.iter().map(|caller| match caller.handshake {
            HostHandshake::Refused => caller.arrival,
            HostHandshake::AwaitingHello => caller.arrival + self.timing.grace,
            _ => caller.arrival + self.timing.proof,
        });
        times.zip(0..).min()
    }
}
