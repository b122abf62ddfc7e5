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

use std::convert::Infallible;
use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::thread;

use self::connection::Poller;
pub use self::error::LinkError;
pub use self::frame::Admission;
use self::frame::Ticket;
use self::guest::Guest;
use self::host::WaitingRoom;
use self::invitation::Code;
pub use self::invitation::{DEFAULT_PORT, Invitation, InvitationError};
use self::limits::{TIMING, Timing};
use self::listen::Listeners;
use self::mailbox::Mailbox;
pub use self::mailbox::{LinkEvent, WatcherId};
pub use self::message::{
    Door, Feature, Hello, Loss, Message, Opening, Proposed, Speaker, State, View,
};
#[cfg(test)]
pub use self::tests::simulated::SimulatedConnection;

/// The game's handle on the link. Dropping it closes everything, after a moment for the last
/// messages to arrive.
pub struct Link {
    mailbox: Arc<Mailbox>,
    timing: Timing,
    /// Disconnects when the link's thread has closed its sockets.
    thread_end: Receiver<Infallible>,
}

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

    /// Never blocks. The message is for the connection of the last `Up` that has been read, and
    /// is dropped if that one has ended. One over `MAX_MESSAGE_BYTES` makes the link fail.
    pub fn send(&self, message: Vec<u8>) {
        self.mailbox.send(message);
    }

    /// Never blocks. A watcher that has fallen too far behind is dropped.
    pub fn send_to_watcher(&self, id: WatcherId, message: Vec<u8>) {
        self.mailbox.send_to_watcher(id, message);
    }

    pub fn drop_watcher(&self, id: WatcherId) {
        self.mailbox.drop_watcher(id);
    }

    /// The guest of the last `Up` that has been read is accepted: after a cut it gets the seat back,
    /// even from a newcomer who has taken it meanwhile.
    pub fn keep_guest(&self) {
        self.mailbox.keep_guest();
    }

    /// Never blocks.
    pub fn next_event(&mut self) -> Option<LinkEvent> {
        self.mailbox.next_event()
    }

    /// Drops the connection of the last `Up` that has been read, and its unread messages. A host
    /// goes on listening, and a guest calls again.
    pub fn disconnect(&self) {
        self.mailbox.disconnect();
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
            Guest::new(invitation, ticket, timing, poller, mailbox).run()
        })
    }

    fn start(
        mailbox: Mailbox,
        timing: Timing,
        run: impl FnOnce(Arc<Mailbox>) -> Result<(), LinkError> + Send + 'static,
    ) -> Result<Link, LinkError> {
        let mailbox = Arc::new(mailbox);
        let (running, thread_end) = mpsc::channel();
        let shared = Arc::clone(&mailbox);
        let job = move || {
            let result = run(Arc::clone(&shared));
            shared.report_end(result);
            drop(running);
        };
        thread::Builder::new()
            .spawn(job)
            .map_err(|_| LinkError::NoThread)?;
        Ok(Link {
            mailbox,
            timing,
            thread_end,
        })
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.mailbox.close();
        // Unlike joining the thread, this has a limit. If it runs out, the thread ends by itself.
        let _ = self.thread_end.recv_timeout(2 * self.timing.farewell);
    }
}
