//! A game: its moves and result, the running score, and the position.

use connect4::arena::Forfeit;
use connect4::record::Record;
use connect4::rules::{Cell, Game, Numbering, Player, Rules, Status};

use super::people::{self, player};
use super::{Voice, even};
use crate::repl::{Part, auto, opening, series};
use crate::words::{count, list};

/// `1 to 7`.
pub fn column_range(game: &Game, numbering: Numbering) -> String {
    let last = game.rules().columns() - 1;
    format!("{} to {}", numbering.number(0), numbering.number(last))
}

/// `3, 4 or 5`, where `word` is `or`.
pub fn columns(columns: &[usize], word: &str, numbering: Numbering) -> String {
    list(columns.iter().map(|&column| numbering.number(column)), word)
}

/// `3, 4 or 5`, for those that are not full.
pub fn open_columns(game: &Game, numbering: Numbering) -> String {
    columns(&Vec::from_iter(game.valid_moves()), "or", numbering)
}

/// `column 4 row 1`.
pub fn cell(Cell { column, row }: Cell, numbering: Numbering) -> String {
    format!("column {} row {}", numbering.number(column), row + 1)
}

/// `connect 4 on 7x6`.
pub fn rules(rules: Rules, voice: Voice) -> String {
    match voice {
        Voice::Written | Voice::Drawn => rules.to_string(),
        Voice::Spoken => format!(
            "connect {} on {} columns and {} rows",
            rules.connect(),
            rules.columns(),
            rules.rows()
        ),
    }
}

/// `Connect 4`, with the board's size if that is not the standard one.
pub fn title(rules: Rules, voice: Voice) -> String {
    if rules == Rules::STANDARD {
        return "Connect 4".into();
    }
    self::rules(rules, voice).replacen('c', "C", 1)
}

/// The move that came after `index` others.
pub fn move_made(record: &Record, index: usize, numbering: Numbering, voice: Voice) -> String {
    let moves = &record.game.moves()[..=index];
    let row = moves
        .iter()
        .filter(|&&column| column == moves[index])
        .count();
    let mover = player(record, Player::after(index), voice);
    let number = numbering.number(moves[index]);
    match voice {
        _ if opening::is_placed(record, index) => format!(
            "{} puts a disc for the {} side in column {number}.",
            record.name(Player::One),
            ["first", "second"][index % 2]
        ),
        Voice::Written | Voice::Drawn => format!("{mover} plays column {number}."),
        Voice::Spoken => format!("{mover} plays column {number}, row {row}."),
    }
}

/// `None` while the game goes on.
pub fn ending(record: &Record) -> Option<String> {
    match record.status() {
        Status::InProgress => None,
        Status::Draw => Some("It is a draw.".into()),
        Status::Won(_) => Some(format!("{}!", record.result())),
    }
}

pub fn winning_line(game: &Game, numbering: Numbering) -> Option<String> {
    let cells = game.winning_cells().into_iter();
    let cells: Vec<_> = cells.map(|won| cell(won, numbering)).collect();
    (!cells.is_empty()).then(|| format!("The line: {}.", cells.join(", ")))
}

/// What to type once a game is over.
pub fn what_next(record: &Record) -> String {
    let next = rematch_is(record);
    if record.game.moves().is_empty() || record.party.is_some() {
        return format!("Type rematch {next}.");
    }
    format!("Type rematch {next}, or review to see where the game turned.")
}

/// The same in one line with the all-time score, for a screen whose footer offers `review`.
pub fn after_the_game(record: &Record) -> String {
    match people::all_time(record) {
        Some(score) => format!("{score} Type rematch {}.", rematch_is(record)),
        None => what_next(record),
    }
}

fn rematch_is(record: &Record) -> String {
    let next = if series::champion(record).is_some() {
        "for a new series"
    } else if series::is_undecided(record) {
        "for the next game"
    } else {
        "to play again"
    };
    people::party_rematch(record).unwrap_or(next.into())
}

/// What the bot said, the end of its standard error, and the likely mend.
pub fn forfeit_details(forfeit: &Forfeit) -> String {
    let mut lines = vec![match forfeit.said.as_str() {
        "" => "It said nothing.".into(),
        said => format!("It said `{said}`."),
    }];
    lines.extend(last_words(forfeit));
    lines.push(format!("Likely mend: {}", forfeit.advice));
    lines.join("\n")
}

/// The end of the bot's standard error under a heading, or no lines at all.
pub fn last_words(forfeit: &Forfeit) -> Vec<String> {
    let heading = (!forfeit.stderr.is_empty()).then(|| "The end of its standard error:".into());
    let indented = forfeit.stderr.iter().map(|line| format!("  {line}"));
    heading.into_iter().chain(indented).collect()
}

