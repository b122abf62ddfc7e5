//! The game in hand, with its clocks and the coach's notes, and what has yet
//! to be said about them. Every change to the game goes through here, and is saved.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use connect4::record::{Identity, Name, Record, Remote};
use connect4::rules::{Game, Player, Status};

use super::coaching::{Coaching, Lookout};
use super::reply::{Output, Refusal, Reply};
use super::request::Request;
use super::timekeeper::Timekeeper;
use super::{opening, players, series};
use crate::net::Message;

pub struct GameInHand {
    record: Record,
    /// As of the last save, so that a new result is known for one.
    result: Status,
    /// How the game was last played against another machine, while that can still go on.
    last_remote: Option<Remote>,
    /// The real game, while a puzzle or a watched game is in hand.
    aside: Option<Record>,
    timekeeper: Timekeeper,
    pub coaching: Coaching,
    /// Whoever gave up their place to the bot.
    pub stand_in_for: Option<Name>,
    /// The latest that a game before this one was set up from, for `start again`.
    pub last_position: Option<Game>,
    outputs: VecDeque<Output>,
    /// As the REPL was last told it.
    pub now: Instant,
    /// When this turn began, or will once the last disc has landed.
    turn_start: Instant,
    /// For the ids of new games and series, and the seeds of new bots.
    rng: fastrand::Rng,
}

