//! The board with a prompt under it.

use std::time::Instant;

use connect4::rules::Status;

use super::animation::{Animation, Spinner};
use super::games::GamesView;
use super::lessons::LessonsView;
use super::menu::MenuView;
use super::prompt::{Messages, Prompt};
use super::replay::ReplayView;
use super::scoreboard::{self, Scoreboard};
use super::setup::SetupView;
use super::{help, panel, stats};
use crate::evening::{News, PlayerKind};
use crate::repl::{Command, Event, Presence, Repl, Reply, Report, Wish};
use crate::session::Session;
use crate::ui::draw::{
    BoardView, Canvas, Disc, Frame, Ghost, Line, Look, Page, Pointer, Scene, Style, Target,
};
use crate::ui::input::{Key, Point};
use crate::ui::screen::event_loop::{Transition, View, ViewEvent};
use crate::ui::sentences;

pub struct PlayView {
    look: Look,
    prompt: Prompt,
    aim: usize,
    /// Whether Enter alone would drop a disc. Every command disarms it, so a second Enter does nothing.
    is_armed: bool,
    /// Where another machine was last told that the disc hovers.
    shared_aim: Option<usize>,
    messages: Messages,
    animation: Animation,
    spinner: Spinner,
}

impl View<Session> for PlayView {
    fn handle(&mut self, event: &ViewEvent<Reply>, session: &mut Session) -> Transition<Session> {
        if let ViewEvent::Key(_) | ViewEvent::Click(_) = event {
            self.animation.stop_celebrating();
            self.messages.mark_seen();
        }
        match event {
            ViewEvent::Key(Key::Tab) if self.prompt.complete() => {}
            ViewEvent::Key(Key::Tab) => self.send(Command::Menu, session),
            ViewEvent::Key(key) => {
                self.press(*key, session);
                self.prompt.look_up_names(session);
            }
            ViewEvent::Hover(Target::Column(column)) => self.point_at(*column),
            ViewEvent::Click(Some(Target::Column(column))) => {
                self.prompt.clear();
                self.send(Command::Play(*column), session);
            }
            ViewEvent::News(reply) => return self.hear(reply, session),
            ViewEvent::Tick => {
                self.animation.tick();
                self.share_aim(session);
            }
            ViewEvent::Click(Some(Target::Word(word))) => {
                self.send(session.repl().read(word), session)
            }
            ViewEvent::Hover(_) | ViewEvent::Click(_) => {}
        }
        Transition::Stay
    }

    fn draw(&self, session: &Session, canvas: Canvas) -> Frame {
        let repl = session.repl();
        let snapshot = repl.snapshot();
        let scoreboard = Scoreboard::in_play(repl, canvas.look);
        if repl.is_paused() {
            return self.draw_paused(session, &scoreboard, canvas);
        }
        let mut messages = self.messages.lines_with_link(repl);
        messages.extend(sentences::how_to_swap(snapshot).map(Line::bold));
        if let Some(names) = self.prompt.suggestion(canvas.size.width.saturating_sub(1)) {
            messages = vec![names];
        } else if let Some(last) = session.last_evening().filter(|_| messages.len() < 2) {
            messages.push(scoreboard::offer(last, canvas));
        }
        let warning = sentences::saving_warning(session);
        messages.extend(warning.map(|warning| Line::styled(warning, Style::WARNING)));
        let coaching = repl.coaching();
        let mut ghosts = Ghost::line(repl.game(), coaching.illustration.shown());
        if ghosts.is_empty() && coaching.shows_threats() {
            ghosts = Ghost::threats(repl.game());
        }
        let board = BoardView {
            discs: Disc::pair(snapshot),
            pointers: self.pointer(repl).into_iter().collect(),
            ghosts,
            marked: &coaching.illustration.cells,
            fall: self.animation.fall(),
            celebration: self.animation.glow(),
            labels: coaching.shows_analysis.then(|| coaching.labels()),
            ..BoardView::of(repl.falling().unwrap_or(repl.game()), repl.numbering())
        };
        let scene = Scene {
            panel: &|room| panel::in_play(repl, &scoreboard, room),
            headline: &|width| scoreboard.headline(width),
            banner: scoreboard::banner(snapshot, canvas.look),
            messages,
            are_messages_vital: self.messages.is_vital()
                || presence(repl) == Some(Presence::Awaited),
            prompt: &|width| {
                Some(self.prompt_line(session, &scoreboard, width, canvas.size.height))
            },
            buttons: scoreboard::buttons(repl),
            ..Scene::of(board)
        };
        scene.compose(canvas)
    }

    fn deadline(&self, session: &Session) -> Option<Instant> {
        let deadlines = [
            self.animation.next_frame(),
            self.spinner.next_frame().filter(|_| session.is_busy()),
            scoreboard::next_clock_change(session.repl()),
        ];
        deadlines.into_iter().flatten().min()
    }
}

