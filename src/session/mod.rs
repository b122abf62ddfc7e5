//! The REPL's I/O: the clock, the saved games and their record, background work and the link.
//!
//! A face sends a [`Session`] events and takes replies from it. Nothing here knows how those are
//! worded, or that there is a terminal.

mod background;
mod index;
mod json_file;
mod practice;
mod progress;
mod recall;
mod requests;
mod results;
mod saved_games;
mod saving;
pub mod stats;
mod summary;
mod terminals;

use std::sync::{Arc, Mutex, MutexGuard};
use std::thread;
use std::time::Instant;

use connect4::record::{Name, Record};
use connect4::rules::Numbering;

use self::background::Worker;
pub use self::background::{Outbox, Runner, Waker};
use self::index::Care;
pub use self::progress::ProgressKeeper;
use self::recall::LastEvening;
pub use self::saved_games::{SavedGames, locked};
use self::saving::Copier;
pub use self::saving::{Autosave, Keeping};
pub use self::stats::Rivalry;
use self::stats::Stats;
pub use self::terminals::Terminals;
use crate::net::{Link, LinkEvent};
use crate::repl::{
    Answer, ArgumentError, Command, Event, Failure, Graphics, Opponent, Output, Refusal, Repl,
    Reply, Report, Task, Typo, players, sequel,
};

/// After this many of the link's events in a row, keys and drawing get their turn.
const MOST_EVENTS_IN_A_ROW: usize = 32;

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
    options: SessionOptions,
    games: SavedGames,
    autosave: Autosave,
    copier: Copier,
    progress: ProgressKeeper,
    /// On offer until a game is begun or opened.
    last_evening: Option<LastEvening>,
    /// Colours that were chosen here outrank those that are remembered.
    has_chosen_colours: bool,
    link: Option<Link>,
    events_in_a_row: usize,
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
        is_changed: bool,
    },
    Playing,
}

impl Session {
    pub fn new(record: Record, games: SavedGames, options: SessionOptions) -> Session {
        let waker = Waker::of_this_thread();
        let worker = Worker::default();
        let mut session = Session {
            repl: Repl::new(record, options.numbering, fastrand::u64(..), Instant::now())
                .typed(options.is_typed),
            stage: Stage::Preparing {
                opponent: None,
                is_changed: false,
            },
            options,
            last_evening: None,
            has_chosen_colours: false,
            autosave: Autosave::new(options.is_saved, games.clone()),
            copier: Copier::default(),
            progress: ProgressKeeper::new(games.clone(), options.is_saved),
            games,
            link: None,
            events_in_a_row: 0,
            runner: Runner::new(worker.control(), waker.clone()),
            waker,
            worker: Arc::new(Mutex::new(worker)),
            running: None,
        };
        session.send(Event::Starting);
        session
    }

