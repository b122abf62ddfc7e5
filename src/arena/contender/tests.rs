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