impl PlayView {
    pub fn new(repl: &Repl, greeting: Option<&str>, look: Look) -> PlayView {
        let range = sentences::column_range(repl.game(), repl.numbering());
        let welcome = match greeting {
            Some(greeting) => greeting.to_owned(),
            None if repl.peer().is_some() => String::new(),
            None if repl.is_over() => sentences::after_the_game(repl.snapshot()),
            None => format!("Type a column from {range} and Enter, or use the arrows, or click."),
        };
        PlayView {
            look,
            prompt: Prompt::default(),
            aim: repl.game().rules().columns() / 2,
            is_armed: false,
            shared_aim: None,
            messages: Messages::saying(welcome),
            animation: Animation::default(),
            spinner: Spinner::new(look),
        }
    }

    fn press(&mut self, key: Key, session: &mut Session) {
        let repl = session.repl();
        let last = repl.game().rules().columns() - 1;
        let typed_column = repl.typed_column(self.prompt.text());
        let from = typed_column.unwrap_or(self.aim);
        let aim = match key {
            Key::Left => from.saturating_sub(1),
            Key::Right => last.min(from + 1),
            Key::Up | Key::Down => from,
            Key::Home => 0,
            Key::End => last,
            _ => return self.type_key(key, session),
        };
        if repl.is_paused() {
            return;
        }
        if typed_column.is_some() {
            self.prompt.clear();
        }
        self.point_at(aim);
    }

    fn type_key(&mut self, key: Key, session: &mut Session) {
        let is_blank = self.prompt.text().is_empty();
        match key {
            Key::Enter | Key::Char(' ') if is_blank && self.is_armed => {
                self.send(Command::Play(self.aim), session)
            }
            Key::Char(' ') if is_blank && session.repl().is_paused() => {
                self.send(Command::Pause, session)
            }
            Key::Char(' ') if is_blank => {}
            _ => {
                if let Some(line) = self.prompt.press(key) {
                    self.send(session.repl().read(&line), session);
                }
                // A number takes over from the aim, even if it is then erased.
                if key == Key::Esc || !self.prompt.text().is_empty() {
                    self.is_armed = false;
                }
            }
        }
    }

    fn share_aim(&mut self, session: &mut Session) {
        let is_ours = session.repl().mover() == Some(PlayerKind::Person);
        let aim = match self.pointer(session.repl()) {
            Some((column, Pointer::Disc(_))) if is_ours => Some(column),
            _ => None,
        };
        if aim != self.shared_aim && session.repl().peer().is_some() {
            self.shared_aim = aim;
            session.send(Event::Aim(aim));
        }
    }

    fn point_at(&mut self, column: usize) {
        self.aim = column;
        self.is_armed = true;
    }

    fn send(&mut self, command: Command, session: &mut Session) {
        if let Command::Play(column) = command
            && column < session.repl().game().rules().columns()
        {
            self.aim = column;
        }
        self.is_armed = false;
        self.messages.clear_notice();
        session.send(Event::Command(command));
    }

    fn hear(&mut self, reply: &Reply, session: &mut Session) -> Transition<Session> {
        self.messages.hear(reply, session.repl());
        if reply.changes_the_board() || *reply == Reply::Falling {
            self.animate(reply, session);
            return Transition::Stay;
        }
        match reply {
            Reply::Quit => return Transition::Quit,
            Reply::Graphics(graphics) if self.look.is_solid() => {
                return Transition::Redraw(*graphics);
            }
            Reply::Graphics(_) => {
                self.messages =
                    Messages::saying("Without colour and UTF-8 the board is always text.")
            }
            Reply::Advised(advice) if advice.wish == Wish::Hint => {
                self.point_at(advice.hint.column)
            }
            Reply::Paused | Reply::HeldBack(_) => self.is_armed = false,
            _ => {}
        }
        self.view_for(reply, session)
            .map_or(Transition::Stay, Transition::Open)
    }

    /// What a reply brings to the front.
    fn view_for(&self, reply: &Reply, session: &Session) -> Option<Box<dyn View<Session>>> {
        let repl = session.repl();
        Some(match reply {
            Reply::Help => Box::new(help::view(self.look)),
            Reply::Setup => Box::new(SetupView::new(repl)),
            Reply::Menu => Box::new(MenuView::new(session, self.look)),
            Reply::Stats => Box::new(stats::view(session, self.look)),
            Reply::Report(Report::Games { games, damaged }) => {
                Box::new(GamesView::new(games.clone(), *damaged))
            }
            Reply::Report(Report::Lessons(done)) => Box::new(LessonsView::new(done.clone())),
            Reply::ReviewStarted => Box::new(ReplayView::reviewing(repl, self.look)),
            _ => return None,
        })
    }

