//! All that a reader finds beside a game and does not use: titles, prompts, comments, a link's
//! parameters, unknown fields. It may tell the turn or the rules, so it is never dropped in silence.

use super::marks::Mark;
use crate::rules::Rules;

/// What links, tables and JSON call one of the rules, our own name first.
pub type Names = &'static [&'static str];
pub const COLUMNS: Names = &["columns", "cols", "width"];
pub const ROWS: Names = &["rows", "height"];
pub const CONNECT: Names = &["connect", "inarow"];
pub const SIZE: Names = &["size"];

#[rustfmt::skip]
const TO_MOVE: [&str; 8] = [
    "to move", "to play", "s turn", "turn:", "next:", "is next", "next player", "current player",
];
#[rustfmt::skip]
const MOVED_FIRST: [&str; 6] = [
    "moved first", "moves first", "went first", "goes first", "starts", "started",
];
const PROMPTS: [&str; 4] = ["choice", "choose", "pick", "select"];
/// The number after one of these only counts something.
#[rustfmt::skip]
const COUNTED: [&str; 14] = [
    "game", "round", "match", "table", "player", "no", "day", "move", "turn", "column", "score",
    "id", "step", "level",
];
const GIVING_UP: [&str; 4] = ["forfeit", "resign", "timeout", "disqualif"];
const OTHER_RULES: [&str; 6] = ["three", "five", "six", "rules", "variant", "popout"];

/// What a text plainly says of the side with this mark.
#[derive(Clone)]
pub enum Turn {
    ToMove(String),
    MovedFirst(String),
}

#[derive(Clone, Default)]
pub struct Caption {
    pub turn: Option<Turn>,
    /// In lower case, a remark to a line.
    remarks: String,
    /// Whether the rules are in doubt, where a reader knows better than the remarks.
    pub doubts_rules: Option<bool>,
}

impl Caption {
    pub fn add(&mut self, remarks: &str) {
        let says_something = |line: &&str| {
            line.contains(|c: char| c.is_alphanumeric() || !c.is_ascii())
                && !line.trim_start().starts_with("```")
        };
        for line in remarks.lines().filter(says_something) {
            self.remarks += &line.to_lowercase().replace('×', "x");
            self.remarks.push('\n');
        }
    }

    pub fn is_empty(&self) -> bool {
        self.remarks.is_empty()
    }

    /// Whether it speaks of a game that ended before the board decided it.
    pub fn tells_of_giving_up(&self) -> bool {
        says(&self.remarks, &GIVING_UP)
    }

    /// Which of the `discs` seems to be meant to move, as in `O's choice:`, or `O` alone.
    pub fn likely_mover(&self, discs: &[Mark]) -> Option<String> {
        self.remarks.lines().find_map(|line| {
            let is_hint = |word| PROMPTS.contains(&word) || word == "next" || word == "turn";
            let is_about_the_turn = says(line, &TO_MOVE)
                || says(line, &MOVED_FIRST)
                || words(line).any(is_hint)
                || words(line).nth(1).is_none();
            named_side(line, discs, |before| before == "player").filter(|_| is_about_the_turn)
        })
    }

    /// Whether anything here might give other rules than these: above all, an unexplained number.
    /// Beside a board of another size than the `usual`, any remark might be a part of it.
    pub fn may_give_other_rules(&self, rules: Rules, usual: Rules) -> bool {
        let size = [rules.columns(), rules.rows()];
        let is_told = || self.remarks.contains(&format!("{}x{}", size[0], size[1]));
        let is_unusual = size != [usual.columns(), usual.rows()] && !is_told();
        let is_doubtful = |line: &str| {
            let pieces: Vec<_> = [""].into_iter().chain(pieces(line)).chain([""]).collect();
            pieces.windows(3).any(|three| {
                let number = |index: usize| three[index].parse::<usize>().ok();
                let is_times = |index: usize| matches!(three[index], "x" | "by");
                match (number(0), number(1), number(2)) {
                    (Some(a), _, Some(b)) if is_times(1) => size != [a, b] && size != [b, a],
                    (_, Some(_), _) if is_times(0) || is_times(2) => false,
                    (_, Some(columns), _) if COLUMNS.contains(&three[0]) => columns != size[0],
                    (_, Some(rows), _) if ROWS.contains(&three[0]) => rows != size[1],
                    _ if three[0] == "size" => true,
                    (_, Some(3..=20), _) if COUNTED.contains(&three[0]) => false,
                    (_, Some(length @ 3..=20), _) => length != rules.connect(),
                    _ => OTHER_RULES.contains(&three[1]),
                }
            })
        };
        let is_any = || self.remarks.lines().any(|it| is_unusual || is_doubtful(it));
        self.doubts_rules.unwrap_or_else(is_any)
    }
}

