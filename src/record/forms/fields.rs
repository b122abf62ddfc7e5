//! Values between separators, as spreadsheets and programs write them.

/// The separators of a spreadsheet's row.
pub const DELIMITERS: [char; 3] = [',', ';', '\t'];

/// The fields of a line, without the spaces and double quotes around them.
pub fn split(line: &str, is_delimiter: impl Fn(char) -> bool) -> impl Iterator<Item = &str> {
    let mut is_quoted = false;
    let ends_field = move |c: char| {
        is_quoted ^= c == '"';
        !is_quoted && is_delimiter(c)
    };
    line.split(ends_field).map(unquoted)
}

/// What is between any separators, brackets and quotes.
pub fn items(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| c.is_whitespace() || ",;|[](){}\"'“”‘’".contains(c))
        .filter(|item| !item.is_empty())
}

pub fn unquoted(field: &str) -> &str {
    field.trim_matches(|c: char| c.is_whitespace() || "\"'“”‘’".contains(c))
}

/// `7` for `7.0` or `7.`, and any other text as it is.
pub fn without_zero_fraction(text: &str) -> &str {
    match text.split_once('.') {
        Some((whole, fraction))
            if whole.ends_with(|c: char| c.is_ascii_digit())
                && fraction.bytes().all(|digit| digit == b'0') =>
        {
            whole
        }
        _ => text,
    }
}

/// Whether `word` is in the list, in any letter case.
pub fn is_one_of(word: &str, list: &[&str]) -> bool {
    list.iter().any(|known| known.eq_ignore_ascii_case(word))
}
