//! The host's thread: one seat, the watchers, and a waiting room for whoever wants to come in.

use std::io::ErrorKind;
use std::time::{Duration, Instant};

use mio::net::TcpListener;

use super::connection::{Connection, Poller, Socket};
use super::error::LinkError;
use super::frame::Admission;
use super::handshake::{Doorkeeper, HostHandshake, Occupancy, Vacancies};
use super::invitation::Code;
use super::limits::{MAX_WAITING, MAX_WATCHERS, Timing};
use super::mailbox::{Mailbox, WatcherId};

/// So that a flood of callers leaves time for the seated guest.
const ACCEPTS_IN_A_TURN: usize = 16;

/// After the system has run out of files or memory.
const ACCEPT_AGAIN: Duration = Duration::from_millis(50);

pub fn run(mut room: WaitingRoom, mut poller: Poller, mailbox: &Mailbox) -> Result<(), LinkError> {
    let mut company = Company::default();
    while !mailbox.is_closing() {
        // First, so that the seat of a guest who has just been killed is known to be empty.
        company.serve(mailbox);
        if mailbox.take_kept() {
            room.doorkeeper.keep_guest();
        }
        let mut room_deadline = None;
        // Each newcomer makes events, so they too wait for a game that has fallen behind.
        if mailbox.has_room() {
            room.serve(&poller, &mut company, mailbox)?;
            room_deadline = room.deadline();
        }
        let deadlines = company.connections().map(Connection::deadline);
        poller.wait(deadlines.chain(room_deadline).min())?;
    }
    drop(room);
    company.close(mailbox, &mut poller);
    Ok(())
}

/// Those who have been let in.
#[derive(Default)]
struct Company {
    seat: Option<Connection>,
    watchers: Vec<(WatcherId, Connection)>,
    watchers_so_far: u64,
}

impl Company {
    fn vacancies(&self, since: Instant) -> Vacancies {
        Vacancies {
            seat: match &self.seat {
                None => Occupancy::Empty,
                Some(guest) if guest.last_heard() > since => Occupancy::Taken,
                Some(_) => Occupancy::InDoubt,
            },
            has_room_to_watch: self.watchers.len() < MAX_WATCHERS,
        }
    }

    fn admit(&mut self, connection: Connection, admission: Admission, mailbox: &Mailbox) {
        if admission == Admission::Watcher {
            self.watchers_so_far += 1;
            let id = WatcherId(self.watchers_so_far);
            self.watchers.push((id, connection));
            mailbox.add_watcher(id);
        } else {
            self.seat = Some(connection);
            mailbox.report_up(admission);
        }
    }

    fn serve(&mut self, mailbox: &Mailbox) {
        if let Some(guest) = &mut self.seat
            && !guest.serve(mailbox.tray(None))
        {
            self.seat = None;
            mailbox.report_down();
        }
        self.watchers.retain_mut(|(id, watcher)| {
            let lives = watcher.serve(mailbox.tray(Some(*id)));
            if !lives {
                mailbox.report_watcher_gone(*id);
            }
            lives
        });
    }

    fn connections(&self) -> impl Iterator<Item = &Connection> {
        self.seat
            .iter()
            .chain(self.watchers.iter().map(|(_, watcher)| watcher))
    }

    /// The last words go out to all before any is waited for.
    fn close(mut self, mailbox: &Mailbox, poller: &mut Poller) {
        self.serve(mailbox);
        if let Some(guest) = self.seat {
            guest.close(mailbox.tray(None), poller);
        }
        for (id, watcher) in self.watchers {
            watcher.close(mailbox.tray(Some(id)), poller);
        }
    }
}

/// The host's callers that have not been let in: a few friends, and any number of strangers.
///
/// Until its hello arrives a friend looks like any idle connection. So a full room does not
/// throw out a caller that has only just come in. It leaves the next ones in the system's queue,
/// where they cost nothing and their hellos catch up with them.
pub struct WaitingRoom {
    listeners: Vec<TcpListener>,
    doorkeeper: Doorkeeper,
    timing: Timing,
    /// Oldest first.
    callers: Vec<Caller>,
    /// Set while callers may be left in the system's queue.
    next_accept: Option<Instant>,
}

struct Caller {
    socket: Socket,
    handshake: HostHandshake,
    arrival: Instant,
}

