//! All that the game's thread and the link's thread share. Each queue in it is bounded. The game
//! reaches it through its [`Link`], and each connection through a [`Tray`].

use std::collections::{HashMap, VecDeque};
use std::convert::Infallible;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;

use mio::Waker;
use serde::{Deserialize, Serialize};

use super::error::LinkError;
use super::frame::Admission;
use super::limits::{
    MAX_FRAMES_IN_BURST, MAX_MESSAGE_BYTES, MAX_UNREAD_EVENTS, MAX_UNSENT_BYTES,
    MAX_WATCHERS_FRAMES_IN_BURST, Timing,
};

/// They come in the order `Up`, any messages, `Down`, and round again.
#[derive(Debug, PartialEq, Eq)]
pub enum LinkEvent {
    Up(Admission),
    Message(Vec<u8>),
    Down,
    /// These two come to a host at any time.
    FromWatcher(WatcherId, Vec<u8>),
    WatcherGone(WatcherId),
    /// The last event of all, and never between an `Up` and its `Down`.
    Failed(LinkError),
}

/// Of one connection, and never used again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct WatcherId(pub u64);

pub struct Mailbox {
    contents: Mutex<Contents>,
    wake_game: Box<dyn Fn() + Send + Sync>,
    link_waker: Waker,
}

#[derive(Default)]
struct Contents {
    status: LinkStatus,
    events: VecDeque<LinkEvent>,
    unsent: Unsent,
    /// For each watcher that is still wanted.
    watchers: HashMap<WatcherId, Unsent>,
    is_guest_kept: bool,
    /// Set once the link's thread is to stop, with the reason.
    ending: Option<Result<(), LinkError>>,
}

#[derive(Default)]
struct Unsent {
    messages: Vec<Vec<u8>>,
    bytes: usize,
}

