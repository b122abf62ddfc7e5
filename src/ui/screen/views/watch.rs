//! A tournament on the animated board.

use std::io;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use connect4::arena::{ArenaError, Observer, Played, Standing, Standings, Tournament};
use connect4::record::{Fault, Record};
use connect4::rules::{Numbering, Player, Status};

use super::animation::Animation;
use super::scoreboard::Scoreboard;
use crate::evening::Snapshot;
use crate::session::{Outbox, Runner, Waker};
use crate::store::files::locked;
use crate::ui::draw::{BoardView, Button, Canvas, Frame, Line, Look, Scene, Style};
use crate::ui::input::Key;
use crate::ui::screen::event_loop::{Model, Transition, View, ViewEvent};
use crate::ui::sentences::{self, Voice};

/// How long a move stays on the screen at each speed, in milliseconds.
const MOVE_TIMES: [u64; 7] = [2000, 1000, 500, 250, 120, 50, 15];
const USUAL_SPEED: usize = 2;
/// A result stays for this many moves' time.
const RESULT_MOVES: u32 = 5;

pub struct WatchView {
    numbering: Numbering,
    look: Look,
    standings: Standings,
    played: Option<Played>,
    animation: Animation,
    /// Since when the games have been held back.
    held_since: Option<Instant>,
    speed: usize,
    is_paused: bool,
    /// Whether to hurry to the end of this game, or past its result.
    is_skipping: bool,
}

impl View<TournamentFeed> for WatchView {
    fn handle(
        &mut self,
        event: &ViewEvent<Broadcast>,
        feed: &mut TournamentFeed,
    ) -> Transition<TournamentFeed> {
        match event {
            ViewEvent::News(Broadcast::Over) | ViewEvent::Key(Key::Char('q' | 'Q')) => {
                return Transition::Quit;
            }
            ViewEvent::News(Broadcast::Position(played)) => self.receive(played),
            ViewEvent::Key(key) => self.press(*key),
            ViewEvent::Tick => {
                self.animation.tick();
                let is_due = |time| time <= Instant::now();
                if self.release_time().is_some_and(is_due) {
                    self.held_since = None;
                    feed.go_on();
                }
            }
            ViewEvent::Hover(_) | ViewEvent::Click(_) => {}
        }
        Transition::Stay
    }

    fn draw(&self, feed: &TournamentFeed, canvas: Canvas) -> Frame {
        let Some(played) = &self.played else {
            return Frame::default();
        };
        let record = Snapshot::alone(feed.tournament.record(played));
        let scoreboard = Scoreboard::of(&record, canvas.look);
        let total = feed.tournament.total_games();
        let number = format!("Game {} of {total}", played.index + 1);
        let room = canvas.size.width.min(80).saturating_sub(number.len() + 8) / 2;
        let [first, second] = Player::BOTH.map(|player| scoreboard.player(player, room));
        let pairing = first + Line::plain(" vs ") + second + Line::dim(format!("   {number}"));
        let pause = if self.is_paused {
            "go on (paused)"
        } else {
            "pause"
        };
        let board = BoardView {
            fall: self.animation.fall(),
            ..BoardView::of(&played.game, self.numbering)
        };
        let scene = Scene {
            panel: &|room| self.panel(room.width),
            headline: &|_| self.headline(),
            messages: vec![message(played, &record), pairing],
            buttons: vec![
                Button::key("Space", pause, Key::Char(' ')),
                Button::pair(
                    [("-", Key::Char('-')), ("+", Key::Char('+'))],
                    &format!("speed {}", self.speed + 1),
                ),
                Button::key("s", "skip", Key::Char('s')),
                Button::key("q", "stop", Key::Char('q')),
            ],
            ..Scene::of(board)
        };
        scene.compose(canvas)
    }

    fn deadline(&self, _: &TournamentFeed) -> Option<Instant> {
        let deadlines = [self.animation.next_frame(), self.release_time()];
        deadlines.into_iter().flatten().min()
    }
}

impl WatchView {
    pub fn new(tournament: &Tournament, numbering: Numbering, look: Look) -> WatchView {
        WatchView {
            numbering,
            look,
            standings: tournament.empty_standings(),
            played: None,
            animation: Animation::default(),
            held_since: None,
            speed: USUAL_SPEED,
            is_paused: false,
            is_skipping: false,
        }
    }

    fn move_time(&self) -> Duration {
        Duration::from_millis(MOVE_TIMES[self.speed])
    }

    /// When the games go on; `None` if they are not held back, or are held until a key is pressed.
    fn release_time(&self) -> Option<Instant> {
        let since = self.held_since?;
        if self.is_skipping {
            return Some(since);
        }
        let has_ended = self.played.as_ref()?.status() != Status::InProgress;
        let moves = if has_ended { RESULT_MOVES } else { 1 };
        (!self.is_paused).then(|| since + self.move_time() * moves)
    }

