//! The REPL's hands: this reads the clock, saves the games, and has the bot and the coach think.

mod autosave;
mod copy;
mod worker;

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

pub use autosave::Autosave;
pub use worker::Worker;

use self::copy::Copier;
use super::input::Waker;
use super::runner::{Outbox, Runner};
use crate::repl::{Answer, Event, Output, Repl, Reply, Request, Task};

pub struct Driver {
    repl: Repl,
    autosave: Autosave,
    copier: Copier,
    runner: Runner<Answer>,
    worker: Arc<Mutex<Worker>>,
    /// What the runner is working on.
    running: Option<Task>,
}

impl Driver {
    pub fn new(repl: Repl, autosave: Autosave, worker: Worker, waker: Waker) -> Driver {
        Driver {
            repl,
            autosave,
            copier: Copier::default(),
            runner: Runner::new(worker.control(), waker),
            worker: Arc::new(Mutex::new(worker)),
            running: None,
        }
    }

    pub fn repl(&self) -> &Repl {
        &self.repl
    }

    pub fn autosave(&self) -> &Autosave {
        &self.autosave
    }

    /// Whether a bot or the coach is thinking.
    pub fn is_busy(&self) -> bool {
        self.running.is_some()
    }

    pub fn send(&mut self, event: Event) {
        self.repl.handle(event, Instant::now());
    }

    /// `None` when there is nothing to tell until input, a wake-up or the REPL's deadline comes.
    pub fn next_reply(&mut self) -> Option<Reply> {
        loop {
            let now = Instant::now();
            match self.repl.next_output(now) {
                Some(Output::Reply(reply)) => return Some(reply),
                Some(Output::Request(request)) => self.perform(request),
                None if self.repl.deadline().is_some_and(|deadline| deadline <= now) => {
                    self.repl.handle(Event::Tick, now);
                }
                None => {
                    let answer = self.next_answer()?;
                    self.send(Event::Answer(answer));
                }
            }
        }
    }

    fn perform(&mut self, request: Request) {
        let report = match request {
            Request::Save(record) => self.autosave.save(*record),
            Request::Shelve(record) => {
                self.copier = Copier::default();
                self.autosave.shelve(record)
            }
            Request::WriteCopy {
                file,
                may_overwrite,
            } => Some(self.copier.write(self.repl.record(), &file, may_overwrite)),
        };
        if let Some(report) = report {
            self.send(Event::Report(report));
        }
    }

    fn next_answer(&mut self) -> Option<Answer> {
        let wanted = self.repl.task();
        if wanted != self.running {
            self.runner.cancel();
            if let Some(task) = &wanted {
                self.start(task);
            }
            self.running = wanted;
        }
        let answer = self.runner.next_message()?;
        if !matches!(answer, Answer::Progress(_)) {
            self.running = None;
        }
        Some(answer)
    }

    fn start(&mut self, task: &Task) {
        let worker = Arc::clone(&self.worker);
        let task = task.clone();
        let job = move |outbox: &Outbox<Answer>| {
            let mut worker = worker.lock().unwrap_or_else(PoisonError::into_inner);
            outbox.send(worker.answer(&task, |moves| outbox.send(Answer::Progress(moves))));
        };
        let background_job = job.clone();
        // With no thread to spare the answer is the same. Only the keys have to wait for it.
        if self
            .runner
            .start(move |outbox| background_job(&outbox))
            .is_err()
        {
            self.runner.run_here(job);
        }
    }
}
