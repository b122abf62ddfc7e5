//! The board with a prompt under it.

use std::time::Instant;

use connect4::rules::{Player, Status};

use super::animation::{Celebration, Gravity, Spinner};
use super::help::HelpView;
use super::prompt::Prompt;
use super::replay::ReplayView;
use super::scoreboard::Scoreboard;
use crate::repl::{self, Command, Event, Repl, Reply, Report, Seat};
use crate::ui::draw::{
    BoardView, Button, Canvas, Disc, Frame, Line, Look, Pointer, Scene, Style, Target,
};
use crate::ui::driver::Driver;
use crate::ui::input::Key;
use crate::ui::screen::view::{Transition, View, ViewEvent};
use crate::ui::sentences;

pub struct PlayView {
    look: Look,
    prompt: Prompt,
    aim: usize,
    /// Whether Enter alone would drop a disc. Every command disarms it, so a second Enter does nothing.
    is_armed: bool,
    message: Line,
    gravity: Gravity,
    celebration: Celebration,
    spinner: Spinner,
}

impl View<Driver> for PlayView {
    fn handle(&mut self, event: &ViewEvent<Reply>, driver: &mut Driver) -> Transition<Driver> {
        match event {
            ViewEvent::Key(key) => self.press(*key, driver),
            ViewEvent::Hover(Target::Column(column)) => self.point_at(*column),
            ViewEvent::Click(Some(Target::Column(column))) => {
                self.prompt.clear();
                self.send(Command::Play(*column), driver);
            }
            ViewEvent::News(reply) => return self.hear(reply, driver),
            ViewEvent::Tick => {
                self.gravity.tick();
                self.celebration.tick();
            }
            ViewEvent::Click(Some(Target::Word(word))) => {
                self.send(repl::parse(word, driver.repl().numbering()), driver)
            }
            ViewEvent::Hover(_) | ViewEvent::Click(_) => {}
        }
        Transition::Stay
    }

    fn draw(&self, driver: &Driver, canvas: Canvas) -> Frame {
        let repl = driver.repl();
        let active = match repl.record().status() {
            Status::InProgress => Some(repl.game().turn()),
            Status::Won(winner) => Some(winner),
            Status::Draw => None,
        };
        let figures = Some(Player::BOTH.map(|player| repl.wins(player)));
        let scoreboard = Scoreboard {
            active,
            figures,
            ..Scoreboard::of(repl.record(), canvas.look)
        };
        let coaching = repl.coaching();
        let scene = Scene {
            board: BoardView {
                pointers: self.pointer(repl).into_iter().collect(),
                discs: Disc::pair(repl.record()),
                fall: self.gravity.fall(),
                celebration: self.celebration.glow(),
                labels: coaching.shows_analysis().then(|| coaching.labels()),
                ..BoardView::of(repl.game(), repl.numbering())
            },
            panel: &|room| scoreboard.panel(&[], repl.game(), repl.numbering(), room),
            headline: &|width| scoreboard.headline(width),
            banner: None,
            messages: std::iter::once(self.message.clone())
                .chain(
                    driver
                        .autosave()
                        .trouble()
                        .map(|warning| Line::styled(warning, Style::WARNING)),
                )
                .collect(),
            are_messages_vital: false,
            chart: &|_| Vec::new(),
            prompt: &|width| Some(self.prompt_line(driver, &scoreboard, width)),
            buttons: repl::offered(repl.moment())
                .map(|word| Button::word(word, ""))
                .collect(),
        };
        scene.compose(canvas)
    }

    fn deadline(&self, driver: &Driver) -> Option<Instant> {
        let spin = if driver.is_busy() {
            self.spinner.next_frame()
        } else {
            None
        };
        self.gravity
            .next_frame()
            .or(self.celebration.next_frame())
            .or(spin)
    }
}

impl PlayView {
    pub fn new(repl: &Repl, greeting: Option<&str>, look: Look) -> PlayView {
        let range = sentences::column_range(repl.game(), repl.numbering());
        let welcome = match greeting {
            Some(greeting) => greeting.to_owned(),
            None if repl.is_over() => sentences::REMATCH_OFFER.into(),
            None => format!("Type a column from {range}, then Enter."),
        };
        PlayView {
            look,
            prompt: Prompt::default(),
            aim: repl.game().rules().columns() / 2,
            is_armed: false,
            message: Line::plain(welcome),
            gravity: Gravity::default(),
            celebration: Celebration::default(),
            spinner: Spinner::new(look),
        }
    }

