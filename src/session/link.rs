//! The link to another machine, if there is one.

use std::net::IpAddr;

use super::background::Waker;
use crate::net::{Invitation, Link, LinkError, LinkEvent};
use crate::repl::Report;

/// After this many events in a row, keys and drawing get their turn.
const MOST_IN_A_ROW: usize = 32;

pub struct LinkHolder {
    link: Option<Link>,
    waker: Waker,
    in_a_row: usize,
}

impl LinkHolder {
    pub fn new(waker: Waker) -> LinkHolder {
        LinkHolder {
            link: None,
            waker,
            in_a_row: 0,
        }
    }

    /// If this fails, an earlier link stays.
    pub fn host(&mut self, bind: Option<IpAddr>, port: u16) -> Result<Vec<Invitation>, LinkError> {
        let waker = self.waker.clone();
        let (link, invitations) = Link::host(bind, port, move || waker.wake())?;
        self.link = Some(link);
        Ok(invitations)
    }

    pub fn join(&mut self, invitation: Invitation, only_to_watch: bool) -> Result<(), LinkError> {
        let waker = self.waker.clone();
        self.link = Some(Link::join(invitation, only_to_watch, move || waker.wake())?);
        Ok(())
    }

    /// With no link, there is nothing to do.
    pub fn with(&self, act: impl FnOnce(&Link)) -> Option<Report> {
        self.link.as_ref().inspect(|link| act(link));
        None
    }

    pub fn close(&mut self) {
        self.link = None;
    }

    pub fn next_event(&mut self) -> Option<LinkEvent> {
        if self.in_a_row == MOST_IN_A_ROW {
            self.in_a_row = 0;
            self.waker.wake();
            return None;
        }
        let event = self.link.as_mut()?.next_event();
        self.in_a_row = if event.is_some() {
            self.in_a_row + 1
        } else {
            0
        };
        event
    }
}
