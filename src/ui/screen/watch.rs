//! A tournament on the animated board.

use std::io;
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use connect4::arena::{ArenaError, Observer, Played, Standings, Tournament};
use connect4::rules::{Numbering, Player, Status};
use crossterm::event::KeyCode;

use super::animation::{FRAME_TIME, Gravity};
use super::scoreboard::Scoreboard;
use super::terminal::{Event, Outbox, Terminal};
use crate::repl::phrases;
use crate::ui::draw::{BoardView, Line, Look, Scene, Style};

/// How long a move stays on the screen at each speed, in milliseconds.
const MOVE_TIMES: [u64; 7] = [2000, 1000, 500, 250, 120, 50, 15];
const USUAL_SPEED: usize = 2;
/// A result stays for this many moves' time.
const RESULT_MOVES: u32 = 5;

/// Plays the tournament at a pace to watch. `finished` is told of each game as it ends.
pub fn watch(
    tournament: &Tournament,
    finished: &(dyn Fn(&Played) + Sync),
    numbering: Numbering,
    look: Look,
) -> io::Result<Result<Standings, ArenaError>> {
    let mut terminal = Terminal::claim(look)?;
    let (go_on, permission) = mpsc::channel();
    let relay = Relay {
        outbox: terminal.outbox(),
        permission: Mutex::new(permission),
        finished,
    };
    std::thread::scope(|scope| {
        let games = scope.spawn(|| {
            let standings = tournament.run(&relay);
            relay.outbox.send(None);
            standings
        });
        let mut show = Show::new(tournament, numbering, look);
        let shown = show.run(&mut terminal, || _ = go_on.send(()));
        tournament.settings().control.cancel();
        drop((terminal, go_on));
        let standings = games
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        shown.map(|()| standings)
    })
}

/// Holds the games back until the screen has shown each position for long enough.
struct Relay<'a> {
    /// `None` when the tournament is over.
    outbox: Outbox<Option<Played>>,
    permission: Mutex<Receiver<()>>,
    finished: &'a (dyn Fn(&Played) + Sync),
}

impl Observer for Relay<'_> {
    fn moving(&self, played: &Played) {
        self.outbox.send(Some(played.clone()));
        let _ = self.permission.lock().map(|permission| permission.recv());
    }

    fn finished(&self, played: &Played) {
        (self.finished)(played);
        self.moving(played);
    }
}

struct Show<'a> {
    tournament: &'a Tournament,
    numbering: Numbering,
    look: Look,
    standings: Standings,
    played: Option<Played>,
    gravity: Gravity,
    /// Since when the games have been held back.
    held_since: Option<Instant>,
    speed: usize,
    is_paused: bool,
    /// Whether to hurry to the end of this game, or past its result.
    is_skipping: bool,
    is_over: bool,
}

