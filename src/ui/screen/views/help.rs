//! The keys and the words.

use crate::repl::{Reply, TOPICS};
use crate::ui::draw::{Canvas, Frame, Line, Look, Style};
use crate::ui::driver::Driver;
use crate::ui::screen::view::{Transition, View, ViewEvent};
use crate::ui::sentences;

pub struct HelpView {
    pub look: Look,
}

impl View<Driver> for HelpView {
    fn handle(&mut self, event: &ViewEvent<Reply>, _: &mut Driver) -> Transition<Driver> {
        match event {
            // What is typed here is the start of the next command.
            ViewEvent::Key(_) => Transition::CloseAndPass,
            ViewEvent::Click(_) => Transition::Close,
            ViewEvent::News(_) => Transition::Pass,
            ViewEvent::Hover(_) | ViewEvent::Tick => Transition::Stay,
        }
    }

    fn draw(&self, driver: &Driver, Canvas { size, .. }: Canvas) -> Frame {
        let range = sentences::column_range(driver.repl().game(), driver.repl().numbering());
        let entry = |usage: &str, meaning: &str| {
            Line::styled(usage, Style::BOLD).fitted(11) + Line::plain(meaning)
        };
        let mut lines = vec![
            entry(&range, "then Enter: drop a disc"),
            entry(
                self.look.glyph("← → ↓", "arrows"),
                "aim, then Enter; or click",
            ),
        ];
        let keywords = TOPICS.iter().flat_map(|topic| topic.listed());
        lines.extend(keywords.map(|keyword| entry(keyword.usage, keyword.meaning)));
        lines.push(Line::styled("Any key shows the board again.", Style::DIM));
        let indented = |line| (Line::spaces(1) + line).clipped(size.width);
        Frame {
            lines: lines.into_iter().map(indented).take(size.height).collect(),
            ..Frame::default()
        }
    }
}
