//! From a typed line to a command, by the one table of words, which `help` and the footer read too.

use connect4::record::Name;
use connect4::rules::Numbering;

use self::Moment::{
    Asking, Choosing, Deserted, Linked, Over, Paused, Playing, Proposing, Puzzle, Solved, Starting,
    TakenBack, Timed, Watching,
};
use super::command::{
    ArgumentError, Command, Graphics, ListenAt, Part, Typo, WhichGame, Wish, line_of_talk,
};
use super::digits::digits;
use super::puzzle_supply::{Origin, PuzzleOrder};
use super::setting::{self, SETTINGS, Setting, SettingRow};
use crate::net::DEFAULT_PORT;

pub const MAX_LINE_BYTES: usize = 4096;

const SETTINGS_TITLE: &str = "Settings";

/// Words that `help` lists together.
struct Topic {
    title: &'static str,
    keywords: &'static [Keyword],
    settings: &'static [SettingRow],
}

static TOPICS: &[&Topic] = &[
    &PLAYING,
    &COMPANY,
    &COACH,
    &SAVED_GAMES,
    &GAME_SETTINGS,
    &MORE,
];

static PLAYING: Topic = Topic {
    title: "Playing",
    keywords: &[
        Keyword::alone("yes", "", Command::Yes)
            .also(&["y"])
            .offered(&[Asking]),
        Keyword::alone("no", "", Command::No)
            .also(&["n"])
            .offered(&[Asking]),
        Keyword::alone(
            "swap",
            "take the other side",
            Command::ChooseSide { is_swapped: true },
        )
        .offered(&[Choosing]),
        Keyword::alone(
            "keep",
            "keep your side",
            Command::ChooseSide { is_swapped: false },
        )
        .offered(&[Choosing]),
        Keyword::alone("rematch", "start the next game", Command::New)
            .also(&["new"])
            .offered(&[Over]),
        Keyword::alone("undo", "take a move back", Command::Undo).offered(&[Playing, Linked]),
        Keyword::alone("redo", "play it again", Command::Redo).offered(&[TakenBack]),
        Keyword::alone("pause", "stop the clocks", Command::Pause).offered(&[Timed]),
        Keyword::alone("resign", "give up this game", Command::Resign).offered(&[Playing, Linked]),
    ],
    settings: &[],
};

static COMPANY: Topic = Topic {
    title: "Two machines",
    keywords: &[
        Keyword::with("say hello", "talk to the others", say).also(&["chat"]),
        Keyword::alone("mute", "hear no talk, or again", Command::Mute)
            .also(&["unmute"])
            .offered(&[Watching]),
        Keyword::alone("cancel", "withdraw your request", Command::Cancel).offered(&[Proposing]),
        Keyword::alone("claim", "win if they are gone", Command::Claim).offered(&[Deserted]),
    ],
    settings: &[],
};

static COACH: Topic = Topic {
    title: "The coach",
    keywords: &[
        Keyword::alone("nudge", "what to look for", Command::Advise(Wish::Nudge))
            .offered(&[Puzzle]),
        Keyword::alone(
            "hint",
            "the best move, and why",
            Command::Advise(Wish::Hint),
        )
        .offered(&[Playing, Puzzle]),
        Keyword::alone("why", "show the best line", Command::Advise(Wish::Why)),
        Keyword::alone("threats", "mark them, or stop", Command::Threats),
        Keyword::alone("analysis", "label every column", Command::Analysis),
        Keyword::alone("review", "see where it turned", Command::Review).offered(&[Over]),
    ],
    settings: &[],
};

static SAVED_GAMES: Topic = Topic {
    title: "Saved games",
    keywords: &[
        Keyword::alone("stats", "who has won how often", Command::Stats).offered(&[Over]),
        Keyword::alone("games", "list them", Command::Games).also(&["saved"]),
        Keyword::with("resume NAME", "play on from one", resume).offered(&[Paused]),
        Keyword::with("save FILE", "write a copy of this one", save),
    ],
    settings: &[],
};

static GAME_SETTINGS: Topic = Topic {
    title: SETTINGS_TITLE,
    keywords: &[
        Keyword::alone("menu", "names, bots, settings", Command::Menu)
            .also(&["settings", "options"])
            .offered(&[Starting, Playing, Linked, Over]),
    ],
    settings: SETTINGS,
};

