//! The words of a line or of a field's name, and what programs mean by those names.

/// The separators of a spreadsheet's row.
pub const DELIMITERS: [char; 3] = [',', ';', '\t'];

/// What is between any separators, brackets and quotes.
pub fn items(line: &str) -> impl Iterator<Item = &str> {
    line.split(is_separator).filter(|item| !item.is_empty())
}

pub fn is_separator(c: char) -> bool {
    c.is_whitespace() || ",;|[](){}\"'“”‘’".contains(c)
}

pub fn unquoted(field: &str) -> &str {
    field.trim_matches(|c: char| c.is_whitespace() || "\"'“”‘’".contains(c))
}

/// `7` for `7.0` or `7.`, and any other text as it is.
pub fn without_zero_fraction(text: &str) -> &str {
    let whole = text.trim_end_matches('0').strip_suffix('.');
    let is_whole = |it: &&str| it.ends_with(|c: char| c.is_ascii_digit()) && !it.contains('.');
    whole.filter(is_whole).unwrap_or(text)
}

/// Whether `word` is in a list with spaces between its entries, in any letter case.
pub fn is_one_of(word: &str, list: &str) -> bool {
    let mut entries = list.as_bytes().split(|&byte| byte == b' ');
    entries.any(|entry| entry.eq_ignore_ascii_case(word.as_bytes()))
}

/// Whether there are two letters in a row.
pub fn has_word(text: &str) -> bool {
    (text.split(|c: char| !c.is_alphabetic())).any(|word| word.chars().nth(1).is_some())
}

/// Also a time, or a range such as `(0-6)`.
pub fn is_date(text: &str) -> bool {
    let is_joint = |it: &[u8]| matches!(it, [b'0'..=b'9', b'-' | b':' | b'.' | b'/', b'0'..=b'9']);
    text.as_bytes().windows(3).any(is_joint)
}

/// Each word, number and sign in lower case: `nextPlayer2: @` has four. Dates are left out.
pub fn words(text: &str) -> Vec<String> {
    // The scripts from here on have no spaces between their words.
    let is_letter = |c: char| c.is_alphabetic() && c < '\u{2e80}';
    let is_punctuation = |c| is_separator(c) || ".:=-_?!/&<>\u{fe0f}".contains(c);
    let mut words: Vec<String> = Vec::new();
    for chunk in text.split_whitespace().filter(|it| !is_date(it)).take(100) {
        for (before, c) in " "
            .chars()
            .chain(chunk.chars())
            .zip(chunk.chars())
            .take(100)
        {
            let is_hump = before.is_lowercase() && c.is_uppercase();
            let goes_on = (is_letter(before) && is_letter(c) && !is_hump)
                || (c.is_ascii_digit() && (before.is_ascii_digit() || before == '-'));
            match words.last_mut() {
                Some(word) if goes_on => word.extend(c.to_lowercase()),
                _ => words.push(c.to_lowercase().collect()),
            }
        }
    }
    words.retain(|it| !it.chars().all(is_punctuation));
    words
}

/// What a field of a table, or a member in JSON, holds. From `Player` on it may tell of the turn or
/// the rules.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Role {
    /// A whole game or position.
    Game,
    /// The column of one move.
    Column,
    /// Either that or the move's number.
    Move,
    /// Which game a move belongs to.
    GameId,
    Result,
    /// One cell of a position.
    Cell,
    /// Known, and certainly not a move.
    Remark,
    Player,
    MoveNumber,
    /// The columns, the rows or the length of a line, by its place in that list.
    Rule(usize),
    Size,
    Unknown,
}

#[rustfmt::skip]
const NAMES: [(Role, &str); 12] = [
    (Role::Game, "moves movestring movelist sequence history position pos board fen link url"),
    (Role::Column, "column col columnplayed action drop"),
    (Role::Move, "move"),
    (Role::MoveNumber, "ply turn step no n nr number moveno movenumber"),
    (Role::Player, "player side colour color mark who"),
    (Role::GameId, "game gameid gameno gamenumber match episode"),
    (Role::Result, "result winner outcome"),
    (Role::Rule(0), "columns cols width columncount"),
    (Role::Rule(1), "rows height rowcount"),
    (Role::Rule(2), "connect connectn inarow k towin wincond wincondition winlength winlen"),
    (Role::Size, "size dimensions"),
    (Role::Remark, "id index row score value time seconds date round"),
];

impl Role {
    /// However the name is spelt: `MoveCol` is a column, and `board_width` the columns.
    pub fn of(name: &str) -> Role {
        let letters = name.replace([' ', '_', '-', '.', '#'], "").to_lowercase();
        let prefixes = ["", "move", "game", "board", "grid", "num", "n"];
        let mut names = prefixes.iter().filter_map(|it| letters.strip_prefix(it));
        let known = names.find_map(|name| NAMES.iter().find(|it| is_one_of(name, it.1)));
        known.map_or(Role::Unknown, |it| it.0)
    }
}
