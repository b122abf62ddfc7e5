//! Cuts a line of moves into words, and says what each could be.

/// One word of a move list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Word<'a> {
    /// `12.` or `12)`.
    MoveNumber(usize),
    /// One column, or several run together.
    Digits(&'a str),
    /// `d`, or several run together.
    Letters(&'a str),
    /// `d1`, or several run together.
    Cells(&'a str),
    Negative(&'a str),
    /// Nothing before a comma, where a move may have been lost.
    Gap,
    Other(&'a str),
}

impl<'a> Word<'a> {
    pub fn text(self) -> &'a str {
        match self {
            Word::MoveNumber(_) | Word::Gap => "",
            Word::Digits(text)
            | Word::Letters(text)
            | Word::Cells(text)
            | Word::Negative(text)
            | Word::Other(text) => text,
        }
    }

    fn of(text: &'a str) -> Word<'a> {
        let all = |test: fn(&u8) -> bool| text.as_bytes().iter().all(test);
        if all(u8::is_ascii_digit) {
            Word::Digits(text)
        } else if all(u8::is_ascii_lowercase) || all(u8::is_ascii_uppercase) {
            Word::Letters(text)
        } else if cells(text).all(|(_, row)| is_number(row)) && text.starts_with(is_letter) {
            Word::Cells(text)
        } else {
            Word::Other(text)
        }
    }
}

pub fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_letter(c: char) -> bool {
    c.is_ascii_alphabetic()
}

/// Each letter of `text`, with what follows it up to the next.
pub fn cells(text: &str) -> impl Iterator<Item = (char, &str)> {
    text.matches(is_letter)
        .flat_map(str::chars)
        .zip(text.split(is_letter).skip(1))
}

pub fn words(line: &str) -> Vec<Word<'_>> {
    let line = line
        .split_once(" #")
        .map_or(line, |(moves, _comment)| moves);
    // Only where moves have letters or numbers can `1-0` be told from two columns.
    let result = ["1-0", "0-1", "1/2-1/2"]
        .into_iter()
        .find_map(|result| line.strip_suffix(result));
    let result = result.filter(|moves| moves.ends_with(char::is_whitespace));
    let line = result
        .filter(|moves| moves.contains(|c| is_letter(c) || c == '.'))
        .unwrap_or(line);
    // The last move of `(4, 4, 5, 3)` is no move number.
    let line = line
        .strip_prefix('(')
        .and_then(|rest| rest.strip_suffix(')'))
        .unwrap_or(line);
    let mut words = Vec::new();
    for field in line
        .trim_end_matches(|c: char| c == ',' || c == ';' || c.is_whitespace())
        .split_terminator([',', ';'])
    {
        if field.trim().is_empty() {
            words.push(Word::Gap);
        }
        let chunks = field.split(|c: char| c.is_whitespace() || "|[]\"'“”‘’\u{200b}".contains(c));
        chunks.for_each(|chunk| push_words(chunk, &mut words));
    }
    words
}

fn push_words<'a>(mut chunk: &'a str, words: &mut Vec<Word<'a>>) {
    if chunk.strip_prefix(['-', '−']).is_some_and(is_number) {
        return words.push(Word::Negative(chunk));
    }
    if let Some((number, rest)) = chunk.split_once(['.', ')']).filter(|(n, _)| is_number(n)) {
        words.push(Word::MoveNumber(number.parse().unwrap_or(usize::MAX)));
        chunk = rest;
    }
    let pieces = chunk
        .split(['-', '–'])
        .map(|piece| piece.trim_end_matches(['!', '?']));
    words.extend(pieces.filter(|piece| !piece.is_empty()).map(Word::of));
}
