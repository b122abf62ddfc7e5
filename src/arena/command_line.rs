//! Splits the line after `cmd:` into a program and its arguments, so that no shell has to.

/// `None` if there is no word, or a quote is not closed.
pub fn split(line: &str) -> Option<Vec<String>> {
    let words = if cfg!(windows) {
        split_for_windows(line)
    } else {
        shlex::split(line)
    };
    words.filter(|words| !words.is_empty())
}

/// Paths there hold backslashes and apostrophes, as in `C:\Users\O'Brien`. So nothing is an escape,
/// and `'` is a quote only around a whole word, or around a value after `=`.
fn split_for_windows(line: &str) -> Option<Vec<String>> {
    let mut words = Vec::new();
    let mut word: Option<String> = None;
    let mut quote = None;
    let mut chars = line.chars().peekable();
    while let Some(c) = chars.next() {
        let is_at_start = word.as_ref().is_none_or(|word| word.ends_with('='));
        let is_at_end = chars.peek().is_none_or(char::is_ascii_whitespace);
        match (quote, c) {
            (None, c) if c.is_ascii_whitespace() => words.extend(word.take()),
            (None, '"' | '\'') if c == '"' || is_at_start => {
                quote = Some(c);
                word.get_or_insert_default();
            }
            (Some('"'), '"') => quote = None,
            (Some('\''), '\'') if is_at_end => quote = None,
            _ => word.get_or_insert_default().push(c),
        }
    }
    words.extend(word);
    quote.is_none().then_some(words)
}

#[cfg(test)]
mod tests {
    use super::split_for_windows;

    #[test]
    fn windows_paths_keep_their_backslashes_and_apostrophes() {
        for (line, words) in [
            (
                r"C:\Users\O'Brien\bot.exe",
                &[r"C:\Users\O'Brien\bot.exe"][..],
            ),
            (
                r"O'Brien\py O'Brien\bot.py",
                &[r"O'Brien\py", r"O'Brien\bot.py"],
            ),
            (r"'C:\My Bots\bot.exe'  -v", &[r"C:\My Bots\bot.exe", "-v"]),
            (r"'C:\O'Brien\my bot.exe'", &[r"C:\O'Brien\my bot.exe"]),
            (
                r#""\\host\O'Brien\my bot" "C:\dir\""#,
                &[r"\\host\O'Brien\my bot", r"C:\dir\"],
            ),
            (
                r#"bot --book='a b' --log="c d" "" #1"#,
                &["bot", "--book=a b", "--log=c d", "", "#1"],
            ),
            (r#"py -c 'print("4")'"#, &["py", "-c", r#"print("4")"#]),
        ] {
            assert_eq!(split_for_windows(line).unwrap(), words);
        }
        for unclosed in [r"'C:\My Bots", r#"bot "a"#] {
            assert_eq!(split_for_windows(unclosed), None);
        }
    }
}
