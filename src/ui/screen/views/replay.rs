//! Stepping through a game, with or without the coach's verdicts.

use std::time::{Duration, Instant};

use connect4::coach::{MoveReview, Review};
use connect4::rules::{Game, Numbering, Player};
use connect4::solver::SolveError;

use super::animation::Animation;
use super::prompt::link_lines;
use super::scoreboard::Scoreboard;
use super::side_line::SideLineView;
use super::{lessons, review};
use crate::evening::{Branch, Snapshot};
use crate::repl::{Command, Event, Repl, Reply};
use crate::session::Session;
use crate::ui::draw::{
    BoardView, Button, CHART_ROWS, Canvas, Disc, Frame, Line, Look, Pointer, Scene, Style, Target,
    chart,
};
use crate::ui::input::Key;
use crate::ui::progress_bar::review_bar;
use crate::ui::screen::event_loop::{Transition, View, ViewEvent};
use crate::ui::sentences::{self, Voice};

const AUTOPLAY_STEP: Duration = Duration::from_millis(700);
/// These start a game of one's own from the position in view.
const BRANCHING_KEYS: [char; 2] = ['p', 't'];

enum Verdicts {
    NotWanted,
    /// This many moves have been judged.
    Coming(usize),
    Ready(Review),
    Failed(SolveError),
}

pub struct ReplayView {
    snapshot: Snapshot,
    /// The record's game, with the moves after the one in view undone.
    game: Game,
    numbering: Numbering,
    look: Look,
    verdicts: Verdicts,
    /// When autoplay takes its next step.
    next_step: Option<Instant>,
    animation: Animation,
    /// Whether the people here were playing this game, rather than opening it from the shell.
    was_played_here: bool,
}

impl View<Session> for ReplayView {
    fn handle(&mut self, event: &ViewEvent<Reply>, session: &mut Session) -> Transition<Session> {
        match event {
            ViewEvent::Key(Key::Char('0'..='9')) | ViewEvent::Click(Some(Target::Column(_)))
                if !self.game.is_over() =>
            {
                self.next_step = None;
                let mut side_line = SideLineView::new(&self.snapshot, &self.game, self.numbering);
                side_line.handle(event, session);
                return Transition::Open(Box::new(side_line));
            }
            ViewEvent::Key(key) => return self.press(*key, session),
            ViewEvent::News(Reply::ReviewStarted) => self.verdicts = Verdicts::Coming(0),
            ViewEvent::News(Reply::ReviewProgress(moves)) => {
                self.verdicts = Verdicts::Coming(*moves)
            }
            ViewEvent::News(Reply::Reviewed(review)) => {
                let first = review.moments().first().copied().or(review.deciding_move());
                self.go_to(first.map_or(self.total(), |index| review.setup() + index + 1));
                self.verdicts = Verdicts::Ready(review.clone());
            }
            ViewEvent::News(Reply::CoachFailed(error)) => self.verdicts = Verdicts::Failed(*error),
            ViewEvent::News(reply) if reply.changes_the_board() => return Transition::CloseAndPass,
            ViewEvent::News(_) => return Transition::Pass,
            ViewEvent::Tick => self.tick(),
            ViewEvent::Click(Some(Target::Entry(index))) => {
                self.go_to(self.snapshot.setup + index + 1)
            }
            ViewEvent::Hover(_) | ViewEvent::Click(_) => {}
        }
        Transition::Stay
    }

    fn are_letters_keys(&self) -> bool {
        true
    }

