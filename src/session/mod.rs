//! The REPL's I/O: the clock, the saved games, progress, background work and the link.
//!
//! A face sends a [`Session`] events and takes replies from it. Nothing here knows how those are
//! worded, or that there is a terminal.

mod background;
mod link;
mod progress;
mod saved_games;
mod saving;
pub mod stats;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Instant;

use connect4::record::{Record, Slot};
use connect4::rules::{Numbering, Status};

use self::background::Worker;
pub use self::background::{Outbox, Runner, Waker};
use self::link::LinkHolder;
pub use self::progress::ProgressKeeper;
pub use self::saved_games::SavedGames;
use self::saving::Copier;
pub use self::saving::{Autosave, Keeping};
use crate::repl::{
    Answer, ArgumentError, Change, Command, Event, Failure, Opponent, Output, Refusal, Repl, Reply,
    Report, Request, Setting, Task, Typo, WhichGame, players, series,
};

#[derive(Clone, Copy)]
pub struct SessionOptions {
    pub numbering: Numbering,
    /// Whether games and progress are written.
    pub is_saved: bool,
    /// Whether commands come from a person. Piped ones may come from a file, and a file never
    /// names a program to run.
    pub is_typed: bool,
}

/// Make one, [`prepare`](Session::prepare) it with a command for each flag, and
/// [`begin`](Session::begin). Then [`send`](Session::send) it events, take each
/// [`next_reply`](Session::next_reply), and [`finish`](Session::finish).
pub struct Session {
    repl: Repl,
    stage: Stage,
    is_typed: bool,
    games: SavedGames,
    autosave: Autosave,
    copier: Copier,
    progress: ProgressKeeper,
    link: LinkHolder,
    waker: Waker,
    runner: Runner<Answer>,
    worker: Arc<Mutex<Worker>>,
    /// What the runner is working on.
    running: Option<Task>,
}

enum Stage {
    /// Until all the flags are known to work together, no bot is started and no file is changed.
    Preparing {
        opponent: Option<Opponent>,
    },
    Playing,
}

impl Session {
    pub fn new(record: Record, options: SessionOptions) -> Session {
        let games = SavedGames::usual();
        let waker = Waker::of_this_thread();
        let worker = Worker::default();
        let mut session = Session {
            repl: Repl::new(record, options.numbering, fastrand::u64(..), Instant::now()),
            stage: Stage::Preparing { opponent: None },
            is_typed: options.is_typed,
            autosave: Autosave::new(options.is_saved, games.store().ok().cloned()),
            copier: Copier::default(),
            progress: ProgressKeeper::new(games.clone(), options.is_saved),
            games,
            link: LinkHolder::new(waker.clone()),
            runner: Runner::new(worker.control(), waker.clone()),
            waker,
            worker: Arc::new(Mutex::new(worker)),
            running: None,
        };
        session.send(Event::Starting);
        session
    }

    /// Carries out a command before there is a face, and waits until it has had its effect. What
    /// goes wrong is returned, and the other replies go to `tell`.
    pub fn prepare(
        &mut self,
        command: Command,
        mut tell: impl FnMut(&Reply, &Session),
    ) -> Result<(), Failure> {
        self.send(Event::Command(command));
        loop {
            match self.next_reply().map(unless_failed).transpose()? {
                Some(reply) => {
                    tell(&reply, self);
                    // What else the host has to say is for the face.
                    if let Reply::Arrived { .. } = reply {
                        return Ok(());
                    }
                }
                None if self.is_busy() || self.repl.is_joining() => thread::park(),
                None => return Ok(()),
            }
        }
    }

