//! A connection with no sockets, whose bytes arrive only when and as far as a test says.

use super::handshake::ciphers;
use crate::net::frame::{Cipher, LinkFrame, Wire};

/// Its ends are 0 and 1.
pub struct SimulatedConnection([(Cipher, Wire); 2]);

impl SimulatedConnection {
    pub fn open() -> SimulatedConnection {
        let (guest, host) = ciphers();
        SimulatedConnection([host, guest].map(|cipher| (cipher, Wire::default())))
    }

    pub fn send(&mut self, from: usize, message: Vec<u8>) {
        let (cipher, wire) = &mut self.0[from];
        cipher.write(&LinkFrame::Message(message), wire).unwrap();
    }

    pub fn bytes_under_way(&self, to: usize) -> usize {
        self.0[1 - to].1.outgoing.len()
    }

    /// Lets `count` bytes arrive, and returns the messages that they complete.
    pub fn deliver(&mut self, to: usize, count: usize) -> Vec<Vec<u8>> {
        let bytes: Vec<_> = self.0[1 - to].1.outgoing.drain(..count).collect();
        let (cipher, wire) = &mut self.0[to];
        wire.incoming.extend(bytes);
        let mut messages = Vec::new();
        while let Some(LinkFrame::Message(message)) = cipher.read(wire).unwrap() {
            messages.push(message);
        }
        messages
    }
}
