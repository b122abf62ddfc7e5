//! The settings, for arrows and the mouse. Each row shows one value, and Left and Right change it.

use std::cell::Cell;

use connect4::record::Name;

use super::menu_entries::{self, Action, Entry, EntryKind};
use super::prompt::{Messages, Prompt, type_line};
use crate::evening::{News, PartyOrder, Setting};
use crate::repl::setting::Group;
use crate::repl::{Repl, Reply, Report};
use crate::session::Session;
use crate::ui::draw::{Button, Canvas, Frame, Line, Look, Page, Style, Target};
use crate::ui::input::{Key, Point};
use crate::ui::screen::event_loop::{Transition, View, ViewEvent};

const LABEL_WIDTH: usize = 16;

pub struct MenuView {
    /// As of the last frame.
    look: Cell<Look>,
    known_names: Vec<Name>,
    entry: usize,
    /// The value that the selected entry shows, if that is not yet the one that holds. It takes
    /// effect on leaving the entry.
    shown: Option<usize>,
    /// The line that is being typed for the selected entry, with its word in front.
    typing: Option<Prompt>,
    messages: Messages,
}

impl View<Session> for MenuView {
    fn handle(&mut self, event: &ViewEvent<Reply>, session: &mut Session) -> Transition<Session> {
        match *event {
            ViewEvent::Key(key) if self.typing.is_some() => self.type_key(key, session),
            ViewEvent::Key(key) => return self.press(key, session),
            ViewEvent::Hover(Target::Entry(entry) | Target::Arrow { entry, .. })
                if self.typing.is_none() =>
            {
                self.select(entry, session)
            }
            ViewEvent::Click(Some(Target::Arrow { entry, is_forward })) => {
                self.select(entry, session);
                self.step(is_forward, session);
            }
            ViewEvent::Click(Some(Target::Entry(entry))) => {
                self.select(entry, session);
                match self.selected(session.repl()).kind {
                    EntryKind::Value | EntryKind::Look
                        if !self.shows_a_question(session.repl()) =>
                    {
                        self.step(true, session)
                    }
                    _ => self.choose(session),
                }
            }
            ViewEvent::News(ref reply) if closes_the_menu(reply) => {
                return Transition::CloseAndPass;
            }
            ViewEvent::News(ref reply) => {
                self.hear(reply, session.repl());
                return Transition::Pass;
            }
            ViewEvent::Hover(_) | ViewEvent::Click(_) | ViewEvent::Tick => {}
        }
        Transition::Stay
    }

    fn draw(&self, session: &Session, Canvas { size, look }: Canvas) -> Frame {
        self.look.set(look);
        let repl = session.repl();
        let entries = self.entries(repl);
        let mut columns = [Vec::new(), Vec::new()];
        let mut selected = Point::default();
        for (index, entry) in entries.iter().enumerate() {
            let column = usize::from(Page::has_two_columns(size) && entry.group >= Group::Look);
            let lines = &mut columns[column];
            if index == 0 || entries[index - 1].group != entry.group {
                lines.extend((!lines.is_empty()).then(Line::default));
                lines.push(Line::dim(menu_entries::title(entry.group)));
            }
            let line = self.entry_line(index, entry, Page::column_width(size));
            if index == self.entry {
                selected = Point {
                    x: column * Page::COLUMN_WIDTH + line.width(),
                    y: lines.len(),
                };
            }
            lines.push(line);
        }
        let page = Page {
            title: "MENU",
            body: Page::in_columns(&columns[0], &columns[1], size),
            focus: selected.y..selected.y + 1,
            cursor: self.typing.is_some().then_some(selected),
            messages: self.notes(repl, Page::width(size)),
            buttons: self.buttons(look),
        };
        page.compose(size)
    }
}

impl MenuView {
    pub fn new(session: &Session, look: Look) -> MenuView {
        MenuView {
            look: Cell::new(look),
            known_names: session.known_names(),
            entry: 0,
            shown: None,
            typing: None,
            messages: Messages::default(),
        }
    }