    fn draw(&self, session: &Session, canvas: Canvas) -> Frame {
        let index = self.shown().checked_sub(1);
        let review = self.review();
        let blunders =
            review.map(|review| Player::BOTH.map(|player| review.blunders(player) as u32));
        let scoreboard = Scoreboard {
            active: index.map(Player::after),
            details: review.map(|review| Player::BOTH.map(|player| review::slips(review, player))),
            ..Scoreboard::of(&self.snapshot, canvas.look)
        };
        let of_blunders = Scoreboard {
            figures: blunders,
            details: None,
            ..scoreboard
        };
        let better = self.judged().into_iter().flat_map(review::better_columns);
        let board = BoardView {
            discs: Disc::pair(&self.snapshot),
            pointers: better.map(|&column| (column, Pointer::Better)).collect(),
            marked: self.judged().map_or(&[], |it| it.explanation().cells()),
            fall: self.animation.fall(),
            ..BoardView::of(&self.game, self.numbering)
        };
        let scene = Scene {
            panel: &|room| {
                scoreboard.panel_with_moves(&self.notes(), &self.game, self.numbering, room)
            },
            headline: &|width| {
                let label = Line::plain(if blunders.is_some() { "Blunders " } else { "" });
                let room = width - label.width();
                label + of_blunders.headline(room)
            },
            messages: [vec![self.message(canvas)], link_lines(session.repl())].concat(),
            message_rows: 2 + usize::from(review.is_some()),
            chart: &|width| match &self.verdicts {
                Verdicts::NotWanted | Verdicts::Failed(_) => Vec::new(),
                Verdicts::Coming(_) => vec![Line::default(); CHART_ROWS],
                Verdicts::Ready(review) => {
                    let current = self.reviewed_index();
                    chart(&self.snapshot, review, current, width, canvas.look)
                }
            },
            buttons: self.buttons(can_branch(session.repl())),
            ..Scene::of(board)
        };
        scene.compose(canvas)
    }

    fn deadline(&self, _: &Session) -> Option<Instant> {
        self.animation.next_frame().or(self.next_step)
    }
}

impl ReplayView {
    /// From the start of the game. Closing it ends the program.
    pub fn by_itself(repl: &Repl, look: Look) -> ReplayView {
        let mut view = ReplayView {
            verdicts: Verdicts::NotWanted,
            was_played_here: false,
            ..ReplayView::reviewing(repl, look)
        };
        view.go_to(0);
        view
    }

    /// In front of the game, whose review is under way.
    pub fn reviewing(repl: &Repl, look: Look) -> ReplayView {
        ReplayView {
            snapshot: repl.snapshot().clone(),
            game: repl.game().clone(),
            numbering: repl.numbering(),
            look,
            verdicts: Verdicts::Coming(0),
            next_step: None,
            animation: Animation::default(),
            was_played_here: true,
        }
    }

    fn press(&mut self, key: Key, session: &mut Session) -> Transition<Session> {
        let shown = self.shown();
        let was_playing = self.next_step.take().is_some();
        let key = match key {
            Key::Char(letter) => Key::Char(letter.to_ascii_lowercase()),
            key => key,
        };
        match key {
            Key::Left | Key::Up | Key::Backspace => self.go_to(shown.saturating_sub(1)),
            Key::Right | Key::Down => self.step(),
            Key::Home => self.go_to(0),
            Key::End => self.go_to(self.total()),
            Key::Char(' ' | 'a') if !was_playing => {
                self.go_to(if shown == self.total() { 0 } else { shown });
                self.next_step = Some(Instant::now());
            }
            Key::Char('m' | 'n') => {
                self.go_to(self.next_mistake().map_or(shown, |index| index + 1))
            }
            Key::Char('r') if self.review().is_none() => {
                session.send(Event::Command(Command::Review))
            }
            Key::Char('l') if session.repl().has_word("learn") => {
                if let Some(lesson) = self.review().and_then(Review::lesson) {
                    return lessons::start(lesson, session);
                }
            }
            Key::Char(key) if BRANCHING_KEYS.contains(&key) && !can_branch(session.repl()) => {}
            Key::Char('t') if self.review().is_some() => {
                return self.play_from(shown.saturating_sub(1), session);
            }
            Key::Char('p') => {
                return self.play_from(shown - usize::from(self.game.is_over()), session);
            }
            Key::Char('q') | Key::Esc if self.was_played_here => return Transition::Close,
            Key::Char('q') => return Transition::Quit,
            _ => {}
        }
        Transition::Stay
    }

    fn play_from(&self, moves: usize, session: &mut Session) -> Transition<Session> {
        let moves = moves.max(self.snapshot.setup);
        let is_retry = self.was_played_here || self.review().is_some();
        session.send(Event::Command(Command::Branch(Branch {
            moves,
            is_retry,
            keeps_score: self.was_played_here,
        })));
        Transition::Close
    }

    fn tick(&mut self) {
        self.animation.tick();
        if self.next_step.is_some_and(|time| time <= Instant::now()) {
            self.step();
            self.next_step = (self.shown() < self.total()).then(|| Instant::now() + AUTOPLAY_STEP);
        }
    }

