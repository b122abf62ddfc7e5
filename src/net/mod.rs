//! An encrypted link to one other player and any watchers, and the messages that it carries.
//! `docs/protocol.md` says what goes over the wire.
//!
//! The game holds a [`Link`]. Behind it one thread, the `host` or the `guest`, waits for every
//! socket, and the two meet only in the `mailbox`. `handshake` and `frame` turn bytes into bytes,
//! with no I/O and no clock.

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
mod message;
#[cfg(test)]
mod tests;

use std::net::{IpAddr, SocketAddr};

use self::connection::Poller;
pub use self::error::LinkError;
pub use self::frame::Admission;
use self::frame::Ticket;
use self::guest::Guest;
use self::host::WaitingRoom;
use self::invitation::Code;
pub use self::invitation::{DEFAULT_PORT, Invitation, InvitationError};
pub use self::limits::MAX_WATCHERS;
use self::limits::{TIMING, Timing};
use self::listen::Listeners;
use self::mailbox::Mailbox;
pub use self::mailbox::{Link, LinkEvent, WatcherId};
pub use self::message::{
    Door, Feature, Hello, Loss, Message, Opening, Proposed, Speaker, State, View,
};
#[cfg(test)]
pub use self::tests::simulated::SimulatedConnection;

impl Link {
    /// Listens at `bind`, or else on every interface. Port 0 is any free one. There is at least
    /// one invitation, and the best is first. `wake` is called for each new event.
    pub fn host(
        bind: Option<IpAddr>,
        port: u16,
        wake: impl Fn() + Send + Sync + 'static,
    ) -> Result<(Link, Vec<Invitation>), LinkError> {
        Link::host_with(Listeners::open(bind, port)?, TIMING, wake)
    }

    /// Returns at once, and connects in the background. `wake` is called for each new event.
    pub fn join(
        invitation: Invitation,
        only_to_watch: bool,
        wake: impl Fn() + Send + Sync + 'static,
    ) -> Result<Link, LinkError> {
        let ticket = if only_to_watch {
            Ticket::WATCHER
        } else {
            Ticket::NEW
        };
        Link::join_with(invitation, ticket, TIMING, wake)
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
        let (poller, waker) = Poller::open()?;
        let room = WaitingRoom::new(listeners.sockets, code, timing, &poller)?;
        let link = Link::start(Mailbox::new(wake, waker), timing, move |mailbox| {
            host::run(room, poller, &mailbox)
        })?;
        Ok((link, invitations))
    }

    fn join_with(
        invitation: Invitation,
        ticket: Ticket,
        timing: Timing,
        wake: impl Fn() + Send + Sync + 'static,
    ) -> Result<Link, LinkError> {
        let (poller, waker) = Poller::open()?;
        Link::start(Mailbox::new(wake, waker), timing, move |mailbox| {
            let guest = Guest {
                invitation,
                timing,
                poller,
                mailbox,
                ticket,
            };
            guest.run()
        })
    }
}
