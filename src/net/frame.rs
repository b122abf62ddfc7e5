//! What travels once the keys are agreed: a length, then an encrypted kind and body.

use std::io::{Read, Write};
use std::sync::Arc;

use snow::{HandshakeState, StatelessTransportState};

use super::error::LinkError;

pub const MAX_BODY_BYTES: usize = 4096;
const TAG_BYTES: usize = 16;
const MIN_SEALED_BYTES: usize = 1 + TAG_BYTES;

pub const HEARTBEAT: u8 = 0;
/// A whole message, or the end of one.
pub const LAST_PART: u8 = 1;
/// A part of a message, with more to come.
pub const PART: u8 = 2;

/// One connection's keys, as a half for each direction, so that each can have its own thread.
/// Noise counts frames, so none can be dropped, repeated or reordered.
pub struct Cipher {
    pub sender: FrameSender,
    pub receiver: FrameReceiver,
}

impl Cipher {
    pub fn new(finished: HandshakeState) -> Result<Cipher, LinkError> {
        let keys = Arc::new(finished.into_stateless_transport_mode()?);
        let sender = FrameSender {
            keys: Arc::clone(&keys),
            count: 0,
        };
        let receiver = FrameReceiver {
            keys,
            count: 0,
            parts: Vec::new(),
        };
        Ok(Cipher { sender, receiver })
    }
}

pub struct FrameSender {
    keys: Arc<StatelessTransportState>,
    /// The next nonce, which must never be used twice.
    count: u64,
}

impl FrameSender {
    pub fn send_message(&mut self, wire: &mut impl Write, message: &[u8]) -> Result<(), LinkError> {
        let mut rest = message;
        while rest.len() > MAX_BODY_BYTES {
            self.send(wire, PART, &rest[..MAX_BODY_BYTES])?;
            rest = &rest[MAX_BODY_BYTES..];
        }
        self.send(wire, LAST_PART, rest)
    }

    pub fn send(&mut self, wire: &mut impl Write, kind: u8, body: &[u8]) -> Result<(), LinkError> {
        let mut sealed = vec![0; MIN_SEALED_BYTES + body.len()];
        let plain = [&[kind], body].concat();
        // Noise refuses a message whose length does not fit in two bytes.
        let length = self.keys.write_message(self.count, &plain, &mut sealed)? as u16;
        self.count += 1;
        write(wire, &[&length.to_be_bytes(), &sealed])
    }
}

pub struct FrameReceiver {
    keys: Arc<StatelessTransportState>,
    count: u64,
    /// The start of a message whose last part has not come.
    parts: Vec<u8>,
}

impl FrameReceiver {
    /// Reads one frame, and gives the message that it completes, if any.
    pub fn receive(
        &mut self,
        wire: &mut impl Read,
        max_message_bytes: usize,
    ) -> Result<Option<Vec<u8>>, LinkError> {
        let length = usize::from(u16::from_be_bytes(read(wire)?));
        if !(MIN_SEALED_BYTES..=MIN_SEALED_BYTES + MAX_BODY_BYTES).contains(&length) {
            return Err(LinkError::Damaged);
        }
        let mut sealed = vec![0; length];
        wire.read_exact(&mut sealed)
            .map_err(|_| LinkError::HungUp)?;
        let mut plain = vec![0; length - TAG_BYTES];
        self.keys.read_message(self.count, &sealed, &mut plain)?;
        self.count += 1;
        match plain.as_slice() {
            [HEARTBEAT] => Ok(None),
            [kind @ (PART | LAST_PART), body @ ..]
                if self.parts.len() + body.len() <= max_message_bytes =>
            {
                self.parts.extend_from_slice(body);
                Ok((*kind == LAST_PART).then(|| std::mem::take(&mut self.parts)))
            }
            _ => Err(LinkError::Damaged),
        }
    }
}

pub fn read<const COUNT: usize>(wire: &mut impl Read) -> Result<[u8; COUNT], LinkError> {
    let mut bytes = [0; COUNT];
    wire.read_exact(&mut bytes).map_err(|_| LinkError::HungUp)?;
    Ok(bytes)
}

/// Joins the pieces first, so that they leave in one packet.
pub fn write(wire: &mut impl Write, pieces: &[&[u8]]) -> Result<(), LinkError> {
    wire.write_all(&pieces.concat())
        .map_err(|_| LinkError::HungUp)
}