    fn receive(&mut self, played: &Played) {
        let before = self.played.take_if(|before| before.index == played.index);
        let discs = |played: &Played| played.game.moves().len();
        let has_moved = before.as_ref().is_some_and(|it| discs(it) < discs(played));
        self.animation = if has_moved && !self.is_skipping {
            Animation::drop_last_disc(&played.game, self.look).within(self.move_time() * 3 / 4)
        } else {
            Animation::default()
        };
        let has_ended = played.status() != Status::InProgress;
        if has_ended {
            self.standings.add(played);
        }
        if before.is_none() || has_ended {
            self.is_skipping = played.is_recalled;
        }
        self.played = Some(played.clone());
        self.held_since = Some(Instant::now());
    }

    fn press(&mut self, key: Key) {
        match key {
            Key::Char(' ' | 'p') => self.is_paused = !self.is_paused,
            Key::Char('+' | '=') | Key::Up => {
                self.speed = (self.speed + 1).min(MOVE_TIMES.len() - 1)
            }
            Key::Char('-') | Key::Down => self.speed = self.speed.saturating_sub(1),
            Key::Char('s' | 'n') | Key::Right => self.is_skipping = true,
            _ => {}
        }
    }

    fn panel(&self, width: usize) -> Vec<Line> {
        let mut lines = vec![Line::bold("STANDINGS"), Line::default()];
        for standing in self.standings.table() {
            let points = Line::plain(format!("{:6.1}", standing.tally.points()));
            lines.push(self.name(&standing).fitted(width.min(26) - 7) + points);
        }
        lines
    }

    fn headline(&self) -> Line {
        let mut line = Line::default();
        for standing in self.standings.table() {
            let points = Line::plain(format!(" {}  ", standing.tally.points()));
            line = line + self.name(&standing).clipped(12) + points;
        }
        line
    }

    fn name(&self, standing: &Standing) -> Line {
        let mut playing = self.played.iter().flat_map(|played| played.contenders);
        let is_playing = playing.any(|contender| contender == standing.contender);
        Line::styled(standing.name.as_str(), Style::bold_if(is_playing))
    }
}

fn message(played: &Played, record: &Record) -> Line {
    let mover = played.game.turn();
    if let Some(forfeit) = &played.forfeit {
        let mut text = format!("{} forfeits by {forfeit}.", record.name(mover));
        if let (Fault::Crash, Some(last)) = (forfeit.fault, forfeit.stderr.last()) {
            text += &format!(" Standard error ends: {}", last.trim());
        }
        return Line::styled(text, Style::WARNING);
    }
    let mover = sentences::player(record, mover, Voice::Drawn);
    sentences::ending(record).map_or(Line::plain(format!("{mover} to move.")), Line::bold)
}

pub enum Broadcast {
    Position(Box<Played>),
    Over,
}

/// A tournament in the background, which goes on one position at a time when it is let.
pub struct TournamentFeed {
    tournament: Arc<Tournament>,
    /// Dropped before the runner, whose job may be waiting for it.
    permission: Sender<()>,
    runner: Runner<Broadcast>,
    result: Receiver<Result<Standings, ArenaError>>,
}

impl TournamentFeed {
    pub fn start(
        tournament: Arc<Tournament>,
        observer: Arc<dyn Observer + Send>,
        wake: impl Fn() + Send + Sync + 'static,
    ) -> io::Result<TournamentFeed> {
        let waker = Waker::of_this_thread();
        waker.hand_over(wake);
        let (permission, permissions) = mpsc::channel();
        let (ending, result) = mpsc::channel();
        let mut runner = Runner::new(tournament.settings().control.clone(), waker);
        let games = Arc::clone(&tournament);
        runner.start(move |outbox| {
            let pacer = Pacer {
                outbox,
                permissions: Mutex::new(permissions),
                observer,
            };
            // Nobody wants it if the screen could not be opened.
            let _ = ending.send(games.run(&pacer));
            pacer.outbox.send(Broadcast::Over);
        })?;
        Ok(TournamentFeed {
            tournament,
            permission,
            runner,
            result,
        })
    }

    /// Lets the games go on to the next position.
    fn go_on(&self) {
        // Nobody waits once the tournament is over.
        let _ = self.permission.send(());
    }

    /// Stops the games if they are still on, and returns the standings so far.
    pub fn finish(mut self) -> Result<Standings, ArenaError> {
        self.tournament.settings().control.cancel();
        drop(self.permission);
        self.runner.cancel();
        self.result.recv().expect("the job ends with its result")
    }
}

impl Model for TournamentFeed {
    type News = Broadcast;

    fn next_news(&mut self) -> Option<Broadcast> {
        self.runner.next_message()
    }
}

/// Holds the games back until the screen has shown each position for long enough.
struct Pacer {
    outbox: Outbox<Broadcast>,
    permissions: Mutex<Receiver<()>>,
    observer: Arc<dyn Observer + Send>,
}

impl Observer for Pacer {
    fn recall(&self, start: &Played) -> Option<Played> {
        self.observer.recall(start)
    }

    fn moving(&self, played: &Played) {
        self.outbox
            .send(Broadcast::Position(Box::new(played.clone())));
        // Once the screen has closed there is nothing to wait for.
        let _ = locked(&self.permissions).recv();
    }

    fn finished(&self, played: &Played) {
        self.observer.finished(played);
        self.moving(played);
    }
}
