//! The set-up, for arrows and the mouse. Moving about changes nothing until a choice is made.

use connect4::record::Name;

use super::menu_entries::{self, Action, Choice, Entry};
use super::prompt::{Messages, Prompt};
use crate::repl::party::PartyOrder;
use crate::repl::setting::SETTINGS;
use crate::repl::{self, Event, Repl, Reply, Setting};
use crate::session::Session;
use crate::ui::draw::{Button, Canvas, Frame, Line, Look, Page, Style, Target};
use crate::ui::input::Key;
use crate::ui::screen::event_loop::{Transition, View, ViewEvent};

const WORD_WIDTH: usize = 11;

pub struct MenuView {
    look: Look,
    entry: usize,
    choice: usize,
    known_names: Vec<Name>,
    /// The line that is being typed for the selected entry, with its word in front.
    typing: Option<Prompt>,
    messages: Messages,
}

impl View<Session> for MenuView {
    fn handle(&mut self, event: &ViewEvent<Reply>, session: &mut Session) -> Transition<Session> {
        // A link that comes or goes changes what there is to choose from.
        self.entry = self.entry.min(self.entries(session.repl()).len() - 1);
        match event {
            ViewEvent::Key(key) if self.typing.is_some() => self.type_key(*key, session),
            ViewEvent::Key(key) => return self.press(*key, session),
            ViewEvent::Hover(Target::Choice { entry, choice }) if self.typing.is_none() => {
                self.select(*entry, *choice)
            }
            ViewEvent::Click(Some(Target::Choice { entry, choice })) => {
                self.select(*entry, *choice);
                self.choose(session);
            }
            ViewEvent::News(
                Reply::Resumed { .. }
                | Reply::Setup
                | Reply::Stats
                | Reply::Asks(_)
                | Reply::Set {
                    setting: Setting::Party(PartyOrder::Start(..)),
                    ..
                }
                | Reply::PuzzleSet
                | Reply::NewGame
                | Reply::Rematch
                | Reply::Hosting
                | Reply::Arrived { .. }
                | Reply::Proposed(_),
            ) => {
                return Transition::CloseAndPass;
            }
            ViewEvent::News(reply) => {
                self.messages.hear(reply, session.repl());
                if let Reply::Set { .. } = reply {
                    self.typing = None;
                    self.go_to(self.entry, session.repl());
                }
                return Transition::Pass;
            }
            ViewEvent::Hover(_) | ViewEvent::Click(_) | ViewEvent::Tick => {}
        }
        Transition::Stay
    }

    fn draw(&self, session: &Session, Canvas { size, look }: Canvas) -> Frame {
        let entries = self.entries(session.repl());
        let mut page = Page {
            title: "MENU",
            buttons: self.buttons(look),
            ..Page::default()
        };
        for (index, entry) in entries.iter().enumerate() {
            let top = page.body.len();
            page.body
                .extend(self.entry_lines(index, entry, Page::width(size)));
            if index == self.entry {
                page.focus = top..page.body.len();
                page.cursor_line = self.typing.is_some().then_some(top);
            }
            let ends_a_group = SETTINGS.last().is_some_and(|row| row.word() == entry.word);
            if ends_a_group && size.height >= 20 {
                page.body.push(Line::default());
            }
        }
        page.messages = self.messages.lines_with_link(session.repl());
        let typing = self
            .typing
            .as_ref()
            .filter(|prompt| !word_and_value(prompt).1.is_empty());
        page.messages
            .extend(typing.and_then(|prompt| prompt.suggestion(Page::width(size))));
        if page.messages.is_empty() {
            page.messages.push(Line::styled(
                entries[self.entry.min(entries.len() - 1)].advice,
                Style::DIM,
            ));
        }
        page.compose(size)
    }
}

impl MenuView {
    pub fn new(session: &Session, look: Look) -> MenuView {
        MenuView {
            known_names: session.known_names(),
            look,
            entry: 0,
            choice: 0,
            typing: None,
            messages: Messages::default(),
        }
    }

    fn entries(&self, repl: &Repl) -> Vec<Entry> {
        menu_entries::entries(repl, &self.known_names, self.look)
    }

