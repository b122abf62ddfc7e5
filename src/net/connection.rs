//! A connection between the host and a guest or a watcher, which carries messages and heartbeats
//! after its handshake; the socket under it; and the poller in which the link's thread sleeps.

use std::io::{self, ErrorKind, Read, Write};
use std::net::Shutdown;
use std::time::{Duration, Instant};

use mio::event::Source;
use mio::net::TcpStream;
use mio::{Events, Interest, Poll, Token, Waker};

use super::error::LinkError;
use super::frame::{Cipher, LinkFrame, Wire};
use super::limits::{BURST, MAX_UNSENT_BYTES, MAX_WAITING, Timing};
use super::mailbox::Tray;

/// The poller does not watch for room to write, which only a flood uses up.
const WRITE_AGAIN: Duration = Duration::from_millis(10);

const WAKER: Token = Token(0);
const ANY_SOCKET: Token = Token(1);

pub struct Connection {
    socket: Socket,
    cipher: Cipher,
    timing: Timing,
    last_heard: Instant,
    last_sent: Instant,
    burst_end: Instant,
    /// How many more frames may be read before then.
    frames_left: usize,
}

impl Connection {
    pub fn new(socket: Socket, cipher: Cipher, timing: Timing) -> Connection {
        let now = Instant::now();
        Connection {
            socket,
            cipher,
            timing,
            last_heard: now,
            last_sent: now,
            burst_end: now,
            frames_left: 0,
        }
    }

    /// Receives and sends what it can, and says whether the connection lives on. The remedy for
    /// every fault is the same: a new connection.
    pub fn serve(&mut self, tray: Tray) -> bool {
        // Asked first, so that what the game sent before it disconnected still goes out.
        let is_wanted = tray.is_wanted();
        self.receive(tray).is_ok()
            && self.transmit(tray).is_ok()
            && is_wanted
            && self.socket.wire.outgoing.len() <= MAX_UNSENT_BYTES
            && self.last_heard.elapsed() < self.timing.silence
    }

    pub fn last_heard(&self) -> Instant {
        self.last_heard
    }

    /// When to serve it again, even if nothing happens.
    pub fn deadline(&self) -> Instant {
        let next_heartbeat = self.last_sent + self.timing.heartbeat;
        let mut deadline = next_heartbeat.min(self.last_heard + self.timing.silence);
        if self.frames_left == 0 {
            deadline = deadline.min(self.burst_end);
        }
        if self.socket.has_unsent() {
            deadline = deadline.min(Instant::now() + WRITE_AGAIN);
        }
        deadline
    }

    /// Gives the last messages a moment to arrive.
    pub fn close(mut self, tray: Tray, poller: &mut Poller) {
        // It ends in an error when the other side hangs up, which is what it waits for.
        let _ = self.linger(tray, poller);
    }

    fn receive(&mut self, tray: Tray) -> Result<(), LinkError> {
        let now = Instant::now();
        if now >= self.burst_end {
            self.burst_end = now + BURST;
            self.frames_left = tray.frames_in_burst();
        }
        while self.frames_left > 0 && tray.has_room() {
            match self.cipher.read(&mut self.socket.wire)? {
                Some(LinkFrame::Message(message)) => tray.report_message(message),
                Some(LinkFrame::Heartbeat) => {}
                Some(_) => return Err(LinkError::Damaged),
                None if self.socket.read()? => continue,
                None => return Ok(()),
            }
            // Only a whole frame counts, or a trickle of bytes could pass for a player.
            self.last_heard = now;
            self.frames_left -= 1;
        }
        // The other side is not silent just because this one has stopped listening.
        self.last_heard = now;
        Ok(())
    }

    fn transmit(&mut self, tray: Tray) -> Result<(), LinkError> {
        for message in tray.take_unsent() {
            self.queue(&LinkFrame::Message(message))?;
        }
        if self.last_sent.elapsed() >= self.timing.heartbeat {
            self.queue(&LinkFrame::Heartbeat)?;
        }
        self.socket.write()
    }

