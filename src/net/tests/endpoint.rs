//! Real links over loopback, for tests to wait on.

use std::net::{Ipv4Addr, TcpStream};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use crate::net::frame::{Admission, Ticket};
use crate::net::limits::{TIMING, Timing};
use crate::net::listen::Listeners;
use crate::net::{Invitation, Link, LinkEvent};

/// Only a failing test waits this long.
pub const PATIENCE: Duration = Duration::from_secs(30);

/// No timer runs out, so none can cover for a lost wake-up. A test shortens those it is about.
pub const UNHURRIED: Timing = Timing {
    connect: NEVER,
    answer: NEVER,
    proof: NEVER,
    heartbeat: NEVER,
    silence: NEVER,
    retry: Duration::from_millis(20),
    ..TIMING
};

pub const UP: LinkEvent = LinkEvent::Up(Admission::Player);

const NEVER: Duration = Duration::from_secs(3600);

pub struct Endpoint {
    pub link: Link,
    pub wake_ups: Receiver<()>,
}

impl Endpoint {
    pub fn host(timing: Timing) -> (Endpoint, Invitation) {
        Endpoint::host_at(0, timing)
    }

    pub fn host_at(port: u16, timing: Timing) -> (Endpoint, Invitation) {
        let listeners = Listeners::open(Some(Ipv4Addr::LOCALHOST.into()), port).unwrap();
        let (player, mut invitations) = Endpoint::host_on(listeners, timing);
        (player, invitations.remove(0))
    }

    pub fn host_on(listeners: Listeners, timing: Timing) -> (Endpoint, Vec<Invitation>) {
        let (wake, wake_ups) = waker();
        let (link, invitations) = Link::host_with(listeners, timing, wake).unwrap();
        (Endpoint { link, wake_ups }, invitations)
    }

    pub fn join(invitation: &Invitation, timing: Timing) -> Endpoint {
        Endpoint::join_as(Ticket::NEW, invitation, timing)
    }

    pub fn join_as(ticket: Ticket, invitation: &Invitation, timing: Timing) -> Endpoint {
        let (wake, wake_ups) = waker();
        let link = Link::join_with(invitation.clone(), ticket, timing, wake).unwrap();
        Endpoint { link, wake_ups }
    }

    /// Looks only when woken, as the game does.
    #[track_caller]
    pub fn next(&mut self) -> LinkEvent {
        loop {
            self.wake_ups.recv_timeout(PATIENCE).expect("no event came");
            if let Some(event) = self.link.next_event() {
                return event;
            }
        }
    }
}

fn waker() -> (impl Fn() + Send + Sync, Receiver<()>) {
    let (sender, wake_ups) = mpsc::channel();
    // A link can outlast its test's interest.
    (move || sender.send(()).unwrap_or(()), wake_ups)
}

pub fn at_port(invitation: &Invitation, port: u16) -> Invitation {
    Invitation {
        port,
        ..invitation.clone()
    }
}

pub fn call(invitation: &Invitation) -> TcpStream {
    let stream = TcpStream::connect((Ipv4Addr::LOCALHOST, invitation.port)).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    stream
}

pub fn message(text: &str) -> LinkEvent {
    LinkEvent::Message(text.into())
}

#[track_caller]
pub fn both_see(event: LinkEvent, host: &mut Endpoint, guest: &mut Endpoint) {
    assert_eq!(host.next(), event);
    assert_eq!(guest.next(), event);
}

/// Also shows that nothing else has happened to either.
#[track_caller]
pub fn can_talk(host: &mut Endpoint, guest: &mut Endpoint) {
    host.link.send("Ada plays 4".into());
    assert_eq!(guest.next(), message("Ada plays 4"));
    guest.link.send("Bo plays 5".into());
    assert_eq!(host.next(), message("Bo plays 5"));
}

pub fn seated_pair(timing: Timing) -> (Endpoint, Endpoint, Invitation) {
    let (mut host, invitation) = Endpoint::host(timing);
    let mut guest = Endpoint::join(&invitation, timing);
    both_see(UP, &mut host, &mut guest);
    (host, guest, invitation)
}
