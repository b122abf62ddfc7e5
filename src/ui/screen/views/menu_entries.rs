//! What the menu offers. Every choice is a line that could have been typed at the prompt.

use connect4::coach::Theme;

use crate::evening::{Colour, Naming, Place, Snapshot, Turns};
use crate::repl::setting::{Choices, Group, OFF, SAFE_COLOURS, SETTINGS, SettingRow};
use crate::repl::{Graphics, Repl};
use crate::ui::draw::{Disc, Line, Look};
use connect4::record::{Assist, Name};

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

    fn discs(label: Line, [first, second]: [Colour; 2]) -> Choice {
        let action = Action::Type(format!("discs {first} {second}"));
        Choice { label, action }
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
    let rows = SETTINGS.iter().filter(|row| repl.has_word(row.word()));
    let settings = rows.flat_map(|row| setting(row, repl.snapshot(), known, look));
    let mut entries: Vec<_> = settings.collect();
    entries.extend(look.is_solid().then(|| graphics(look)));
    entries.extend(actions(repl));
    entries.sort_by_key(|entry| entry.group);
    entries
}

fn setting(row: &SettingRow, snapshot: &Snapshot, known: &[Name], look: Look) -> Vec<Entry> {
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
        Choices::Name(place) => {
            let own = snapshot.name_at(place);
            vec![entry(EntryKind::Text, names(row.word(), own, known))]
        }
        Choices::Party if snapshot.party_on().is_some() => {
            vec![entry(EntryKind::Value, party(snapshot))]
        }
        Choices::Party => vec![entry(EntryKind::Text, (vec![Choice::asking(OFF, "")], 0))],
        Choices::Assist => {
            let mut entries = vec![entry(EntryKind::Value, assisted(snapshot))];
            if let Some(assist) = snapshot.standing.assist
                && !snapshot.is_assist_auto()
            {
                entries.push(Entry {
                    label: " Step".into(),
                    advice: "1 sees a win in one move. Higher steps see further.",
                    ..entry(EntryKind::Look, steps(assist, snapshot))
                });
            }
            entries
        }
        Choices::Colours => {
            let own = |place: Place| Entry {
                label: format!(" {}", snapshot.name_at(place)),
                advice: "Each of you keeps a colour.",
                ..entry(EntryKind::Look, colours(place, snapshot, look))
            };
            vec![
                entry(EntryKind::Look, pairs(snapshot, look)),
                own(Place::P1),
                own(Place::P2),
            ]
        }
        Choices::Values { usual, current } => {
            let current = current(snapshot).unwrap_or(OFF.into());
            let choice = |value: &&str| Choice::value(row.word(), value);
            let choices = with_current(usual(snapshot), &current.as_str(), choice);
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

fn party(snapshot: &Snapshot) -> (Vec<Choice>, usize) {
    let turns = |turns: Turns| Choice::value("party", turns.as_str());
    let choices = vec![
        turns(Turns::Everyone),
        turns(Turns::WinnerStays),
        Choice::asking("someone joins", "join "),
        Choice::asking("someone leaves", "leave "),
        turns(Turns::Off),
    ];
    let stays = matches!(&snapshot.party, Some(party) if party.turns == Turns::WinnerStays);
    (choices, usize::from(stays))
}

fn assisted(snapshot: &Snapshot) -> (Vec<Choice>, usize) {
    let now = snapshot.standing.assist;
    let mut choices = Vec::from([OFF, "auto"].map(|word| Choice::value("assist", word)));
    let mut current = usize::from(snapshot.is_assist_auto());
    for place in Place::BOTH {
        if snapshot.bots_place() == Some(place) {
            continue;
        }
        let side = snapshot.side(place);
        if current == 0 && now.is_some_and(|now| now.side == side) {
            current = choices.len();
        }
        let line = format!("assist {}", place.word());
        choices.push(Choice::typing(snapshot.name(side).as_str(), line));
    }
    (choices, current)
}

fn steps(assist: Assist, snapshot: &Snapshot) -> (Vec<Choice>, usize) {
    let steps = Vec::from_iter(1..=Assist::TOP_STEP);
    let who = snapshot.bout.place(assist.side).word();
    with_current(&steps, &assist.step, |step| {
        Choice::typing(&step.to_string(), format!("assist {who} {step}"))
    })
}

/// One person's, without the other's.
fn colours(place: Place, snapshot: &Snapshot, look: Look) -> (Vec<Choice>, usize) {
    let discs = Disc::by_place(snapshot);
    let (own, taken) = (discs[place as usize], discs[place.other() as usize].colour);
    let mut free = Colour::ALL.to_vec();
    free.retain(|&colour| colour != taken);
    with_current(&free, &own.colour, |&colour| {
        let mut colours = [taken; 2];
        colours[place as usize] = colour;
        let label = look.dot(Disc { colour, ..own }) + Line::plain(format!(" {colour}"));
        Choice::discs(label, colours)
    })
}

fn pairs(snapshot: &Snapshot, look: Look) -> (Vec<Choice>, usize) {
    let discs = Disc::by_place(snapshot);
    let classic = Disc::USUAL.map(|disc| disc.colour);
    let current = discs.map(|disc| disc.colour);
    with_current(&[classic, SAFE_COLOURS], &current, |&pair| {
        let dot = |disc, colour| look.dot(Disc { colour, ..disc }) + Line::spaces(1);
        let name = match pair {
            SAFE_COLOURS => "safe",
            _ if pair == classic => "classic",
            _ => "your own",
        };
        let label = dot(discs[0], pair[0]) + dot(discs[1], pair[1]) + Line::plain(name);
        Choice::discs(label, pair)
    })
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
        ("rematch", "Next game", "This one stays saved."),
        (
            "stats",
            "The record",
            "Who has won how often, and the streaks.",
        ),
        (
            "games",
            "Saved games",
            "Every game is saved as it is played.",
        ),
        (
            "learn",
            "Lessons",
            "Ten short ones, from a first win to odd and even rows.",
        ),
        (
            "puzzle",
            "Puzzles",
            "Find the win. Your own game waits meanwhile.",
        ),
        (
            "setup",
            "Copy a position in",
            "From a real board, or pasted as a grid.",
        ),
        (
            "host",
            "Invite a friend",
            "A friend on another machine plays this game with you.",
        ),
        (
            "join",
            "Join a friend",
            "Type or paste what your friend's screen shows.",
        ),
    ];
    // The list of games is there to resume one.
    let works = move |word| repl.has_word(if word == "games" { "resume" } else { word });
    let allowed = all.into_iter().filter(move |&(word, ..)| works(word));
    allowed.map(|(word, label, advice)| {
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
