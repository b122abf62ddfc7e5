//! Moves as people write them.

use crate::support::{Sandbox, assert_fails, assert_has, output};

const FORMS: [&str; 34] = [
    "Moves: 4453",
    "See [this game](https://connect4.gamesolver.org/en/?pos=4453).",
    "<https://example.org/play?id=7&moves=4%2C4%2C5%2C3>",
    "https://example.org/?position=4453",
    r#"["D_Yellow", "D_Red", "E_Yellow", "C_Red"]"#,
    "[4.0, 4.0, 5.0, 3.0]",
    "// from my bot\n{columns: 7.0, 'rows': \"6\", \"moves\": [4, 4, 5, 3,], /* done */}",
    r#"{"moves": [{"player": 1, "column": 4}, {"player": 2, "column": 4}, {"column": 5}, {"column": 3}]}"#,
    "player,column\n1,4\n2,4\n1,5\n2,3",
    "Move;Column\n2;4\n1;4\n3;5.0\n4;3",
    "game,moves,result\n1,\"4,4,5,3\",unfinished",
    "Ada,Bo\n4,4\n5,3",
    "4453",
    "4 4 5 3",
    "4,4,5,3",
    "4, 4, 5, 3,",
    "4;4;5;3",
    "4-4-5-3",
    "4\n4\n5\n3\n",
    "4,4\n5,3\n",
    "[4, 4, 5, 3]",
    "[\n  4,\n  4,\n  5,\n  3\n]",
    "(4, 4, 5, 3)",
    "\"4453\"",
    "https://connect4.gamesolver.org/en/?pos=4453",
    "d1 d2 e1 c1",
    "D1, d2, E1, c1",
    "ddec",
    "1. d1 d2 2. e1 c1",
    "1) D1 d2 2) E1? c1!",
    "1. d1 d2\n2. e1 c1",
    "2. e1 c1 1. d1 d2",
    "1. d1 d2 2. e1 c1 0-1",
    "1.4 2.4 3.5 4.3",
];

pub fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    "\u{feff}"
        .encode_utf16()
        .chain(text.encode_utf16())
        .flat_map(to_bytes)
        .collect()
}

/// `text` in each encoding, UTF-8 with and without a mark, and with each kind of line end.
pub fn encoded(text: &str) -> Vec<Vec<u8>> {
    let mut files = Vec::new();
    for end in ["\n", "\r\n", "\r"] {
        let text = text.replace('\n', end);
        for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
            files.push(utf16(&text, to_bytes));
        }
        files.extend([format!("\u{feff}{text}"), text].map(String::into_bytes));
    }
    files
}

/// The ways in which editors and people save the same text.
pub fn resaved(text: &str) -> Vec<Vec<u8>> {
    let with_crlf = format!("{text}\n").replace('\n', "\r\n");
    let mut variants = vec![
        utf16(&with_crlf, u16::to_le_bytes),
        utf16(text, u16::to_be_bytes),
    ];
    let texts = [
        format!("\u{feff}{text}"),
        text.replace('\n', "\r"),
        format!("\n\n{}\n\n", text.replace('\n', "\n\n")),
        format!(" \t{}\u{a0}", text.replace('\n', " \n ")),
        text.replace(' ', "\u{a0}"),
        format!("# 1 2 3\n{text}"),
        format!("Ada vs Bo, game 2\n{text}"),
        format!("Game 1\n{text}"),
        format!("“A good game”\n{text}"),
        format!("A close game of Connect 4: Player 1 vs Player 2\n{text}"),
        format!("2026-12-25 Christmas final\n\n{text}"),
        format!(",,,\n{text}\n;;\n"),
        format!("```\n{text}\n```"),
        with_crlf,
    ];
    variants.extend(texts.map(String::into_bytes));
    variants
}

#[test]
fn every_form_is_read_as_an_argument_a_file_and_standard_input() {
    let sandbox = Sandbox::new();
    for form in FORMS {
        sandbox.write("game.txt", form);
        assert_eq!(
            sandbox.output(&["export", form, "game.txt", "-"], form),
            "4453\n".repeat(3),
            "{form:?}"
        );
    }
    for form in [
        "[3, 3, 4, 2]",
        "3342",
        "ddec",
        "https://connect4.gamesolver.org/?pos=4453",
    ] {
        assert_eq!(output(&["export", "--zero-based", form], ""), "4453\n");
    }
}