impl Caller {
    fn expiry(&self, timing: Timing) -> Instant {
        match self.handshake {
            HostHandshake::AwaitingSeat(..) => self.arrival + timing.answer,
            _ => self.arrival + timing.proof,
        }
    }
}

impl WaitingRoom {
    pub fn new(
        mut listeners: Vec<TcpListener>,
        code: Code,
        timing: Timing,
        poller: &Poller,
    ) -> Result<WaitingRoom, LinkError> {
        for listener in &mut listeners {
            poller.watch(listener)?;
        }
        Ok(WaitingRoom {
            listeners,
            doorkeeper: Doorkeeper::new(code),
            timing,
            callers: Vec::new(),
            next_accept: None,
        })
    }

    /// Hears every caller, passes on those who have earned a place, and takes in new ones.
    fn serve(
        &mut self,
        poller: &Poller,
        company: &mut Company,
        mailbox: &Mailbox,
    ) -> Result<(), LinkError> {
        for caller in std::mem::take(&mut self.callers) {
            let vacancies = company.vacancies(caller.arrival);
            match self.hear(caller, vacancies) {
                Ok(Caller {
                    socket,
                    handshake: HostHandshake::Seated(cipher, ticket),
                    ..
                }) => {
                    let connection = Connection::new(socket, cipher, self.timing);
                    company.admit(connection, ticket.admission(), mailbox);
                }
                Ok(caller) if Instant::now() < caller.expiry(self.timing) => {
                    self.callers.push(caller);
                }
                Err(LinkError::NoRandomness) => return Err(LinkError::NoRandomness),
                // Too slow, or not our guest, and neither is the game's business.
                Ok(_) | Err(_) => {}
            }
        }
        // A flood at one listener must not always be first to the free places.
        self.listeners.rotate_left(1);
        self.next_accept = (0..self.listeners.len())
            .filter_map(|listener| self.accept(listener, poller))
            .min();
        Ok(())
    }

    /// When to serve it again, even if nothing happens.
    fn deadline(&self) -> Option<Instant> {
        let expiries = self.callers.iter().map(|caller| caller.expiry(self.timing));
        expiries.chain(self.next_accept).min()
    }

    fn hear(&mut self, mut caller: Caller, vacancies: Vacancies) -> Result<Caller, LinkError> {
        let mut has_news =
            caller.socket.read()? || matches!(caller.handshake, HostHandshake::AwaitingSeat(..));
        while has_news {
            caller.handshake =
                self.doorkeeper
                    .advance(caller.handshake, &mut caller.socket.wire, vacancies)?;
            // What a seated guest sends next is for its connection to read.
            has_news =
                !matches!(caller.handshake, HostHandshake::Seated(..)) && caller.socket.read()?;
        }
        caller.socket.write()?;
        Ok(caller)
    }

    /// Returns when to try this listener again, unless its queue is empty.
    fn accept(&mut self, listener: usize, poller: &Poller) -> Option<Instant> {
        let now = Instant::now();
        for _ in 0..ACCEPTS_IN_A_TURN {
            let mut leaver = None;
            if self.callers.len() >= MAX_WAITING {
                let (time, index) = self.first_to_leave()?;
                if time > now {
                    return Some(time);
                }
                leaver = Some(index);
            }
            let stream = match self.listeners[listener].accept() {
                Ok((stream, _)) => stream,
                Err(error) if error.kind() == ErrorKind::WouldBlock => return None,
                Err(error) if error.kind() == ErrorKind::ConnectionAborted => continue,
                Err(_) => return Some(now + ACCEPT_AGAIN),
            };
            // It fails for a caller that has gone already.
            let Ok(socket) = Socket::new(stream, poller) else {
                continue;
            };
            if let Some(index) = leaver {
                self.callers.remove(index);
            }
            self.callers.push(Caller {
                socket,
                handshake: HostHandshake::AwaitingHello,
                arrival: now,
            });
        }
        Some(now)
    }

    /// The earliest time at which a caller must give up its place, and that caller's index.
    fn first_to_leave(&self) -> Option<(Instant, usize)> {
        let times = self.callers.iter().map(|caller| match caller.handshake {
            HostHandshake::Refused => caller.arrival,
            HostHandshake::AwaitingHello => caller.arrival + self.timing.grace,
            _ => caller.expiry(self.timing),
        });
        times.zip(0..).min()
    }
}