impl GameInHand {
    pub fn new(record: Record, seed: u64, now: Instant) -> GameInHand {
        let mut hand = GameInHand {
            result: record.status(),
            record,
            last_remote: None,
            aside: None,
            timekeeper: Timekeeper::new(now),
            coaching: Coaching::default(),
            stand_in_for: None,
            last_position: None,
            outputs: VecDeque::new(),
            now,
            turn_start: now,
            rng: fastrand::Rng::with_seed(seed),
        };
        hand.identify();
        hand.unlink();
        hand
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    pub fn timekeeper(&self) -> &Timekeeper {
        &self.timekeeper
    }

    pub fn turn_start(&self) -> Instant {
        self.turn_start
    }

    pub fn remote(&self) -> Option<Remote> {
        self.record.remote
    }

    pub fn last_remote(&self) -> Option<Remote> {
        self.record.remote.or(self.last_remote)
    }

    /// Both sides are played here, unless the game is hosted again as it is.
    pub fn unlink(&mut self) {
        self.last_remote = self.record.remote.take();
    }

    pub fn fresh_number(&mut self) -> u32 {
        self.rng.u32(..)
    }

    /// Changes the position, and has it saved before anyone is told.
    pub fn change(
        &mut self,
        change: impl FnOnce(&mut Record) -> Result<Reply, Refusal>,
    ) -> Result<(), Refusal> {
        if self.coaching.shows_threats() {
            self.note_help();
        }
        let reply = change(&mut self.record)?;
        self.advance(|_| reply);
        Ok(())
    }

    /// The same for a change that cannot be refused.
    pub fn advance(&mut self, change: impl FnOnce(&mut Record) -> Reply) {
        let reply = change(&mut self.record);
        self.last_remote = None;
        self.coaching.forget_position();
        self.begin_turn(self.now);
        self.save();
        self.reply(reply);
    }

    /// Goes to `record`, which came about as `reply` says.
    pub fn follow(&mut self, record: Record, reply: Reply) {
        if reply == Reply::Rematch {
            self.leave_for(record);
        } else {
            self.take_up(record);
        }
        self.save();
        self.reply(reply);
    }

    /// The same position with other settings.
    pub fn amend(&mut self, record: Record) {
        if record != self.record {
            self.record = record;
            self.identify();
            self.save();
        }
    }

    /// The same for a change to the game in hand.
    pub fn edit<T>(&mut self, edit: impl FnOnce(&mut Record) -> T) -> T {
        let mut record = self.record.clone();
        let result = edit(&mut record);
        self.amend(record);
        result
    }

    /// For what the session has found out about the game, which is no change to it.
    pub fn annotate(&mut self, note: impl FnOnce(&mut Record)) {
        note(&mut self.record);
    }

    /// The coach has spoken, so a win from here on earns no level. Says whether that is news.
    pub fn note_help(&mut self) -> bool {
        let record = &mut self.record;
        let is_at_stake = record.bot.is_some() && players::level_beaten(record).is_none();
        is_at_stake && !std::mem::replace(&mut record.is_helped, true)
    }

    /// Goes on to another game, and leaves this one saved as it is.
    pub fn leave_for(&mut self, next: Record) {
        self.save_running_clock();
        self.last_position = opening::position(&self.record).or(self.last_position.take());
        self.request(Request::Shelve(Box::new(self.record.clone())));
        self.take_up(next);
    }

    /// Puts another game in hand.
    pub fn take_up(&mut self, record: Record) {
        if record.id() != self.record.id() {
            self.result = record.status();
        }
        self.record = record;
        self.last_remote = None;
        self.identify();
        self.coaching.forget_position();
        self.begin_turn(self.now);
    }

    /// The real game, whether or not a puzzle is in hand.
    pub fn own_game(&self) -> &Record {
        self.aside.as_ref().unwrap_or(&self.record)
    }

    pub fn set_aside_for(&mut self, puzzle: Record) {
        self.save_running_clock();
        self.aside = Some(self.own_game().clone());
        self.take_up(puzzle);
        self.coaching = Coaching::default();
    }

    /// Says whether a game was waiting aside.
    pub fn take_own_game_back(&mut self) -> bool {
        let Some(own) = self.aside.take() else {
            return false;
        };
        self.take_up(own);
        true
    }

    pub fn begin_turn(&mut self, start: Instant) {
        self.turn_start = start;
        self.timekeeper.begin_turn(start);
    }

    /// Runs the clocks up to `now`.
    pub fn pass_time(&mut self, now: Instant) {
        self.now = now;
        let running = self.timekeeper.running(&self.record);
        self.timekeeper.charge(&mut self.record, now);
        let Some(mover) = running else { return };
        if self.record.ending.is_some() {
            self.coaching.forget_position();
            self.save();
            self.reply(Reply::OutOfTime(mover));
        } else if self.timekeeper.is_save_due(&self.record, now) {
            self.save();
        }
    }

    pub fn correct_clock(&mut self, player: Player, claimed: Duration, may_gain: bool) {
        self.timekeeper
            .correct(&mut self.record, player, claimed, may_gain);
    }

    pub fn stop_clocks(&mut self, are_stopped: bool) {
        if are_stopped {
            self.save_running_clock();
        }
        self.timekeeper.set_stopped(are_stopped);
    }

    pub fn save_running_clock(&mut self) {
        if self.timekeeper.running(&self.record).is_some() {
            self.save();
        }
    }

    /// A puzzle or a watched game is never saved.
    pub fn save(&mut self) {
        if self.aside.is_some() {
            return;
        }
        let result = self.record.status();
        let is_result_new = std::mem::replace(&mut self.result, result) != result;
        if let Some(background) = self.record.background.as_mut().filter(|_| is_result_new) {
            background.auto_level = None;
        }
        self.request(Request::Save {
            record: Box::new(self.record.clone()),
            is_result_new,
        });
    }

    pub fn request(&mut self, request: Request) {
        self.outputs.push_back(Output::Request(request));
    }

    /// To the other end of the link.
    pub fn send(&mut self, message: Message) {
        self.request(Request::Send(message));
    }

    pub fn reply(&mut self, reply: Reply) {
        self.outputs.push_back(Output::Reply(reply));
    }

    /// Has the coach's notes changed, and tells what comes of it.
    pub fn coach(&mut self, change: impl FnOnce(&mut Coaching) -> Reply) {
        let reply = change(&mut self.coaching);
        self.reply(reply);
    }

    pub fn look_out<T>(&mut self, look: impl FnOnce(&mut Lookout, &Record) -> T) -> T {
        look(&mut self.coaching.lookout, &self.record)
    }

    pub fn has_output(&self) -> bool {
        !self.outputs.is_empty()
    }

    pub fn next_output(&mut self) -> Option<Output> {
        self.outputs.pop_front()
    }

    /// A game that has no series or no identity yet gets them here.
    fn identify(&mut self) {
        let (series, id) = (self.fresh_number(), self.rng.u64(..));
        series::join(&mut self.record, series);
        self.record.identity.get_or_insert(Identity {
            id,
            ..Identity::default()
        });
    }
}