    fn press(&mut self, key: Key, driver: &mut Driver) {
        self.celebration = Celebration::default();
        let repl = driver.repl();
        let last = repl.game().rules().columns() - 1;
        let typed_column = self.typed_column(repl);
        let from = typed_column.unwrap_or(self.aim);
        let aim = match key {
            Key::Left => from.saturating_sub(1),
            Key::Right => last.min(from + 1),
            Key::Up | Key::Down => from,
            Key::Home => 0,
            Key::End => last,
            _ => return self.type_key(key, driver),
        };
        if typed_column.is_some() {
            self.prompt.clear();
        }
        self.point_at(aim);
    }

    fn type_key(&mut self, key: Key, driver: &mut Driver) {
        let is_blank = self.prompt.text().is_empty();
        match key {
            Key::Enter | Key::Char(' ') if is_blank && self.is_armed => {
                self.send(Command::Play(self.aim), driver)
            }
            Key::Char(' ') if is_blank => {}
            _ => {
                if let Some(line) = self.prompt.press(key) {
                    self.send(repl::parse(&line, driver.repl().numbering()), driver);
                }
                // A number takes over from the aim, even if it is then erased.
                if key == Key::Esc || !self.prompt.text().is_empty() {
                    self.is_armed = false;
                }
            }
        }
    }

    fn point_at(&mut self, column: usize) {
        self.aim = column;
        self.is_armed = true;
    }

    fn send(&mut self, command: Command, driver: &mut Driver) {
        if let Command::Play(column) = command
            && column < driver.repl().game().rules().columns()
        {
            self.aim = column;
        }
        self.is_armed = false;
        driver.send(Event::Command(command));
    }

    fn hear(&mut self, reply: &Reply, driver: &mut Driver) -> Transition<Driver> {
        let repl = driver.repl();
        let sentence = sentences::reply(reply, repl).unwrap_or_default();
        match reply {
            Reply::Moved { .. } => {
                self.message = Line::plain(if repl.is_over() {
                    sentences::REMATCH_OFFER
                } else {
                    &sentence
                });
                self.gravity = Gravity::drop_last_disc(repl.game(), self.look);
                if repl.game().winner().is_some() {
                    self.celebration = Celebration::after(&self.gravity, false, self.look);
                }
                driver.send(Event::Animating(self.gravity.duration()));
            }
            Reply::TookBack { .. }
            | Reply::Forfeited { .. }
            | Reply::NewGame
            | Reply::Rematch
            | Reply::Branched => {
                self.message = Line::plain(sentence);
                self.gravity = Gravity::default();
            }
            Reply::Report(Report::Shelved { .. }) => {
                self.message.push(&format!(" {sentence}"), Style::PLAIN)
            }
            Reply::Hint(hint) => {
                self.point_at(hint.column);
                self.message = Line::styled(sentence, Style::BOLD);
            }
            Reply::Thinking => self.message = Line::plain("Thinking..."),
            Reply::Help => return Transition::Open(Box::new(HelpView { look: self.look })),
            Reply::ReviewStarted => {
                return Transition::Open(Box::new(ReplayView::reviewing(repl, self.look)));
            }
            Reply::Quit => return Transition::Quit,
            _ if sentence.is_empty() => {}
            _ => self.message = Line::styled(sentence, Style::BOLD),
        }
        Transition::Stay
    }

    fn typed_column(&self, repl: &Repl) -> Option<usize> {
        match repl::parse(self.prompt.text(), repl.numbering()) {
            Command::Play(column) if column < repl.game().rules().columns() => Some(column),
            _ => None,
        }
    }

    fn pointer(&self, repl: &Repl) -> Option<(usize, Pointer)> {
        if repl.mover() != Some(Seat::Person) {
            return None;
        }
        let disc = Pointer::Disc(repl.game().turn());
        Some(match self.typed_column(repl) {
            Some(column) => (column, disc),
            None if self.is_armed => (self.aim, disc),
            None => (self.aim, Pointer::Resting),
        })
    }

    /// Whose turn it is, or the result, and then what has been typed.
    fn prompt_line(&self, driver: &Driver, scoreboard: &Scoreboard, width: usize) -> Line {
        let spinner = if driver.is_busy() {
            format!(" {}", self.spinner.symbol())
        } else {
            String::new()
        };
        let state = match driver.repl().mover() {
            Some(Seat::Person) => format!(" to move{spinner}"),
            Some(Seat::Bot { .. }) => format!(" is thinking{spinner}"),
            None if scoreboard.active.is_some() => " wins!".into(),
            None => "It is a draw.".into(),
        };
        let state = Line::styled(format!("{state} > "), Style::BOLD);
        let name_width = width.saturating_sub(state.width() + 6).clamp(4, 44);
        let name = scoreboard
            .active
            .map(|player| scoreboard.player(player, name_width));
        let lead = (name.unwrap_or_default() + state).clipped(width.saturating_sub(4));
        let room = width.saturating_sub(lead.width() + 1);
        lead + Line::plain(self.prompt.text()).tail(room)
    }
}