    fn shown(&self) -> usize {
        self.game.moves().len()
    }

    fn total(&self) -> usize {
        self.snapshot.game.moves().len()
    }

    fn review(&self) -> Option<&Review> {
        match &self.verdicts {
            Verdicts::Ready(review) => Some(review),
            _ => None,
        }
    }

    /// Of the move in view, among those that someone played.
    fn reviewed_index(&self) -> Option<usize> {
        self.shown().checked_sub(self.snapshot.setup + 1)
    }

    fn judged(&self) -> Option<&MoveReview> {
        self.review()?.moves().get(self.reviewed_index()?)
    }

    /// After the last mistake comes the first.
    fn next_mistake(&self) -> Option<usize> {
        let moves = self.review()?.moves();
        let next = self.shown() - self.snapshot.setup;
        let mut indices = (next..moves.len()).chain(0..next);
        let moments = self.review()?.moments();
        let index =
            indices.find(|index| sentences::is_slip(&moves[*index]) || moments.contains(index))?;
        Some(self.snapshot.setup + index)
    }

    fn step(&mut self) {
        if self.shown() < self.total() {
            self.game.redo();
            self.animation = Animation::drop_last_disc(&self.game, self.look);
        }
    }

    fn go_to(&mut self, moves: usize) {
        // Nobody played the set-up moves.
        let moves = moves.max(self.snapshot.setup);
        while self.shown() > moves && self.game.undo().is_some() {}
        while self.shown() < moves && self.game.redo().is_some() {}
        self.animation = Animation::default();
    }

    fn buttons(&self, can_branch: bool) -> Vec<Button> {
        let letter =
            |letter: char, meaning| Button::key(&letter.to_string(), meaning, Key::Char(letter));
        let actions = match self.verdicts {
            Verdicts::NotWanted | Verdicts::Failed(_) => [('p', "play from here"), ('r', "review")],
            _ => [('m', "next mistake"), ('t', "try again")],
        };
        let mut buttons = vec![Button::left_and_right("step", self.look)];
        for (key, meaning) in actions {
            if can_branch || !BRANCHING_KEYS.contains(&key) {
                buttons.push(letter(key, meaning));
            }
        }
        let autoplay = self.next_step.map_or("autoplay", |_| "pause");
        let columns = sentences::column_range(&self.game, self.numbering);
        buttons.extend([
            Button::label(&columns.replace(" to ", "-"), "explore"),
            Button::key("Space", autoplay, Key::Char(' ')),
            Button::pair([("Home", Key::Home), ("End", Key::End)], ""),
            letter('q', "close"),
        ]);
        buttons
    }

    fn notes(&self) -> Vec<Line> {
        let place = format!("Move {} of {}", self.shown(), self.total());
        let mut notes = vec![Line::bold(place)];
        if let Some(review) = self.review() {
            notes.extend(review::notes(review, &self.snapshot, self.numbering));
        }
        notes
    }

    fn message(&self, canvas: Canvas) -> Line {
        match self.verdicts {
            Verdicts::Coming(done) => return Line::plain(review_bar(done, &self.snapshot)),
            Verdicts::Failed(error) => {
                return Line::styled(sentences::coach_failed(error), Style::WARNING);
            }
            Verdicts::NotWanted | Verdicts::Ready(_) => {}
        }
        let Some(index) = self.shown().checked_sub(1) else {
            return Line::plain("Before the first move.");
        };
        if index < self.snapshot.setup {
            return Line::plain("The position as it was set up.");
        }
        let mut line = Line::bold(format!("Move {}: ", index + 1));
        if let Some(judged) = self.judged() {
            let chip = canvas.look.chip(Disc::of(judged.player, &self.snapshot));
            return line
                + chip
                + review::verdict(judged, &self.snapshot, self.numbering, canvas.size);
        }
        let made = sentences::move_made(&self.snapshot, index, self.numbering, Voice::Drawn);
        line.push(&made, Style::PLAIN);
        if self.shown() == self.total()
            && let Some(ending) = sentences::ending(&self.snapshot)
        {
            line.push(&format!(" {ending}"), Style::BOLD);
        }
        line
    }
}

/// A game of one's own would leave the player on the other machine behind.
fn can_branch(repl: &Repl) -> bool {
    repl.has_word("resume") && !repl.is_watching()
}

#[cfg(test)]
mod tests;
