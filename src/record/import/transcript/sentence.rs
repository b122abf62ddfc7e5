//! The sentences of `connect4` that tell how a game goes. All others say nothing about that.
//!
//! Wording that was once released must go on being read; `tests/samples/transcripts` holds it.

use crate::record::import::Cut;
use crate::record::import::board::column_labels;
use crate::record::import::marks::items;
use crate::record::import::move_list::after_label;
use crate::record::passage::{NumberedLine, Passage};
use crate::rules::{Numbering, Player};

pub enum Sentence<'a> {
    /// A session or a replay begins, on an empty board unless more is said.
    Welcome,
    NewGame,
    /// A saved game is opened.
    Resumed,
    /// Someone is asked for a grid, so the rows that follow are only what they typed.
    Editing,
    /// A new game starts from that grid.
    SetUp,
    /// The discs so far were dealt or placed, and the sides may have changed.
    Opening,
    /// There are discs on the board that nobody is told of.
    Unheard,
    Size {
        columns: usize,
        rows: usize,
    },
    Columns(usize),
    Connect(usize),
    Counts(Numbering),
    Name(Player, &'a str),
    /// The name of whoever is to move.
    Mover(&'a str),
    /// The next move has this number.
    MoveNumber(usize),
    Plays {
        column: usize,
        row: Option<usize>,
    },
    TakesBack {
        name: &'a str,
        column: usize,
    },
    /// A game ends off the board, in the words after `wins`.
    Wins {
        name: &'a str,
        how: &'a str,
    },
    PlaysOn,
    /// A row of a board; the labels of the columns come below the last.
    Row,
    Labels(Numbering),
    /// All the moves, written as `export` does.
    Moves(&'a str),
    /// All the moves, as they are spoken.
    SpokenMoves(&'a str),
    Review,
    /// The end of what `solve` says of a position.
    Solved,
    WayBack,
}

/// What one line says, in order.
pub fn sentences(line: &str) -> Vec<Sentence<'_>> {
    let mut found = Vec::new();
    // People may say anything.
    if line.starts_with("Talk from ") {
        return found;
    }
    // At a terminal, the answer or the next sentence follows the prompt on its line.
    let mut line = line.trim_start_matches("> ");
    while let Some((name, rest)) = line.split_once(") to move: ") {
        found.extend(marked_name(name));
        line = rest;
    }
    if let Some(sentence) = whole_line(line) {
        found.push(sentence);
    } else if let Some(welcome) = welcome(line).or_else(|| replay_heading(line)) {
        found.extend(welcome);
    } else if line.contains(" plays column ") {
        found.extend(moves(line));
    } else {
        found.extend(changes(line));
    }
    found
}

fn whole_line(line: &str) -> Option<Sentence<'_>> {
    let is_cell = |cell| matches!(cell, "." | "X" | "O");
    if items(line).nth(2).is_some() && line.split_whitespace().all(is_cell) {
        return Some(Sentence::Row);
    }
    if line.starts_with(['0', '1']) && line.contains(' ') && column_labels(line).is_some() {
        return Some(Sentence::Labels(numbering(line)));
    }
    if line.starts_with("Moves:") {
        return after_label(line).map(Sentence::Moves);
    }
    if let Some((name, how)) = line
        .strip_suffix('!')
        .and_then(|line| line.rsplit_once(" wins "))
    {
        return Some(Sentence::Wins { name, how });
    }
    if let Some((name, "." | ":")) = line.rsplit_once(" to move") {
        return Some(mover(name));
    }
    let line = line.strip_suffix('.')?;
    if let Some((name, column)) = line.rsplit_once(" takes back the move in column ") {
        let column = column.parse().ok()?;
        return Some(Sentence::TakesBack { name, column });
    }
    if let Some(moves) = line.strip_prefix("The columns played were ") {
        return Some(Sentence::SpokenMoves(moves));
    }
    if let Some(size) = line.strip_prefix("The board has ") {
        return self::size(size);
    }
    if line.ends_with(" plays on after all") {
        return Some(Sentence::PlaysOn);
    }
    if line.starts_with("Best: column ") {
        return Some(Sentence::Solved);
    }
    if line.starts_with("Type or paste the rows") {
        return Some(Sentence::Editing);
    }
    if line == "Type board to hear the position" {
        return Some(Sentence::Unheard);
    }
    let (number, rest) = leading_number(line.strip_prefix("Move ")?)?;
    let names_a_move =
        rest.contains(": Column ") || rest.contains(". Column ") || rest.contains(" in column ");
    (number > 0 && rest.starts_with(", ") && names_a_move).then_some(Sentence::Review)
}

/// `Connect 4. Type a column from 1 to 7, ...`
fn welcome(line: &str) -> Option<Vec<Sentence<'_>>> {
    let (connect, rest) = leading_number(line.strip_prefix("Connect ")?)?;
    let (_, range) = rest.split_once(". Type a column from ")?;
    let (_, last) = range.split_once(" to ")?;
    let numbering = numbering(range);
    let last = numbering.column(leading_number(last)?.0)?;
    let mut found = vec![
        Sentence::Welcome,
        Sentence::Counts(numbering),
        Sentence::Connect(connect),
        Sentence::Columns(last.saturating_add(1)),
    ];
    found.extend(rest.strip_prefix(" on ").and_then(size));
    Some(found)
}