impl<'a> Show<'a> {
    fn new(tournament: &'a Tournament, numbering: Numbering, look: Look) -> Show<'a> {
        Show {
            tournament,
            numbering,
            look,
            standings: tournament.empty_standings(),
            played: None,
            gravity: Gravity::default(),
            held_since: None,
            speed: USUAL_SPEED,
            is_paused: false,
            is_skipping: false,
            is_over: false,
        }
    }

    fn run(&mut self, terminal: &mut Terminal<Option<Played>>, go_on: impl Fn()) -> io::Result<()> {
        while !self.is_over {
            let mut hold = self.time_to_hold();
            if hold.take_if(|hold| hold.is_zero()).is_some() {
                self.held_since = None;
                go_on();
            }
            let next_frame = self.gravity.fall().map(|_| FRAME_TIME);
            self.draw(terminal)?;
            match terminal.next(hold.into_iter().chain(next_frame).min())? {
                Some(Event::Message(Some(played))) => self.receive(played),
                Some(Event::Key(key)) => self.press(key.code),
                Some(Event::Message(None) | Event::Quit) => self.is_over = true,
                _ => {}
            }
        }
        Ok(())
    }

    fn move_time(&self) -> Duration {
        Duration::from_millis(MOVE_TIMES[self.speed])
    }

    /// `None` if the games are not held back, or are held until a key is pressed.
    fn time_to_hold(&self) -> Option<Duration> {
        let (since, played) = (self.held_since?, self.played.as_ref()?);
        let moves = if played.status() == Status::InProgress {
            1
        } else {
            RESULT_MOVES
        };
        match (self.is_skipping, self.is_paused) {
            (true, _) => Some(Duration::ZERO),
            (false, true) => None,
            (false, false) => Some((self.move_time() * moves).saturating_sub(since.elapsed())),
        }
    }

    fn receive(&mut self, played: Played) {
        let before = self
            .played
            .as_ref()
            .filter(|before| before.index == played.index);
        let has_moved =
            before.is_some_and(|before| before.game.moves().len() < played.game.moves().len());
        self.gravity = match has_moved && !self.is_skipping {
            true => {
                Gravity::drop_last_disc(&played.game, self.look).within(self.move_time() * 3 / 4)
            }
            false => Gravity::default(),
        };
        let has_ended = played.status() != Status::InProgress;
        if has_ended {
            self.standings.add(&played);
        }
        self.is_skipping &= before.is_some() && !has_ended;
        (self.played, self.held_since) = (Some(played), Some(Instant::now()));
    }

    fn press(&mut self, key: KeyCode) {
        match key {
            KeyCode::Char(' ' | 'p') => self.is_paused = !self.is_paused,
            KeyCode::Char('+' | '=') | KeyCode::Up => {
                self.speed = (self.speed + 1).min(MOVE_TIMES.len() - 1)
            }
            KeyCode::Char('-') | KeyCode::Down => self.speed = self.speed.saturating_sub(1),
            KeyCode::Char('s' | 'n') | KeyCode::Right => self.is_skipping = true,
            KeyCode::Char('q' | 'Q') => self.is_over = true,
            _ => {}
        }
    }

    fn draw(&self, terminal: &mut Terminal<Option<Played>>) -> io::Result<()> {
        let Some(played) = &self.played else {
            return Ok(());
        };
        let record = self.tournament.record(played);
        let scoreboard = Scoreboard {
            record: &record,
            active: None,
            figures: None,
            look: self.look,
        };
        let mover = played.game.turn();
        let message = match (&played.forfeit, phrases::ending(&record)) {
            (Some(forfeit), _) => Line::styled(
                format!("{} forfeits by {forfeit}.", record.name(mover)),
                Style::WARNING,
            ),
            (None, Some(ending)) => Line::styled(ending, Style::BOLD),
            (None, None) => Line::plain(format!("{} to move.", phrases::player(&record, mover))),
        };
        let number = format!(
            "Game {} of {}",
            played.index + 1,
            self.tournament.total_games()
        );
        let speed = format!("speed {}", self.speed + 1);
        let pause = if self.is_paused {
            "go on (paused)"
        } else {
            "pause"
        };
        terminal.show(Scene {
            board: BoardView {
                fall: self.gravity.fall(),
                ..BoardView::of(&played.game, self.numbering)
            },
            panel: &|width| {
                let heading = [Line::styled("STANDINGS", Style::BOLD), Line::default()];
                heading
                    .into_iter()
                    .chain(self.standing_lines(Some(width)))
                    .collect()
            },
            headline: &|_| {
                self.standing_lines(None)
                    .into_iter()
                    .fold(Line::default(), |all, line| all + line)
            },
            message,
            footer: &|width| {
                let room = width.saturating_sub(number.len() + 7) / 2;
                let [first, second] = Player::BOTH.map(|player| scoreboard.player(player, room));
                vec![
                    first
                        + Line::plain(" vs ")
                        + second
                        + Line::styled(format!("   {number}"), Style::DIM),
                ]
            },
            has_cursor: false,
            keys: &|width| {
                Line::keys(
                    &[
                        ("Space", pause),
                        ("+ -", &speed),
                        ("s", "skip"),
                        ("q", "stop"),
                    ],
                    width,
                )
            },
            page: None,
        })
    }

    /// Each name with its points: set to `width`, or else as short as can be.
    fn standing_lines(&self, width: Option<usize>) -> Vec<Line> {
        let line = |standing: connect4::arena::Standing| {
            let is_playing = self
                .played
                .as_ref()
                .is_some_and(|played| played.contenders.contains(&standing.contender));
            let name = Line::styled(
                standing.name.as_str(),
                if is_playing {
                    Style::BOLD
                } else {
                    Style::PLAIN
                },
            );
            let points = standing.tally.points();
            match width {
                Some(width) => {
                    name.fitted(width.min(26) - 7) + Line::plain(format!("{points:6.1}"))
                }
                None => name.clipped(12) + Line::plain(format!(" {points}  ")),
            }
        };
        self.standings.table().into_iter().map(line).collect()
    }
}
