//! Encrypted connections between a host and its guests, and the `message`s that they carry as bytes.
//! `docs/protocol.md` says what goes over the wire.
//!
//! The game holds a [`Link`]. Behind it the `host` takes calls or the `guest` makes them, and each
//! call that passes the `handshake` becomes a `connection`. Their threads meet the game's only in
//! the `mailbox`.

mod connection;
mod error;
mod frame;
mod guest;
mod handshake;
mod host;
mod invitation;
mod limits;
mod listen;
mod mailbox;
pub mod message;
#[cfg(test)]
mod tests;

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::thread;

use self::connection::Shared;
pub use self::error::LinkError;
use self::host::Host;
use self::invitation::Code;
pub use self::invitation::{DEFAULT_PORT, Invitation, InvitationError};
use self::limits::{FROM_GUEST, FROM_HOST, TIMING, Timing};
use self::listen::Listeners;
use self::mailbox::Mailbox;
pub use self::mailbox::{LinkEvent, LinkId};

/// The game's handle on its connections. Dropping it closes everything, after a moment for the
/// last messages to arrive.
pub struct Link {
    shared: Arc<Shared>,
    /// A guest's thread is never waited for, as nothing can interrupt its dialling.
    host: Option<Host>,
}

impl Link {
    /// Listens at `bind`, or else on every interface. Port 0 is any free one. There is at least
    /// one invitation, and the best is first. `wake` is called for each new event, and must not block.
    pub fn host(
        bind: Option<IpAddr>,
        port: u16,
        wake: impl Fn() + Send + Sync + 'static,
    ) -> Result<(Link, Vec<Invitation>), LinkError> {
        Link::host_with(Listeners::open(bind, port)?, TIMING, wake)
    }

    /// Returns at once, and connects in the background. If the first attempt fails, so does the
    /// link. Once it has been up it calls again after every loss, until it hears of a wrong code or
    /// another version. `wake` is called for each new event, and must not block.
    pub fn join(
        invitation: Invitation,
        wake: impl Fn() + Send + Sync + 'static,
    ) -> Result<Link, LinkError> {
        Link::join_with(invitation, TIMING, wake)
    }

    /// Never blocks. Nothing happens if that connection is gone, and one that falls too far behind
    /// is dropped. A message too long for the protocol makes the whole link fail.
    pub fn send(&self, to: LinkId, message: Vec<u8>) {
        let ours = self.host.as_ref().map_or(FROM_GUEST, |_| FROM_HOST);
        let (bytes, limit) = (message.len(), ours.message_bytes);
        if bytes <= limit {
            self.shared.mailbox.send(to, message);
        } else {
            let failure = LinkError::MessageTooLong { bytes, limit };
            self.shared.mailbox.close(Some(failure));
        }
    }

    /// Ends a connection, once what was sent to it has had a moment to go out. None of its messages
    /// comes after this, but its `Down` does. A guest then calls again.
    pub fn hang_up(&self, id: LinkId) {
        self.shared.mailbox.hang_up(id);
    }

    /// Never blocks.
    pub fn next_event(&self) -> Option<LinkEvent> {
        self.shared.mailbox.next_event()
    }

    fn host_with(
        listeners: Listeners,
        timing: Timing,
        wake: impl Fn() + Send + Sync + 'static,
    ) -> Result<(Link, Vec<Invitation>), LinkError> {
        let code = Code::random()?;
        let invitations = listen::leading_to(&listeners.addresses)?
            .into_iter()
            .map(|address| Invitation::new(SocketAddr::new(address, listeners.port), code.clone()))
            .collect();
        let shared = Shared::new(Mailbox::new(wake), timing);
        let host = Some(Host::start(listeners.sockets, code, Arc::clone(&shared))?);
        Ok((Link { shared, host }, invitations))
    }

    fn join_with(
        invitation: Invitation,
        timing: Timing,
        wake: impl Fn() + Send + Sync + 'static,
    ) -> Result<Link, LinkError> {
        let shared = Shared::new(Mailbox::new(wake), timing);
        let guest = Arc::clone(&shared);
        thread::Builder::new()
            .spawn(move || guest.mailbox.close(guest::run(&invitation, &guest).err()))
            .map_err(|_| LinkError::NoThread)?;
        Ok(Link { shared, host: None })
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        let mailbox = &self.shared.mailbox;
        mailbox.close(None);
        if let Some(host) = self.host.take() {
            host.stop();
        }
        mailbox.wait_until_all_have_gone(self.shared.timing.farewell);
        self.shared.cut_all();
    }
}