static MORE: Topic = Topic {
    title: "More",
    keywords: &[
        Keyword::with("host", "invite another machine", host),
        Keyword::with("join ADDRESS", "as the host shows it", join),
        Keyword::with("puzzle", "also 5, daily or mine", puzzle),
        Keyword::alone("next", "another puzzle", Command::NextPuzzle)
            .also(&["skip"])
            .offered(&[Puzzle, Solved]),
        Keyword::alone("back", "to your own game", Command::Back).offered(&[Puzzle, Solved]),
        Keyword::alone("setup", "copy a position in", Command::Setup),
        Keyword::alone(
            "board",
            "describe the position",
            Command::Describe(Part::Whole),
        ),
        Keyword::with("graphics text", "or auto, kitty, sixel", graphics),
        Keyword::with("read row 1", "or read column 4", read),
        Keyword::alone("help", "", Command::Help)
            .also(&["?"])
            .offered(&[Starting, Playing, Linked, Over, Watching, Proposing]),
        Keyword::alone("quit", "leave; also q or Ctrl-C", Command::Quit)
            .also(&["q", "exit"])
            .offered(&[
                Starting, Playing, Linked, Over, Paused, Puzzle, Solved, Watching, Proposing,
            ]),
    ],
    settings: &[],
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
    /// The player here is waiting for an answer.
    Proposing,
    /// The game can be claimed.
    Deserted,
    Watching,
    TakenBack,
    Paused,
    Asking,
    /// A side, under the swap rule.
    Choosing,
    Over,
    Puzzle,
    Solved,
}

#[derive(Clone)]
pub struct Keyword {
    /// The word, and an example of what follows it if anything does.
    pub usage: &'static str,
    /// Empty for a word that `help` leaves out.
    pub meaning: &'static str,
    aliases: &'static [&'static str],
    moments: &'static [Moment],
    syntax: Syntax,
}

/// How a word, with what follows it, makes a command.
#[derive(Clone)]
enum Syntax {
    Alone(Command),
    With(ReadArgument),
    Setting(&'static SettingRow),
}

type ReadArgument = fn(&str, Numbering) -> Result<Command, ArgumentError>;

impl Keyword {
    const fn alone(usage: &'static str, meaning: &'static str, command: Command) -> Keyword {
        Keyword::new(usage, meaning, Syntax::Alone(command))
    }

    const fn with(usage: &'static str, meaning: &'static str, read: ReadArgument) -> Keyword {
        Keyword::new(usage, meaning, Syntax::With(read))
    }

    fn setting(row: &'static SettingRow) -> Keyword {
        Keyword::new(row.usage, row.meaning, Syntax::Setting(row)).also(row.aliases)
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

    fn word(&self) -> &'static str {
        setting::first_word(self.usage)
    }

    fn is_spelt(&self, word: &str) -> bool {
        let bare = |word: &str| word.replace(['-', '_', ' '], "");
        bare(self.word()) == bare(word) || self.aliases.contains(&word)
    }

    fn takes_argument(&self) -> bool {
        !matches!(self.syntax, Syntax::Alone(_))
    }

    fn command(&self, argument: &str, numbering: Numbering) -> Result<Command, ArgumentError> {
        match &self.syntax {
            Syntax::Alone(command) => Ok(command.clone()),
            Syntax::With(read) => read(argument, numbering),
            Syntax::Setting(row) => Ok(Command::Set((row.read)(unquoted(argument))?)),
        }
    }
}

impl Topic {
    fn all(&self) -> impl Iterator<Item = Keyword> + use<> {
        let settings = self.settings.iter().map(Keyword::setting);
        self.keywords.iter().cloned().chain(settings)
    }
}

/// How the game is shown, which decides whether some words are of any use.
#[derive(Clone, Copy, PartialEq)]
pub enum Face {
    Screen,
    Lines,
    Speech,
}

/// A part of `help`.
pub struct Section {
    pub title: &'static str,
    pub keywords: Vec<Keyword>,
}

impl Section {
    pub fn is_settings(&self) -> bool {
        self.title == SETTINGS_TITLE
    }
}

/// The words that are wanted `now`, and then the rest of those whose commands `work`.
pub fn help(now: &[&str], face: Face, works: impl Fn(&Command) -> bool) -> Vec<Section> {
    let is_listed = |keyword: &Keyword| {
        let example = keyword
            .usage
            .split_once(' ')
            .map_or("", |(_, example)| example);
        // `join` has no example that is an address, and works where `host` does.
        let command = keyword
            .command(example, Numbering::FromOne)
            .or_else(|_| host("", Numbering::FromOne));
        !keyword.meaning.is_empty()
            && command.is_ok_and(|command| match command {
                Command::Graphics(_) if face != Face::Screen => false,
                Command::Describe(_) if face == Face::Screen => false,
                Command::Set(Setting::Discs(_)) if face == Face::Speech => false,
                command => works(&command),
            })
    };
    let by_ear: &[_] = if face == Face::Speech {
        &["board", "read"]
    } else {
        &[]
    };
    let is_wanted = |keyword: &Keyword| [now, by_ear].concat().contains(&keyword.word());
    let first = Section {
        title: "Now",
        keywords: all().filter(is_listed).filter(is_wanted).collect(),
    };
    let rest = TOPICS.iter().map(|topic| Section {
        title: topic.title,
        keywords: topic
            .all()
            .filter(|keyword| is_listed(keyword) && !is_wanted(keyword))
            .collect(),
    });
    let sections = [first].into_iter().chain(rest);
    sections
        .filter(|section| !section.keywords.is_empty())
        .collect()
}

fn all() -> impl Iterator<Item = Keyword> {
    TOPICS.iter().flat_map(|topic| topic.all())
}

/// The words for the footer.
pub fn offered(moments: &[Moment]) -> Vec<&'static str> {
    let fits = |keyword: &Keyword| {
        keyword
            .moments
            .iter()
            .any(|moment| moments.contains(moment))
    };
    all().filter(fits).map(|keyword| keyword.word()).collect()
}

