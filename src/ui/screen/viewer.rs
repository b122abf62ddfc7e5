//! Stepping through a game, with or without the coach's verdicts.

use std::time::{Duration, Instant};

use connect4::coach::{Review, Verdict};
use connect4::record::Record;
use connect4::rules::{Game, Numbering, Player};
use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::animation::Gravity;
use super::scoreboard::Scoreboard;
use crate::repl::{Task, phrases};
use crate::ui::draw::{BoardView, Line, Look, Pointer, Scene, Style, chart};
use crate::ui::progress::bar;

const AUTOPLAY_STEP: Duration = Duration::from_millis(700);

pub enum Verdicts {
    NotWanted,
    /// This many moves have been judged.
    Coming(usize),
    Ready(Review),
}

/// How the viewer is left.
pub enum Exit {
    Close,
    /// Play a new game from after this many moves.
    PlayFrom(usize),
}

pub struct Viewer {
    record: Record,
    /// The record's game, with the moves after the one in view undone.
    game: Game,
    numbering: Numbering,
    look: Look,
    verdicts: Verdicts,
    /// When autoplay takes its next step.
    next_step: Option<Instant>,
    pub gravity: Gravity,
}

impl Viewer {
    pub fn new(record: &Record, verdicts: Verdicts, numbering: Numbering, look: Look) -> Viewer {
        let (record, game, gravity) = (record.clone(), record.game.clone(), Gravity::default());
        let mut viewer = Viewer {
            record,
            game,
            numbering,
            look,
            verdicts,
            next_step: None,
            gravity,
        };
        if matches!(viewer.verdicts, Verdicts::NotWanted) {
            viewer.go_to(0);
        }
        viewer
    }

    pub fn task(&self) -> Option<Task> {
        matches!(self.verdicts, Verdicts::Coming(_)).then(|| Task::Review(self.record.game.clone()))
    }

    /// A finished review opens at the move that decided the game.
    pub fn update(&mut self, verdicts: Verdicts) {
        self.verdicts = verdicts;
        if let Some(index) = self.review().and_then(Review::deciding_move) {
            self.go_to(index + 1);
        }
    }

    pub fn press(&mut self, key: KeyEvent) -> Option<Exit> {
        let (shown, was_playing) = (self.shown(), self.next_step.take().is_some());
        let code = match key.code {
            KeyCode::Char(_) if !(key.modifiers - KeyModifiers::SHIFT).is_empty() => return None,
            KeyCode::Char(c) => KeyCode::Char(c.to_ascii_lowercase()),
            code => code,
        };
        match code {
            KeyCode::Left | KeyCode::Up | KeyCode::Backspace => self.go_to(shown.saturating_sub(1)),
            KeyCode::Right | KeyCode::Down => self.step(),
            KeyCode::Home => self.go_to(0),
            KeyCode::End => self.go_to(self.total()),
            KeyCode::Char(' ' | 'a') if !was_playing => {
                self.go_to(if shown == self.total() { 0 } else { shown });
                self.next_step = Some(Instant::now());
            }
            KeyCode::Char('m' | 'n') => {
                self.go_to(self.next_mistake().map_or(shown, |index| index + 1))
            }
            KeyCode::Char('r') if matches!(self.verdicts, Verdicts::NotWanted) => {
                self.verdicts = Verdicts::Coming(0)
            }
            KeyCode::Char('t') if self.review().is_some() => {
                return Some(Exit::PlayFrom(shown.saturating_sub(1)));
            }
            KeyCode::Char('p') => {
                return Some(Exit::PlayFrom(shown - usize::from(self.game.is_over())));
            }
            KeyCode::Char('q') => return Some(Exit::Close),
            _ => {}
        }
        None
    }

    /// Takes autoplay's step if it is due, and returns the time until the next.
    pub fn tick(&mut self) -> Option<Duration> {
        if self.next_step? <= Instant::now() {
            self.step();
            self.next_step = (self.shown() < self.total()).then(|| Instant::now() + AUTOPLAY_STEP);
        }
        Some(self.next_step? - Instant::now())
    }

    fn shown(&self) -> usize {
        self.game.moves().len()
    }

    fn total(&self) -> usize {
        self.record.game.moves().len()
    }

    fn review(&self) -> Option<&Review> {
        match &self.verdicts {
            Verdicts::Ready(review) => Some(review),
            Verdicts::NotWanted | Verdicts::Coming(_) => None,
        }
    }

    /// After the last mistake comes the first.
    fn next_mistake(&self) -> Option<usize> {
        let moves = self.review()?.moves();
        (self.shown()..moves.len())
            .chain(0..self.shown())
            .find(|&index| moves[index].verdict() == Verdict::Mistake)
    }

    fn step(&mut self) {
        if self.shown() < self.total() {
            self.game.redo();
            self.gravity = Gravity::drop_last_disc(&self.game, self.look);
        }
    }

    fn go_to(&mut self, moves: usize) {
        while self.shown() > moves && self.game.undo().is_some() {}
        while self.shown() < moves && self.game.redo().is_some() {}
        self.gravity = Gravity::default();
    }

