//! The one table of the words that can be typed. The parser, `help` and the footer all read it.

use connect4::rules::Numbering;

use self::Moment::{
    Asking, Linked, Over, Paused, Playing, Puzzle, Solved, Starting, TakenBack, Timed,
};
use super::command::{Command, ListenAt, Part, Wish};
use super::puzzle_supply::{Origin, PuzzleOrder};
use super::setting::{self, Place, Setting};
use crate::net::DEFAULT_PORT;

/// Words that `help` lists together.
pub struct Topic {
    pub title: &'static str,
    keywords: &'static [Keyword],
}

pub static TOPICS: &[&Topic] = &[&PLAYING, &COACH, &SAVED_GAMES, &SETUP, &TWO_MACHINES, &MORE];

static PLAYING: Topic = Topic {
    title: "Playing",
    keywords: &[
        Keyword::alone("yes", "", Command::Yes)
            .also(&["y"])
            .offered(&[Asking]),
        Keyword::alone("no", "", Command::No)
            .also(&["n"])
            .offered(&[Asking]),
        Keyword::alone("rematch", "the other one starts", Command::New).offered(&[Over]),
        Keyword::alone("undo", "take a move back", Command::Undo).offered(&[Playing, Linked]),
        Keyword::alone("redo", "play it again", Command::Redo).offered(&[TakenBack]),
        Keyword::alone("pause", "stop the clocks", Command::Pause).offered(&[Timed]),
        Keyword::alone("resign", "give up this game", Command::Resign).offered(&[Playing, Linked]),
        Keyword::alone("new", "start another game", Command::New),
    ],
};

static COACH: Topic = Topic {
    title: "The coach",
    keywords: &[
        Keyword::alone("nudge", "what to look for", Command::Advise(Wish::Nudge))
            .offered(&[Puzzle]),
        Keyword::alone(
            "hint",
            "the best column, and why",
            Command::Advise(Wish::Hint),
        )
        .offered(&[Playing, Puzzle]),
        Keyword::alone("why", "show the best line", Command::Advise(Wish::Why)),
        Keyword::alone("threats", "mark them, or stop", Command::Threats),
        Keyword::alone("analysis", "label every column", Command::Analysis),
        Keyword::alone("review", "see where it turned", Command::Review).offered(&[Over]),
    ],
};

static SAVED_GAMES: Topic = Topic {
    title: "Saved games",
    keywords: &[
        Keyword::alone("games", "list them", Command::Games),
        Keyword::with("resume NAME", "play on from one", resume).offered(&[Paused]),
        Keyword::with("save FILE", "write a copy of this one", save),
    ],
};

pub static SETUP: Topic = Topic {
    title: "Set-up",
    keywords: &[
        Keyword::alone("menu", "all of these at a glance", Command::Menu)
            .also(&["settings", "options"])
            .offered(&[Starting, Playing, Linked, Over]),
        Keyword::setting("p1 Ada", "the first player's name", |text| {
            name(Place::P1, text)
        }),
        Keyword::setting("p2 Bo", "the second's", |text| name(Place::P2, text)),
        Keyword::setting("vs medium", "play a bot, or vs human", opponent),
        Keyword::setting("size 8x7", "columns by rows", size),
        Keyword::setting("connect 5", "discs in a winning line", connect),
        Keyword::setting("first-to 3", "play a series, or off", first_to),
        Keyword::setting("clock 3+2", "minutes+seconds, or off", clock),
        Keyword::setting("discs safe", "or any two colours", discs).also(&["colours", "colors"]),
    ],
};

static TWO_MACHINES: Topic = Topic {
    title: "Two machines",
    keywords: &[
        Keyword::with("host", "let a friend join", host),
        Keyword::with("join ADDRESS", "as the host shows it", join),
    ],
};

static MORE: Topic = Topic {
    title: "More",
    keywords: &[
        Keyword::with("puzzle", "also 5, daily or mine", puzzle),
        Keyword::alone("next", "", Command::NextPuzzle)
            .also(&["skip"])
            .offered(&[Puzzle, Solved]),
        Keyword::alone("back", "", Command::Back).offered(&[Puzzle, Solved]),
        Keyword::alone("setup", "copy a position in", Command::Setup),
        Keyword::alone(
            "board",
            "describe the position",
            Command::Describe(Part::Whole),
        ),
        Keyword::with("read row 1", "or read column 4", read),
        Keyword::alone("help", "", Command::Help)
            .also(&["?"])
            .offered(&[Starting, Playing, Linked, Over]),
        Keyword::alone("quit", "leave; also q or Ctrl-C", Command::Quit)
            .also(&["q", "exit"])
            .offered(&[Starting, Playing, Linked, Over, Paused, Puzzle, Solved]),
    ],
};

/// When the footer offers a word. Several can hold at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Moment {
    /// The board is empty.
    Starting,
    Playing,
    Timed,
    /// The game is on, against another machine.
    Linked,
    TakenBack,
    Paused,
    Asking,
    Over,
    Puzzle,
    Solved,
}

pub struct Keyword {
    /// The word, and an example of what follows it if anything does.
    pub usage: &'static str,
    /// Empty for a word that `help` leaves out.
    pub meaning: &'static str,
    aliases: &'static [&'static str],
    moments: &'static [Moment],
    syntax: Syntax,
}

/// How a word, with what follows it, makes a command. An error says what is allowed.
enum Syntax {
    Alone(Command),
    With(fn(&str, Numbering) -> Result<Command, String>),
    Setting(fn(&str) -> Result<Setting, String>),
}

