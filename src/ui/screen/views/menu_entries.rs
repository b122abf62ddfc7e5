//! What the menu offers. Every choice is a line that could have been typed at the prompt.

use connect4::record::{Colour, Name, Record, Turns};

use crate::repl::setting::WhenLinked::{self, Always, BeforeTheGuest, Never, WhileAlone};
use crate::repl::setting::{Choices, OFF, SAFE_COLOURS, SETTINGS, SettingRow};
use crate::repl::{Place, Repl, party};
use crate::ui::draw::{Disc, Line, Look};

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
    /// The person types what follows the entry's word and this.
    Ask(&'static str),
}

impl Entry {
    fn new(word: &'static str, advice: &'static str, choices: Vec<Choice>) -> Entry {
        Entry {
            word,
            label: word.into(),
            advice,
            choices,
        }
    }

    /// Whether a letter typed here starts its value, rather than a command.
    pub fn is_typed_into(&self) -> bool {
        matches!(self.choices[0].action, Action::Ask(_))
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

/// The settings, and then a few other things to do. A link to another machine rules some out.
pub fn entries(repl: &Repl, known: &[Name], look: Look) -> Vec<Entry> {
    let rows = SETTINGS.iter().filter(|row| repl.allows(row.when_linked));
    let settings = rows.flat_map(|row| setting(row, repl.record(), known, look));
    let others = others().into_iter().filter(|(when, _)| repl.allows(*when));
    settings.chain(others.map(|(_, entry)| entry)).collect()
}

fn setting(row: &SettingRow, record: &Record, known: &[Name], look: Look) -> Vec<Entry> {
    let entry = |choices| Entry::new(row.word(), row.advice, choices);
    match row.choices {
        Choices::Name(place) => vec![entry(names(row.word(), place, record, known))],
        Choices::Party => vec![entry(party(record))],
        Choices::Colours => vec![
            entry(pairs(record, look)),
            colour(Place::P1, record, look),
            colour(Place::P2, record, look),
        ],
        Choices::Values { usual, current } => {
            let current = current(record).unwrap_or(OFF.into());
            vec![entry(values(row.word(), usual(record), &current))]
        }
    }
}

/// The present one, and then the latest of the `known`, as many as fit in about a line.
fn names(word: &str, place: Place, record: &Record, known: &[Name]) -> Vec<Choice> {
    const ROOM: usize = 65;
    let own = record.name(place.side(record));
    let mut choices = vec![Choice {
        is_current: true,
        ..Choice::new(Line::shortened(own.as_str(), 40), Action::Ask(""))
    }];
    let mut used = Line::plain(&choices[0].label).width() + 2;
    for name in known.iter().filter(|name| !name.is_same_as(own)) {
        let label = Line::shortened(name.as_str(), 12);
        used += Line::plain(&label).width() + 2;
        if used > ROOM {
            break;
        }
        choices.push(Choice::new(
            label,
            Action::Type(format!("{word} \"{name}\"")),
        ));
    }
    choices
}

fn party(record: &Record) -> Vec<Choice> {
    let Some(party) = record.party.as_ref().filter(|_| party::is_on(record)) else {
        return vec![Choice::new("3 to 12 people take turns", Action::Ask(""))];
    };
    let turns = |turns: Turns| Choice {
        is_current: party.turns == turns,
        ..Choice::new(
            turns.as_str(),
            Action::Type(format!("party {}", turns.as_str())),
        )
    };
    vec![
        turns(Turns::Everyone),
        turns(Turns::WinnerStays),
        Choice::new("someone joins", Action::Ask("join ")),
        Choice::new("leaves", Action::Ask("leave ")),
        turns(Turns::Off),
    ]
}

fn others() -> [(WhenLinked, Entry); 7] {
    let line = |label, line: &str| Choice::new(label, Action::Type(line.into()));
    let word = |word, label, advice| Entry::new(word, advice, vec![line(label, word)]);
    let puzzles = vec![
        line("at your level", "puzzle"),
        line("daily", "puzzle daily"),
        line("mine: wins that you missed", "puzzle mine"),
    ];
    let address = vec![Choice::new("go to a friend's game", Action::Ask(""))];
    [
        (
            BeforeTheGuest,
            word("rematch", "start the next game", "This one stays saved."),
        ),
        (
            Always,
            word(
                "stats",
                "the record",
                "Who has won how often, and the streaks.",
            ),
        ),
        (
            Never,
            Entry::new(
                "puzzle",
                "Find the win. Your own game waits meanwhile.",
                puzzles,
            ),
        ),
        (
            BeforeTheGuest,
            word(
                "setup",
                "copy a position in",
                "From a real board, or pasted as a grid.",
            ),
        ),
        (
            WhileAlone,
            word(
                "games",
                "pick a saved game",
                "Every game is saved as it is played.",
            ),
        ),
        (
            WhileAlone,
            word(
                "host",
                "invite a friend",
                "A friend on another machine plays this game with you.",
            ),
        ),
        (
            WhileAlone,
            Entry::new(
                "join",
                "Type or paste what your friend's screen shows.",
                address,
            ),
        ),
    ]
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

fn pairs(record: &Record, look: Look) -> Vec<Choice> {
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
    vec![
        choice("red yellow", Disc::USUAL.map(|disc| disc.colour)),
        choice("safe for colour blindness", SAFE_COLOURS),
    ]
}

/// Some usual values, the current one if it is not among them, and room for any other.
fn values(word: &str, usual: &[&str], current: &str) -> Vec<Choice> {
    let mut choices = Vec::new();
    for &value in usual {
        let action = Action::Type(format!("{word} {value}"));
        choices.push(Choice {
            is_current: value == current,
            ..Choice::new(value, action)
        });
    }
    if !choices.iter().any(|choice| choice.is_current) {
        choices.push(Choice {
            is_current: true,
            ..Choice::new(current, Action::Ask(""))
        });
    }
    choices.push(Choice::new("other", Action::Ask("")));
    choices
}