    pub fn draw<T>(&self, show: impl FnOnce(Scene) -> T) -> T {
        let (review, index) = (self.review(), self.shown().checked_sub(1));
        let judged = review
            .zip(index)
            .map(|(review, index)| &review.moves()[index]);
        let better = judged
            .filter(|judged| judged.verdict() != Verdict::Best)
            .map(|judged| &judged.best_columns);
        let active = index.map(Player::after);
        let scoreboard = Scoreboard {
            record: &self.record,
            active,
            figures: None,
            look: self.look,
        };
        let mistakes =
            review.map(|review| Player::BOTH.map(|player| review.mistakes(player) as u64));
        show(Scene {
            board: BoardView {
                pointers: better
                    .into_iter()
                    .flatten()
                    .map(|&column| (column, Pointer::Better))
                    .collect(),
                fall: self.gravity.fall(),
                ..BoardView::of(&self.game, self.numbering)
            },
            panel: &|width| self.panel(&scoreboard, width),
            headline: &|width| match mistakes {
                Some(_) => {
                    Line::plain("Mistakes ")
                        + Scoreboard {
                            figures: mistakes,
                            ..scoreboard
                        }
                        .headline(width - 9)
                }
                None => scoreboard.headline(width),
            },
            message: self.message(),
            footer: &|width| match &self.verdicts {
                Verdicts::NotWanted => Vec::new(),
                Verdicts::Coming(_) => vec![Line::default(); 2],
                Verdicts::Ready(review) => chart(review, index, width, self.look).to_vec(),
            },
            has_cursor: false,
            keys: &|width| Line::keys(&self.keys(), width),
            page: None,
        })
    }

    fn keys(&self) -> Vec<(&'static str, &'static str)> {
        let step = (self.look.glyph("←→", "arrows"), "step");
        let auto = (
            "Space",
            if self.next_step.is_some() {
                "pause"
            } else {
                "autoplay"
            },
        );
        let (ends, play, quit) = (("Home End", ""), ("p", "play from here"), ("q", "close"));
        match self.verdicts {
            Verdicts::NotWanted => vec![step, play, auto, ends, ("r", "review"), quit],
            _ => vec![
                step,
                ("m", "next mistake"),
                ("t", "try again"),
                auto,
                ends,
                quit,
            ],
        }
    }

    fn panel(&self, scoreboard: &Scoreboard, width: usize) -> Vec<Line> {
        let mut lines = scoreboard.panel(width);
        if let Some(review) = self.review() {
            // Under each name.
            for (player, row) in [(Player::Two, 5), (Player::One, 3)] {
                let mistakes = phrases::count(review.mistakes(player) as u64, "mistake");
                lines.insert(row, Line::plain(format!("    {mistakes}")));
            }
            let mut rest = Some(Line::plain(phrases::turning_point(
                &self.record,
                review,
                self.numbering,
            )));
            while let Some((line, more)) = rest.map(|text| text.wrapped(width)) {
                lines.push(line);
                rest = more;
            }
            lines.push(Line::default());
        }
        lines.push(Line::styled(
            format!("Move {} of {}", self.shown(), self.total()),
            Style::DIM,
        ));
        lines
    }

    fn message(&self) -> Line {
        let Some(index) = self.shown().checked_sub(1) else {
            return Line::plain("Before the first move.");
        };
        let number = Line::styled(format!("Move {}: ", index + 1), Style::BOLD);
        match &self.verdicts {
            Verdicts::Coming(done) => {
                Line::plain(bar(*done as u64, self.total() as u64, "moves reviewed"))
            }
            Verdicts::NotWanted => {
                let ending = phrases::ending(&self.record).filter(|_| self.shown() == self.total());
                let last_move = phrases::last_move(&self.record, &self.game, self.numbering);
                number
                    + Line::plain(last_move + " ")
                    + Line::styled(ending.unwrap_or_default(), Style::BOLD)
            }
            Verdicts::Ready(review) => {
                let judged = &review.moves()[index];
                let style = if judged.verdict() == Verdict::Mistake {
                    Style::WARNING
                } else {
                    Style::PLAIN
                };
                // On a narrow screen the whole verdict would push the keys out of sight.
                let verdict = if super::size().0 < 60 {
                    let is_decisive = review.deciding_move() == Some(index);
                    let word = if is_decisive {
                        "decisive mistake"
                    } else {
                        judged.verdict().as_str()
                    };
                    let better = judged
                        .best_columns
                        .first()
                        .filter(|_| judged.verdict() != Verdict::Best);
                    let better =
                        better.map(|&column| format!("; try {}", self.numbering.number(column)));
                    Line::styled(format!(" {word}{}", better.unwrap_or_default()), style)
                } else {
                    Line::plain(format!(" in {}, ", self.numbering.number(judged.column)))
                        + Line::styled(phrases::verdict(judged, self.numbering), style)
                };
                number + self.look.chip(judged.player) + verdict
            }
        }
    }
}
