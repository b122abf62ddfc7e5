//! What the menu offers. Every choice is a line that could have been typed at the prompt.

use connect4::coach::Theme;
use connect4::record::{Assist, Colour, Name, Record, Turns};

use crate::repl::setting::WhenLinked::{Always, BeforeTheGuest, Never, WhileAlone};
use crate::repl::setting::{Choices, Group, OFF, SAFE_COLOURS, SETTINGS, SettingRow};
use crate::repl::{Graphics, Place, Repl, assist, party};
use crate::ui::draw::{Disc, Line, Look};

pub struct Entry {
    pub group: Group,
    pub label: String,
    pub word: &'static str,
    /// Shown while the entry is selected.
    pub advice: &'static str,
    pub kind: EntryKind,
    pub choices: Vec<Choice>,
    /// The choice that holds now.
    pub current: usize,
}

impl Entry {
    /// The one that is `shown`, or else the one that holds.
    pub fn choice(&self, shown: Option<usize>) -> &Choice {
        let shown = shown.and_then(|shown| self.choices.get(shown));
        shown.unwrap_or(&self.choices[self.current])
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum EntryKind {
    /// Any letter starts a new value.
    Text,
    /// A change may cost the game or its score, so the choices on the way to it are only shown.
    Value,
    /// Each choice takes effect at once.
    Look,
    /// Enter does what the choice says.
    Action,
}

pub struct Choice {
    pub label: Line,
    pub action: Action,
}

#[derive(Clone)]
pub enum Action {
    Type(String),
    /// The person types what follows the entry's word and this.
    Ask(&'static str),
}

impl Choice {
    fn typing(label: &str, line: impl Into<String>) -> Choice {
        Choice {
            label: Line::plain(label),
            action: Action::Type(line.into()),
        }
    }

    /// It shows as it is typed after `word`.
    fn value(word: &str, value: &str) -> Choice {
        Choice::typing(value, format!("{word} {value}"))
    }

    fn asking(label: &str, start: &'static str) -> Choice {
        Choice {
            label: Line::plain(label),
            action: Action::Ask(start),
        }
    }
}

pub fn title(group: Group) -> &'static str {
    match group {
        Group::Players => "WHO PLAYS",
        Group::Match => "THE MATCH",
        Group::Board => "THE BOARD",
        Group::Look => "THE LOOK",
        Group::More => "MORE",
    }
}

/// Group by group. A link to another machine rules some out.
pub fn entries(repl: &Repl, known: &[Name], look: Look) -> Vec<Entry> {
    let rows = SETTINGS.iter().filter(|row| repl.allows(row.when_linked));
    let mut entries: Vec<_> = rows
        .flat_map(|row| setting(row, repl.record(), known, look))
        .collect();
    entries.extend(look.is_solid().then(|| graphics(look)));
    entries.extend(actions(repl));
    entries.sort_by_key(|entry| entry.group);
    entries
}

fn setting(row: &SettingRow, record: &Record, known: &[Name], look: Look) -> Vec<Entry> {
    let entry = |kind, (choices, current)| Entry {
        group: row.label.0,
        label: row.label.1.into(),
        word: row.word(),
        advice: row.advice,
        kind,
        choices,
        current,
    };
    match row.choices {
        Choices::Name(place) => vec![entry(
            EntryKind::Text,
            names(row.word(), record.name(place.side(record)), known),
        )],
        Choices::Party if party::is_on(record) => vec![entry(EntryKind::Value, party(record))],
        Choices::Party => vec![entry(EntryKind::Text, (vec![Choice::asking(OFF, "")], 0))],
        Choices::Assist => {
            let step = assist::of(record)
                .filter(|_| !assist::is_auto(record))
                .map(|assist| Entry {
                    label: " Step".into(),
                    advice: "1 sees a win in one move. Higher steps see further.",
                    ..entry(EntryKind::Look, steps(assist, record))
                });
            [entry(EntryKind::Value, assisted(record))]
                .into_iter()
                .chain(step)
                .collect()
        }
        Choices::Colours => {
            let own = |place: Place| Entry {
                label: format!(" {}", record.name(place.side(record))),
                advice: "Each of you keeps a colour.",
                ..entry(EntryKind::Look, colours(place, record, look))
            };
            vec![
                entry(EntryKind::Look, pairs(record, look)),
                own(Place::P1),
                own(Place::P2),
            ]
        }
        Choices::Values { usual, current } => {
            let current = current(record).unwrap_or(OFF.into());
            let choice = |value: &&str| Choice::value(row.word(), value);
            let choices = with_current(usual(record), &current.as_str(), choice);
            vec![entry(EntryKind::Value, choices)]
        }
    }
}

/// The `usual` values, and after them the `current` one if it is not among those.
fn with_current<T: PartialEq>(
    usual: &[T],
    current: &T,
    choice: impl Fn(&T) -> Choice,
) -> (Vec<Choice>, usize) {
    let place = usual.iter().position(|value| value == current);
    let values = usual.iter().chain(place.is_none().then_some(current));
    (values.map(choice).collect(), place.unwrap_or(usual.len()))
}

fn names(word: &str, own: &Name, known: &[Name]) -> (Vec<Choice>, usize) {
    let others = known.iter().filter(|name| !name.is_same_as(own)).take(30);
    let mut choices = vec![Choice::asking(own.as_str(), "")];
    choices.extend(others.map(|name| Choice::typing(name.as_str(), format!("{word} \"{name}\""))));
    (choices, 0)
}

fn party(record: &Record) -> (Vec<Choice>, usize) {
    let turns = |turns: Turns| Choice::value("party", turns.as_str());
    let choices = vec![
        turns(Turns::Everyone),
        turns(Turns::WinnerStays),
        Choice::asking("someone joins", "join "),
        Choice::asking("someone leaves", "leave "),
        turns(Turns::Off),
    ];
    let stays = record
        .party
        .as_ref()
        .is_some_and(|party| party.turns == Turns::WinnerStays);
    (choices, usize::from(stays))
}

fn assisted(record: &Record) -> (Vec<Choice>, usize) {
    let now = assist::of(record);
    let mut choices = Vec::from([OFF, "auto"].map(|word| Choice::value("assist", word)));
    let mut current = usize::from(assist::is_auto(record));
    for place in Place::BOTH
        .into_iter()
        .filter(|&place| Place::of_bot(record) != Some(place))
    {
        let side = place.side(record);
        if current == 0 && now.is_some_and(|now| now.side == side) {
            current = choices.len();
        }
        choices.push(Choice::typing(
            record.name(side).as_str(),
            format!("assist {}", place.word()),
        ));
    }
    (choices, current)
}

fn steps(assist: Assist, record: &Record) -> (Vec<Choice>, usize) {
    let (steps, who) = (
        Vec::from_iter(1..=Assist::TOP_STEP),
        Place::of(assist.side, record).word(),
    );
    with_current(&steps, &assist.step, |step| {
        Choice::typing(&step.to_string(), format!("assist {who} {step}"))
    })
}

/// One person's, without the other's.
fn colours(place: Place, record: &Record, look: Look) -> (Vec<Choice>, usize) {
    let discs = Disc::by_place(record);
    let (own, taken) = (discs[place as usize], discs[place.other() as usize].colour);
    let free: Vec<_> = Colour::ALL
        .into_iter()
        .filter(|&colour| colour != taken)
        .collect();
    with_current(&free, &own.colour, |&colour| {
        let mut colours = [taken; 2];
        colours[place as usize] = colour;
        Choice {
            label: look.dot(Disc { colour, ..own }) + Line::plain(format!(" {colour}")),
            action: Action::Type(format!("discs {} {}", colours[0], colours[1])),
        }
    })
}

fn pairs(record: &Record, look: Look) -> (Vec<Choice>, usize) {
    let discs = Disc::by_place(record);
    let classic = Disc::USUAL.map(|disc| disc.colour);
    with_current(
        &[classic, SAFE_COLOURS],
        &discs.map(|disc| disc.colour),
        |&pair| {
            let dot = |place: usize| {
                look.dot(Disc {
                    colour: pair[place],
                    ..discs[place]
                }) + Line::spaces(1)
            };
            let name = match pair {
                SAFE_COLOURS => "safe",
                _ if pair == classic => "classic",
                _ => "your own",
            };
            Choice {
                label: dot(0) + dot(1) + Line::plain(name),
                action: Action::Type(format!("discs {} {}", pair[0], pair[1])),
            }
        },
    )
}

fn graphics(look: Look) -> Entry {
    let all = [
        Graphics::Auto,
        Graphics::Text,
        Graphics::Sixel,
        Graphics::Kitty,
    ];
    let choice = |graphics: &Graphics| Choice::value("graphics", graphics.name());
    let (choices, current) = with_current(&all, &look.graphics, choice);
    Entry {
        group: Group::Look,
        label: "Graphics".into(),
        word: "graphics",
        advice: "A picture or text. It is remembered for this kind of terminal.",
        kind: EntryKind::Look,
        choices,
        current,
    }
}

fn actions(repl: &Repl) -> impl Iterator<Item = Entry> {
    let all = [
        (
            BeforeTheGuest,
            "rematch",
            "Next game",
            "This one stays saved.",
        ),
        (
            Always,
            "stats",
            "The record",
            "Who has won how often, and the streaks.",
        ),
        (
            WhileAlone,
            "games",
            "Saved games",
            "Every game is saved as it is played.",
        ),
        (
            Never,
            "learn",
            "Lessons",
            "Ten short ones, from a first win to odd and even rows.",
        ),
        (
            Never,
            "puzzle",
            "Puzzles",
            "Find the win. Your own game waits meanwhile.",
        ),
        (
            BeforeTheGuest,
            "setup",
            "Copy a position in",
            "From a real board, or pasted as a grid.",
        ),
        (
            WhileAlone,
            "host",
            "Invite a friend",
            "A friend on another machine plays this game with you.",
        ),
        (
            WhileAlone,
            "join",
            "Join a friend",
            "Type or paste what your friend's screen shows.",
        ),
    ];
    let allowed = all.into_iter().filter(|&(when, ..)| repl.allows(when));
    allowed.map(|(_, word, label, advice)| {
        let (kind, choices) = match word {
            "join" => (EntryKind::Text, vec![Choice::asking("", "")]),
            "puzzle" => (EntryKind::Action, puzzles()),
            _ => (EntryKind::Action, vec![Choice::typing("", word)]),
        };
        Entry {
            group: Group::More,
            label: label.into(),
            word,
            advice,
            kind,
            choices,
            current: 0,
        }
    })
}

fn puzzles() -> Vec<Choice> {
    let mut choices = vec![
        Choice::typing("at your level", "puzzle"),
        Choice::typing("today's", "puzzle daily"),
        Choice::typing("what you got wrong", "puzzle mine"),
    ];
    choices.extend(Theme::ALL.map(|theme| Choice::value("puzzle", theme.name())));
    choices
}
