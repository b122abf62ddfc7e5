//! What can be typed at the prompt.

use std::path::PathBuf;

use connect4::rules::Numbering;

pub const MAX_LINE_BYTES: usize = 4096;

pub const HELP: [(&str, &str); 8] = [
    ("undo", "take a move back"),
    ("redo", "play it again"),
    ("new", "start another game"),
    ("hint", "the best column, and why"),
    ("analysis", "label every column, or stop"),
    ("review", "see where the game turned"),
    ("save FILE", "write a copy of the game"),
    ("quit", "leave; also q or Ctrl-C"),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    /// The column may lie past the board's right edge.
    Play(usize),
    Undo,
    Redo,
    New,
    Hint,
    Analysis,
    Review,
    Save(Option<PathBuf>),
    Yes,
    Help,
    Quit,
    /// A number that no board has, such as `-1`.
    NoSuchColumn,
    TooLong,
    Empty,
    Unknown,
}

impl Command {
    pub fn parse(line: &str, numbering: Numbering) -> Command {
        if line.len() > MAX_LINE_BYTES {
            return Command::TooLong;
        }
        let line = line.trim_start_matches('\u{feff}').trim();
        let digits = line.strip_prefix('-').unwrap_or(line);
        if !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()) {
            let column = line
                .parse()
                .ok()
                .and_then(|number| numbering.column(number));
            return column.map_or(Command::NoSuchColumn, Command::Play);
        }
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        match (word.to_lowercase().as_str(), rest.trim()) {
            ("", _) => Command::Empty,
            ("save", "") => Command::Save(None),
            ("save", file) if !file.contains(char::REPLACEMENT_CHARACTER) => {
                Command::Save(Some(path(file)))
            }
            ("undo", "") => Command::Undo,
            ("redo", "") => Command::Redo,
            ("new" | "rematch", "") => Command::New,
            ("hint", "") => Command::Hint,
            ("analysis", "") => Command::Analysis,
            ("review", "") => Command::Review,
            ("y" | "yes", "") => Command::Yes,
            ("help" | "?", "") => Command::Help,
            ("quit" | "q" | "exit", "") => Command::Quit,
            _ => Command::Unknown,
        }
    }
}

/// People type quotes and `~` here as they would in a shell.
fn path(text: &str) -> PathBuf {
    let unquoted = ['"', '\'']
        .into_iter()
        .find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote));
    let text = unquoted.unwrap_or(text);
    let in_home = text
        .strip_prefix("~/")
        .and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    in_home.unwrap_or_else(|| text.into())
}
