//! The conversation under a view: the line being typed, and the latest replies.

use connect4::record::{Name, printable};
use unicode_segmentation::UnicodeSegmentation;

use crate::evening::{Naming, News};
use crate::repl::{Event, MAX_LINE_BYTES, Refusal, Repl, Reply, Report, name_so_far};
use crate::session::Session;
use crate::ui::draw::{Line, Style};
use crate::ui::input::Key;
use crate::ui::sentences::{self, Voice};

/// The line being typed.
#[derive(Default)]
pub struct Prompt {
    /// Grows to just past the limit, which is enough to have it refused.
    typed: String,
    /// The people who have played here, once a name is being typed.
    known_names: Option<Vec<Name>>,
}

impl Prompt {
    pub fn text(&self) -> &str {
        &self.typed
    }

    pub fn clear(&mut self) {
        self.typed.clear();
    }

    /// With the start of a line in place.
    pub fn starting_with(text: &str) -> Prompt {
        Prompt {
            typed: text.to_owned(),
            known_names: None,
        }
    }

    /// Comes after each key.
    pub fn look_up_names(&mut self, session: &Session) {
        let known = self.known_names.take();
        self.known_names =
            name_so_far(&self.typed).map(|_| known.unwrap_or_else(|| session.known_names()));
    }

    /// Finishes the name that is being typed, and says whether there was one to finish.
    pub fn complete(&mut self) -> bool {
        let Some(name) = self.completions().next().cloned() else {
            return false;
        };
        let start = self.typed.len() - name_so_far(&self.typed).map_or(0, str::len);
        self.typed.replace_range(start.., name.as_str());
        true
    }

    /// `Tab: Ada   Adam  Adele`, while there is a name to finish.
    pub fn suggestion(&self, width: usize) -> Option<Line> {
        let mut names = self.completions().take(8);
        let first = Line::dim("Tab: ") + Line::bold(names.next()?.as_str());
        let others = names.map(|name| Line::dim(format!("  {name}")));
        Some((first + others.sum()).clipped(width))
    }

    fn completions(&self) -> impl Iterator<Item = &Name> {
        let so_far = name_so_far(&self.typed);
        let start = so_far.map(|text| Name::new(text).map_or(String::new(), |name| name.folded()));
        self.known_names.iter().flatten().filter(move |name| {
            so_far != Some(name.as_str())
                && start
                    .as_ref()
                    .is_some_and(|start| name.folded().starts_with(start))
        })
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

/// Does what `line` would do at the prompt.
pub fn type_line(line: &str, session: &mut Session) {
    session.send(Event::Command(session.repl().read(line)));
}

/// What the REPL has said lately.
#[derive(Default)]
pub struct Messages {
    /// Each reply replaces it.
    latest: Line,
    /// About the saved files or the company. It outlasts a bot's move, and goes with the next command.
    notice: Line,
    /// Whether the board does not tell the same, and no key has been pressed since.
    is_vital: bool,
}

impl Messages {
    pub fn saying(text: impl Into<String>) -> Messages {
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
            | Reply::LongGone
            | Reply::Knocked
            | Reply::Proposed(_)
            | Reply::TheyPropose(_)
            | Reply::Refused(Refusal::AnswerFirst(_)) => String::new(),
            Reply::Game(News::Moved { .. }) if repl.is_over() => String::new(),
            _ => match sentences::reply(reply, repl, Voice::Drawn) {
                Some(sentence) => sentence,
                None => return,
            },
        };
        if *reply == Reply::Report(Report::Overtaken) {
            self.latest = Line::default();
        }
        match reply {
            Reply::Report(Report::Overtaken | Report::Warning(_)) => {
                self.notice = Line::styled(sentence, Style::WARNING)
            }
            Reply::Report(Report::Shelved { .. } | Report::SeriesIsOver)
            | Reply::WatcherCame(_)
            | Reply::WatcherLeft(_)
            | Reply::Said(_)
            | Reply::BotIsUnsure => self.notice = Line::plain(sentence),
            // A narrow window has no panel to say it.
            Reply::Game(News::Rematch) => {
                let standing = sentences::standing(repl.snapshot()).join(" ");
                self.latest = Line::plain(format!("{sentence} {standing}"));
            }
            Reply::NoPuzzles { .. } => self.notice = Line::bold(sentence),
            Reply::Resumed { .. } => self.latest = Line::plain(sentence),
            _ if !reply.changes_the_board() => self.latest = Line::bold(sentence),
            _ if repl.is_over() && !repl.is_watching() => {
                let next = sentences::after_the_game(repl.snapshot());
                self.latest = Line::plain(format!("{sentence} {next}").trim());
            }
            _ => self.latest = Line::plain(sentence.trim()),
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

    pub fn lines_with_link(&self, repl: &Repl) -> Vec<Line> {
        [self.lines(), link_lines(repl)].concat()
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

/// What holds of a link to another machine.
pub fn link_lines(repl: &Repl) -> Vec<Line> {
    sentences::link_state(repl)
        .into_iter()
        .map(Line::bold)
        .collect()
}