/// `Ada (X) against Bo (O), connect 4 on 7x6.`
fn replay_heading(line: &str) -> Option<Vec<Sentence<'_>>> {
    let (names, rules) = line.strip_suffix('.')?.rsplit_once(", connect ")?;
    let (first, second) = names.split_once(" against ")?;
    if line.starts_with("Resumed ") {
        return None;
    }
    let mut found = vec![
        Sentence::Welcome,
        Sentence::Name(Player::One, first.trim_end_matches(" (X)")),
        Sentence::Name(Player::Two, second.trim_end_matches(" (O)")),
    ];
    found.extend(self::rules(rules)?);
    Some(found)
}

/// `Move 1: Ada (X) plays column 4.` or `Ada plays column 4, row 1. Bo plays column 4, row 2.`
fn moves(mut line: &str) -> Vec<Sentence<'_>> {
    let mut found = Vec::new();
    if let Some((number, rest)) = line.strip_prefix("Move ").and_then(leading_number)
        && let Some(rest) = rest.strip_prefix(": ")
    {
        found.push(Sentence::MoveNumber(number));
        line = rest;
    }
    while let Some((name, rest)) = line.split_once(" plays column ")
        && let Some((column, rest)) = leading_number(rest)
    {
        let row = rest.strip_prefix(", row ").and_then(leading_number);
        let Some(rest) = row.map_or(rest, |(_, rest)| rest).strip_prefix('.') else {
            break;
        };
        let row = row.map(|(row, _)| row);
        found.extend([mover(name), Sentence::Plays { column, row }]);
        line = rest.trim_start();
    }
    found
}

/// Another game or other rules, and the command that brings a game back.
fn changes(line: &str) -> Vec<Sentence<'_>> {
    let mut found = Vec::new();
    let starts_game = line.contains("New game: ") || line.starts_with("Rematch: ");
    if starts_game && line.ends_with(" starts.") {
        found.push(Sentence::NewGame);
    } else if line.starts_with("The position is set up") {
        found.push(Sentence::SetUp);
    } else if line.starts_with("A fair start: ") || line.starts_with("The sides are chosen: ") {
        found.push(Sentence::Opening);
    } else if line.starts_with("Resumed ") || line.starts_with("The next game after ") {
        found.push(Sentence::Resumed);
    } else if line.contains("aved. To play on: connect4 ")
        || line.starts_with("For the next game: connect4 ")
        || line.starts_with("The bot forfeited by ")
    {
        found.push(Sentence::WayBack);
        found.extend(flags(line));
    }
    let stated = line.split_once("The game is connect ");
    if let Some((_, stated)) = stated.or(line.rsplit_once(", connect ")) {
        found.extend(rules(stated).into_iter().flatten());
    }
    found
}

