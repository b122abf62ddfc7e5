//! Where the link's thread sleeps.
//!
//! It does not say which socket is ready: there are few, so the thread tries them all. It reports
//! only what is new, so read a socket until it is empty, or come back to it by a deadline.

use std::io::{self, ErrorKind};
use std::time::Instant;

use mio::event::Source;
use mio::{Events, Interest, Poll, Token, Waker};

use super::limits::MAX_WAITING;

const WAKER: Token = Token(0);
const ANY_SOCKET: Token = Token(1);

pub struct Poller {
    poll: Poll,
    events: Events,
}

impl Poller {
    /// The waker ends a wait from another thread.
    pub fn open() -> io::Result<(Poller, Waker)> {
        let poll = Poll::new()?;
        let waker = Waker::new(poll.registry(), WAKER)?;
        let events = Events::with_capacity(MAX_WAITING);
        Ok((Poller { poll, events }, waker))
    }

    pub fn watch(&self, socket: &mut impl Source) -> io::Result<()> {
        self.poll
            .registry()
            .register(socket, ANY_SOCKET, Interest::READABLE)
    }

    /// With no deadline it sleeps until something comes. It may return early.
    pub fn wait(&mut self, deadline: Option<Instant>) -> io::Result<()> {
        let time = deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
        match self.poll.poll(&mut self.events, time) {
            Err(error) if error.kind() == ErrorKind::Interrupted => Ok(()),
            result => result,
        }
    }
}