    /// Starts the bot and the clocks. From now on `wake` is called when there is news.
    pub fn begin(&mut self, wake: impl Fn() + Send + Sync + 'static) -> Result<(), Failure> {
        self.waker.hand_over(wake);
        let Stage::Preparing { opponent } = std::mem::replace(&mut self.stage, Stage::Playing)
        else {
            return Ok(());
        };
        // A puzzle's defender is no bot, and needs no seat.
        let record = self.repl.own_game().clone();
        if let (Some(bot), None) = (players::program(&record), &opponent) {
            return Err(Failure::UnknownBot(record.name(bot.side).clone()));
        }
        self.idle_worker().seat(&record, opponent.as_ref())?;
        self.send(Event::Back);
        Ok(())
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
                    if !self.is_preparing()
                        && let Some(trouble) = self.progress.take_trouble()
                    {
                        return Some(Reply::Report(Report::Warning(trouble)));
                    }
                    let event = match self.next_answer() {
                        Some(answer) => Event::Answer(answer),
                        None => Event::Link(self.link.next_event()?),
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
        self.link.close();
    }

    fn is_preparing(&self) -> bool {
        matches!(self.stage, Stage::Preparing { .. })
    }

    fn perform(&mut self, request: Request) {
        let report = self.fulfil(request);
        self.report(report.unwrap_or_else(|failure| Some(Report::Failed(failure))));
    }

    fn report(&mut self, report: Option<Report>) {
        if let Some(report) = report {
            self.send(Event::Report(report));
        }
    }

    fn fulfil(&mut self, request: Request) -> Result<Option<Report>, Failure> {
        let report = match request {
            Request::Save(record) => self.save(*record),
            Request::Shelve(record) => self.shelve(record),
            Request::WriteCopy {
                file,
                may_overwrite,
            } => Some(self.copier.write(self.repl.record(), &file, may_overwrite)),
            Request::ListGames => {
                let mut damaged = 0;
                let games = self.games.list(|_| damaged += 1)?;
                let games = games
                    .filter(|game| !series::is_retry(&game.record))
                    .collect();
                Some(Report::Games { games, damaged })
            }
            Request::Open(which) => self.open(&which)?,
            Request::Seat(change) => Some(Report::BotReady(self.seat_for(change)?)),
            Request::Reseat => {
                self.seat(&self.repl.record().clone(), None)?;
                None
            }
            Request::Puzzles(order) => {
                let name = players::persons_name(self.repl.record());
                Some(Report::Puzzles(Box::new(
                    self.progress.supply(order, name)?,
                )))
            }
            Request::RememberPuzzle {
                name,
                is_solved,
                difficulty,
            } => {
                self.progress.remember_puzzle(&name, is_solved, difficulty);
                None
            }
            Request::Host(at) => Some(Report::Listening(at, self.link.host(at.bind, at.port)?)),
            Request::Join { invitation, name } => {
                self.link.join(invitation)?;
                Some(Report::Calling(name))
            }
            Request::FindOwnCopy(hosts) => {
                let saves = self.games.shared_with(&hosts);
                Some(Report::OwnCopies { hosts, saves })
            }
            Request::GoOnSaving { name, in_hand } => {
                let (_, slot) = self.games.open(&name)?;
                self.switch_to(Some(slot), in_hand)
            }
            Request::Send(message) => {
                self.link.send(&message);
                None
            }
            Request::Disconnect => {
                self.link.disconnect();
                None
            }
            Request::CloseLink => {
                self.link.close();
                None
            }
        };
        Ok(report)
    }

    /// A game that is shared with another machine has begun, with or without a face.
    fn save(&mut self, record: Record) -> Option<Report> {
        if self.is_preparing() && record.remote.is_none() {
            return None;
        }
        self.progress.remember_level(&record);
        self.autosave.save(record)
    }

    fn shelve(&mut self, record: Box<Record>) -> Option<Report> {
        self.copier = Copier::default();
        if self.is_preparing() {
            self.autosave.go_on_with(None);
            return None;
        }
        self.autosave.shelve(record)
    }

    fn open(&mut self, which: &WhichGame) -> Result<Option<Report>, Failure> {
        let mut damaged = Vec::new();
        let warn = |failure| damaged.push(Report::Warning(failure));
        let name = self.games.find(which, self.autosave.name(), warn);
        for warning in damaged {
            self.report(Some(warning));
        }
        let (game, slot) = self.games.open(&name?)?;
        // Among the flags, `--vs` may yet name it.
        if players::program(&game.record).is_some() && !self.is_preparing() {
            return Err(Failure::AgainstAProgram(Box::new(game)));
        }
        self.seat(&game.record, None)?;
        let is_over = game.record.status() != Status::InProgress;
        let is_between_games =
            *which == WhichGame::Rematch || (*which == WhichGame::Unfinished && is_over);
        let passed_over = (is_between_games && !is_over).then(|| Report::Shelved {
            name: game.name.clone(),
            record: Box::new(game.record.clone()),
        });
        // The next game is a file of its own.
        let slot = (!is_between_games).then_some(slot);
        let shelved = self.switch_to(slot, Box::new(self.repl.record().clone()));
        self.report(Some(Report::Opened {
            game: Box::new(game),
            is_between_games,
        }));
        Ok(shelved.or(passed_over))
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

    fn seat_for(&mut self, mut change: Box<Change>) -> Result<Box<Change>, Failure> {
        let newcomer = change.setting.opponent();
        let is_new_pairing = newcomer.is_some() || matches!(change.setting, Setting::Name(..));
        if is_new_pairing && (change.is_another_game || change.record.game.moves().is_empty()) {
            self.progress.recall_level(&mut change.record);
        }
        self.seat(&change.record, newcomer)?;
        Ok(change)
    }

    /// Gets the game's bot ready. Only `newcomer` can start a program.
    fn seat(&mut self, record: &Record, newcomer: Option<&Opponent>) -> Result<(), Failure> {
        if let Stage::Preparing { opponent } = &mut self.stage {
            *opponent = newcomer.cloned().or(opponent.take());
            return Ok(());
        }
        if matches!(newcomer, Some(Opponent::Program { .. })) && !self.is_typed {
            return Err(Failure::ProgramFromAPipe);
        }
        Ok(self.idle_worker().seat(record, newcomer)?)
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

/// At the prompt the game would go on after these. Before there is a prompt they end the program.
fn unless_failed(reply: Reply) -> Result<Reply, Failure> {
    Err(match reply {
        Reply::Report(Report::Failed(failure)) => failure,
        Reply::Refused(Refusal::Mistyped(Typo::Argument(ArgumentError::Setting(error)))) => {
            Failure::Setting(error)
        }
        Reply::LinkFailed(error) => Failure::Link(error),
        Reply::CutOff(_) => Failure::FalseHost,
        Reply::NoPuzzles { .. } => Failure::NoMissedWin,
        reply => return Ok(reply),
    })
}
