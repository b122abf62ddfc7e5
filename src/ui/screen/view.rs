//! What the loop asks of a view, and of the model that views show.

use std::time::Instant;

use super::title::Attention;
use crate::repl::{Event, Presence, Reply};
use crate::ui::draw::{Canvas, Frame, Target};
use crate::ui::driver::Driver;
use crate::ui::input::Key;

/// What goes on behind the views: a game, or a tournament.
pub trait Model {
    type News;

    fn next_news(&mut self) -> Option<Self::News>;

    /// When there will be news that nothing else announces.
    fn deadline(&self) -> Option<Instant>;

    /// Whether the bottom view is hidden, behind another view or a shell.
    fn set_hidden(&mut self, is_hidden: bool);

    fn attention(&self) -> Attention {
        Attention::NotNeeded
    }
}

pub trait View<M: Model> {
    /// The view in front gets each event first.
    fn handle(&mut self, event: &ViewEvent<M::News>, model: &mut M) -> Transition<M>;

    /// Only the view in front is drawn.
    fn draw(&self, model: &M, canvas: Canvas) -> Frame;

    /// When it wants a [`ViewEvent::Tick`] and a fresh frame.
    fn deadline(&self, _model: &M) -> Option<Instant> {
        None
    }
}

pub enum ViewEvent<News> {
    Key(Key),
    /// The mouse has come to another target.
    Hover(Target),
    /// `None` if there is nothing under the mouse.
    Click(Option<Target>),
    News(News),
    /// Comes before each frame.
    Tick,
}

/// What becomes of a view and its event.
pub enum Transition<M> {
    Stay,
    /// The event is for the view behind.
    Pass,
    Open(Box<dyn View<M>>),
    Close,
    CloseAndPass,
    Quit,
}

impl Model for Driver {
    type News = Reply;

    fn next_news(&mut self) -> Option<Reply> {
        self.next_reply()
    }

    fn deadline(&self) -> Option<Instant> {
        self.repl().deadline()
    }

    fn set_hidden(&mut self, is_hidden: bool) {
        self.send(if is_hidden { Event::Away } else { Event::Back });
    }

    fn attention(&self) -> Attention {
        let repl = self.repl();
        let Some(peer) = repl.peer() else {
            return Attention::NotNeeded;
        };
        let is_needed = repl.wants_a_move() || peer.proposal(repl.record()).is_some();
        if is_needed && peer.presence() == Presence::Here {
            Attention::YourTurn
        } else {
            Attention::Waiting
        }
    }
}