impl Unsent {
    /// Says whether there was room.
    fn add(&mut self, message: Vec<u8>) -> bool {
        // An empty message takes memory too.
        self.bytes += message.len() + size_of::<Vec<u8>>();
        let has_room = self.bytes <= MAX_UNSENT_BYTES;
        self.messages.extend(has_room.then_some(message));
        has_room
    }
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
        self.status == LinkStatus::Up
            && !self
                .events
                .iter()
                .any(|event| matches!(event, LinkEvent::Up(_)))
    }

    fn has_room(&self) -> bool {
        self.events.len() < MAX_UNREAD_EVENTS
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

/// The game's handle on the link. Dropping it closes everything, after a moment for the last
/// messages to arrive.
pub struct Link {
    mailbox: Arc<Mailbox>,
    timing: Timing,
    /// Disconnects when the link's thread has closed its sockets.
    thread_end: Receiver<Infallible>,
}

impl Link {
    /// `run` is the link's thread.
    pub(super) fn start(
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

    /// Never blocks. The message is for the connection of the last `Up` that has been read, and
    /// is dropped if that one has ended. One over `MAX_MESSAGE_BYTES` makes the link fail.
    pub fn send(&self, message: Vec<u8>) {
        let mut contents = self.mailbox.lock();
        if !contents.is_known_connection_up() {
            return;
        }
        if message.len() > MAX_MESSAGE_BYTES {
            contents.status = LinkStatus::Unwanted;
            contents.ending = Some(Err(LinkError::MessageTooLong(message.len())));
        } else if !contents.unsent.add(message) {
            contents.status = LinkStatus::Unwanted;
        }
        drop(contents);
        self.mailbox.wake_link();
    }

    /// Never blocks. A watcher that has fallen too far behind is dropped.
    pub fn send_to_watcher(&self, id: WatcherId, message: Vec<u8>) {
        let was_added = self
            .mailbox
            .lock()
            .watchers
            .get_mut(&id)
            .is_some_and(|unsent| unsent.add(message));
        if was_added {
            self.mailbox.wake_link()
        } else {
            self.drop_watcher(id)
        }
    }

    pub fn drop_watcher(&self, id: WatcherId) {
        self.mailbox.lock().watchers.remove(&id);
        self.mailbox.wake_link();
    }

    /// The guest of the last `Up` that has been read is accepted: after a cut it gets the seat back,
    /// even from a newcomer who has taken it meanwhile.
    pub fn keep_guest(&self) {
        let mut contents = self.mailbox.lock();
        contents.is_guest_kept = contents.is_known_connection_up();
    }

    /// Never blocks.
    pub fn next_event(&self) -> Option<LinkEvent> {
        let mut contents = self.mailbox.lock();
        let was_full = !contents.has_room();
        let event = contents.events.pop_front();
        drop(contents);
        if was_full {
            self.mailbox.wake_link();
        }
        event
    }

    /// Drops the connection of the last `Up` that has been read, and its unread messages. A host
    /// goes on listening, and a guest calls again.
    pub fn disconnect(&self) {
        let mut contents = self.mailbox.lock();
        if contents.is_known_connection_up() {
            contents.status = LinkStatus::Unwanted;
        }
        let mut is_later = false;
        contents.events.retain(|event| {
            is_later |= *event == LinkEvent::Down;
            is_later || !matches!(event, LinkEvent::Message(_))
        });
        drop(contents);
        self.mailbox.wake_link();
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.mailbox.lock().ending.get_or_insert(Ok(()));
        self.mailbox.wake_link();
        // Unlike joining the thread, this has a limit. If it runs out, the thread ends by itself.
        let _ = self.thread_end.recv_timeout(2 * self.timing.farewell);
    }
}

/// The side of the link's thread.
impl Mailbox {
    pub fn is_closing(&self) -> bool {
        self.lock().ending.is_some()
    }

    /// Says yes once for each time that the game has accepted a guest.
    pub fn take_kept(&self) -> bool {
        std::mem::take(&mut self.lock().is_guest_kept)
    }

    pub fn has_room(&self) -> bool {
        self.lock().has_room()
    }

    pub fn tray(&self, watcher: Option<WatcherId>) -> Tray<'_> {
        Tray {
            mailbox: self,
            watcher,
        }
    }

    pub fn add_watcher(&self, id: WatcherId) {
        self.lock().watchers.insert(id, Unsent::default());
    }

    pub fn report_watcher_gone(&self, id: WatcherId) {
        let mut contents = self.lock();
        contents.watchers.remove(&id);
        self.post(contents, LinkEvent::WatcherGone(id));
    }

    pub fn report_up(&self, admission: Admission) {
        self.report_down();
        let mut contents = self.lock();
        (contents.status, contents.is_guest_kept) = (LinkStatus::Up, false);
        self.post(contents, LinkEvent::Up(admission));
    }

    /// Does nothing if the link is down already.
    pub fn report_down(&self) {
        let mut contents = self.lock();
        if contents.status != LinkStatus::Down {
            contents.status = LinkStatus::Down;
            contents.unsent = Unsent::default();
            self.post(contents, LinkEvent::Down);
        }
    }

    /// `result` is how the link's thread ended.
    fn report_end(&self, result: Result<(), LinkError>) {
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

/// The part of the mailbox that is for one connection: a watcher's, or else the other player's.
#[derive(Clone, Copy)]
pub struct Tray<'a> {
    mailbox: &'a Mailbox,
    watcher: Option<WatcherId>,
}

impl Tray<'_> {
    pub fn is_wanted(self) -> bool {
        let contents = self.mailbox.lock();
        self.watcher
            .map_or(contents.status == LinkStatus::Up, |id| {
                contents.watchers.contains_key(&id)
            })
    }

    /// Watchers leave most of the room to the players.
    pub fn has_room(self) -> bool {
        let share = if self.watcher.is_some() { 8 } else { 1 };
        self.mailbox.lock().events.len() < MAX_UNREAD_EVENTS / share
    }

    pub fn frames_in_burst(self) -> usize {
        self.watcher
            .map_or(MAX_FRAMES_IN_BURST, |_| MAX_WATCHERS_FRAMES_IN_BURST)
    }

    pub fn take_unsent(self) -> Vec<Vec<u8>> {
        let mut contents = self.mailbox.lock();
        let unsent = match self.watcher {
            Some(id) => contents.watchers.get_mut(&id),
            None => Some(&mut contents.unsent),
        };
        unsent.map(std::mem::take).unwrap_or_default().messages
    }

    pub fn report_message(self, message: Vec<u8>) {
        let contents = self.mailbox.lock();
        match self.watcher {
            Some(id) => self
                .mailbox
                .post(contents, LinkEvent::FromWatcher(id, message)),
            None if contents.status == LinkStatus::Up => {
                self.mailbox.post(contents, LinkEvent::Message(message))
            }
            None => {}
        }
    }
}
