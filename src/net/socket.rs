//! Moves bytes between a TCP connection and its [`Wire`], without ever waiting.

use std::io::{ErrorKind, Read, Write};
use std::net::Shutdown;

use mio::net::TcpStream;

use super::error::LinkError;
use super::poller::Poller;
use super::wire::Wire;

pub struct Socket {
    stream: TcpStream,
    pub wire: Wire,
}

impl Socket {
    pub fn new(mut stream: TcpStream, poller: &Poller) -> Result<Socket, LinkError> {
        // A move is a few bytes, and must not wait for company.
        stream.set_nodelay(true)?;
        poller.watch(&mut stream)?;
        Ok(Socket {
            stream,
            wire: Wire::default(),
        })
    }

    /// Reads one helping, and says whether there was any.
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

    pub fn has_unsent(&self) -> bool {
        !self.wire.outgoing.is_empty()
    }

    /// Tells the other side that nothing more will come.
    pub fn finish_writing(&self) -> Result<(), LinkError> {
        Ok(self.stream.shutdown(Shutdown::Write)?)
    }
}
