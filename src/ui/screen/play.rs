//! The board with a prompt under it.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use connect4::rules::{Player, Status};
use crossterm::event::{KeyCode, KeyEvent};

use super::animation::{Gravity, spinner};
use super::prompt::Prompt;
use super::scoreboard::Scoreboard;
use crate::repl::{Command, HELP, Reply, Sitting, phrases};
use crate::ui::draw::{BoardView, Line, Look, Pointer, Scene, Style};

/// Once a bot has thought this long, `quit` and `undo` no longer wait behind moves typed ahead.
const PATIENCE: Duration = Duration::from_millis(500);
const MOST_TYPED_AHEAD: usize = 1024;

pub struct Play {
    look: Look,
    prompt: Prompt,
    /// Commands not yet applied, because a move among them has to wait for the bot's.
    queue: VecDeque<Command>,
    aim: usize,
    /// Whether Enter alone would drop a disc. Every move disarms it, so a second Enter does
    /// nothing.
    is_armed: bool,
    message: Line,
    shows_help: bool,
    pub gravity: Gravity,
}

impl Play {
    pub fn new(sitting: &Sitting, greeting: Option<&str>, look: Look) -> Play {
        let range = phrases::column_range(sitting.game(), sitting.numbering());
        let welcome = match greeting {
            Some(greeting) => greeting.to_owned(),
            None if sitting.is_over() => phrases::REMATCH_OFFER.into(),
            None => format!("Type a column from {range}, then Enter."),
        };
        Play {
            look,
            prompt: Prompt::default(),
            queue: VecDeque::new(),
            aim: sitting.game().rules().columns() / 2,
            is_armed: false,
            message: Line::plain(welcome),
            shows_help: false,
            gravity: Gravity::default(),
        }
    }

    pub fn press(&mut self, key: KeyEvent, sitting: &Sitting) {
        self.shows_help = false;
        let last = sitting.game().rules().columns() - 1;
        let from = self.typed_column(sitting).unwrap_or(self.aim);
        let is_blank = self.prompt.text().is_empty();
        let aim = match key.code {
            KeyCode::Left => from.saturating_sub(1),
            KeyCode::Right => last.min(from + 1),
            KeyCode::Up | KeyCode::Down => from,
            KeyCode::Home => 0,
            KeyCode::End => last,
            KeyCode::Char(' ') if is_blank && self.is_armed => {
                return self.enqueue(Command::Play(self.aim));
            }
            KeyCode::Char(' ') if is_blank => return,
            _ => {
                match self.prompt.press(key) {
                    Some(line) if line.is_empty() && self.is_armed => {
                        self.enqueue(Command::Play(self.aim))
                    }
                    Some(line) => self.enqueue(Command::parse(&line, sitting.numbering())),
                    // A number takes over from the aim, even if it is then erased.
                    None => {
                        self.is_armed &= self.prompt.text().is_empty() && key.code != KeyCode::Esc
                    }
                }
                return;
            }
        };
        if self.typed_column(sitting).is_some() {
            self.prompt.clear();
        }
        self.point_at(aim);
    }

    pub fn point_at(&mut self, column: usize) {
        (self.aim, self.is_armed) = (column, true);
    }

    pub fn click(&mut self, column: usize) {
        if !std::mem::take(&mut self.shows_help) {
            self.prompt.clear();
            self.enqueue(Command::Play(column));
        }
    }

    fn enqueue(&mut self, command: Command) {
        self.is_armed = false;
        if self.queue.len() < MOST_TYPED_AHEAD {
            self.queue.push_back(command);
        }
    }

    /// The next command that can be applied now.
    pub fn next_command(
        &mut self,
        sitting: &Sitting,
        thinking_since: Option<Instant>,
    ) -> Option<Command> {
        if sitting.is_bots_turn() && matches!(self.queue.front()?, Command::Play(_) | Command::Hint)
        {
            thinking_since.filter(|since| since.elapsed() > PATIENCE)?;
            let urgent = self
                .queue
                .iter()
                .position(|command| matches!(command, Command::Quit | Command::Undo))?;
            self.queue.drain(..urgent);
        }
        let command = self.queue.pop_front()?;
        if let Command::Play(column) = command
            && column < sitting.game().rules().columns()
            && !self.is_armed
        {
            self.aim = column;
        }
        Some(command)
    }

