//! Two REPLs, each with a disk of its own, and a link between them that a test can abuse.

use std::time::{Duration, Instant};

use connect4::record::{Reader, Record, Timestamp};
use connect4::rules::Numbering;

use crate::net::{LinkEvent, SimulatedConnection};
use crate::repl::*;

pub const HOST: usize = 0;
pub const GUEST: usize = 1;
const INVITATION: &str = "localhost/k7mq-3xw9-d2hf";

pub struct Machine {
    pub repl: Repl,
    pub replies: Vec<Reply>,
    /// The saved files, oldest first, each named by its index.
    pub disk: Vec<String>,
    slot: Option<usize>,
    /// Whether it believes in the link. It learns of a cut only some time later.
    is_up: bool,
}

impl Machine {
    fn new(record: Record, now: Instant) -> Machine {
        let repl = Repl::new(record, Numbering::FromOne, 1, now);
        Machine {
            repl,
            replies: Vec::new(),
            disk: Vec::new(),
            slot: None,
            is_up: false,
        }
    }

    pub fn saved(&self, index: usize) -> Record {
        Reader::default().parse(&self.disk[index]).unwrap()
    }

    /// Does a request as the session would. Sending is left to the caller.
    fn perform(&mut self, request: Request) -> Option<Report> {
        match request {
            // As in the session, an empty board at one keyboard leaves no file.
            Request::Save { record, .. } if record.remote.is_none() => {}
            Request::Save { record, .. } => {
                let slot = *self.slot.get_or_insert(self.disk.len());
                self.disk
                    .resize(self.disk.len().max(slot + 1), String::new());
                self.disk[slot] = record.to_text();
            }
            Request::Shelve(_) => self.slot = None,
            Request::GoOnSaving { name, .. } => self.slot = name.parse().ok(),
            Request::Seat(change) => return Some(Report::BotReady(change)),
            Request::Host(at) => {
                return Some(Report::Listening(at, vec![INVITATION.parse().unwrap()]));
            }
            Request::Join { name, .. } => return Some(Report::Calling(name)),
            Request::FindOwnCopy(hosts) => {
                let save = |index: usize| SavedGame {
                    name: index.to_string(),
                    date: Timestamp::now(),
                    record: self.saved(index),
                };
                let saves = (0..self.disk.len()).rev().take(2).map(save).collect();
                return Some(Report::OwnCopies { hosts, saves });
            }
            _ => {}
        }
        None
    }
}

pub struct Pair {
    pub machines: [Machine; 2],
    connection: Option<SimulatedConnection>,
    /// When each end last had all that was sent to it.
    heard_at: [Instant; 2],
    now: Instant,
}

impl Pair {
    /// Ada hosts after typing the lines in `setup`, and Bo has joined.
    pub fn new(setup: &str) -> Pair {
        let now = Instant::now();
        let machines = [(); 2].map(|()| Machine::new(Record::new(Default::default()), now));
        let mut pair = Pair {
            machines,
            connection: None,
            heard_at: [now; 2],
            now,
        };
        pair.type_in(HOST, &format!("{setup},p1 Ada,host"));
        pair.type_in(GUEST, &format!("join {INVITATION} --name Bo"));
        pair.heal();
        pair
    }

    pub fn record(&self, end: usize) -> &Record {
        self.machines[end].repl.record()
    }

    /// Each of the lines between commas. Returns the last reply.
    pub fn type_in(&mut self, end: usize, lines: &str) -> Option<&Reply> {
        for line in lines.split(',') {
            self.send(end, Event::Command(parse(line, Numbering::FromOne)));
        }
        self.machines[end].replies.last()
    }

