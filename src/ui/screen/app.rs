//! The event loop behind playing, replaying and reviewing.

use std::io::{self, Write};
use std::ops::ControlFlow::{self, Break, Continue};
use std::time::{Duration, Instant};

use connect4::rules::Player;

use super::animation::{FRAME_TIME, SPINNER_STEP};
use super::play::Play;
use super::terminal::{Event, Terminal};
use super::viewer::{Exit, Verdicts, Viewer};
use crate::repl::{Answer, Reply, Sitting, Task, Thinker, phrases};
use crate::ui::{Look, plain};

/// What the screen shows first.
#[derive(Clone, Copy)]
pub enum Opening<'a> {
    Play { greeting: Option<&'a str> },
    Replay,
    Review,
}

/// Runs until the user leaves, and then prints the last board and the moves to the scrollback.
pub fn run(
    sitting: &mut Sitting,
    thinker: &Thinker,
    opening: Opening,
    look: Look,
) -> io::Result<()> {
    let view = |verdicts| {
        Some(Viewer::new(
            sitting.record(),
            verdicts,
            sitting.numbering(),
            look,
        ))
    };
    let (play, viewer) = match opening {
        Opening::Play { greeting } => (Some(Play::new(sitting, greeting, look)), None),
        Opening::Replay => (None, view(Verdicts::NotWanted)),
        Opening::Review => (None, view(Verdicts::Coming(0))),
    };
    let mut app = App {
        terminal: Terminal::claim(look)?,
        look,
        sitting,
        thinker,
        play,
        viewer,
        thought: None,
    };
    let result = app.run();
    drop(app);

    let mut out = io::stdout().lock();
    plain::write_board(&mut out, sitting.game().board(), sitting.numbering())?;
    if let Some(ending) = phrases::ending(sitting.record()) {
        writeln!(out, "{ending}")?;
    }
    let games_won = sitting.wins(Player::One) + sitting.wins(Player::Two);
    if games_won > u32::from(sitting.is_over()) {
        plain::write_score(&mut out, sitting)?;
    }
    if let Some(warning) = sitting.autosave().trouble() {
        writeln!(out, "{warning}")?;
    }
    plain::write_farewell(&mut out, sitting)?;
    result
}

/// From the thinking thread, with its task's ticket.
enum Message {
    Reviewed(u64, usize),
    Answer(u64, Answer),
}

/// A task under way, or done and waiting for a disc to land.
struct Thought {
    task: Task,
    ticket: u64,
    since: Instant,
    answer: Option<Answer>,
}

struct App<'a> {
    terminal: Terminal<Message>,
    look: Look,
    sitting: &'a mut Sitting,
    thinker: &'a Thinker,
    /// `None` while there is only a viewer.
    play: Option<Play>,
    /// In front of the game, if there is one.
    viewer: Option<Viewer>,
    thought: Option<Thought>,
}

