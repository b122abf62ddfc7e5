//! What the menu offers. Every choice is a line that could have been typed at the prompt.

use connect4::bots::Level;
use connect4::record::{Colour, Record};
use connect4::rules::Rules;

use crate::repl::setting::SAFE_COLOURS;
use crate::repl::{Place, Presence, Repl, auto, configure};
use crate::ui::draw::{Disc, Line, Look};

const SIZES: [&str; 6] = ["5x4", "6x5", "7x6", "8x7", "9x7", "10x8"];
const SERIES: [&str; 5] = ["off", "2", "3", "5", "10"];
const CLOCKS: [&str; 6] = ["off", "0:30+1", "1", "3+2", "5", "10+5"];
const OPPONENTS: [&str; 7] = [
    "human", "auto", "random", "easy", "medium", "hard", "perfect",
];
const LONGEST_LINE_OFFERED: usize = 6;

pub struct Entry {
    pub word: &'static str,
    /// The word, or for a person's own colour their name.
    pub label: String,
    /// Shown while the entry is selected.
    pub advice: &'static str,
    pub choices: Vec<Choice>,
}

pub struct Choice {
    pub label: String,
    /// Drawn before the label.
    pub sample: Line,
    pub is_current: bool,
    pub action: Action,
}

pub enum Action {
    Type(String),
    /// The person types what follows the entry's word.
    Ask,
}

impl Entry {
    pub fn is_only_typed(&self) -> bool {
        self.choices
            .iter()
            .all(|choice| matches!(choice.action, Action::Ask))
    }

    /// Where the selection starts.
    pub fn current(&self) -> usize {
        self.choices
            .iter()
            .position(|choice| choice.is_current)
            .unwrap_or(0)
    }
}

impl Choice {
    fn new(label: impl Into<String>, action: Action) -> Choice {
        Choice {
            label: label.into(),
            sample: Line::default(),
            is_current: false,
            action,
        }
    }
}

/// With a player on another machine, only a name and the colours are one's own to change.
pub fn entries(repl: &Repl, look: Look) -> Vec<Entry> {
    let mut entries = all_entries(repl.record(), look);
    if let (Some(peer), Some(remote)) = (repl.peer(), repl.record().remote) {
        let their_name = ["p1", "p2"][Place::of(remote.side, repl.record()) as usize];
        entries.retain(|entry| match entry.word {
            "p1" | "p2" | "discs" => entry.word != their_name,
            "vs" | "games" | "host" | "join" => peer.presence() != Presence::Here,
            "puzzle" => false,
            _ => peer.is_set_up_open(),
        });
    }
    entries
}

fn all_entries(record: &Record, look: Look) -> Vec<Entry> {
    let rules = record.game.rules();
    let size = format!("{}x{}", rules.columns(), rules.rows());
    let lengths = Rules::MIN_SIDE..=rules.columns().max(rules.rows()).min(LONGEST_LINE_OFFERED);
    let first_to = record
        .series
        .and_then(|series| series.first_to)
        .map(|wins| wins.to_string());
    let clock = record.clock.map(|clock| clock.control.to_string());
    let or_off = |value: Option<String>| value.unwrap_or("off".into());
    vec![
        name("p1", Place::P1, record),
        name("p2", Place::P2, record),
        pairs(record, look),
        colour(Place::P1, record, look),
        colour(Place::P2, record, look),
        values(
            "vs",
            "auto finds your level; other takes level-1 to level-10. It starts a new score.",
            OPPONENTS,
            &opponent(record),
        ),
        values(
            "size",
            "Columns by rows, from 3 to 20. It starts a new game.",
            SIZES,
            &size,
        ),
        values(
            "connect",
            "How many in a line win. It starts a new game.",
            lengths,
            &rules.connect().to_string(),
        ),
        values(
            "first-to",
            "How many wins take the series.",
            SERIES,
            &or_off(first_to),
        ),
        values(
            "clock",
            "Minutes for each side, plus seconds a move. It starts a new game.",
            CLOCKS,
            &or_off(clock),
        ),
        action("new", "This one stays saved.", "start another game"),
        puzzles(),
        action(
            "setup",
            "From a real board, or pasted as a grid.",
            "copy a position in",
        ),
        action(
            "games",
            "Every game is saved as it is played.",
            "pick a saved game",
        ),
        action(
            "host",
            "A friend on another machine plays this game with you.",
            "invite a friend",
        ),
        Entry {
            word: "join",
            label: "join".into(),
            advice: "Type or paste what your friend's screen shows.",
            choices: vec![Choice::new("go to a friend's game", Action::Ask)],
        },
    ]
}