pub fn parse(line: &str, numbering: Numbering) -> Command {
    read_line(line, numbering).unwrap_or_else(Command::Mistyped)
}

fn read_line(line: &str, numbering: Numbering) -> Result<Command, Typo> {
    if line.len() > MAX_LINE_BYTES {
        return Err(Typo::TooLong);
    }
    let line = line.trim_start_matches('\u{feff}').trim();
    if line.is_empty() {
        return Err(Typo::Empty);
    }
    if let Some(digits) = digits(line) {
        let column = digits
            .parse()
            .ok()
            .and_then(|number| numbering.column(number));
        return column.map(Command::Play).ok_or(Typo::NoSuchColumn);
    } else if line.strip_prefix('-').and_then(digits).is_some() {
        return Err(Typo::NoSuchColumn);
    }
    // What works in the shell works here: `connect4 resume NAME`, `--vs medium`.
    let line = line.strip_prefix("connect4 ").unwrap_or(line).trim_start();
    let line = line.strip_prefix("--").unwrap_or(line);
    let (word, argument) = word_and_argument(line);
    match all().find(|keyword| keyword.is_spelt(&word)) {
        Some(keyword) if keyword.takes_argument() || argument.is_empty() => {
            keyword.command(argument, numbering).map_err(Typo::Argument)
        }
        _ => guess(&word, argument, numbering),
    }
}

/// A word may be typed with a space for its hyphen, as in `first to 3`.
fn word_and_argument(line: &str) -> (String, &str) {
    fn split(text: &str) -> (String, &str) {
        let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        (word.to_lowercase(), rest.trim())
    }
    let (word, argument) = split(line);
    let (second, rest) = split(argument);
    let joined = format!("{word}-{second}");
    if all().any(|keyword| keyword.word() == joined) {
        (joined, rest)
    } else {
        (word, argument)
    }
}

/// The start of a name at the end of a line that is being typed, if one belongs there.
pub fn name_so_far(line: &str) -> Option<&str> {
    let (word, rest) = line.trim_start().split_once(' ')?;
    let last = match word.to_lowercase().as_str() {
        "p1" | "p2" => rest,
        "party" => {
            let after_verb = ["join ", "leave "]
                .iter()
                .find_map(|verb| rest.strip_prefix(verb));
            after_verb.unwrap_or(rest).rsplit(',').next()?
        }
        _ => return None,
    };
    Some(last.trim_start())
}

/// The command that must have been meant, or else a line that is much like the one typed.
fn guess(word: &str, argument: &str, numbering: Numbering) -> Result<Command, Typo> {
    let near = |line: &str| Err(Typo::Near(line.to_owned()));
    match (word, setting::opponent(word)) {
        ("name" | "names", _) => return near("p1 Ada"),
        ("bot" | "bots" | "computer", _) => return near("vs medium"),
        ("replay", _) => return near("review"),
        ("load" | "open", _) if argument.is_empty() => return Ok(Command::Games),
        ("load" | "open", _) => return resume(argument, numbering).map_err(Typo::Argument),
        (_, Ok(opponent)) if !word.contains(':') && argument.is_empty() => {
            return Ok(Command::Set(Setting::Opponent(opponent)));
        }
        _ => {}
    }
    let distances = all().filter_map(|keyword| Some((distance(word, &keyword)?, keyword)));
    let nearest = distances.min_by_key(|&(distance, _)| distance);
    let (_, keyword) = nearest.ok_or(Typo::Unknown)?;
    match keyword.command(argument, numbering) {
        _ if !keyword.takes_argument() => near(keyword.word()),
        // A size or a time bears the guess out, where any text would do for a name.
        Ok(
            command @ Command::Set(
                Setting::Board(_)
                | Setting::FirstTo(_)
                | Setting::Clock(_)
                | Setting::Discs(_)
                | Setting::Start(_),
            ),
        ) => Ok(command),
        Ok(_) => near(format!("{} {argument}", keyword.word()).trim_end()),
        Err(_) => near(keyword.usage),
    }
}

