//! Two REPLs, each with a disk of its own, a link between them that a test can abuse, and a watcher.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use connect4::coach::{Oversight, any_start};
use connect4::record::{Reader, Record, Timestamp};
use connect4::rules::Numbering;

use crate::net::{Admission, LinkEvent, Message, SimulatedConnection, WatcherId};
use crate::repl::*;

pub const HOST: usize = 0;
pub const GUEST: usize = 1;
pub const WATCHER: usize = 2;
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
    fn new(record: Record, seed: u64, now: Instant) -> Machine {
        let repl = Repl::new(record, Numbering::FromOne, seed, now);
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
            Request::Join(Call { name, .. }) => {
                let evening = |index| Some(self.saved(index).remote?.id);
                let evenings = Some((0..self.disk.len()).filter_map(evening).collect());
                return Some(Report::Calling { name, evenings });
            }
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
    pub machines: [Machine; 3],
    /// While the watcher is connected: what is on its way to the host, and what from it.
    watchers_link: Option<(WatcherId, [VecDeque<Message>; 2])>,
    watchers_so_far: u64,
    /// For the deals, and what the assist holds back.
    rng: fastrand::Rng,
    connection: Option<SimulatedConnection>,
    /// When each end last had all that was sent to it.
    heard_at: [Instant; 2],
    now: Instant,
}

impl Pair {
    /// Ada hosts after typing the lines in `setup`, and Bo has joined.
    pub fn new(setup: &str) -> Pair {
        let now = Instant::now();
        let machines =
            [1, 2, 3].map(|seed| Machine::new(Record::new(Default::default()), seed, now));
        let mut pair = Pair {
            machines,
            watchers_link: None,
            watchers_so_far: 0,
            rng: fastrand::Rng::with_seed(1),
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
                Output::Request(Request::Send(message)) if end == WATCHER => {
                    self.watchers_link
                        .iter_mut()
                        .for_each(|(_, queues)| queues[0].push_back(message.clone()));
                }
                Output::Request(Request::SendToWatcher(id, message)) => {
                    let link = self.watchers_link.iter_mut().filter(|(own, _)| *own == id);
                    link.for_each(|(_, queues)| queues[1].push_back(message.clone()));
                }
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

    /// Does the machine's task, with any answer that has the right shape.
    pub fn think(&mut self, end: usize) {
        let answer = match self.machines[end].repl.task() {
            Some(Task::Deal { rules, discs, seed }) => {
                Answer::Deal(Some(Box::new(any_start(rules, discs, seed))))
            }
            Some(Task::LookOut(game, _)) => {
                let oversight = |_| self.rng.bool().then_some(Oversight::AllowsWin(1));
                Answer::Oversights((0..game.rules().columns()).map(oversight).collect())
            }
            _ => return,
        };
        self.send(end, Event::Answer(answer));
    }

    /// Cy comes to watch, on a new connection.
    pub fn watch(&mut self) {
        self.cut_watcher();
        if self.machines[WATCHER].repl.peer().is_none() {
            self.type_in(WATCHER, &format!("join {INVITATION} --watch --name Cy"));
        }
        self.watchers_so_far += 1;
        self.watchers_link = Some((WatcherId(self.watchers_so_far), Default::default()));
        self.send(WATCHER, Event::Link(LinkEvent::Up(Admission::Watcher)));
    }

    pub fn cut_watcher(&mut self) {
        if let Some((id, _)) = self.watchers_link.take() {
            self.send(HOST, Event::Link(LinkEvent::WatcherGone(id)));
            self.send(WATCHER, Event::Link(LinkEvent::Down));
        }
    }

    /// One message to the host, or one from it. Says whether there was one.
    pub fn deliver_watchers(&mut self, is_to_host: bool) -> bool {
        let Some((id, queues)) = &mut self.watchers_link else {
            return false;
        };
        let (id, message) = (*id, queues[usize::from(!is_to_host)].pop_front());
        match message.as_ref().map(Message::encode) {
            Some(bytes) if is_to_host => {
                self.send(HOST, Event::Link(LinkEvent::FromWatcher(id, bytes)))
            }
            Some(bytes) => self.send(WATCHER, Event::Link(LinkEvent::Message(bytes))),
            None => {}
        }
        message.is_some()
    }

    /// The players' machines get a tick at each of their deadlines.
    pub fn wait(&mut self, milliseconds: u64) {
        let until = self.now + Duration::from_millis(milliseconds);
        loop {
            let deadline = |end: usize| Some((self.machines[end].repl.deadline()?, end));
            match [HOST, GUEST].into_iter().filter_map(deadline).min() {
                Some((time, end)) if time <= until => {
                    self.now = self.now.max(time);
                    self.send(end, Event::Tick);
                    assert!(
                        self.machines[end]
                            .repl
                            .deadline()
                            .is_none_or(|next| next > self.now),
                        "it would spin"
                    );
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
            self.send(end, Event::Link(LinkEvent::Up(Admission::Player)));
        }
    }

    /// Only the disk lasts. A new host has a new code, so its guest has to join again too.
    pub fn kill_and_restart(&mut self, end: usize) {
        self.cut();
        if end == HOST {
            self.cut_watcher();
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
        for _ in 0..8 {
            [HOST, GUEST].into_iter().for_each(|end| self.think(end));
            while self.deliver_watchers(true) || self.deliver_watchers(false) {}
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
            ..Machine::new(record, self.rng.u64(..), self.now)
        };
    }
}
