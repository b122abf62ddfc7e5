//! All that the game's thread and the link's thread share. Each queue in it is bounded.

use std::collections::VecDeque;
use std::sync::{Mutex, MutexGuard, PoisonError};

use mio::Waker;

use super::error::LinkError;
use super::limits::{MAX_MESSAGE_BYTES, MAX_UNREAD_EVENTS, MAX_UNSENT_BYTES};

/// They come in the order `Up`, any messages, `Down`, and round again.
#[derive(Debug, PartialEq, Eq)]
pub enum LinkEvent {
    Up,
    Message(Vec<u8>),
    Down,
    /// The last event of all, and never between an `Up` and its `Down`.
    Failed(LinkError),
}

pub struct Mailbox {
    contents: Mutex<Contents>,
    wake_game: Box<dyn Fn() + Send + Sync>,
    link_waker: Waker,
}

#[derive(Default)]
struct Contents {
    status: LinkStatus,
    events: VecDeque<LinkEvent>,
    unsent: Vec<Vec<u8>>,
    unsent_bytes: usize,
    /// Set once the link's thread is to stop, with the reason.
    ending: Option<Result<(), LinkError>>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum LinkStatus {
    #[default]
    Down,
    Up,
    /// Up, but the game is done with this connection.
    Unwanted,
}

impl Contents {
    /// Whether the connection that the game last heard of is still up. What the game means for
    /// one connection must not reach the next.
    fn is_known_connection_up(&self) -> bool {
        self.status == LinkStatus::Up && !self.events.contains(&LinkEvent::Up)
    }

    fn has_room(&self) -> bool {
        self.events.len() < MAX_UNREAD_EVENTS
    }

    fn take_unsent(&mut self) -> Vec<Vec<u8>> {
        self.unsent_bytes = 0;
        std::mem::take(&mut self.unsent)
    }
}

impl Mailbox {
    pub fn new(wake_game: impl Fn() + Send + Sync + 'static, link_waker: Waker) -> Mailbox {
        Mailbox {
            contents: Mutex::default(),
            wake_game: Box::new(wake_game),
            link_waker,
        }
    }

    pub fn wake_link(&self) {
        if let Err(error) = self.link_waker.wake() {
            self.lock().ending.get_or_insert(Err(error.into()));
        }
    }

    fn lock(&self) -> MutexGuard<'_, Contents> {
        self.contents.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The game's side.
impl Mailbox {
    pub fn send(&self, message: Vec<u8>) {
        let mut contents = self.lock();
        if !contents.is_known_connection_up() {
            return;
        }
        // An empty message takes memory too.
        let bytes = message.len() + size_of::<Vec<u8>>();
        if message.len() > MAX_MESSAGE_BYTES {
            contents.status = LinkStatus::Unwanted;
            contents.ending = Some(Err(LinkError::MessageTooLong(message.len())));
        } else if contents.unsent_bytes + bytes > MAX_UNSENT_BYTES {
            contents.status = LinkStatus::Unwanted;
        } else {
            contents.unsent_bytes += bytes;
            contents.unsent.push(message);
        }
        drop(contents);
        self.wake_link();
    }

    pub fn next_event(&self) -> Option<LinkEvent> {
        let mut contents = self.lock();
        let was_full = !contents.has_room();
        let event = contents.events.pop_front();
        drop(contents);
        if was_full {
            self.wake_link();
        }
        event
    }

    pub fn disconnect(&self) {
        let mut contents = self.lock();
        if contents.is_known_connection_up() {
            contents.status = LinkStatus::Unwanted;
        }
        while let Some(LinkEvent::Message(_)) = contents.events.front() {
            contents.events.pop_front();
        }
        drop(contents);
        self.wake_link();
    }

    pub fn close(&self) {
        self.lock().ending.get_or_insert(Ok(()));
        self.wake_link();
    }
}

/// The link's side.
impl Mailbox {
    pub fn is_closing(&self) -> bool {
        self.lock().ending.is_some()
    }

    pub fn is_connection_wanted(&self) -> bool {
        self.lock().status == LinkStatus::Up
    }

    pub fn has_room(&self) -> bool {
        self.lock().has_room()
    }

    pub fn take_unsent(&self) -> Vec<Vec<u8>> {
        self.lock().take_unsent()
    }

    pub fn report_up(&self) {
        self.report_down();
        let mut contents = self.lock();
        contents.status = LinkStatus::Up;
        self.post(contents, LinkEvent::Up);
    }

    pub fn report_message(&self, message: Vec<u8>) {
        let contents = self.lock();
        if contents.status == LinkStatus::Up {
            self.post(contents, LinkEvent::Message(message));
        }
    }

    /// Does nothing if the link is down already.
    pub fn report_down(&self) {
        let mut contents = self.lock();
        if contents.status != LinkStatus::Down {
            contents.status = LinkStatus::Down;
            contents.take_unsent();
            self.post(contents, LinkEvent::Down);
        }
    }

    /// `result` is how the link's thread ended.
    pub fn report_end(&self, result: Result<(), LinkError>) {
        self.report_down();
        let contents = self.lock();
        let ending = contents.ending.clone().unwrap_or(Ok(()));
        if let Err(error) = result.and(ending) {
            self.post(contents, LinkEvent::Failed(error));
        }
    }

    /// Unlocks before waking the game, which will want the lock at once.
    fn post(&self, mut contents: MutexGuard<'_, Contents>, event: LinkEvent) {
        contents.events.push_back(event);
        drop(contents);
        (self.wake_game)();
    }
}