/// How many slips of the finger lie between the two; `None` if they are not alike.
fn distance(typed: &str, keyword: &Keyword) -> Option<usize> {
    let word = keyword.word();
    if typed.len() >= 3 && word.starts_with(typed) {
        return Some(1);
    }
    let allowed = match word.len().min(typed.chars().count() + 1) {
        ..=3 => 0,
        4..=5 => 1,
        _ => 2,
    };
    if typed.len() > 4 * word.len() {
        return None;
    }
    let slips = strsim::osa_distance(typed, word);
    (slips <= allowed).then_some(slips)
}

fn resume(name: &str, _: Numbering) -> Result<Command, ArgumentError> {
    Ok(Command::Resume(match name {
        "" => WhichGame::Unfinished,
        name => WhichGame::called(unquoted(name)),
    }))
}

fn save(file: &str, _: Numbering) -> Result<Command, ArgumentError> {
    // Bytes that were not text would name some other file.
    if file.is_empty() || file.contains(char::REPLACEMENT_CHARACTER) {
        return Err(ArgumentError::File);
    }
    Ok(Command::Save(unquoted(file).to_owned()))
}

fn puzzle(text: &str, _: Numbering) -> Result<Command, ArgumentError> {
    let mut order = PuzzleOrder::default();
    match text.trim_start_matches('-').to_lowercase().as_str() {
        "" => {}
        "daily" => order.origin = Origin::Daily,
        "mine" => order.origin = Origin::Mine,
        length => order.win_in = Some(win_in(length.trim_start_matches("win-in").trim())?),
    }
    Ok(Command::Puzzle(order))
}

pub fn win_in(text: &str) -> Result<usize, ArgumentError> {
    let length = text.parse().ok();
    let length = length.filter(|length| connect4::coach::Puzzle::WIN_IN.contains(length));
    length.ok_or(ArgumentError::WinIn)
}

fn graphics(text: &str, _: Numbering) -> Result<Command, ArgumentError> {
    Graphics::named(text)
        .map(Command::Graphics)
        .ok_or(ArgumentError::Graphics)
}

fn host(text: &str, _: Numbering) -> Result<Command, ArgumentError> {
    let port = match text.trim_start_matches("--port").trim() {
        "" => DEFAULT_PORT,
        port => port.parse().map_err(|_| ArgumentError::Port)?,
    };
    Ok(Command::Host(ListenAt { bind: None, port }))
}

fn join(text: &str, _: Numbering) -> Result<Command, ArgumentError> {
    let only_to_watch = text.contains("--watch");
    let text = text.replace("--watch", "");
    let (invitation, name) = match text.split_once(" --name ") {
        Some((invitation, name)) => (invitation, Some(Name::new(unquoted(name.trim()))?)),
        None => (text.as_str(), None),
    };
    // The whole line that the host shows may have been pasted.
    let invitation = invitation
        .trim()
        .trim_start_matches("connect4 join ")
        .trim()
        .parse()?;
    Ok(Command::Join {
        invitation,
        name,
        only_to_watch,
    })
}

fn say(text: &str, _: Numbering) -> Result<Command, ArgumentError> {
    line_of_talk(text)
        .map(Command::Say)
        .ok_or(ArgumentError::Talk)
}

fn read(text: &str, numbering: Numbering) -> Result<Command, ArgumentError> {
    let text = text.to_lowercase();
    let number = |word| text.strip_prefix(word)?.trim().parse::<usize>().ok();
    let column = number("column").and_then(|number| numbering.column(number));
    let row = number("row").and_then(|number| number.checked_sub(1));
    let part = column.map(Part::Column).or(row.map(Part::Row));
    part.map(Command::Describe).ok_or(ArgumentError::Part)
}

/// People type quotes here as they would in a shell.
fn unquoted(text: &str) -> &str {
    let within = |quote| text.strip_prefix(quote)?.strip_suffix(quote);
    within('"').or(within('\'')).unwrap_or(text)
}