#[test]
fn every_form_survives_being_resaved() {
    for bytes in FORMS.into_iter().flat_map(resaved) {
        let record = connect4::record::Reader::default().read(&bytes[..]);
        let moves = record
            .map(|record| record.game.moves().to_vec())
            .map_err(|error| error.to_string());
        assert_eq!(
            moves,
            Ok(vec![3, 3, 4, 2]),
            "{:?}",
            String::from_utf8_lossy(&bytes)
        );
    }
}

#[test]
fn doubtful_moves_are_refused_with_the_cause() {
    for (text, message) in [
        ("3302", "move 3: there is no column 0; use --zero-based"),
        ("4483", "move 3: there is no column 8"),
        ("4444444", "move 7: column 4 is full"),
        ("12121212", "move 8 comes after the game was won"),
        ("d1 d3", "move 2: the disc would land on d2, not d3"),
        (
            "4453 2",
            "is the `2` a move or a score? `connect4 bench` reads lines with scores",
        ),
        ("4453 -2", "a move or a score?"),
        ("4 4 -2", "move 3: there is no column -2"),
        ("4,,5,3", "move 2 is empty"),
        (
            "4 (good move)\n4\n5",
            "line 1: move 2: `(good` is not a column",
        ),
        (
            "Ada plays 4\n4\n5",
            "if this line is a title, start it with #",
        ),
        ("4x\n4\n5", "line 1: move 1: `4x` is not a column"),
        ("a (the corner)\nd\ne", "line 1"),
        ("Moves 4453\n44", "line 1"),
        ("1,4\n2,4\n3,5", "moves or move numbers?"),
        ("1,4\n2,4\n1,5", "moves or players?"),
        ("1 2\n2 1\n6 1\n7 2", "moves, or moves and scores?"),
        ("44x53\n44", "`44x53` is not a column"),
        ("Ada plays 4\n453", "if this line is a title"),
        ("   X\n   O\n1 2 3 4 5 6 7", "the columns of a board above"),
        (
            "https://a.org/?pos=44 or https://a.org/?pos=45",
            "two games here, `44` and `45`",
        ),
        (
            "See https://a.org/?pos=44 53",
            "is the `53` part of the link?",
        ),
        (r#"["D_Red", "D_Red"]"#, "move 2 is played out of turn"),
        ("4,1 4,2 5,1", "may be cells or rounds"),
        ("[[4, 1], [4, 2]]", "may be cells or rounds"),
        ("4,10,2", "move 2: there is no column 10"),
        ("1. d1 d2 3. e1 c1", "the move number 2 is missing"),
        ("1. d1 d2 2. e1 3. c1", "the move number 2 is followed by 1"),
        ("4 4 five 3\n2 1", "line 1: move 3: `five` is not a column"),
        ("Moves: 4 4\n5 3", "line 1"),
        ("4453\n4455", "this reads as 2 games"),
        ("https://example.com/game", "the link holds no moves"),
        ("game.txt", "game.txt: no such file"),
        ("calm-otter", "no such file or saved game"),
        ("last", "no game has been saved yet"),
    ] {
        assert_fails(&["replay", text], 1, message);
    }
    assert_fails(
        &["replay", "1211", "--columns", "12"],
        1,
        "separate the moves on boards of more than 9 columns",
    );
}

#[test]
fn text_that_is_both_moves_and_a_file_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("44", "55");
    assert_has(
        &sandbox.run(&["export", "44"], "").err,
        "both a game and a file",
    );
    assert_eq!(sandbox.output(&["export", "./44"], ""), "55\n");
}

#[test]
fn a_file_past_the_limit_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("big.txt", format!("4453{}", "\n".repeat(1 << 20)));
    assert_has(
        &sandbox.run(&["export", "big.txt"], "").err,
        "big.txt: too large: the limit is 1 MiB",
    );
    #[cfg(unix)]
    assert_fails(&["export", "/dev/zero"], 1, "too large");
}