    pub fn tell(&mut self, reply: Reply, sitting: &Sitting) {
        self.message = match reply {
            Reply::Moved(text) => {
                self.gravity = Gravity::drop_last_disc(sitting.game(), self.look);
                Line::plain(if sitting.is_over() {
                    phrases::REMATCH_OFFER.into()
                } else {
                    text
                })
            }
            Reply::Changed(text) => {
                self.gravity = Gravity::default();
                Line::plain(text)
            }
            Reply::Said(text) => Line::styled(text, Style::BOLD),
            Reply::Hint { column, text } => {
                self.point_at(column);
                Line::styled(text, Style::BOLD)
            }
            Reply::Help => {
                self.shows_help = true;
                Line::styled("Any key shows the board again.", Style::DIM)
            }
            Reply::Waiting => Line::plain("Thinking..."),
            Reply::Analysed | Reply::Review | Reply::Quit => return,
        };
    }

    fn typed_column(&self, sitting: &Sitting) -> Option<usize> {
        match Command::parse(self.prompt.text(), sitting.numbering()) {
            Command::Play(column) if column < sitting.game().rules().columns() => Some(column),
            _ => None,
        }
    }

    pub fn draw<T>(
        &self,
        sitting: &Sitting,
        thinking_since: Option<Instant>,
        show: impl FnOnce(Scene) -> T,
    ) -> T {
        let (game, look) = (sitting.game(), self.look);
        let active = match sitting.record().status() {
            Status::InProgress => Some(game.turn()),
            Status::Won(winner) => Some(winner),
            Status::Draw => None,
        };
        let figures = Some(Player::BOTH.map(|player| sitting.wins(player).into()));
        let scoreboard = Scoreboard {
            record: sitting.record(),
            active,
            figures,
            look,
        };
        let pointer = match self.typed_column(sitting) {
            _ if sitting.is_over() || sitting.is_bots_turn() => None,
            Some(column) => Some((column, Pointer::Disc(game.turn()))),
            None => Some((
                self.aim,
                if self.is_armed {
                    Pointer::Disc(game.turn())
                } else {
                    Pointer::Resting
                },
            )),
        };
        let aim_keys = look.glyph("←→", "arrows");
        let keys = [
            ("undo", ""),
            ("redo", ""),
            ("new", ""),
            ("help", ""),
            ("quit", ""),
        ];
        show(Scene {
            board: BoardView {
                pointers: pointer.into_iter().collect(),
                fall: self.gravity.fall(),
                labels: sitting.shows_analysis().then(|| sitting.analysis()),
                ..BoardView::of(game, sitting.numbering())
            },
            panel: &|width| scoreboard.panel(width),
            headline: &|width| scoreboard.headline(width),
            message: self.message.clone(),
            footer: &|width| vec![self.prompt_line(sitting, &scoreboard, thinking_since, width)],
            has_cursor: true,
            keys: &|width| match sitting.autosave().trouble() {
                Some(warning) => Line::styled(warning, Style::WARNING),
                None if width < 64 => Line::keys(&keys, width),
                None => Line::keys(
                    &[&[(aim_keys, "aim"), ("Enter", "drop  ")], &keys[..]].concat(),
                    width,
                ),
            },
            page: self.shows_help.then(|| help_page(sitting, look)),
        })
    }

    /// Whose turn it is, or the result, and then what has been typed.
    fn prompt_line(
        &self,
        sitting: &Sitting,
        scoreboard: &Scoreboard,
        thinking: Option<Instant>,
        width: usize,
    ) -> Line {
        let spinner = thinking
            .map(|since| format!(" {}", spinner(since, self.look)))
            .unwrap_or_default();
        let state = match sitting.record().status() {
            Status::Won(_) => " wins!".into(),
            Status::Draw => "It is a draw.".into(),
            Status::InProgress if sitting.is_bots_turn() => format!(" is thinking{spinner}"),
            Status::InProgress => format!(" to move{spinner}"),
        };
        let state = Line::styled(format!("{state} > "), Style::BOLD);
        let name_width = width.saturating_sub(state.width() + 6).clamp(4, 44);
        let name = scoreboard
            .active
            .map(|player| scoreboard.player(player, name_width))
            .unwrap_or_default();
        let lead = (name + state).clipped(width.saturating_sub(4));
        let room = width.saturating_sub(lead.width() + 1);
        lead + Line::plain(self.prompt.text()).tail(room)
    }
}

fn help_page(sitting: &Sitting, look: Look) -> Vec<Line> {
    let range = phrases::column_range(sitting.game(), sitting.numbering());
    let moves = [
        (range.as_str(), "then Enter: drop a disc"),
        (look.glyph("← → ↓", "arrows"), "aim, then Enter; or click"),
    ];
    let line = |(word, meaning): (&str, &str)| {
        Line::styled(word, Style::BOLD).fitted(11) + Line::plain(meaning)
    };
    moves.into_iter().chain(HELP).map(line).collect()
}
