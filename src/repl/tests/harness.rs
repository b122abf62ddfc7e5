use std::time::{Duration, Instant};

use connect4::record::{BotSeat, Name, Reader, Record, move_string};
use connect4::rules::{Game, Numbering, Player};

use crate::repl::*;

pub struct Harness {
    pub repl: Repl,
    pub now: Instant,
    pub requests: Vec<Request>,
}

impl Harness {
    pub fn with(record: Record) -> Harness {
        let now = Instant::now();
        Harness {
            repl: Repl::new(record, Numbering::FromOne, 1, now),
            now,
            requests: Vec::new(),
        }
    }

    pub fn for_two() -> Harness {
        Harness::with(Record::new(Game::default()))
    }

    pub fn against_a_bot() -> Harness {
        let mut record = Record::new(Game::default());
        record.bot = Some(BotSeat {
            kind: Name::new("hard").unwrap(),
            side: Player::Two,
            seed: 1,
        });
        Harness::with(record)
    }

    pub fn send(&mut self, event: Event) -> Vec<Reply> {
        self.repl.handle(event, self.now);
        let mut replies = Vec::new();
        while let Some(output) = self.repl.next_output(self.now) {
            match output {
                Output::Reply(reply) => replies.push(reply),
                Output::Request(Request::Seat(change)) => self
                    .repl
                    .handle(Event::Report(Report::BotReady(change)), self.now),
                Output::Request(request) => self.requests.push(request),
            }
        }
        replies
    }

    /// Each of the lines between commas.
    pub fn type_in(&mut self, lines: &str) -> Vec<Reply> {
        let event = |line| Event::Command(parse(line, Numbering::FromOne));
        lines
            .split(',')
            .flat_map(|line| self.send(event(line)))
            .collect()
    }

    pub fn bot_plays(&mut self, column: usize) -> Vec<Reply> {
        assert!(matches!(self.repl.task(), Some(Task::Move { .. })));
        self.send(Event::Answer(Answer::Move(Ok(column))))
    }

    /// Lets time pass, with a tick at each deadline on the way.
    pub fn wait(&mut self, milliseconds: u64) -> Vec<Reply> {
        let end = self.now + Duration::from_millis(milliseconds);
        let mut replies = Vec::new();
        while let Some(deadline) = self.repl.deadline().filter(|&deadline| deadline <= end) {
            self.now = self.now.max(deadline);
            replies.extend(self.send(Event::Tick));
        }
        self.now = end;
        replies
    }

    /// Each digit as a line.
    pub fn play(&mut self, moves: &str) -> Vec<Reply> {
        moves
            .chars()
            .flat_map(|digit| self.type_in(&digit.to_string()))
            .collect()
    }

    /// The record as it was last saved, and read back.
    pub fn saved(&self) -> Record {
        let saved = self
            .requests
            .iter()
            .rev()
            .find_map(|request| match request {
                Request::Save { record, .. } => Some(record),
                _ => None,
            });
        Reader::default().parse(&saved.unwrap().to_text()).unwrap()
    }

    pub fn moves(&self) -> String {
        move_string(self.repl.game())
    }
}

pub const MOVED: Reply = Reply::Moved { discs: 1 };