impl App<'_> {
    fn run(&mut self) -> io::Result<()> {
        while self.advance()?.is_continue() {
            let mut patience = self.draw()?;
            // Whatever has piled up is handled before the next frame, up to a frame's time.
            let mut first_event = None;
            while let Some(event) = self.terminal.next(patience)? {
                if self.handle(event).is_break() || self.advance()?.is_break() {
                    return Ok(());
                }
                if first_event.get_or_insert_with(Instant::now).elapsed() > FRAME_TIME {
                    break;
                }
                patience = Some(Duration::ZERO);
            }
        }
        Ok(())
    }

    /// Shows a frame, and returns how long it stays true.
    fn draw(&mut self) -> io::Result<Option<Duration>> {
        let autoplay = self.viewer.as_mut().and_then(Viewer::tick);
        let thinking_since = self.thought.as_ref().map(|thought| thought.since);
        let is_moving = self.is_falling()
            || self
                .thought
                .as_ref()
                .is_some_and(|thought| thought.answer.is_some());
        match (&self.viewer, &self.play) {
            (Some(viewer), _) => viewer.draw(|scene| self.terminal.show(scene))?,
            (None, Some(play)) => play.draw(self.sitting, thinking_since, |scene| {
                self.terminal.show(scene)
            })?,
            (None, None) => {}
        }
        let waits = [
            is_moving.then_some(FRAME_TIME),
            thinking_since.map(|_| SPINNER_STEP),
            autoplay,
        ];
        Ok(waits.into_iter().flatten().min())
    }

    fn is_falling(&self) -> bool {
        let gravity = self
            .viewer
            .as_ref()
            .map(|viewer| viewer.gravity)
            .or(self.play.as_ref().map(|play| play.gravity));
        gravity.is_some_and(|gravity| gravity.fall().is_some())
    }

    fn handle(&mut self, event: Event<Message>) -> ControlFlow<()> {
        let thought = self.thought.as_mut();
        match (event, &mut self.viewer, &mut self.play) {
            (Event::Quit, ..) => return Break(()),
            (Event::Message(Message::Answer(ticket, answer)), ..) => {
                if let Some(thought) = thought.filter(|thought| thought.ticket == ticket) {
                    thought.answer = Some(answer);
                }
            }
            (Event::Message(Message::Reviewed(ticket, moves)), Some(viewer), _)
                if thought.is_some_and(|thought| thought.ticket == ticket) =>
            {
                viewer.update(Verdicts::Coming(moves));
            }
            (Event::Key(key), Some(viewer), play) => match viewer.press(key) {
                Some(Exit::Close) if play.is_none() => return Break(()),
                Some(Exit::Close) => self.viewer = None,
                Some(Exit::PlayFrom(moves)) => {
                    self.sitting.branch(moves, play.is_some());
                    let greeting = "Play on from here. The original game stays as it was.";
                    (self.viewer, self.play) = (
                        None,
                        Some(Play::new(self.sitting, Some(greeting), self.look)),
                    );
                }
                None => {}
            },
            (Event::Key(key), None, Some(play)) => play.press(key, self.sitting),
            (Event::Point(column), None, Some(play)) => play.point_at(column),
            (Event::Click(column), None, Some(play)) => play.click(column),
            _ => {}
        }
        Continue(())
    }

    /// Applies the answer and the commands that are ready, and starts whatever needs thinking
    /// about.
    fn advance(&mut self) -> io::Result<ControlFlow<()>> {
        self.rethink()?;
        if !self.is_falling()
            && let Some(answer) = self
                .thought
                .take_if(|thought| thought.answer.is_some())
                .and_then(|done| done.answer)
        {
            match (answer, &mut self.viewer, &mut self.play) {
                (Answer::Review(review), Some(viewer), _) => viewer.update(Verdicts::Ready(review)),
                (Answer::Failed(error), _, None) => return Err(io::Error::other(error)),
                (answer, viewer, Some(play)) => {
                    *viewer = None;
                    play.tell(self.sitting.receive(answer), self.sitting);
                }
                _ => {}
            }
            self.rethink()?;
        }
        while self.viewer.is_none()
            && let Some(play) = &mut self.play
            && let Some(command) = play.next_command(
                self.sitting,
                self.thought.as_ref().map(|thought| thought.since),
            )
        {
            match self.sitting.apply(command) {
                Reply::Quit => return Ok(Break(())),
                Reply::Review => {
                    let (record, numbering) = (self.sitting.record(), self.sitting.numbering());
                    self.viewer = Some(Viewer::new(
                        record,
                        Verdicts::Coming(0),
                        numbering,
                        self.look,
                    ));
                }
                reply => play.tell(reply, self.sitting),
            }
            self.rethink()?;
        }
        Ok(Continue(()))
    }

    /// Keeps the background task in step with what is on the screen.
    fn rethink(&mut self) -> io::Result<()> {
        let wanted = self
            .viewer
            .as_ref()
            .map_or_else(|| self.sitting.task(), Viewer::task);
        if wanted.as_ref() == self.thought.as_ref().map(|thought| &thought.task) {
            return Ok(());
        }
        let ticket = self.thinker.interrupt();
        self.thought = wanted.clone().map(|task| Thought {
            task,
            ticket,
            since: Instant::now(),
            answer: None,
        });
        if let Some(task) = wanted {
            let (thinker, outbox) = (self.thinker.clone(), self.terminal.outbox());
            std::thread::Builder::new().spawn(move || {
                let answer = thinker.think(ticket, &task, |moves| {
                    outbox.send(Message::Reviewed(ticket, moves))
                });
                if let Some(answer) = answer {
                    outbox.send(Message::Answer(ticket, answer));
                }
            })?;
        }
        Ok(())
    }
}
