//! The conversation under a view: the line being typed, and the latest replies.

use connect4::record::printable;
use unicode_segmentation::UnicodeSegmentation;

use crate::repl::{MAX_LINE_BYTES, Refusal, Repl, Reply, Report};
use crate::ui::draw::{Line, Style};
use crate::ui::input::Key;
use crate::ui::sentences::{self, Voice};

/// The line being typed.
#[derive(Default)]
pub struct Prompt {
    /// Grows to just past the limit, which is enough to have it refused.
    typed: String,
}

impl Prompt {
    pub fn text(&self) -> &str {
        &self.typed
    }

    pub fn clear(&mut self) {
        self.typed.clear();
    }

    /// Edits the line, and returns it if the key ends it.
    pub fn press(&mut self, key: Key) -> Option<String> {
        match key {
            Key::Enter => return Some(std::mem::take(&mut self.typed)),
            Key::Backspace => {
                let last = self.typed.grapheme_indices(true).next_back();
                self.typed.truncate(last.map_or(0, |(start, _)| start));
            }
            Key::Ctrl('w') => {
                let space = self.typed.trim_end().rfind(' ');
                self.typed.truncate(space.map_or(0, |space| space + 1));
            }
            Key::Esc | Key::Ctrl('u') => self.clear(),
            Key::Char(c) if self.typed.len() <= MAX_LINE_BYTES => {
                self.typed += &printable(c.encode_utf8(&mut [0; 4]));
            }
            _ => {}
        }
        None
    }
}

/// What the REPL has said lately.
#[derive(Default)]
pub struct Messages {
    /// Each reply replaces it.
    latest: Line,
    /// About the saved files. It outlasts a bot's move, and goes with the next command.
    notice: Line,
    /// Whether the board does not tell the same, and no key has been pressed since.
    is_vital: bool,
}

impl Messages {
    pub fn saying(text: String) -> Messages {
        Messages {
            latest: Line::plain(text),
            ..Messages::default()
        }
    }

    pub fn hear(&mut self, reply: &Reply, repl: &Repl) {
        let sentence = match reply {
            Reply::Thinking => "Thinking...".into(),
            // These show for as long as they are true.
            Reply::Hosting
            | Reply::Left
            | Reply::LinkLost
            | Reply::Proposed(_)
            | Reply::TheyPropose(_)
            | Reply::Refused(Refusal::AnswerFirst(_)) => String::new(),
            Reply::Moved { .. } if repl.is_over() => String::new(),
            _ => match sentences::reply(reply, repl, Voice::Drawn) {
                Some(sentence) => sentence,
                None => return,
            },
        };
        match reply {
            Reply::Report(Report::PartedWays { .. } | Report::Warning(_)) => {
                self.notice = Line::styled(sentence, Style::WARNING)
            }
            Reply::Report(Report::Shelved { .. } | Report::LeftBehind(_)) | Reply::BotIsUnsure => {
                self.notice = Line::plain(sentence)
            }
            // A narrow window has no panel to say it.
            Reply::Rematch => {
                let standing = sentences::standing(repl.record()).join(" ");
                self.latest = Line::plain(format!("{sentence} {standing}"));
            }
            Reply::NoPuzzles { .. } => self.notice = Line::styled(sentence, Style::BOLD),
            Reply::Resumed { .. } => self.latest = Line::plain(sentence),
            _ if reply.changes_the_board() => {
                let next = if repl.is_over() {
                    sentences::what_next(repl.record())
                } else {
                    String::new()
                };
                self.latest = Line::plain(format!("{sentence} {next}").trim());
            }
            _ => self.latest = Line::styled(sentence, Style::BOLD),
        }
        self.is_vital = !reply.changes_the_board();
    }

    pub fn lines(&self) -> Vec<Line> {
        [&self.latest, &self.notice]
            .into_iter()
            .filter(|line| line.width() > 0)
            .cloned()
            .collect()
    }

    /// With what holds of a link to another machine.
    pub fn lines_with_link(&self, repl: &Repl) -> Vec<Line> {
        let link_state = sentences::link_state(repl)
            .into_iter()
            .map(|line| Line::styled(line, Style::BOLD));
        self.lines().into_iter().chain(link_state).collect()
    }

    pub fn is_vital(&self) -> bool {
        self.is_vital
    }

    pub fn mark_seen(&mut self) {
        self.is_vital = false;
    }

    pub fn clear_notice(&mut self) {
        self.notice = Line::default();
    }

    pub fn clear(&mut self) {
        *self = Messages::default();
    }
}