    fn animate(&mut self, reply: &Reply, session: &mut Session) {
        let snapshot = session.repl().snapshot();
        let columns = snapshot.game.rules().columns();
        if self.aim >= columns {
            self.aim = columns / 2;
        }
        let is_falling_already = session.repl().falling() == Some(&snapshot.game);
        if !is_falling_already {
            self.animation = Animation::default();
        }
        if let (Reply::Falling, Some(game)) = (reply, session.repl().falling()) {
            self.animation = Animation::drop_last_disc(game, self.look);
        } else if let Reply::Game(News::Moved { .. }) = reply {
            if !is_falling_already {
                self.animation = Animation::drop_last_disc(&snapshot.game, self.look);
            }
            if snapshot.game.winner().is_some() {
                let is_for_series =
                    snapshot.champion().is_some() || sentences::party_won(snapshot).is_some();
                self.animation.celebrate(is_for_series);
            }
            session.send(Event::Animating(self.animation.fall_time()));
        }
    }

    /// With no board, so that nobody thinks for free.
    fn draw_paused(&self, session: &Session, scoreboard: &Scoreboard, canvas: Canvas) -> Frame {
        let width = Page::width(canvas.size);
        let prompt =
            Line::plain("> ") + Line::plain(self.prompt.text()).tail(width.saturating_sub(3));
        let page = Page {
            title: "PAUSED",
            cursor: Some(Point {
                x: prompt.width(),
                y: 1,
            }),
            body: vec![scoreboard.headline(width), prompt],
            focus: 1..2,
            messages: self.messages.lines(),
            buttons: scoreboard::buttons(session.repl()),
        };
        page.compose(canvas.size)
    }

    fn pointer(&self, repl: &Repl) -> Option<(usize, Pointer)> {
        let disc = Pointer::Disc(repl.game().turn());
        match repl.mover().filter(|_| repl.falling().is_none())? {
            PlayerKind::Person => {}
            PlayerKind::Bot => return None,
            PlayerKind::Remote => {
                let aim = repl.peer()?.company().aim;
                let aim = aim.filter(|&aim| aim < repl.game().rules().columns())?;
                return Some((aim, disc));
            }
        }
        Some(match repl.typed_column(self.prompt.text()) {
            Some(column) => (column, disc),
            None if self.is_armed => (self.aim, disc),
            None => (self.aim, Pointer::Resting),
        })
    }

    /// Whose turn it is, or the result, and then what has been typed.
    fn prompt_line(
        &self,
        session: &Session,
        scoreboard: &Scoreboard,
        width: usize,
        height: usize,
    ) -> Line {
        let repl = session.repl();
        // In a narrow window the name says enough.
        let is_terse = width < 24 && repl.mover().is_some();
        let state = if is_terse {
            String::new()
        } else {
            self.state(session)
        };
        // A low window has no other place for the clock.
        let running = repl.running_clock().filter(|_| height < 14);
        let clock = running.and_then(|mover| scoreboard.detail(mover));
        let clock = clock.map(|clock| Line::spaces(1) + clock.line());
        let state = clock.unwrap_or_default() + Line::bold(format!("{state} > "));
        let name_width = width.saturating_sub(state.width() + 4).clamp(4, 44);
        let name = scoreboard
            .active
            .map(|player| scoreboard.player(player, name_width));
        let lead = (name.unwrap_or_default() + state).clipped(width.saturating_sub(4));
        let lead = match scoreboard.active {
            // A low window has no room for the banner.
            Some(winner) if repl.is_over() && height < 12 => {
                Line::styled(lead.text(), Style::banner(scoreboard.disc(winner)))
            }
            _ => lead,
        };
        let room = width.saturating_sub(lead.width() + 1);
        lead + Line::plain(self.prompt.text()).tail(room)
    }

    /// What follows the name of the mover or the winner, or stands alone if there is neither.
    fn state(&self, session: &Session) -> String {
        let repl = session.repl();
        let to_do = sentences::to_do(repl.snapshot());
        let spinner = if session.is_busy() {
            format!(" {}", self.spinner.symbol())
        } else {
            String::new()
        };
        let is_away = presence(repl).is_some_and(|presence| presence != Presence::Here);
        match (repl.mover(), repl.snapshot().status()) {
            (Some(PlayerKind::Person), _) => format!(" {to_do}{spinner}"),
            (Some(PlayerKind::Remote), _) if repl.is_watching() => format!(" {to_do}"),
            (Some(PlayerKind::Remote), _) if is_away => " is not here".into(),
            (Some(PlayerKind::Remote), _) => " is thinking".into(),
            (Some(PlayerKind::Bot), _) => format!(" is thinking{spinner}"),
            (None, Status::InProgress) => "Solved.".into(),
            (None, Status::Won(_)) => " wins!".into(),
            (None, Status::Draw) => "It is a draw.".into(),
        }
    }
}

fn presence(repl: &Repl) -> Option<Presence> {
    Some(repl.peer()?.presence())
}