fn flags(command: &str) -> Vec<Sentence<'_>> {
    let after = |flag| Some(command.split_once(flag)?.1);
    let value = |flag| Some(leading_number(after(flag)?)?.0);
    let mut found = Vec::new();
    if let (Some(columns), Some(rows)) = (value("--columns "), value("--rows ")) {
        found.push(Sentence::Size { columns, rows });
    }
    found.extend(after("--size ").and_then(size));
    found.extend(value("--connect ").map(Sentence::Connect));
    if command.contains("--zero-based") {
        found.push(Sentence::Counts(Numbering::FromZero));
    }
    found
}

/// What follows `connect`: `4 on 7x6`.
fn rules(text: &str) -> Option<[Sentence<'_>; 2]> {
    let (connect, rest) = leading_number(text)?;
    Some([
        Sentence::Connect(connect),
        size(rest.strip_prefix(" on ")?)?,
    ])
}

/// `7x6`, or `7 columns and 6 rows`.
fn size(text: &str) -> Option<Sentence<'_>> {
    let (columns, rest) = leading_number(text)?;
    let rest = rest
        .strip_prefix('x')
        .or(rest.strip_prefix(" columns and "))?;
    let (rows, _) = leading_number(rest)?;
    Some(Sentence::Size { columns, rows })
}

/// `Ada (X)`, or `Ada` when it is spoken.
fn mover(name: &str) -> Sentence<'_> {
    let marked = name.strip_suffix(')').and_then(marked_name);
    marked.unwrap_or(Sentence::Mover(name))
}

/// `Ada (X`.
fn marked_name(text: &str) -> Option<Sentence<'_>> {
    let (name, mark) = text.rsplit_once(" (")?;
    let player = Player::BOTH
        .into_iter()
        .find(|player| mark.chars().eq([player.mark()]))?;
    Some(Sentence::Name(player, name))
}

/// By the number of the first column.
fn numbering(columns: &str) -> Numbering {
    if columns.starts_with('0') {
        Numbering::FromZero
    } else {
        Numbering::FromOne
    }
}

fn leading_number(text: &str) -> Option<(usize, &str)> {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    Some((text[..text.len() - rest.len()].parse().ok()?, rest))
}

pub fn is_transcript(text: Passage) -> bool {
    let is_telling = |sentence: &Sentence| {
        matches!(
            sentence,
            Sentence::Counts(_)
                | Sentence::Plays { .. }
                | Sentence::SpokenMoves(_)
                | Sentence::Review
                | Sentence::Solved
                | Sentence::WayBack
        )
    };
    // A replay of no moves has only its heading, which could be any grid's title, and its result.
    let is_result = |line: NumberedLine| line.text.ends_with(['.', '!']);
    let is_short = text.lines().nth(2).is_none() && text.lines().last().is_some_and(is_result);
    let is_empty_replay = is_short && starts_game(text.first());
    // Every such sentence has a stop, which spares the lines of other large files a closer look.
    let mut stopped = text.lines().filter(|line| line.text.contains('.'));
    is_empty_replay || stopped.any(|line| sentences(line.text).iter().any(is_telling))
}

/// The first game in which something happens, and the rest if something happens there too.
pub fn cut_game(text: Passage<'_>) -> Cut<'_> {
    let mut lines = text.lines().skip_while(|&line| !shows_play(line)).skip(1);
    let next = lines.find(|&line| starts_game(line));
    let (game, rest) = text.split_before(next.map_or(usize::MAX, |line| line.number));
    let unplayed = if rest.lines().any(shows_play) {
        0
    } else {
        rest.text.len()
    };
    (game, rest.split_at(unplayed).1)
}

fn starts_game(line: NumberedLine) -> bool {
    let is_start = |sentence: &Sentence| {
        matches!(
            sentence,
            Sentence::Welcome | Sentence::NewGame | Sentence::Resumed | Sentence::SetUp
        )
    };
    sentences(line.text).iter().any(is_start)
}

fn shows_play(line: NumberedLine) -> bool {
    sentences(line.text).iter().any(|sentence| match sentence {
        Sentence::Row => line.text.contains(['X', 'O']),
        other => matches!(
            other,
            Sentence::Plays { .. }
                | Sentence::Unheard
                | Sentence::SetUp
                | Sentence::Wins { .. }
                | Sentence::Moves(_)
                | Sentence::SpokenMoves(_)
        ),
    })
}
