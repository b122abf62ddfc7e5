//! Who moved first on a board. Uneven counts tell that; even ones leave it to the words around the
//! board, and then to convention.

use super::context::Context;
use super::error::{Result, refuse};
use super::marks::Mark;
use super::words::{is_one_of, words};
use crate::record::error::quoted;
use crate::record::game_record::{Assumption, Record};
use crate::record::grid::{Grid, GridError};
use crate::record::moves::is_number;
use crate::record::name::printable;
use crate::rules::Player;

#[derive(Clone, Copy, PartialEq)]
enum Claim {
    ToMove,
    First,
    Last,
}

/// With whether the phrase can mean nothing else. Such a phrase must also fit uneven counts.
#[rustfmt::skip]
const PHRASES: [(Claim, bool, &str); 5] = [
    (Claim::ToMove, true, "to-move to-play s-turn is-next next-player current-player"),
    (Claim::First, true, "moved-first moves-first went-first goes-first starting-player"),
    (Claim::Last, false, "last-move last-player moved-last played-last just-moved just-played"),
    (Claim::First, false, "starts started began starter first-player first-move"),
    (Claim::ToMove, false, "turn next active mark choice choose pick select s-move"),
];

/// A request for a move belongs to the board above it, even where boards have titles.
pub fn is_prompt(line: &str) -> bool {
    (words(line).iter()).any(|word| is_one_of(word, "choice choose pick select"))
}

/// A game that reaches `grid`, whose players are the `discs`. It is begun as the remarks say.
pub fn begun(grid: &Grid, discs: &[Mark], context: &Context) -> Result<Record> {
    let names = [0, 1].map(|side| discs.get(side).map_or("the other", |mark| mark.0));
    let found = grid.to_record(None).map_err(|it| it.describe(names));
    let (mut record, usual) = found.or_else(|cause| refuse!("{cause}"))?;
    let [one, two] = grid.counts();
    let is_wanted = one + two > 0 && !context.has_history;
    let (mut told, mut unclear, mut mentions) = (None, None, [0; 2]);
    for line in context.remarks.lines().filter(|_| is_wanted) {
        let words = words(line);
        let named = named(&words, discs);
        let has = |a, b| (words.windows(2)).any(|it| it[0] == a && is_one_of(&it[1], b));
        let is_alone = words.len() == 1 && !named.is_empty();
        let claim = claim(&words).or(is_alone.then_some((0, Claim::ToMove, false)));
        // Early in a game `turn 2` may count the moves, and `last move 2` may be a column.
        let may_count = has("turn", "0 1 2") && (one <= 2 || named.is_empty());
        let may_count = may_count || (has("last", "move") && has("move", "0 1 2 -1"));
        let Some((at, claim, is_firm)) = claim.filter(|it| it.2 || one == two) else {
            named.iter().for_each(|it| mentions[it.1.index()] += 1);
            unclear = unclear.or((!named.is_empty()).then_some((line, false)));
            continue;
        };
        let nearest = named.iter().min_by_key(|it| it.0.abs_diff(at));
        let is_plain = !may_count && (is_firm || named.iter().all(|it| it.1 == named[0].1));
        let Some(&(_, side)) = nearest.filter(|_| is_plain) else {
            let is_counted = words.iter().any(|it| is_number(it) || it == "your");
            let is_labelled = words[at] == "turn" && !is_counted;
            let is_open = is_firm || may_count || is_labelled || has("player", "2");
            if !named.is_empty() || (is_open && !has("player", "1")) {
                unclear = Some((line, true));
            }
            continue;
        };
        let is_first = claim == Claim::First || (claim == Claim::ToMove) == (one == two);
        let first = if is_first { side } else { side.other() };
        let (earlier, shown) = (told.replace(first), quoted(line));
        if earlier == Some(first.other()) {
            refuse!("{shown} contradicts the words above it");
        } else if first != usual && earlier.is_none() {
            let found = grid.to_record(told).map_err(|it| it.describe(names));
            (record, _) = found.or_else(|cause| refuse!("{shown} cannot be so: {cause}"))?;
        }
    }
    if told.is_some() || one != two || !is_wanted {
        return Ok(record);
    }
    // A legend names both sides alike.
    let unclear = unclear.filter(|it| it.1 || mentions[0] != mentions[1]);
    let is_conventional = is_one_of(names[0], "X red 0 1 A") || names == ["black", "white"];
    let other = || grid.to_record(Some(usual.other())).err();
    let is_open = || other().is_none_or(|it| it == GridError::Undecided);
    if (unclear.is_some() || !is_conventional) && is_open() {
        let [a, b] = names;
        let why = unclear.map_or(String::new(), |it| format!(" after {}", quoted(it.0)));
        refuse!("either {a} or {b} may be to move{why}; add `{a} to move` or `{b} to move`");
    } else if !names.iter().all(|name| is_one_of(name, "X O 1 2 -1")) {
        let mark = printable(names[usual.index()]);
        record.assumptions.push(Assumption::MovedFirst(mark));
    }
    Ok(record)
}

/// The surest phrase among `words`, and where it is.
fn claim(words: &[String]) -> Option<(usize, Claim, bool)> {
    PHRASES.into_iter().find_map(|(claim, is_firm, phrases)| {
        let pair = |at: usize| words[at..words.len().min(at + 2)].join("-");
        let is_phrase = |&at: &usize| {
            [&words[at], &pair(at)]
                .iter()
                .any(|it| is_one_of(it, phrases))
        };
        Some(((0..words.len()).find(is_phrase)?, claim, is_firm))
    })
}

/// The sides that `words` name, and where. Most numbers and most `a`s name none.
fn named(words: &[String], discs: &[Mark]) -> Vec<(usize, Player)> {
    let side = |at: usize| {
        let word = |step| words.get(at.wrapping_add_signed(step)).map_or("", |it| it);
        let mark = Mark::new(word(0))?;
        let is_led = is_one_of(word(-1), "player side turn next piece mark colour color")
            || (is_one_of(word(-2), "to last") && is_one_of(word(-1), "move play"));
        let is_side = match mark.0 {
            "A" => is_led || words.len() == 1 || is_one_of(word(1), "to s is ist went"),
            "X" => word(-1).parse::<u8>().is_err() || word(1).parse::<u8>().is_err(),
            _ => !mark.is_number() || is_led || at == 0 || !word(-1).is_ascii(),
        };
        let is_initial = |it: &Mark| it.0 == "B" && word(0).starts_with('b');
        let is_named = |it: &Mark| it.0.eq_ignore_ascii_case(mark.0) || is_initial(it);
        is_side.then_some((at, Player::after(discs.iter().position(is_named)?)))
    };
    (0..words.len()).filter_map(side).collect()
}