fn name(word: &'static str, place: Place, record: &Record) -> Entry {
    let name = Line::shortened(record.name(place.side(record)).as_str(), 40);
    Entry {
        word,
        label: word.into(),
        advice: "Type a name, then Enter.",
        choices: vec![Choice::new(name, Action::Ask)],
    }
}

/// Taking the other person's colour swaps the two.
fn colour(place: Place, record: &Record, look: Look) -> Entry {
    let discs = Disc::by_place(record);
    let own = discs[place as usize];
    let choice = |colour: Colour| {
        let mut colours = discs.map(|disc| {
            if disc.colour == colour {
                own.colour
            } else {
                disc.colour
            }
        });
        colours[place as usize] = colour;
        Choice {
            sample: look.dot(Disc { colour, ..own }),
            is_current: colour == own.colour,
            ..Choice::new(
                colour.name(),
                Action::Type(format!("discs {} {}", colours[0], colours[1])),
            )
        }
    };
    Entry {
        word: "discs",
        label: format!(
            " {}",
            Line::shortened(record.name(place.side(record)).as_str(), 8)
        ),
        advice: "Each of you keeps a colour through rematches.",
        choices: Colour::ALL.map(choice).into(),
    }
}

fn pairs(record: &Record, look: Look) -> Entry {
    let discs = Disc::by_place(record);
    let choice = |label: &str, [first, second]: [Colour; 2]| Choice {
        sample: look.dot(Disc {
            colour: first,
            ..discs[0]
        }) + look.dot(Disc {
            colour: second,
            ..discs[1]
        }),
        is_current: discs.map(|disc| disc.colour) == [first, second],
        ..Choice::new(label, Action::Type(format!("discs {first} {second}")))
    };
    Entry {
        word: "discs",
        label: "discs".into(),
        advice: "Both colours at once.",
        choices: vec![
            choice("red yellow", Disc::USUAL.map(|disc| disc.colour)),
            choice("safe for colour blindness", SAFE_COLOURS),
        ],
    }
}

/// Some usual values, the current one if it is not among them, and room for any other.
fn values(
    word: &'static str,
    advice: &'static str,
    usual: impl IntoIterator<Item = impl ToString>,
    current: &str,
) -> Entry {
    let mut choices = Vec::new();
    for value in usual.into_iter().map(|value| value.to_string()) {
        let action = Action::Type(format!("{word} {value}"));
        choices.push(Choice {
            is_current: value == current,
            ..Choice::new(value, action)
        });
    }
    if !choices.iter().any(|choice| choice.is_current) {
        choices.push(Choice {
            is_current: true,
            ..Choice::new(current, Action::Ask)
        });
    }
    choices.push(Choice::new("other", Action::Ask));
    Entry {
        word,
        label: word.into(),
        advice,
        choices,
    }
}

fn puzzles() -> Entry {
    let choice = |label, line: &str| Choice::new(label, Action::Type(line.into()));
    Entry {
        word: "puzzle",
        label: "puzzle".into(),
        advice: "Find the win. Your own game waits meanwhile.",
        choices: vec![
            choice("at your level", "puzzle"),
            choice("daily", "puzzle daily"),
            choice("mine: wins that you missed", "puzzle mine"),
        ],
    }
}

fn action(word: &'static str, advice: &'static str, label: &str) -> Entry {
    Entry {
        word,
        label: word.into(),
        advice,
        choices: vec![Choice::new(label, Action::Type(word.into()))],
    }
}

fn opponent(record: &Record) -> String {
    match (configure::level(record), &record.bot) {
        _ if auto::level(record).is_some() => auto::NAME.into(),
        (Some(Level::Rocky), _) => "easy".into(),
        (_, Some(bot)) => bot.kind.to_string(),
        (_, None) => "human".into(),
    }
}