    fn entries(&self, repl: &Repl) -> Vec<Entry> {
        menu_entries::entries(repl, &self.known_names, self.look.get())
    }

    /// A link that comes or goes changes what there is to choose from.
    fn selected(&self, repl: &Repl) -> Entry {
        let mut entries = self.entries(repl);
        entries.swap_remove(self.entry.min(entries.len() - 1))
    }

    fn shown_action(&self, entry: &Entry) -> Action {
        entry.choice(self.shown).action.clone()
    }

    fn shows_a_question(&self, repl: &Repl) -> bool {
        matches!(self.shown_action(&self.selected(repl)), Action::Ask(_))
    }

    /// What was typed has been taken, so the next name can follow at once.
    fn hear(&mut self, reply: &Reply, repl: &Repl) {
        self.messages.hear(reply, repl);
        match reply {
            Reply::Set { setting, .. } if self.typing.is_some() => {
                self.typing = None;
                self.entry += usize::from(matches!(setting, Setting::Name(..)));
            }
            Reply::Graphics(_) => self.typing = None,
            _ => {}
        }
    }

    fn press(&mut self, key: Key, session: &mut Session) -> Transition<Session> {
        let count = self.entries(session.repl()).len();
        let kind = self.selected(session.repl()).kind;
        match key {
            Key::Up => self.select((self.entry + count - 1) % count, session),
            Key::Down => self.select((self.entry + 1) % count, session),
            Key::Home => self.select(0, session),
            Key::End => self.select(count - 1, session),
            Key::Left | Key::Right => self.step(key == Key::Right, session),
            Key::Enter | Key::Char(' ') => self.choose(session),
            Key::Char(typed)
                if kind == EntryKind::Text
                    || (kind == EntryKind::Value && typed.is_ascii_digit()) =>
            {
                self.ask("", session);
                self.type_key(key, session);
            }
            Key::Esc | Key::Tab => {
                self.apply(session);
                return Transition::Close;
            }
            // A letter is the start of a command.
            Key::Char(_) => {
                self.apply(session);
                return Transition::CloseAndPass;
            }
            _ => {}
        }
        Transition::Stay
    }

    fn select(&mut self, entry: usize, session: &mut Session) {
        if entry != self.entry {
            self.messages.clear();
            self.apply(session);
            (self.entry, self.typing) = (entry, None);
        }
    }

    fn step(&mut self, is_forward: bool, session: &mut Session) {
        let entry = self.selected(session.repl());
        let count = entry.choices.len();
        let next =
            (self.shown.unwrap_or(entry.current) + if is_forward { 1 } else { count - 1 }) % count;
        self.messages.clear();
        self.typing = None;
        self.shown = Some(next).filter(|&next| next != entry.current);
        if entry.kind == EntryKind::Look {
            self.apply(session);
        }
    }

    /// Has the value that is shown take effect.
    fn apply(&mut self, session: &mut Session) {
        let entry = self.selected(session.repl());
        if let (Action::Type(line), Some(_)) = (self.shown_action(&entry), self.shown.take())
            && entry.kind != EntryKind::Action
        {
            type_line(&line, session);
        }
    }

    fn choose(&mut self, session: &mut Session) {
        let entry = self.selected(session.repl());
        self.messages.clear();
        match self.shown_action(&entry) {
            Action::Ask(start) => self.ask(start, session),
            Action::Type(line) if entry.kind == EntryKind::Action => type_line(&line, session),
            Action::Type(_) if self.shown.is_some() => self.apply(session),
            Action::Type(_) if entry.kind == EntryKind::Look => self.step(true, session),
            Action::Type(_) => self.ask("", session),
        }
    }

    fn ask(&mut self, start: &str, session: &Session) {
        let word = self.selected(session.repl()).word;
        self.typing = Some(Prompt::starting_with(&format!("{word} {start}")));
        self.shown = None;
    }

