//! The one table of the words that can be typed. The parser, `help` and the footer all read it.

use connect4::rules::Numbering;

use super::command::{Command, Typo};

pub const MAX_LINE_BYTES: usize = 4096;

/// When the footer offers a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Moment {
    Playing,
    Over,
}

const ALWAYS: &[Moment] = &[Moment::Playing, Moment::Over];

/// Words that `help` lists together.
pub struct Topic {
    pub keywords: &'static [Keyword],
}

pub static TOPICS: &[Topic] = &[
    Topic {
        keywords: &[
            Keyword::new("undo", "take a move back", |_| Ok(Command::Undo)).offered(ALWAYS),
            Keyword::new("redo", "play it again", |_| Ok(Command::Redo)).offered(ALWAYS),
            Keyword::new("new", "start another game", |_| Ok(Command::New))
                .also(&["rematch"])
                .offered(ALWAYS),
        ],
    },
    Topic {
        keywords: &[
            Keyword::new("hint", "the best column, and why", |_| Ok(Command::Hint)),
            Keyword::new("analysis", "label every column, or stop", |_| {
                Ok(Command::Analysis)
            }),
            Keyword::new("review", "see where the game turned", |_| {
                Ok(Command::Review)
            }),
        ],
    },
    Topic {
        keywords: &[
            Keyword::new("save FILE", "write a copy of the game", save),
            Keyword::new("yes", "", |_| Ok(Command::Yes)).also(&["y"]),
            Keyword::new("no", "", |_| Ok(Command::No)).also(&["n"]),
            Keyword::new("help", "list these", |_| Ok(Command::Help))
                .also(&["?"])
                .offered(ALWAYS),
            Keyword::new("quit", "leave; also q or Ctrl-C", |_| Ok(Command::Quit))
                .also(&["q", "exit"])
                .offered(ALWAYS),
        ],
    },
];

/// Makes a command of what follows the word.
type ArgumentReader = fn(&str) -> Result<Command, Typo>;

pub struct Keyword {
    /// The word, and an example of what follows it if anything does.
    pub usage: &'static str,
    /// Empty for a word that `help` leaves out.
    pub meaning: &'static str,
    aliases: &'static [&'static str],
    moments: &'static [Moment],
    read: ArgumentReader,
}

impl Keyword {
    const fn new(usage: &'static str, meaning: &'static str, read: ArgumentReader) -> Keyword {
        Keyword {
            usage,
            meaning,
            aliases: &[],
            moments: &[],
            read,
        }
    }

    const fn also(self, aliases: &'static [&'static str]) -> Keyword {
        Keyword { aliases, ..self }
    }

    const fn offered(self, moments: &'static [Moment]) -> Keyword {
        Keyword { moments, ..self }
    }

    fn word(&self) -> &'static str {
        self.usage
            .split_once(' ')
            .map_or(self.usage, |(word, _)| word)
    }

    fn takes_argument(&self) -> bool {
        self.usage.contains(' ')
    }

    fn is_spelt(&self, word: &str) -> bool {
        self.word() == word || self.aliases.contains(&word)
    }
}

impl Topic {
    /// The words that `help` shows.
    pub fn listed(&self) -> impl Iterator<Item = &'static Keyword> + use<> {
        self.keywords
            .iter()
            .filter(|keyword| !keyword.meaning.is_empty())
    }
}

fn all() -> impl Iterator<Item = &'static Keyword> {
    TOPICS.iter().flat_map(|topic| topic.keywords)
}

/// The words for the footer.
pub fn offered(moment: Moment) -> impl Iterator<Item = &'static str> {
    all()
        .filter(move |keyword| keyword.moments.contains(&moment))
        .map(Keyword::word)
}

pub fn parse(line: &str, numbering: Numbering) -> Command {
    read(line, numbering).unwrap_or_else(Command::Mistyped)
}

fn read(line: &str, numbering: Numbering) -> Result<Command, Typo> {
    if line.len() > MAX_LINE_BYTES {
        return Err(Typo::TooLong);
    }
    let line = line.trim_start_matches('\u{feff}').trim();
    if line.is_empty() {
        return Err(Typo::Empty);
    }
    let digits = line.strip_prefix('-').unwrap_or(line);
    if !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()) {
        let column = line
            .parse()
            .ok()
            .and_then(|number| numbering.column(number));
        return column.map(Command::Play).ok_or(Typo::NoSuchColumn);
    }
    let (word, argument) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let word = word.to_lowercase();
    match all().find(|keyword| keyword.is_spelt(&word)) {
        Some(keyword) if keyword.takes_argument() || argument.is_empty() => {
            (keyword.read)(argument.trim())
        }
        _ => Err(Typo::Unknown),
    }
}

fn save(file: &str) -> Result<Command, Typo> {
    // Bytes that were not text would name some other file.
    if file.is_empty() || file.contains(char::REPLACEMENT_CHARACTER) {
        return Err(Typo::Argument("name a file, as in: save game.txt".into()));
    }
    Ok(Command::Save(file.to_owned()))
}