/// `Score: Ada has 2, Bo has 1, with 1 draw.`
pub fn score(record: &Record) -> String {
    let [first, second] =
        Player::BOTH.map(|side| format!("{} has {}", record.name(side), record.wins(side)));
    match record.draws() {
        0 => format!("Score: {first}, {second}."),
        draws => format!("Score: {first}, {second}, with {}.", count(draws, "draw")),
    }
}

/// `Ada wins the series, 3 to 1!`, if this game decided it.
pub fn series_won(record: &Record) -> Option<String> {
    let winner = series::champion(record)?;
    Some(format!(
        "{} wins the series, {} to {}!",
        record.name(winner),
        record.wins(winner),
        record.wins(winner.other())
    ))
}

/// What the score does not say: how long the series is and who has match point, or that it is won,
/// or that this game does not count; where `auto` stands; what evens the game; and who is next at
/// a party.
pub fn series_state(record: &Record) -> Vec<String> {
    let mut sentences = race(record);
    sentences.extend(auto_level(record));
    sentences.extend(even::evenness(record));
    sentences.extend(people::party_next(record));
    sentences
}

fn auto_level(record: &Record) -> Option<String> {
    let level = auto::level(record)?;
    let bot = record.name(record.bot.as_ref()?.side);
    Some(match auto::next_level(record)? {
        next if next == level => format!("{bot} plays at {level}."),
        next => format!("{bot} goes from {level} to {next}."),
    })
}

fn race(record: &Record) -> Vec<String> {
    if series::is_retry(record) {
        return vec!["A retry: it does not count.".into()];
    }
    if let Some(won) = series_won(record) {
        return vec![won];
    }
    let Some(first_to) = record.series.and_then(|series| series.first_to) else {
        return Vec::new();
    };
    let mut sentences = vec![format!("First to {first_to}.")];
    match Player::BOTH.map(|player| series::has_match_point(record, player)) {
        [true, true] => sentences.push("Both have match point.".into()),
        [true, false] => sentences.push(format!("{} has match point.", record.name(Player::One))),
        [false, true] => sentences.push(format!("{} has match point.", record.name(Player::Two))),
        [false, false] => {}
    }
    sentences
}

/// All that a number after each name does not say.
pub fn standing(record: &Record) -> Vec<String> {
    let draws = (record.draws() > 0).then(|| format!("{} so far.", count(record.draws(), "draw")));
    draws.into_iter().chain(series_state(record)).collect()
}

pub fn describe(record: &Record, part: Part, numbering: Numbering) -> Vec<String> {
    match part {
        Part::Whole => whole_board(record, numbering),
        Part::Column(index) => vec![column(record, index, numbering)],
        Part::Row(index) => vec![row(record, index)],
    }
}

fn whole_board(record: &Record, numbering: Numbering) -> Vec<String> {
    let game = &record.game;
    let rules = game.rules();
    let size = format!(
        "The board has {} columns and {} rows",
        rules.columns(),
        rules.rows()
    );
    let Some(last) = game.last_move() else {
        return vec![format!("{size}, and is empty.")];
    };
    let mut sentences = vec![format!(
        "{size}, with {}.",
        count(game.moves().len(), "disc")
    )];
    let (empty, used): (Vec<_>, Vec<_>) =
        (0..rules.columns()).partition(|&index| game.board().next_available_row(index) == Some(0));
    sentences.extend(
        used.into_iter()
            .map(|index| column(record, index, numbering)),
    );
    let numbers = columns(&empty, "and", numbering);
    match empty.len() {
        0 => {}
        1 => sentences.push(format!("Column {numbers} is empty.")),
        _ => sentences.push(format!("Columns {numbers} are empty.")),
    }
    sentences.push(format!(
        "The last move was by {}, in column {}, row {}.",
        record.name(game.turn().other()),
        numbering.number(last.column),
        last.row + 1
    ));
    sentences.extend(ending(record));
    sentences
}

fn column(record: &Record, column: usize, numbering: Numbering) -> String {
    let number = numbering.number(column);
    let rows = record.game.rules().rows();
    let names: Vec<_> = (0..rows)
        .map_while(|row| owner(record, Cell { column, row }))
        .collect();
    match names.len() {
        0 => format!("Column {number} is empty."),
        height if height == rows => format!(
            "Column {number} is full. From the bottom: {}.",
            names.join(", ")
        ),
        _ => format!("Column {number}, from the bottom: {}.", names.join(", ")),
    }
}

fn row(record: &Record, row: usize) -> String {
    let owners: Vec<_> = (0..record.game.rules().columns())
        .map(|column| owner(record, Cell { column, row }))
        .collect();
    if owners.iter().all(Option::is_none) {
        return format!("Row {} is empty.", row + 1);
    }
    let words: Vec<_> = owners
        .into_iter()
        .map(|owner| owner.unwrap_or("empty"))
        .collect();
    format!("Row {}, from the left: {}.", row + 1, words.join(", "))
}

fn owner(record: &Record, cell: Cell) -> Option<&str> {
    Some(record.name(record.game.board().get(cell)?).as_str())
}
