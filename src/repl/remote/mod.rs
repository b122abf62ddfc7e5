//! A game between machines. The `host` keeps the evening, and its `door` says who sits where. A
//! `guest` only asks, and shows what it is sent. Both know the `company`, and hear its `talk`.

mod company;
mod door;
mod guest;
mod host;
mod talk;

pub use self::company::{Company, Presence};
pub use self::guest::Guest;
pub use self::host::Host;
pub use self::talk::{MAX_TALK_CHARS, line_of_talk};

/// This machine's end of the link.
pub enum Peer {
    Host(Box<Host>),
    Guest(Box<Guest>),
}

impl Peer {
    pub fn company(&self) -> &Company {
        match self {
            Peer::Host(host) => &host.door.company,
            Peer::Guest(guest) => &guest.company,
        }
    }

    pub(super) fn company_mut(&mut self) -> &mut Company {
        match self {
            Peer::Host(host) => &mut host.door.company,
            Peer::Guest(guest) => &mut guest.company,
        }
    }

    pub fn host(&self) -> Option<&Host> {
        match self {
            Peer::Host(host) => Some(host),
            Peer::Guest(_) => None,
        }
    }

    pub fn guest(&self) -> Option<&Guest> {
        match self {
            Peer::Host(_) => None,
            Peer::Guest(guest) => Some(guest),
        }
    }

    pub fn presence(&self) -> Presence {
        self.company().presence()
    }
}
