//! Files that hold many games, or are as large as a file may be.

use connect4::record::Record;

use super::refusal;
use crate::support::{Sandbox, assert_has, game, output};

#[test]
fn several_games_export_and_read_back() {
    for format in ["moves", "text", "json"] {
        let exported = output(
            &["export", "4453", "", "7", "1212121", "--format", format],
            "",
        );
        assert_eq!(output(&["export", "-"], exported), "4453\n-\n7\n1212121\n");
    }
    assert_eq!(
        output(&["export", "-", "--columns", "12"], "12,1\n3,11\n"),
        "12,1\n3,11\n"
    );
}

#[test]
fn several_games_are_counted_without_being_played() {
    let saved = Record::new(game("44")).to_text();
    let json = Record::new(game("44")).to_json() + "\n";
    for one in ["44\n", &saved, &json] {
        let illegal = one.replace("44", "49").replace("[4,4]", "[4,9]");
        let text = format!("{one}{one}{}", illegal.repeat(3));
        assert_has(&refusal(&text), "this reads as 5 games");
        let ran = Sandbox::new().run(&["export", "-"], text);
        assert_eq!((ran.code, ran.out.as_str()), (Some(1), ""));
        assert_has(&ran.err, "there is no column 9");
    }
    assert_has(&refusal(&format!("{saved}thanks")), "not `thanks`");
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "slow"]
fn no_file_within_the_limit_takes_50_mb() {
    let filled = |start: &str, part: &str, end: &str| {
        let times = (connect4::record::MAX_BYTES - start.len() - end.len()) / part.len();
        format!("{start}{}{end}", part.repeat(times))
    };
    let json = r#"{"columns":20,"rows":20,"connect":4,"moves":[]"#;
    let saved = "connect4 game, format 1\ncolumns:20\nrows:20\nconnect:4\nmoves:";
    let board = ". . . .\n".repeat(3) + ". X . .\n";
    let sandbox = Sandbox::new();
    for (command, text, message) in [
        ("review", filled("", "-\n", ""), "reads as 524288 games"),
        ("export", filled("", "-\n", ""), ""),
        ("export", filled("", &format!("{json}}}"), ""), ""),
        ("export", filled("", &format!("{saved}\nend\n"), ""), ""),
        ("export", filled("4", ",", "4"), "move 2 is empty"),
        ("export", filled("[[", "0,", "]]"), "this grid is 21x1"),
        (
            "export",
            filled("{\"board\":[", "[[[[0]]]],", "]}"),
            "a board is a list",
        ),
        ("export", filled("{", "a:0,", "}"), "a game is an object"),
        (
            "export",
            filled("", ". . X\n", ""),
            "a grid has at most 20 rows",
        ),
        ("export", filled(&board, "ab\n", ""), ""),
        (
            "export",
            filled("player,column\n", ",", "4"),
            "does not say who played it",
        ),
        (
            "export",
            filled("", "a plays column 4. ", ""),
            "more moves here than any board",
        ),
        (
            "export",
            filled("", "1.4 ", ""),
            "more moves here than any board",
        ),
        ("export", filled(saved, ",", "4\nend"), "move 1 is empty"),
        (
            "export",
            filled(&format!("{json},\"x\":["), "[[0]],", "0]}"),
            "",
        ),
        (
            "export",
            filled(&format!("{json},\"states\":["), "[[0]],", "[]]}"),
            "does not match",
        ),
    ] {
        sandbox.write("big", &text);
        let limited = r#"ulimit -d 50000 && exec "$@" >/dev/null"#;
        let ran = std::process::Command::new("sh")
            .args(["-c", limited, "sh", crate::support::PROGRAM, command])
            .arg(sandbox.path("big"))
            .args(["--columns", "20", "--rows", "20"])
            .env("CONNECT4_HOME", sandbox.home())
            .output()
            .unwrap();
        let err = String::from_utf8_lossy(&ran.stderr);
        let code = if message.is_empty() { 0 } else { 1 };
        assert_eq!(ran.status.code(), Some(code), "{text:.80}: {err}");
        assert_has(&err, message);
    }
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "slow"]
fn a_file_of_many_positions_may_be_of_any_size() {
    let board = format!("{}1,0,0,0", "0,".repeat(38));
    let remark = "x".repeat(2000);
    let line = format!("{{\"board\":[{board}],\"remark\":\"{remark}\"}}\r\n");
    let sandbox = Sandbox::new();
    sandbox.write("big", line.repeat(15_000));
    // The file alone is more than this.
    let limited = r#"ulimit -d 25000 && exec "$@""#;
    let ran = std::process::Command::new("sh")
        .args(["-c", limited, "sh", crate::support::PROGRAM, "export"])
        .arg(sandbox.path("big"))
        .env("CONNECT4_HOME", sandbox.home())
        .output()
        .unwrap();
    assert!(ran.status.success() && ran.stdout == "4\n".repeat(15_000).as_bytes());
}

#[test]
fn a_large_file_is_checked_first_and_a_large_pipe_as_it_comes() {
    let games = format!("4453{}\r\n", " ".repeat(200)).repeat(6000);
    let sandbox = Sandbox::new();
    sandbox.write("wide", crate::notation::utf16(&games, u16::to_le_bytes));
    assert!(sandbox.output(&["export", "wide"], "") == "4453\n".repeat(6000));
    assert!(sandbox.output(&["solve", "wide"], "") == "4453 -2\n".repeat(6000));

    let damaged = format!("{games}4483\n");
    sandbox.write("damaged", &damaged);
    for (game, printed) in [("damaged", 0), ("-", 6000)] {
        let ran = sandbox.run(&["export", game], if game == "-" { &damaged } else { "" });
        assert_eq!((ran.code, ran.out.lines().count()), (Some(1), printed));
        assert_has(&ran.err, "line 6001: move 3: there is no column 8");
    }
    sandbox.write("long", format!("{games}{}\n44\n", "4".repeat(1 << 21)));
    assert_has(&sandbox.run(&["export", "long"], "").err, "too large");
}
