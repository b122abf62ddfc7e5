//! The REPL's hands: this reads the clock, saves the games, holds the link, and has the bot and the coach think.

mod autosave;
mod copy;
mod learning;
mod linking;
mod opening;
mod worker;

use std::io::{self, IsTerminal};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use connect4::record::{Record, Slot, printable};

pub use autosave::Autosave;
pub use learning::Learning;
pub use worker::Worker;

use self::copy::Copier;
use self::linking::Linking;
use super::input::Waker;
use super::runner::{Outbox, Runner};
use super::sentences;
use crate::repl::{
    Answer, Change, Event, Opponent, Output, Repl, Reply, Report, Request, Setting, Task, configure,
};

pub struct Driver {
    repl: Repl,
    autosave: Autosave,
    copier: Copier,
    learning: Learning,
    linking: Linking,
    runner: Runner<Answer>,
    worker: Arc<Mutex<Worker>>,
    /// What the runner is working on.
    running: Option<Task>,
}

impl Driver {
    pub fn new(
        repl: Repl,
        autosave: Autosave,
        learning: Learning,
        worker: Worker,
        waker: Waker,
    ) -> Driver {
        Driver {
            repl,
            autosave,
            learning,
            copier: Copier::default(),
            linking: Linking::new(waker.clone()),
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
                    if let Some(trouble) = self.learning.take_trouble() {
                        return Some(Reply::Report(Report::ProgressFailed(trouble)));
                    }
                    let event = match self.next_answer() {
                        Some(answer) => Event::Answer(answer),
                        None => Event::Link(self.linking.next_event()?),
                    };
                    self.send(event);
                }
            }
        }
    }

    /// Saves what the clocks show, and says goodbye to another machine.
    pub fn finish(&mut self) {
        self.send(Event::Leaving);
        self.cancel();
        while let Some(output) = self.repl.next_output(Instant::now()) {
            if let Output::Request(request) = output {
                self.perform(request);
            }
        }
        self.linking.close();
    }

    fn perform(&mut self, request: Request) {
        let result = match request {
            Request::Save(record) => {
                self.learning.remember_level(&record);
                Ok(self.autosave.save(*record))
            }
            Request::Reseat => {
                let record = self.repl.record().clone();
                self.idle_worker()
                    .seat(&record, None)
                    .map(|()| None)
                    .map_err(|error| error.to_string())
            }
            Request::Puzzles(order) => {
                let supply = self
                    .learning
                    .supply(order, configure::persons_name(self.repl.record()));
                supply.map(|supply| Some(Report::Puzzles(Box::new(supply))))
            }
            Request::RememberPuzzle {
                name,
                is_solved,
                difficulty,
            } => {
                self.learning.remember_puzzle(&name, is_solved, difficulty);
                Ok(None)
            }
            Request::Shelve(record) => Ok(self.shelve(record)),
            Request::WriteCopy {
                file,
                may_overwrite,
            } => Ok(Some(self.copier.write(
                self.repl.record(),
                &file,
                may_overwrite,
            ))),
            Request::ListGames => opening::list(self.autosave.store()).map(Some),
            Request::Open(name) => self.open(name.as_deref()),
            Request::Seat(change) => self.seat(change).map(Some),
            Request::Host(at) => match self.linking.host(at.bind, at.port) {
                Ok(invitations) => Ok(Some(Report::Listening(at, invitations))),
                Err(error) => Err(error.to_string()),
            },
            Request::Join { invitation, name } => match self.linking.join(invitation) {
                Ok(()) => Ok(Some(Report::Calling(name))),
                Err(error) => Err(error.to_string()),
            },
            Request::FindOwnCopy(hosts) => {
                let saves = self.autosave.saves_shared_with(&hosts);
                Ok(Some(Report::OwnCopies { hosts, saves }))
            }
            Request::GoOnSaving { name, in_hand } => {
                opening::open(self.autosave.store(), Some(&name), None)
                    .map(|opened| self.switch_to(opened.slot, in_hand))
            }
            Request::Send(message) => return self.linking.send(&message),
            Request::Disconnect => return self.linking.disconnect(),
            Request::CloseLink => return self.linking.close(),
        };
        if let Some(report) = result.unwrap_or_else(|error| Some(Report::Failed(printable(&error))))
        {
            self.send(Event::Report(report));
        }
    }

    fn shelve(&mut self, record: Box<Record>) -> Option<Report> {
        self.copier = Copier::default();
        self.autosave.shelve(record)
    }

    fn open(&mut self, name: Option<&str>) -> Result<Option<Report>, String> {
        let opening::Opened { game, slot } =
            opening::open(self.autosave.store(), name, self.autosave.name())?;
        if game.record.bot.is_some() && configure::level(&game.record).is_none() {
            let command =
                sentences::resume_command(&game.name, &game.record, self.repl.numbering());
            return Err(format!(
                "that game is against a program, which only the shell can name: {command}"
            ));
        }
        self.idle_worker()
            .seat(&game.record, None)
            .map_err(|error| error.to_string())?;
        let is_between_games = slot.is_none();
        let shelved = self.switch_to(slot, Box::new(self.repl.record().clone()));
        self.send(Event::Report(Report::Opened {
            game: Box::new(game),
            is_between_games,
        }));
        Ok(shelved)
    }

    /// From now on saves go to `slot`. If that is another file, the game that was `in_hand` is shelved.
    fn switch_to(&mut self, slot: Option<Slot>, in_hand: Box<Record>) -> Option<Report> {
        let is_same_file = slot
            .as_ref()
            .is_some_and(|slot| slot.name() == self.autosave.name());
        let shelved = if is_same_file {
            None
        } else {
            self.shelve(in_hand)
        };
        self.autosave.go_on_with(slot);
        shelved
    }

    fn seat(&mut self, mut change: Box<Change>) -> Result<Report, String> {
        let is_new_pairing = matches!(change.setting, Setting::Opponent(_) | Setting::Name(..));
        if is_new_pairing && change.record.game.moves().is_empty() {
            self.learning.recall_level(&mut change.record);
        }
        let newcomer = if let Setting::Opponent(opponent) = &change.setting {
            Some(opponent)
        } else {
            None
        };
        // Piped lines may come from a file, and a file never names a program to run.
        if matches!(newcomer, Some(Opponent::Program { .. })) && !io::stdin().is_terminal() {
            return Err("a program can be named only at a terminal, or with the flag --vs".into());
        }
        self.idle_worker()
            .seat(&change.record, newcomer)
            .map_err(|error| error.to_string())?;
        Ok(Report::Seated(change))
    }

    fn idle_worker(&mut self) -> MutexGuard<'_, Worker> {
        self.cancel();
        self.worker.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn cancel(&mut self) {
        self.runner.cancel();
        self.running = None;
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
