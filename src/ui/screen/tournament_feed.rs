//! A tournament in the background, which goes on one position at a time when it is let.

use std::io;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

use connect4::arena::{ArenaError, Observer, Played, Standings, Tournament};

use super::view::Model;
use crate::ui::input::Waker;
use crate::ui::runner::{Outbox, Runner};

pub enum Broadcast {
    Position(Box<Played>),
    Over,
}

enum Message {
    Position(Box<Played>),
    Result(Result<Standings, ArenaError>),
}

pub struct TournamentFeed {
    tournament: Arc<Tournament>,
    /// Dropped before the runner, whose job may be waiting for it.
    permission: Sender<()>,
    runner: Runner<Message>,
    result: Option<Result<Standings, ArenaError>>,
}

impl TournamentFeed {
    pub fn start(
        tournament: Arc<Tournament>,
        observer: Arc<dyn Observer + Send>,
        waker: Waker,
    ) -> io::Result<TournamentFeed> {
        let (permission, permissions) = mpsc::channel();
        let mut runner = Runner::new(tournament.settings().control.clone(), waker);
        let games = Arc::clone(&tournament);
        runner.start(move |outbox| {
            let pacer = Pacer {
                outbox,
                permissions: Mutex::new(permissions),
                observer,
            };
            pacer.outbox.send(Message::Result(games.run(&pacer)));
        })?;
        Ok(TournamentFeed {
            tournament,
            permission,
            runner,
            result: None,
        })
    }

    pub fn tournament(&self) -> &Tournament {
        &self.tournament
    }

    /// Lets the games go on to the next position.
    pub fn go_on(&self) {
        // Nobody waits once the tournament is over.
        let _ = self.permission.send(());
    }

    /// Stops the games if they are still on, and returns the standings so far.
    pub fn finish(mut self) -> Result<Standings, ArenaError> {
        self.tournament.settings().control.cancel();
        drop(self.permission);
        for message in self.runner.cancel() {
            if let Message::Result(result) = message {
                return result;
            }
        }
        self.result.expect("the job's last message is its result")
    }
}

impl Model for TournamentFeed {
    type News = Broadcast;

    fn next_news(&mut self) -> Option<Broadcast> {
        Some(match self.runner.next_message()? {
            Message::Position(played) => Broadcast::Position(played),
            Message::Result(result) => {
                self.result = Some(result);
                Broadcast::Over
            }
        })
    }

    fn deadline(&self) -> Option<Instant> {
        None
    }

    fn set_hidden(&mut self, _: bool) {}
}

/// Holds the games back until the screen has shown each position for long enough.
struct Pacer {
    outbox: Outbox<Message>,
    permissions: Mutex<Receiver<()>>,
    observer: Arc<dyn Observer + Send>,
}

impl Observer for Pacer {
    fn recall(&self, start: &Played) -> Option<Played> {
        self.observer.recall(start)
    }

    fn moving(&self, played: &Played) {
        self.outbox
            .send(Message::Position(Box::new(played.clone())));
        // Once the screen has closed there is nothing to wait for.
        let _ = self
            .permissions
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .recv();
    }

    fn finished(&self, played: &Played) {
        self.observer.finished(played);
        self.moving(played);
    }
}