    fn press(&mut self, key: Key, session: &mut Session) -> Transition<Session> {
        let repl = session.repl();
        let entries = self.entries(repl);
        let last = entries.len() - 1;
        self.messages.clear();
        match key {
            Key::Up => self.go_to(self.entry.checked_sub(1).unwrap_or(last), repl),
            Key::Down => self.go_to((self.entry + 1) % entries.len(), repl),
            Key::Home => self.go_to(0, repl),
            Key::End => self.go_to(last, repl),
            Key::Left => self.choice = self.choice.saturating_sub(1),
            Key::Right => {
                self.choice = (self.choice + 1).min(entries[self.entry].choices.len() - 1)
            }
            Key::Enter | Key::Char(' ') => self.choose(session),
            Key::Esc | Key::Tab => return Transition::Close,
            Key::Char(_) if entries[self.entry].is_typed_into() => {
                self.choice = 0;
                self.choose(session);
                self.type_key(key, session);
            }
            // The start of a command.
            Key::Char(_) => return Transition::CloseAndPass,
            _ => {}
        }
        Transition::Stay
    }

    fn go_to(&mut self, entry: usize, repl: &Repl) {
        self.select(entry, self.entries(repl)[entry].current());
    }

    fn select(&mut self, entry: usize, choice: usize) {
        self.entry = entry;
        self.choice = choice;
    }

    fn choose(&mut self, session: &mut Session) {
        self.messages.clear();
        self.typing = None;
        let entries = self.entries(session.repl());
        match entries[self.entry]
            .choices
            .get(self.choice)
            .map(|choice| &choice.action)
        {
            Some(Action::Type(line)) => send(line, session),
            Some(Action::Ask(start)) => {
                let mut prompt =
                    Prompt::starting_with(&format!("{} {start}", entries[self.entry].word));
                prompt.look_up_names(session);
                self.typing = Some(prompt);
            }
            None => {}
        }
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
                    send(&line, session);
                }
                if !prompt.text().starts_with(&start) {
                    *prompt = Prompt::starting_with(&start);
                }
                prompt.look_up_names(session);
            }
        }
    }

    fn entry_lines(&self, index: usize, entry: &Entry, width: usize) -> Vec<Line> {
        let is_selected = index == self.entry;
        let pointer = if is_selected {
            self.look.glyph("▸ ", "> ")
        } else {
            "  "
        };
        // A narrow window has no room to line the choices up.
        let word_width = if width < 30 {
            Line::plain(&entry.label).width() + 3
        } else {
            WORD_WIDTH
        };
        let word =
            Line::styled(format!("{pointer}{}", entry.label), Style::BOLD).fitted(word_width);
        let mut lines = vec![word.clickable(Target::Choice {
            entry: index,
            choice: entry.current(),
        })];
        if is_selected && let Some(prompt) = &self.typing {
            let room = width.saturating_sub(word_width + 2);
            return vec![
                lines.remove(0)
                    + Line::spaces(1)
                    + Line::plain(word_and_value(prompt).1).tail(room),
            ];
        }
        let mut line = lines.remove(0);
        for (number, choice) in entry.choices.iter().enumerate() {
            let label = label(choice, is_selected && number == self.choice);
            if line.width() + label.width() > width && number > 0 {
                lines.push(line);
                line = Line::spaces(word_width);
            }
            line = line
                + label.clickable(Target::Choice {
                    entry: index,
                    choice: number,
                });
        }
        lines.push(line);
        lines
    }

    fn buttons(&self, look: Look) -> Vec<Button> {
        if self.typing.is_some() {
            return vec![
                Button::key("Enter", "done", Key::Enter),
                Button::key("Esc", "leave it as it is", Key::Esc),
            ];
        }
        vec![
            Button::up_and_down("", look),
            Button::left_and_right("move", look),
            Button::key("Enter", "choose", Key::Enter),
            Button::key("Esc", "back to the game", Key::Esc),
        ]
    }
}

/// What holds now is in brackets, and the selection is reversed.
fn label(choice: &Choice, is_selected: bool) -> Line {
    let mut style = if choice.is_current {
        Style::BOLD
    } else {
        Style::PLAIN
    };
    if is_selected {
        style = style.reversed();
    }
    let [open, close] = if choice.is_current {
        ["[", "]"]
    } else {
        [" ", " "]
    };
    let gap = if choice.sample.width() > 0 { " " } else { "" };
    Line::styled(open, style)
        + choice.sample.clone()
        + Line::styled(format!("{gap}{}{close}", choice.label), style)
}

fn word_and_value(prompt: &Prompt) -> (&str, &str) {
    prompt.text().split_once(' ').unwrap_or_default()
}

fn send(line: &str, session: &mut Session) {
    session.send(Event::Command(repl::parse(
        line,
        session.repl().numbering(),
    )));
}