impl Keyword {
    const fn alone(usage: &'static str, meaning: &'static str, command: Command) -> Keyword {
        Keyword::new(usage, meaning, Syntax::Alone(command))
    }

    const fn with(
        usage: &'static str,
        meaning: &'static str,
        read: fn(&str, Numbering) -> Result<Command, String>,
    ) -> Keyword {
        Keyword::new(usage, meaning, Syntax::With(read))
    }

    const fn setting(
        usage: &'static str,
        meaning: &'static str,
        read: fn(&str) -> Result<Setting, String>,
    ) -> Keyword {
        Keyword::new(usage, meaning, Syntax::Setting(read))
    }

    const fn new(usage: &'static str, meaning: &'static str, syntax: Syntax) -> Keyword {
        Keyword {
            usage,
            meaning,
            aliases: &[],
            moments: &[],
            syntax,
        }
    }

    const fn also(mut self, aliases: &'static [&'static str]) -> Keyword {
        self.aliases = aliases;
        self
    }

    const fn offered(mut self, moments: &'static [Moment]) -> Keyword {
        self.moments = moments;
        self
    }

    pub fn word(&self) -> &'static str {
        self.usage
            .split_once(' ')
            .map_or(self.usage, |(word, _)| word)
    }

    pub fn is_spelt(&self, word: &str) -> bool {
        self.word() == word || self.aliases.contains(&word)
    }

    pub fn takes_argument(&self) -> bool {
        !matches!(self.syntax, Syntax::Alone(_))
    }

    /// An error says what may follow the word.
    pub fn command(&self, argument: &str, numbering: Numbering) -> Result<Command, String> {
        match &self.syntax {
            Syntax::Alone(command) => Ok(command.clone()),
            Syntax::With(read) => read(argument, numbering),
            Syntax::Setting(read) => read(argument).map(Command::Set),
        }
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

pub fn all() -> impl Iterator<Item = &'static Keyword> {
    TOPICS.iter().flat_map(|topic| topic.keywords)
}

/// The words for the footer.
pub fn offered(moments: &[Moment]) -> Vec<&'static str> {
    let fits = |keyword: &&Keyword| {
        keyword
            .moments
            .iter()
            .any(|moment| moments.contains(moment))
    };
    all().filter(fits).map(Keyword::word).collect()
}

fn name(place: Place, text: &str) -> Result<Setting, String> {
    setting::name(unquoted(text)).map(|name| Setting::Name(place, name))
}

fn opponent(text: &str) -> Result<Setting, String> {
    setting::opponent(unquoted(text)).map(Setting::Opponent)
}

fn size(text: &str) -> Result<Setting, String> {
    setting::size(text).map(Setting::Size)
}

fn connect(text: &str) -> Result<Setting, String> {
    setting::connect(text).map(Setting::Connect)
}

fn first_to(text: &str) -> Result<Setting, String> {
    setting::first_to(text).map(Setting::FirstTo)
}

fn clock(text: &str) -> Result<Setting, String> {
    setting::clock(text).map(Setting::Clock)
}

fn discs(text: &str) -> Result<Setting, String> {
    setting::discs(text).map(Setting::Discs)
}

fn resume(name: &str, _: Numbering) -> Result<Command, String> {
    Ok(Command::Resume(
        (!name.is_empty()).then(|| unquoted(name).to_owned()),
    ))
}

fn save(file: &str, _: Numbering) -> Result<Command, String> {
    // Bytes that were not text would name some other file.
    if file.is_empty() || file.contains(char::REPLACEMENT_CHARACTER) {
        return Err("name a file, as in: save game.txt".into());
    }
    Ok(Command::Save(unquoted(file).to_owned()))
}

fn puzzle(text: &str, _: Numbering) -> Result<Command, String> {
    let mut order = PuzzleOrder::default();
    match text.trim_start_matches('-').to_lowercase().as_str() {
        "" => {}
        "daily" => order.origin = Origin::Daily,
        "mine" => order.origin = Origin::Mine,
        length => order.win_in = Some(setting::win_in(length.trim_start_matches("win-in").trim())?),
    }
    Ok(Command::Puzzle(order))
}

fn host(text: &str, _: Numbering) -> Result<Command, String> {
    let port = match text.trim_start_matches("--port").trim() {
        "" => DEFAULT_PORT,
        port => port
            .parse()
            .map_err(|_| "type host alone, or with a port from 0 to 65535")?,
    };
    Ok(Command::Host(ListenAt { bind: None, port }))
}

fn join(text: &str, _: Numbering) -> Result<Command, String> {
    let (invitation, name) = match text.split_once(" --name ") {
        Some((invitation, name)) => (invitation, Some(setting::name(unquoted(name.trim()))?)),
        None => (text, None),
    };
    // The whole line that the host shows may have been pasted.
    let invitation = invitation.trim_start_matches("connect4 join ");
    let invitation = invitation.parse().map_err(|error| format!("{error}"))?;
    Ok(Command::Join { invitation, name })
}

fn read(text: &str, numbering: Numbering) -> Result<Command, String> {
    let text = text.to_lowercase();
    let number = |word| text.strip_prefix(word)?.trim().parse::<usize>().ok();
    let column = number("column").and_then(|number| numbering.column(number));
    let row = number("row").and_then(|number| number.checked_sub(1));
    let part = column.map(Part::Column).or(row.map(Part::Row));
    part.map(Command::Describe)
        .ok_or("type read column 4, or read row 1 for the bottom row".into())
}

/// People type quotes here as they would in a shell.
fn unquoted(text: &str) -> &str {
    let within = |quote| text.strip_prefix(quote)?.strip_suffix(quote);
    within('"').or(within('\'')).unwrap_or(text)
}
