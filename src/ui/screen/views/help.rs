//! Help, which is the keys and the words in groups, and the view for it and any page like it.

use crate::repl::{Face, Repl, Reply};
use crate::session::Session;
use crate::ui::draw::{Button, Canvas, Frame, Line, Look, Page, Style};
use crate::ui::input::Key;
use crate::ui::screen::event_loop::{Transition, View, ViewEvent};
use crate::ui::sentences;
use crate::ui::window::{self, Size};

const USAGE_WIDTH: usize = 14;

/// A page that can only be scrolled: help, or the record.
pub struct ReadingView<F> {
    page: F,
    /// The first line in sight.
    scroll: usize,
}

impl<F: Fn(&Repl, Size) -> Page> ReadingView<F> {
    pub fn new(page: F) -> ReadingView<F> {
        ReadingView { page, scroll: 0 }
    }
}

impl<F: Fn(&Repl, Size) -> Page> View<Session> for ReadingView<F> {
    fn handle(&mut self, event: &ViewEvent<Reply>, session: &mut Session) -> Transition<Session> {
        match event {
            ViewEvent::Key(key @ (Key::Up | Key::Down)) => {
                let size = window::size();
                let last = (self.page)(session.repl(), size).hidden_lines(size);
                self.scroll = match key {
                    Key::Up => last.min(self.scroll).saturating_sub(1),
                    _ => last.min(self.scroll + 1),
                };
            }
            // What is typed here is the start of the next command.
            ViewEvent::Key(Key::Char(_) | Key::Tab) => return Transition::CloseAndPass,
            ViewEvent::Key(_) | ViewEvent::Click(_) => return Transition::Close,
            ViewEvent::News(reply)
                if reply.changes_the_board() || matches!(reply, Reply::TheyPropose(_)) =>
            {
                return Transition::CloseAndPass;
            }
            ViewEvent::News(_) => return Transition::Pass,
            ViewEvent::Hover(_) | ViewEvent::Tick => {}
        }
        Transition::Stay
    }

    fn draw(&self, session: &Session, canvas: Canvas) -> Frame {
        (self.page)(session.repl(), canvas.size).compose_from(self.scroll, canvas)
    }
}

pub fn view(look: Look) -> impl View<Session> {
    ReadingView::new(move |repl, size| Page {
        title: "HELP",
        body: body(repl, size, look),
        buttons: vec![
            Button::key("Tab", "menu", Key::Tab),
            Button::key("Esc", "back to the game", Key::Esc),
        ],
        ..Page::default()
    })
}

/// In two columns if there is room.
fn body(repl: &Repl, size: Size, look: Look) -> Vec<Line> {
    let groups = groups(repl, Page::column_width(size), look);
    let mut left = groups.join(&Line::default());
    if !Page::has_two_columns(size) {
        return left;
    }
    // Gaps between the groups are not worth scrolling for.
    if left.len() > 2 * Page::height(size) {
        left = groups.concat();
    }
    let half = left.len().div_ceil(2);
    let ends_on_a_title = groups.iter().any(|group| group[0] == left[half - 1]);
    let right = left.split_off(half - usize::from(ends_on_a_title));
    Page::in_columns(&left, &right, size)
}

fn groups(repl: &Repl, width: usize, look: Look) -> Vec<Vec<Line>> {
    let range = sentences::column_range(repl.game(), repl.numbering());
    let moving = [
        (range.as_str(), "then Enter: drop a disc"),
        (look.glyph("← →", "arrows"), "aim and Enter, or click"),
    ];
    let mut groups = Vec::new();
    for section in repl.help(Face::Screen) {
        let title = section.title.to_uppercase();
        let mut lines = vec![Line::styled(title, Style::DIM.underlined())];
        let keys = if groups.is_empty() { &moving[..] } else { &[] };
        let words = section.keywords.iter().map(|it| (it.usage, it.meaning));
        for (usage, meaning) in keys.iter().copied().chain(words) {
            let line = Line::bold(usage).fitted(USAGE_WIDTH) + Line::plain(meaning);
            lines.extend(line.wrapped(width));
        }
        groups.push(lines);
    }
    groups
}
