//! What the words beside a grid say about the game.

use crate::record::forms::cells::{Mark, Turn};

const TO_MOVE: [&str; 8] = [
    "to move",
    "to play",
    "s turn",
    "turn:",
    "next:",
    "is next",
    "next player",
    "current player",
];
const MOVED_FIRST: [&str; 6] = [
    "moved first",
    "moves first",
    "went first",
    "goes first",
    "starts",
    "started",
];

/// `O to move`, `Yellow went first`. `marks` are those of the grid.
pub fn turn<'a>(caption: &str, marks: &[Mark<'a>]) -> Option<Turn<'a>> {
    let caption = caption.to_lowercase();
    let says = |phrases: &[&str]| phrases.iter().any(|phrase| caption.contains(phrase));
    if says(&TO_MOVE) {
        named_side(&caption, marks).map(Turn::ToMove)
    } else if says(&MOVED_FIRST) {
        named_side(&caption, marks).map(Turn::MovedFirst)
    } else {
        None
    }
}

/// The length in `Connect 5`. `Connect 4` is only the name of the game.
pub fn connect(caption: &str) -> Option<usize> {
    let mut pairs = words(caption).zip(words(caption).skip(1));
    let (_, length) = pairs.find(|(word, _)| word.eq_ignore_ascii_case("connect"))?;
    let could_be_a_line = |length: &usize| matches!(length, 3 | 5..=20);
    length.parse().ok().filter(could_be_a_line)
}

/// The one disc that the words name.
fn named_side<'a>(caption: &str, marks: &[Mark<'a>]) -> Option<Mark<'a>> {
    let mut named = None;
    let mut previous = "";
    for word in words(caption) {
        let is_named = |mark: &&Mark| {
            Mark::new(word).is_some_and(|word| word.name().eq_ignore_ascii_case(mark.name()))
        };
        // `Turn: 2` counts moves.
        if let Some(&mark) = marks.iter().find(is_named)
            && !mark.is_always_empty()
            && (!mark.is_number() || previous != "turn")
            && named.replace(mark).is_some_and(|other| other != mark)
        {
            return None;
        }
        previous = word;
    }
    named
}

fn words(caption: &str) -> impl Iterator<Item = &str> {
    caption
        .split(|c: char| c.is_whitespace() || c == '’' || (c.is_ascii_punctuation() && c != '-'))
        .filter(|word| !word.is_empty())
}