    pub fn send(&mut self, end: usize, event: Event) {
        let machine = &mut self.machines[end];
        machine.repl.handle(event, self.now);
        while let Some(output) = machine.repl.next_output(self.now) {
            match output {
                Output::Reply(reply) => machine.replies.push(reply),
                Output::Request(Request::Send(message)) => {
                    if let Some(connection) = &mut self.connection {
                        connection.send(end, message.encode());
                    }
                }
                Output::Request(request) => {
                    if let Some(report) = machine.perform(request) {
                        machine.repl.handle(Event::Report(report), self.now);
                    }
                }
            }
        }
    }

    /// Both machines get a tick at each of their deadlines.
    pub fn wait(&mut self, milliseconds: u64) {
        let until = self.now + Duration::from_millis(milliseconds);
        loop {
            let deadline = |end: usize| Some((self.machines[end].repl.deadline()?, end));
            match [HOST, GUEST].into_iter().filter_map(deadline).min() {
                Some((time, end)) if time <= until => {
                    self.now = self.now.max(time);
                    self.send(end, Event::Tick);
                }
                _ => break,
            }
        }
        self.now = until;
    }

    /// `share` says how many of the bytes under way arrive.
    pub fn deliver(&mut self, to: usize, share: impl FnOnce(usize) -> usize) {
        let Some(connection) = &mut self.connection else {
            return;
        };
        let count = share(connection.bytes_under_way(to));
        if count == connection.bytes_under_way(to) {
            self.heard_at[to] = self.now;
        }
        for message in connection.deliver(to, count) {
            self.send(to, Event::Link(LinkEvent::Message(message)));
        }
    }

    /// What was under way is lost.
    pub fn cut(&mut self) {
        self.connection = None;
    }

    /// As the real link does, after too long with nothing heard.
    pub fn drop_if_silent(&mut self) {
        if self
            .heard_at
            .iter()
            .any(|&heard| self.now - heard > Duration::from_secs(5))
        {
            self.cut();
            self.notice_cut(HOST);
            self.notice_cut(GUEST);
        }
    }

    pub fn notice_cut(&mut self, end: usize) {
        if self.connection.is_none() && std::mem::take(&mut self.machines[end].is_up) {
            self.send(end, Event::Link(LinkEvent::Down));
        }
    }

    pub fn reconnect(&mut self) {
        if self.connection.is_some() {
            return;
        }
        self.notice_cut(HOST);
        self.notice_cut(GUEST);
        // A guest whose first call fails says so and stops, and its player tries again.
        if self.machines[GUEST].repl.peer().is_none() {
            self.kill_and_restart(GUEST);
        }
        self.heard_at = [self.now; 2];
        self.connection = Some(SimulatedConnection::open());
        for end in [HOST, GUEST] {
            self.machines[end].is_up = true;
            self.send(end, Event::Link(LinkEvent::Up));
        }
    }

    /// Only the disk lasts. A new host has a new code, so its guest has to join again too.
    pub fn kill_and_restart(&mut self, end: usize) {
        self.cut();
        if end == HOST {
            let last = self.machines[HOST].disk.len() - 1;
            let record = self.machines[HOST].saved(last);
            self.restart(HOST, record, Some(last));
            self.send(HOST, Event::Away);
            self.type_in(HOST, "host");
            self.send(HOST, Event::Back);
        }
        self.restart(GUEST, Record::new(Default::default()), None);
        self.type_in(GUEST, &format!("join {INVITATION}"));
    }

    /// Reconnects, and delivers until there is nothing more to say.
    pub fn heal(&mut self) {
        self.reconnect();
        for _ in 0..6 {
            self.deliver(GUEST, |all| all);
            self.deliver(HOST, |all| all);
        }
        let connection = self.connection.as_ref().unwrap();
        assert_eq!(
            connection.bytes_under_way(GUEST),
            0,
            "they never stop talking"
        );
    }

    fn restart(&mut self, end: usize, record: Record, slot: Option<usize>) {
        let disk = std::mem::take(&mut self.machines[end].disk);
        self.machines[end] = Machine {
            disk,
            slot,
            ..Machine::new(record, self.now)
        };
    }
}