    /// With a game from outside the folder, to be played on.
    pub fn handed(mut record: Record, games: SavedGames, options: SessionOptions) -> Session {
        let mut progress = ProgressKeeper::new(games.clone(), false);
        let recalled = recall::hand_in(&games, &mut progress, &mut record);
        let has_left = sequel::leave_if_over(&mut record, fastrand::u32(..));
        let mut session = Session::new(record, games, options);
        session.report(has_left.then_some(Report::SeriesIsOver));
        session.warn(recalled.err());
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
                    if let Reply::Arrived { .. } | Reply::Watching | Reply::HostIsAsked = reply {
                        return Ok(());
                    }
                }
                None if self.is_busy() || self.repl.is_joining() => thread::park(),
                None => return Ok(()),
            }
        }
    }

    /// Starts the bot. From now on `wake` is called when there is news. The clocks wait for
    /// [`Event::Back`], which a face sends once the board is in sight.
    pub fn begin(&mut self, wake: impl Fn() + Send + Sync + 'static) -> Result<(), Failure> {
        self.waker.hand_over(wake);
        let Stage::Preparing {
            opponent,
            is_changed,
        } = std::mem::replace(&mut self.stage, Stage::Playing)
        else {
            return Ok(());
        };
        // A puzzle's defender is no bot, and needs no seat.
        let record = self.repl.own_game().clone();
        if let (Some(bot), None) = (players::program(&record), &opponent) {
            return Err(Failure::UnknownBot(record.name(bot.side).clone()));
        }
        self.idle_worker().seat(&record, opponent.as_ref())?;
        // Nobody should have to type the names of a party twice.
        if is_changed && record.party.is_some() {
            let report = self.autosave.save(record);
            self.report(report);
        }
        Ok(())
    }

    /// Starts looking for what [`last_evening`](Session::last_evening) gives.
    pub fn offer_last_evening(&mut self) {
        let (games, waker) = (self.games.clone(), self.waker.clone());
        self.last_evening = Some(LastEvening::look_for(games, self.repl.record(), waker));
    }

    /// The game that `resume` would go on from, while the board is still fresh.
    pub fn last_evening(&self) -> Option<&Record> {
        let last = self.last_evening.as_ref()?.found()??;
        let is_there = |name: &Name| last.players.iter().any(|other| other.is_same_as(name));
        let is_theirs = recall::given_names(self.repl.record()).iter().all(is_there);
        (self.repl.is_untouched() && is_theirs).then_some(last)
    }

    pub fn is_looking_for_last_evening(&self) -> bool {
        self.last_evening
            .as_ref()
            .is_some_and(|last| last.found().is_none())
    }

    /// The latest first. Without the folder nobody is known, and a save would say why.
    pub fn known_names(&self) -> Vec<Name> {
        let index = self.games.index(Care::Usual);
        index
            .map(|index| index.results.known_names())
            .unwrap_or_default()
    }

    /// If that fails, the choice holds until the program ends.
    pub fn remember_graphics(&mut self, terminal: &str, graphics: Graphics) {
        if self.options.is_saved {
            let kept = Terminals::remember(&self.games, terminal, graphics);
            self.warn(kept.err());
        }
    }

    pub fn warn(&mut self, failure: Option<Failure>) {
        self.report(failure.map(Report::Warning));
    }

    /// With the two at the board first.
    pub fn stats(&self, warn: impl FnMut(Failure)) -> Result<Stats, Failure> {
        let mut stats = Stats::of(&self.games, warn)?;
        stats.lead_with(self.repl.own_game());
        Ok(stats)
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
                        && let Some(trouble) = self
                            .progress
                            .take_trouble()
                            .or_else(|| self.games.take_trouble())
                    {
                        return Some(Reply::Report(Report::Warning(trouble)));
                    }
                    let event = match self.next_answer() {
                        Some(answer) => Event::Answer(answer),
                        None => Event::Link(self.next_link_event()?),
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
        self.link = None;
        self.autosave.write_unsaved();
    }

    fn is_preparing(&self) -> bool {
        matches!(self.stage, Stage::Preparing { .. })
    }

    fn idle_worker(&mut self) -> MutexGuard<'_, Worker> {
        self.cancel();
        locked(&self.worker)
    }

    fn cancel(&mut self) {
        self.runner.cancel();
        self.running = None;
    }

    fn next_link_event(&mut self) -> Option<LinkEvent> {
        let so_far = std::mem::take(&mut self.events_in_a_row);
        if so_far == MOST_EVENTS_IN_A_ROW {
            self.waker.wake();
            return None;
        }
        let event = self.link.as_ref()?.next_event()?;
        self.events_in_a_row = so_far + 1;
        Some(event)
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
            let mut worker = locked(&worker);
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
        Reply::TurnedAway => Failure::TurnedAway,
        Reply::CutOff(_) => Failure::FalseHost,
        Reply::NoPuzzles {
            will_come_back: false,
            ..
        } => Failure::NoMissedWin,
        reply => return Ok(reply),
    })
}