/// `O to move`, `Yellow went first`. `marks` are those of the board.
pub fn stated_turn(line: &str, marks: &[Mark]) -> Option<Turn> {
    let line = line.to_lowercase();
    // `Turn: 2` counts moves.
    let side = named_side(&line, marks, |before| before != "turn")?;
    if says(&line, &TO_MOVE) {
        return Some(Turn::ToMove(side));
    }
    says(&line, &MOVED_FIRST).then_some(Turn::MovedFirst(side))
}

/// The length in `Connect 5`. `Connect 4` is only the name of the game.
pub fn stated_connect(line: &str) -> Option<usize> {
    let mut pairs = words(line).zip(words(line).skip(1));
    let (_, length) = pairs.find(|(word, _)| word.eq_ignore_ascii_case("connect"))?;
    length.parse().ok().filter(|it| matches!(it, 3 | 5..=20))
}

/// A request for a move belongs to the board above it, even where boards have titles.
pub fn is_prompt(line: &str) -> bool {
    let line = line.to_lowercase();
    words(&line).any(|word| PROMPTS.contains(&word)) && !says(&line, &TO_MOVE)
}

fn says(line: &str, phrases: &[&str]) -> bool {
    phrases.iter().any(|phrase| line.contains(phrase))
}

/// The one disc that a line names. Whether a number is a side depends on the word before it.
fn named_side(line: &str, marks: &[Mark], is_side_after: fn(&str) -> bool) -> Option<String> {
    let pairs = [""].into_iter().chain(words(line)).zip(words(line));
    let mut named = pairs.filter_map(|(before, word)| {
        let name = Mark::new(word)?.name();
        let is_named = |mark: &&Mark| mark.name().eq_ignore_ascii_case(name);
        let mark = marks.iter().find(is_named)?;
        (!mark.is_always_empty() && (!mark.is_number() || is_side_after(before))).then_some(*mark)
    });
    let first = named.next()?;
    named.all(|it| it == first).then(|| first.name().into())
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| c.is_whitespace() || c == '’' || (c.is_ascii_punctuation() && c != '-'))
        .filter(|word| !word.is_empty())
}

/// Each run of letters or of digits, but for those of dates, times and ranges such as `(0-6)`.
fn pieces(line: &str) -> impl Iterator<Item = &str> {
    let is_joined = |chunk: &str| {
        let is_joint = |it: &[u8]| it[0].is_ascii_digit() && b"-:./".contains(&it[1]);
        let mut triples = chunk.as_bytes().windows(3);
        triples.any(|it| is_joint(it) && it[2].is_ascii_digit())
    };
    let chunks = line.split(|c: char| c.is_whitespace() || "?&".contains(c));
    let runs = chunks.filter(move |chunk| !is_joined(chunk));
    let runs = runs.flat_map(|chunk| chunk.split(|c: char| !c.is_ascii_alphanumeric()));
    let is_alike = |a: &u8, b: &u8| a.is_ascii_digit() == b.is_ascii_digit();
    let pieces = runs.flat_map(move |run| run.as_bytes().chunk_by(is_alike));
    pieces.flat_map(str::from_utf8)
}