    /// After a refusal the field stays open, for another try.
    fn type_key(&mut self, key: Key, session: &mut Session) {
        self.messages.clear();
        let Some(prompt) = &mut self.typing else {
            return;
        };
        let (word, value) = word_and_value(prompt);
        let (start, is_blank) = (format!("{word} "), value.trim().is_empty());
        match key {
            Key::Tab if !is_blank && prompt.complete() => {}
            Key::Up | Key::Down | Key::Tab => {
                self.type_key(Key::Enter, session);
                self.typing = None;
                self.press(if key == Key::Up { Key::Up } else { Key::Down }, session);
            }
            Key::Esc => self.typing = None,
            Key::Enter if is_blank => self.typing = None,
            _ => {
                if let Some(line) = prompt.press(key) {
                    type_line(&line, session);
                }
                if !prompt.text().starts_with(&start) {
                    *prompt = Prompt::starting_with(&start);
                }
                prompt.look_up_names(session);
            }
        }
    }

    fn entry_line(&self, index: usize, entry: &Entry, width: usize) -> Line {
        let (look, is_selected) = (self.look.get(), index == self.entry);
        let (pointer, style) = match is_selected {
            true => (look.glyph("▸ ", "> "), Style::BOLD.reversed()),
            false => ("  ", Style::PLAIN),
        };
        let label = Line::bold(pointer) + Line::styled(&entry.label, style);
        let label_width = LABEL_WIDTH.min(width / 2);
        let room = width.saturating_sub(label_width + 6).min(19);
        let value = &entry.choice(self.shown.filter(|_| is_selected)).label;
        let arrow = |symbol, is_forward| {
            let symbol = if entry.choices.len() > 1 {
                symbol
            } else {
                "  "
            };
            let style = if is_selected { Style::BOLD } else { Style::DIM };
            Line::styled(symbol, style).clickable(Target::Arrow {
                entry: index,
                is_forward,
            })
        };
        let line = match self.typing.as_ref().filter(|_| is_selected) {
            Some(prompt) => {
                label.fitted(label_width + 2) + Line::plain(word_and_value(prompt).1).tail(room + 2)
            }
            None if value.width() == 0 => label.clipped(width),
            None => {
                label.fitted(label_width)
                    + arrow(look.glyph("‹ ", "< "), false)
                    + value.clone().fitted(room)
                    + arrow(look.glyph(" ›", " >"), true)
            }
        };
        line.clickable(Target::Entry(index))
    }

    /// What has just been said, or else the selected entry's word and what it is for.
    fn notes(&self, repl: &Repl, width: usize) -> Vec<Line> {
        let mut notes = self.messages.lines_with_link(repl);
        let has_value = |prompt: &&Prompt| !word_and_value(prompt).1.is_empty();
        let typing = self.typing.as_ref().filter(has_value);
        notes.extend(typing.and_then(|prompt| prompt.suggestion(width)));
        if notes.is_empty() {
            let entry = self.selected(repl);
            notes.push(Line::bold(entry.word) + Line::dim(format!("  {}", entry.advice)));
        }
        notes
    }

    fn buttons(&self, look: Look) -> Vec<Button> {
        if self.typing.is_some() {
            return vec![
                Button::key("Enter", "done", Key::Enter),
                Button::key("Esc", "leave it as it is", Key::Esc),
            ];
        }
        vec![
            Button::up_and_down("move", look),
            Button::left_and_right("change", look),
            Button::key("Enter", "choose, or type your own", Key::Enter),
            Button::key("Esc", "back to the game", Key::Esc),
        ]
    }
}

fn closes_the_menu(reply: &Reply) -> bool {
    matches!(
        reply,
        Reply::Resumed { .. }
            | Reply::Setup
            | Reply::Stats
            | Reply::Report(Report::Lessons(_))
            | Reply::Asks(_)
            | Reply::Set {
                setting: Setting::Party(PartyOrder::Start(..)),
                ..
            }
            | Reply::PuzzleSet
            | Reply::Game(News::NewGame | News::Rematch)
            | Reply::Hosting
            | Reply::Arrived { .. }
            | Reply::Watching
            | Reply::Knocked
            | Reply::Proposed(_)
    )
}

fn word_and_value(prompt: &Prompt) -> (&str, &str) {
    prompt.text().split_once(' ').unwrap_or_default()
}
