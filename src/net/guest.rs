//! The guest's thread: dials the host, gets the seat or a watcher's place, and gets it back whenever
//! the connection is lost.

use std::io::{self, ErrorKind};
use std::net::{SocketAddr, TcpStream, ToSocketAddrs};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use super::connection::{Connection, Poller, Socket};
use super::error::LinkError;
use super::frame::Ticket;
use super::handshake::GuestHandshake;
use super::invitation::Invitation;
use super::limits::Timing;
use super::mailbox::Mailbox;

pub struct Guest {
    pub invitation: Invitation,
    pub timing: Timing,
    pub poller: Poller,
    pub mailbox: Arc<Mailbox>,
    pub ticket: Ticket,
}

impl Guest {
    pub fn run(mut self) -> Result<(), LinkError> {
        let mut has_been_in = false;
        while !self.mailbox.is_closing() {
            let next_attempt = Instant::now() + self.timing.retry;
            match self.attempt() {
                Ok(Some(connection)) => {
                    has_been_in = true;
                    self.serve(connection)?;
                }
                // Only a host of the first release turns these two down so.
                Err(LinkError::Displaced) if self.ticket == Ticket::WATCHER => {
                    return Err(LinkError::NoWatching);
                }
                Err(LinkError::Displaced) if self.ticket == Ticket::NEW => {
                    self.ticket = Ticket::NONE;
                    continue;
                }
                Err(error) if !has_been_in || is_final(&error) => return Err(error),
                // The game knows that the link is down, and the next attempt may do better.
                Ok(None) | Err(_) => {}
            }
            while !self.mailbox.is_closing() && Instant::now() < next_attempt {
                self.poller.wait(Some(next_attempt))?;
            }
        }
        Ok(())
    }

    /// Gives `None` if the link is closed meanwhile, as do its two steps.
    fn attempt(&mut self) -> Result<Option<Connection>, LinkError> {
        match self.connect()? {
            Some(socket) => self.ask_for_seat(socket),
            None => Ok(None),
        }
    }

    fn connect(&mut self) -> Result<Option<Socket>, LinkError> {
        // Nothing can interrupt dialling, so it gets a thread that nobody has to wait for.
        let (sender, outcome) = mpsc::channel();
        let invitation = self.invitation.clone();
        let patience = self.timing.connect;
        let mailbox = Arc::clone(&self.mailbox);
        let job = move || {
            if sender.send(dial(&invitation, patience)).is_ok() {
                mailbox.wake_link();
            }
        };
        thread::Builder::new()
            .spawn(job)
            .map_err(|_| LinkError::NoThread)?;

        while !self.mailbox.is_closing() {
            if let Ok(stream) = outcome.try_recv() {
                let stream = stream?;
                stream.set_nonblocking(true)?;
                return Socket::new(mio::net::TcpStream::from_std(stream), &self.poller).map(Some);
            }
            self.poller.wait(None)?;
        }
        Ok(None)
    }

    fn ask_for_seat(&mut self, mut socket: Socket) -> Result<Option<Connection>, LinkError> {
        let deadline = Instant::now() + self.timing.answer;
        let code = &self.invitation.code;
        let mut handshake = GuestHandshake::start(code, self.ticket, &mut socket.wire)?;
        while !self.mailbox.is_closing() {
            if let GuestHandshake::Seated(cipher, ticket) = handshake {
                self.ticket = ticket;
                return Ok(Some(Connection::new(socket, cipher, self.timing)));
            }
            socket.write()?;
            if socket.read()? {
                handshake = handshake.advance(&mut socket.wire)?;
            } else if Instant::now() < deadline {
                self.poller.wait(Some(deadline))?;
            } else {
                return Err(LinkError::NoAnswer(self.invitation.address()));
            }
        }
        Ok(None)
    }

    /// Returns when the connection is lost or the link is closed.
    fn serve(&mut self, mut connection: Connection) -> Result<(), LinkError> {
        self.mailbox.report_up(self.ticket.admission());
        while connection.serve(self.mailbox.tray(None)) {
            if self.mailbox.is_closing() {
                connection.close(self.mailbox.tray(None), &mut self.poller);
                break;
            }
            self.poller.wait(Some(connection.deadline()))?;
        }
        self.mailbox.report_down();
        Ok(())
    }
}

/// The host's own refusals, which no damage on the way can imitate and no patience will change.
pub fn is_final(error: &LinkError) -> bool {
    matches!(
        error,
        LinkError::WrongCode | LinkError::OtherVersion { .. } | LinkError::Displaced
    )
}

/// Finds the host and connects to it. Both can block for seconds.
fn dial(invitation: &Invitation, patience: Duration) -> Result<TcpStream, LinkError> {
    let found = (invitation.host.as_str(), invitation.port).to_socket_addrs();
    connect_to_any(invitation, found.map(Vec::from_iter), patience)
}

/// `found` is what looking up the invitation's host gave.
pub fn connect_to_any(
    invitation: &Invitation,
    found: io::Result<Vec<SocketAddr>>,
    patience: Duration,
) -> Result<TcpStream, LinkError> {
    let unknown = || LinkError::UnknownHost(invitation.host.clone());
    let mut errors = Vec::new();
    for address in found.map_err(|_| unknown())? {
        match TcpStream::connect_timeout(&address, patience) {
            Ok(stream) => return Ok(stream),
            Err(error) => errors.push(error),
        }
    }
    // A refusal or a time-out says more than an address that this network cannot reach at all.
    let has = |kind| errors.iter().any(|error| error.kind() == kind);
    let (is_refused, is_silent) = (has(ErrorKind::ConnectionRefused), has(ErrorKind::TimedOut));
    let address = invitation.address();
    Err(match errors.into_iter().next() {
        None => unknown(),
        Some(_) if is_refused => LinkError::NobodyListening(address),
        Some(_) if is_silent => LinkError::NoAnswer(address),
        Some(error) => LinkError::Unreachable {
            address,
            cause: error.into(),
        },
    })
}
