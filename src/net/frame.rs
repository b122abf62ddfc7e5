//! What travels once the keys are agreed: a length, then an encrypted kind and body.

use snow::{HandshakeState, TransportState};

use super::error::LinkError;
use super::limits::MAX_MESSAGE_BYTES;

const LENGTH_BYTES: usize = 2;
const TAG_BYTES: usize = 16;
const MIN_SEALED_BYTES: usize = 1 + TAG_BYTES;
const MAX_SEALED_BYTES: usize = MIN_SEALED_BYTES + MAX_MESSAGE_BYTES;

const HEARTBEAT: u8 = 0;
const MESSAGE: u8 = 1;
const CLAIM: u8 = 2;
const WELCOME: u8 = 3;
const DISPLACED: u8 = 4;
const FULL: u8 = 5;

/// The host numbers its guests, to tell the latest from one whose seat has been taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ticket(pub u64);

impl Ticket {
    /// Held by a guest of the first release that has not had the seat yet.
    pub const NONE: Ticket = Ticket(0);
    /// The same for a guest that says hello, and keeps this bit in every ticket. A host of the first
    /// release turns it down, with no harm to whoever has the seat.
    pub const NEW: Ticket = Ticket(1 << 63);
    pub const WATCHER: Ticket = Ticket(u64::MAX);

    pub fn admission(self) -> Admission {
        match self {
            Ticket::WATCHER => Admission::Watcher,
            _ if self.0 >= Ticket::NEW.0 => Admission::Player,
            _ => Admission::FirstRelease,
        }
    }
}

/// What a connection is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Admission {
    /// Two players, who both say hello first.
    Player,
    /// Two players, one of whom has the first release, which knows no hello.
    FirstRelease,
    Watcher,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LinkFrame {
    Heartbeat,
    Message(Vec<u8>),
    /// The guest asks for the seat.
    Claim(Ticket),
    /// The host gives it.
    Welcome(Ticket),
    /// The host has given it to another guest.
    Displaced,
    /// There is no room for another watcher.
    Full,
}

impl LinkFrame {
    fn encode(&self) -> Vec<u8> {
        let (kind, body): (u8, &[u8]) = match self {
            LinkFrame::Heartbeat => (HEARTBEAT, &[]),
            LinkFrame::Message(message) => (MESSAGE, message),
            LinkFrame::Claim(ticket) => (CLAIM, &ticket.0.to_be_bytes()),
            LinkFrame::Welcome(ticket) => (WELCOME, &ticket.0.to_be_bytes()),
            LinkFrame::Displaced => (DISPLACED, &[]),
            LinkFrame::Full => (FULL, &[]),
        };
        [&[kind], body].concat()
    }

    pub fn decode(bytes: &[u8]) -> Option<LinkFrame> {
        let ticket = |body: &[u8]| body.try_into().ok().map(u64::from_be_bytes).map(Ticket);
        match bytes {
            [HEARTBEAT] => Some(LinkFrame::Heartbeat),
            [MESSAGE, body @ ..] => Some(LinkFrame::Message(body.to_vec())),
            [CLAIM, body @ ..] => ticket(body).map(LinkFrame::Claim),
            [WELCOME, body @ ..] => ticket(body).map(LinkFrame::Welcome),
            [DISPLACED] => Some(LinkFrame::Displaced),
            [FULL] => Some(LinkFrame::Full),
            _ => None,
        }
    }
}

/// One connection's keys. Noise counts frames, so none can be dropped, repeated or reordered.
pub struct Cipher(Box<TransportState>);

impl Cipher {
    pub fn new(finished: HandshakeState) -> Result<Cipher, LinkError> {
        Ok(Cipher(Box::new(finished.into_transport_mode()?)))
    }

    pub fn write(&mut self, frame: &LinkFrame, wire: &mut Wire) -> Result<(), LinkError> {
        let plain = frame.encode();
        let mut sealed = vec![0; plain.len() + TAG_BYTES];
        let length = self.0.write_message(&plain, &mut sealed)?;
        // Noise refuses a message whose length does not fit.
        wire.put(&(length as u16).to_be_bytes());
        wire.put(&sealed);
        Ok(())
    }

    /// The next frame, if all of it has come.
    pub fn read(&mut self, wire: &mut Wire) -> Result<Option<LinkFrame>, LinkError> {
        let Some(&length) = wire.incoming.first_chunk::<LENGTH_BYTES>() else {
            return Ok(None);
        };
        let length = usize::from(u16::from_be_bytes(length));
        if !(MIN_SEALED_BYTES..=MAX_SEALED_BYTES).contains(&length) {
            return Err(LinkError::Damaged);
        }
        let Some(bytes) = wire.take(LENGTH_BYTES + length) else {
            return Ok(None);
        };
        let mut plain = vec![0; length - TAG_BYTES];
        self.0.read_message(&bytes[LENGTH_BYTES..], &mut plain)?;
        LinkFrame::decode(&plain)
            .map(Some)
            .ok_or(LinkError::Damaged)
    }
}

/// A connection as the protocol sees it: bytes that have come, and bytes that are to go.
#[derive(Default)]
pub struct Wire {
    pub incoming: Vec<u8>,
    pub outgoing: Vec<u8>,
}

impl Wire {
    /// Removes the first `count` bytes that have come, if there are so many yet.
    pub fn take(&mut self, count: usize) -> Option<Vec<u8>> {
        if self.incoming.len() < count {
            return None;
        }
        Some(self.incoming.drain(..count).collect())
    }

    pub fn put(&mut self, bytes: &[u8]) {
        self.outgoing.extend_from_slice(bytes);
    }
}