    fn queue(&mut self, frame: &LinkFrame) -> Result<(), LinkError> {
        self.last_sent = Instant::now();
        self.cipher.write(frame, &mut self.socket.wire)
    }

    fn linger(&mut self, tray: Tray, poller: &mut Poller) -> Result<(), LinkError> {
        let deadline = Instant::now() + self.timing.farewell;
        self.transmit(tray)?;
        while self.socket.has_unsent() && Instant::now() < deadline {
            poller.wait(Some(Instant::now() + WRITE_AGAIN))?;
            self.socket.write()?;
        }
        self.socket.finish_writing()?;
        // Closing with bytes unread resets the connection, which can destroy those on their way.
        while Instant::now() < deadline {
            self.socket.wire.incoming.clear();
            if !self.socket.read()? {
                poller.wait(Some(deadline))?;
            }
        }
        Ok(())
    }
}

/// Moves bytes between a TCP connection and its [`Wire`], without ever waiting.
pub struct Socket {
    stream: TcpStream,
    pub wire: Wire,
}

impl Socket {
    pub fn new(mut stream: TcpStream, poller: &Poller) -> Result<Socket, LinkError> {
        // A move is a few bytes, and must not wait for more to fill a packet.
        stream.set_nodelay(true)?;
        poller.watch(&mut stream)?;
        Ok(Socket {
            stream,
            wire: Wire::default(),
        })
    }

    /// Reads one chunk, and says whether there was any.
    pub fn read(&mut self) -> Result<bool, LinkError> {
        let mut bytes = [0; 4096];
        loop {
            match self.stream.read(&mut bytes) {
                Ok(count @ 1..) => {
                    self.wire.incoming.extend_from_slice(&bytes[..count]);
                    return Ok(true);
                }
                Err(error) if error.kind() == ErrorKind::WouldBlock => return Ok(false),
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Ok(0) | Err(_) => return Err(LinkError::HungUp),
            }
        }
    }

    /// Writes as much as the system will take. The rest stays in the wire.
    pub fn write(&mut self) -> Result<(), LinkError> {
        while self.has_unsent() {
            match self.stream.write(&self.wire.outgoing) {
                Ok(count @ 1..) => drop(self.wire.outgoing.drain(..count)),
                Err(error) if error.kind() == ErrorKind::WouldBlock => break,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Ok(0) | Err(_) => return Err(LinkError::HungUp),
            }
        }
        Ok(())
    }

    fn has_unsent(&self) -> bool {
        !self.wire.outgoing.is_empty()
    }

    /// Tells the other side that nothing more will come.
    fn finish_writing(&self) -> Result<(), LinkError> {
        Ok(self.stream.shutdown(Shutdown::Write)?)
    }
}

/// It does not say which socket is ready: there are few, so the thread tries them all. It reports
/// only what is new, so read a socket until it is empty, or come back to it by a deadline.
pub struct Poller {
    poll: Poll,
    events: Events,
}

impl Poller {
    /// The waker ends a wait from another thread.
    pub fn open() -> io::Result<(Poller, Waker)> {
        let poll = Poll::new()?;
        let waker = Waker::new(poll.registry(), WAKER)?;
        let events = Events::with_capacity(MAX_WAITING);
        Ok((Poller { poll, events }, waker))
    }

    pub fn watch(&self, socket: &mut impl Source) -> io::Result<()> {
        self.poll
            .registry()
            .register(socket, ANY_SOCKET, Interest::READABLE)
    }

    /// With no deadline it sleeps until something comes. It may return early.
    pub fn wait(&mut self, deadline: Option<Instant>) -> io::Result<()> {
        let time = deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
        match self.poll.poll(&mut self.events, time) {
            Err(error) if error.kind() == ErrorKind::Interrupted => Ok(()),
            result => result,
        }
    }
}
