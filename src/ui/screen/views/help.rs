//! The keys and the words, in groups.

use crate::repl::{Face, Repl, Reply};
use crate::session::Session;
use crate::ui::draw::{Button, Canvas, Frame, Line, Look, Page, Style};
use crate::ui::input::Key;
use crate::ui::screen::event_loop::{Transition, View, ViewEvent};
use crate::ui::sentences;
use crate::ui::window::{self, Size};

const USAGE_WIDTH: usize = 14;

pub struct HelpView {
    look: Look,
    /// The first line in sight.
    scroll: usize,
}

impl View<Session> for HelpView {
    fn handle(&mut self, event: &ViewEvent<Reply>, session: &mut Session) -> Transition<Session> {
        let size = window::size();
        let lines = self.body(session.repl(), size).len();
        read_on(
            event,
            &mut self.scroll,
            lines.saturating_sub(Page::height(size)),
        )
    }

    fn draw(&self, session: &Session, canvas: Canvas) -> Frame {
        let page = Page {
            title: "HELP",
            body: self.body(session.repl(), canvas.size),
            buttons: vec![
                Button::key("Tab", "menu", Key::Tab),
                Button::key("Esc", "back to the game", Key::Esc),
            ],
            ..Page::default()
        };
        page.compose_from(self.scroll, canvas)
    }
}

/// For a page that is only read, and has `hidden` more lines than fit.
pub fn read_on(event: &ViewEvent<Reply>, scroll: &mut usize, hidden: usize) -> Transition<Session> {
    match event {
        ViewEvent::Key(Key::Up) => *scroll = scroll.saturating_sub(1),
        ViewEvent::Key(Key::Down) => *scroll = hidden.min(*scroll + 1),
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

impl HelpView {
    pub fn new(look: Look) -> HelpView {
        HelpView { look, scroll: 0 }
    }

    /// In two columns if there is room.
    fn body(&self, repl: &Repl, size: Size) -> Vec<Line> {
        let groups = self.groups(repl, Page::column_width(size));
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

    fn groups(&self, repl: &Repl, width: usize) -> Vec<Vec<Line>> {
        let range = sentences::column_range(repl.game(), repl.numbering());
        let moving = [
            (range.as_str(), "then Enter: drop a disc"),
            (self.look.glyph("← →", "arrows"), "aim and Enter, or click"),
        ];
        let mut groups = Vec::new();
        for section in repl.help(Face::Screen) {
            let mut lines = vec![Line::styled(
                section.title.to_uppercase(),
                Style::DIM.underlined(),
            )];
            let keys = if groups.is_empty() { &moving[..] } else { &[] };
            let words = section
                .keywords
                .iter()
                .map(|keyword| (keyword.usage, keyword.meaning));
            for (usage, meaning) in keys.iter().copied().chain(words) {
                lines.extend(
                    (Line::styled(usage, Style::BOLD).fitted(USAGE_WIDTH) + Line::plain(meaning))
                        .wrapped(width),
                );
            }
            groups.push(lines);
        }
        groups
    }
}
