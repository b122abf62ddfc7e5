//! The connection between the two players, after its handshake: messages and heartbeats.

use std::time::{Duration, Instant};

use super::error::LinkError;
use super::frame::{Cipher, Frame};
use super::limits::{BURST, MAX_FRAMES_IN_BURST, MAX_UNSENT_BYTES, Timing};
use super::mailbox::Mailbox;
use super::poller::Poller;
use super::socket::Socket;

/// The poller does not watch for room to write, which only a flood uses up.
const WRITE_AGAIN: Duration = Duration::from_millis(10);

pub struct Connection {
    socket: Socket,
    cipher: Cipher,
    timing: Timing,
    last_heard: Instant,
    last_sent: Instant,
    burst_end: Instant,
    frames_in_burst: usize,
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
            frames_in_burst: 0,
        }
    }

    /// Carries what there is to carry, and says whether the connection lives on. The remedy for
    /// every fault is the same: a new connection.
    pub fn serve(&mut self, mailbox: &Mailbox) -> bool {
        // Asked first, so that what the game sent before it disconnected still goes out.
        let is_wanted = mailbox.is_connection_wanted();
        self.receive(mailbox).is_ok()
            && self.transmit(mailbox).is_ok()
            && is_wanted
            && self.socket.wire.outgoing.len() <= MAX_UNSENT_BYTES
            && self.last_heard.elapsed() < self.timing.silence
    }

    /// When to serve it again, even if nothing happens.
    pub fn deadline(&self) -> Instant {
        let next_heartbeat = self.last_sent + self.timing.heartbeat;
        let mut deadline = next_heartbeat.min(self.last_heard + self.timing.silence);
        if self.frames_in_burst == MAX_FRAMES_IN_BURST {
            deadline = deadline.min(self.burst_end);
        }
        if self.socket.has_unsent() {
            deadline = deadline.min(Instant::now() + WRITE_AGAIN);
        }
        deadline
    }

    /// Gives the last messages a moment to arrive.
    pub fn close(mut self, mailbox: &Mailbox, poller: &mut Poller) {
        // It ends in an error when the other side hangs up, which is what it waits for.
        let _ = self.linger(mailbox, poller);
    }

    fn receive(&mut self, mailbox: &Mailbox) -> Result<(), LinkError> {
        let now = Instant::now();
        if now >= self.burst_end {
            self.burst_end = now + BURST;
            self.frames_in_burst = 0;
        }
        while self.frames_in_burst < MAX_FRAMES_IN_BURST && mailbox.has_room() {
            match self.cipher.read(&mut self.socket.wire)? {
                Some(Frame::Message(message)) => mailbox.report_message(message),
                Some(Frame::Heartbeat) => {}
                Some(_) => return Err(LinkError::Damaged),
                None if self.socket.read()? => continue,
                None => return Ok(()),
            }
            // Only a whole frame counts, or a trickle of bytes could pass for a player.
            self.last_heard = now;
            self.frames_in_burst += 1;
        }
        // The other side is not silent just because this one has stopped listening.
        self.last_heard = now;
        Ok(())
    }

    fn transmit(&mut self, mailbox: &Mailbox) -> Result<(), LinkError> {
        for message in mailbox.take_unsent() {
            self.queue(&Frame::Message(message))?;
        }
        if self.last_sent.elapsed() >= self.timing.heartbeat {
            self.queue(&Frame::Heartbeat)?;
        }
        self.socket.write()
    }

    fn queue(&mut self, frame: &Frame) -> Result<(), LinkError> {
        self.last_sent = Instant::now();
        self.cipher.write(frame, &mut self.socket.wire)
    }

    fn linger(&mut self, mailbox: &Mailbox, poller: &mut Poller) -> Result<(), LinkError> {
        let deadline = Instant::now() + self.timing.farewell;
        self.transmit(mailbox)?;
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
