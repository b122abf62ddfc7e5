//! The list of lessons, to pick one from.

use connect4::coach::{LESSONS, Lesson};

use super::prompt::type_line;
use crate::repl::Reply;
use crate::session::Session;
use crate::ui::draw::{Button, Canvas, Frame, Line, Page, Style, Target};
use crate::ui::input::Key;
use crate::ui::screen::event_loop::{Transition, View, ViewEvent};
use crate::ui::sentences;

const WIDEST_TEXT: usize = 72;

pub struct LessonsView {
    done: Vec<bool>,
    selected: usize,
}

impl View<Session> for LessonsView {
    fn handle(&mut self, event: &ViewEvent<Reply>, session: &mut Session) -> Transition<Session> {
        let count = LESSONS.len();
        match *event {
            ViewEvent::Key(Key::Up) => self.selected = (self.selected + count - 1) % count,
            ViewEvent::Key(Key::Down) => self.selected = (self.selected + 1) % count,
            ViewEvent::Key(Key::Char('0')) => self.selected = count - 1,
            ViewEvent::Key(Key::Char(digit @ '1'..='9')) => {
                self.selected = digit as usize - '1' as usize
            }
            ViewEvent::Hover(Target::Entry(index)) => self.selected = index,
            ViewEvent::Click(Some(Target::Entry(index))) => return start(&LESSONS[index], session),
            ViewEvent::Key(Key::Enter | Key::Char(' ')) => {
                return start(&LESSONS[self.selected], session);
            }
            ViewEvent::Key(Key::Esc) => return Transition::Close,
            ViewEvent::Key(Key::Char(_) | Key::Tab) => return Transition::CloseAndPass,
            ViewEvent::News(_) => return Transition::Pass,
            _ => {}
        }
        Transition::Stay
    }

    fn draw(&self, _: &Session, Canvas { size, look }: Canvas) -> Frame {
        let width = Page::width(size);
        let row = |(index, lesson): (usize, &Lesson)| {
            let (pointer, style) = match index == self.selected {
                true => (look.glyph("▸", ">"), Style::BOLD.reversed()),
                false => (" ", Style::PLAIN),
            };
            let tick = if self.done[index] {
                look.glyph("  ✓ done", "  done")
            } else {
                ""
            };
            let line = Line::plain(format!("{pointer} {:>2}  ", lesson.number()))
                + Line::styled(lesson.title, style)
                + Line::dim(tick);
            line.clipped(width).clickable(Target::Entry(index))
        };
        let mut body: Vec<_> = LESSONS.iter().enumerate().map(row).collect();
        body.push(Line::default());
        body.extend(Line::plain(LESSONS[self.selected].idea).wrapped(width.min(WIDEST_TEXT)));
        let praise = (!self.done.contains(&false)).then_some(sentences::ALL_LESSONS_DONE);
        let page = Page {
            title: "LESSONS",
            body,
            focus: self.selected..self.selected + 1,
            messages: Vec::from_iter(praise.map(Line::bold)),
            buttons: vec![
                Button::up_and_down("choose", look),
                Button::key("Enter", "start", Key::Enter),
                Button::key("Esc", "back to the game", Key::Esc),
            ],
            cursor: None,
        };
        page.compose(size)
    }
}

impl LessonsView {
    pub fn new(done: Vec<bool>) -> LessonsView {
        LessonsView {
            selected: sentences::next_lesson(&done),
            done,
        }
    }
}

pub fn start(lesson: &Lesson, session: &mut Session) -> Transition<Session> {
    type_line(&format!("learn {}", lesson.name), session);
    Transition::Close
}
