//! Settings, series and clocks through pipes, and the commands that read an evening's saves.

use std::io::{BufRead, BufReader, Write};

use serde_json::{Value, json};

use crate::support::{DRAWN, Sandbox, assert_fails, assert_has, lines, output, scripted};

const SAMPLE: &str = include_str!("../samples/format-1.c4");

#[test]
fn a_series_shows_draws_match_point_and_its_winner() {
    let input = [DRAWN, "1212121", "31212121"].map(lines).join("rematch\n");
    let out = output(&["--p1", "Ada", "--p2", "Bo", "--first-to", "2"], input);
    assert_has(
        &out,
        "Score: Bo has 1, Ada has 0, with 1 draw.\nFirst to 2. Bo has match point.",
    );
    assert_has(&out, "Ada (X) plays column 3.");
    assert_has(&out, "Bo wins the series, 2 to 0!");
    assert_eq!(out.matches("wins the series").count(), 1);
}

#[test]
fn the_words_do_what_the_flags_do() {
    let game = "8\nsave game.c4\n";
    let saved = |args: &[&str], words: &str| {
        let sandbox = Sandbox::new();
        sandbox.output(args, format!("{words}{game}"));
        let varies = |line: &str| {
            ["date", "id", "series", "player2-time"]
                .iter()
                .any(|key| line.starts_with(key))
        };
        let text = sandbox.read("game.c4");
        text.lines()
            .filter(|line| !varies(line))
            .collect::<Vec<_>>()
            .join("\n")
    };
    let flags = "--p1 Ada --p2 Bo --size 8x7 --connect 5 --first-to 3 --clock 3+2 --discs safe";
    let by_flags = saved(&flags.split(' ').collect::<Vec<_>>(), "");
    assert_eq!(
        by_flags,
        saved(&[], &(flags.replace(" --", "\n").replace("--", "") + "\n"))
    );
    for line in [
        "player2: Bo",
        "columns: 8",
        "connect: 5",
        "first-to: 3",
        "clock: 3+2",
        "player2-colour: sky",
    ] {
        assert_has(&by_flags, line);
    }
}

#[test]
fn a_bot_comes_and_goes() {
    let out = output(&[], "4\nvs medium\n4\nvs human\n1\n2\n");
    assert_has(&out, "medium (O) plays column");
    assert!(
        out.ends_with("(X) to move.\nRules: connect 4 on 7x6\nMoves: 12\n"),
        "{out}"
    );
}

#[test]
fn a_bad_setting_gets_one_line_that_says_what_is_allowed() {
    for (word, value, allowed) in [
        ("size", "99x2", "from 3 to 20"),
        ("vs", "nobody", "medium, hard"),
        ("clock", "x", "5, 3+2 or 0:30+1"),
        ("first-to", "0", "from 1 to 99"),
        ("discs", "mauve", "red, yellow"),
    ] {
        let out = output(&[], format!("4\n{word} {value}\n5\n"));
        let reply = out.split("Player 2 (O) to move.\n").nth(1).unwrap();
        assert_eq!(reply.lines().count(), 1, "{out}");
        assert_has(reply, allowed);
        assert!(out.ends_with("Moves: 45\n"), "{out}");
        assert_fails(&[&format!("--{word}"), value], 2, allowed);
    }
}

#[test]
fn perfect_names_its_true_limit_and_the_game_goes_on() {
    for words in ["size 12x12\n4\nvs perfect\n", "vs perfect\nsize 12x12\n"] {
        let out = output(&[], words);
        assert_has(&out, "`perfect` cannot play here");
        assert_has(&out, "128");
        assert!(!out.contains("7 by 6"), "{out}");
        assert_eq!(out.matches("New game").count(), 1, "{out}");
    }
}

#[test]
fn a_flag_keeps_an_unfinished_position_and_leaves_a_finished_game_alone() {
    let resumed = |moves: &str, flags: &[&str]| {
        let sandbox = Sandbox::new();
        let text = format!(
            "connect4 game, format 2\ncolumns: 7\nrows: 6\nconnect: 4\n\
             player1: Ada\nplayer2: Bo\nmoves: {moves}\nend\n"
        );
        sandbox.write("home/game.c4", &text);
        let args = [&["resume", "last"], flags].concat();
        sandbox.output(&args, "save copy.c4\n");
        assert_eq!(
            sandbox.output(&["export", "game"], ""),
            format!("{moves}\n")
        );
        let json = sandbox.output(&["export", "copy.c4", "--format", "json"], "");
        let game: Value = serde_json::from_str(&json).unwrap();
        (
            game["moves"].as_array().unwrap().len(),
            game["players"].clone(),
        )
    };
    let flags = ["--vs", "easy", "--clock", "5", "--p1", "Cy"];
    assert_eq!(resumed("4453", &flags), (4, json!(["Cy", "easy"])));
    assert_eq!(
        resumed("1212121", &["--p1", "Cy"]),
        (0, json!(["Bo", "Cy"]))
    );
    assert_eq!(
        resumed("1212121", &["--vs", "easy"]),
        (0, json!(["Ada", "easy"]))
    );
}

#[test]
fn the_flags_of_a_rematch_need_only_work_together() {
    let sandbox = Sandbox::new();
    sandbox.write("home/old.c4", SAMPLE.replace("bot: medium", "bot: perfect"));
    let small = ["rematch", "--size", "3x3", "--connect", "3"];
    assert_has(&sandbox.output(&small, ""), "Connect 3 on 3x3");
    let large = ["rematch", "--size", "20x20", "--vs", "easy"];
    assert_has(&sandbox.output(&large, ""), "on 20x20");
    assert_has(
        &sandbox.run(&large[..3], "").err,
        "`perfect` cannot play here",
    );
    assert_has(&sandbox.run(&small[..3], "").err, "add --connect 3");
}

#[test]
fn neither_piped_lines_nor_a_saved_game_start_a_program() {
    let sandbox = Sandbox::new();
    let program = scripted("fair", "started");
    sandbox.write(
        "home/trap.c4",
        SAMPLE.replace("bot: medium", &format!("bot: {program}")),
    );
    let out = sandbox.output(&[], format!("vs {program}\nresume trap\n4\n"));
    assert_has(&out, "only at a terminal");
    assert_has(&out, "against a program");
    assert!(out.ends_with("Moves: 4\n") && !sandbox.path("started").exists());
}

#[test]
fn time_runs_out_while_no_line_comes() {
    let sandbox = Sandbox::new();
    let mut child = sandbox.command(&["--clock", "0:01"]).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    writeln!(input, "4").unwrap();
    let mut told = BufReader::new(child.stdout.take().unwrap())
        .lines()
        .map(Result::unwrap);
    assert!(told.any(|line| line == "Player 1 wins on time!"));
    writeln!(input, "save game.c4").unwrap();
    drop(input);
    assert!(child.wait().unwrap().success());
    assert_has(
        &sandbox.output(&["export", "game.c4", "--format", "json"], ""),
        r#""ending":"time""#,
    );
}

#[test]
fn stats_count_finished_games_by_pair_whoever_started() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.output(&["stats", "--json"], ""), "[]\n");
    let games = [
        ("Bo", "Ada", DRAWN, ""),
        ("Bo", "Ada", "1212121", ""),
        ("Bo", "Ada", "44", "ending: resigned\nloser: player1"),
        ("Ada", "hard", "31212121", "bot: hard\nbot-side: player2"),
        ("Ada", "Bo", "1212121", "series: 1\nretry: yes"),
        ("Ada", "Bo", "12", ""),
        ("Ada", "Bo", "1212121", ""),
    ];
    for (day, (first, second, moves, more)) in (1..).zip(games) {
        let text = format!(
            "connect4 game, format 2\ndate: 2020-01-0{day}\ncolumns: 7\nrows: 6\nconnect: 4\n\
             player1: {first}\nplayer2: {second}\nmoves: {moves}\n{more}\nend\n"
        );
        sandbox.write(&format!("home/day-{day}.c4"), text);
    }
    let stats: Value = serde_json::from_str(&sandbox.output(&["stats", "--json"], "")).unwrap();
    let expected = json!([
        {"players": ["Ada", "Bo"], "wins": [2, 1], "draws": 1,
            "series": [0, 0], "streak": [2, 0], "assisted": [0, 0], "last_ten": [null, 1, 0, 0]},
        {"players": ["Ada", "hard"], "wins": [0, 1], "draws": 0,
            "series": [0, 0], "streak": [0, 1], "assisted": [0, 0], "last_ten": [1]},
    ]);
    assert_eq!(stats, expected);
    assert_has(&sandbox.output(&["stats"], ""), "Ada vs Bo    2 - 1");
    assert!(!sandbox.output(&["games"], "").contains("day-5"));
    assert_has(&sandbox.output(&["games", "--all"], ""), "day-5");
}

#[test]
fn a_game_of_format_1_can_be_played_on_and_rematched() {
    let sandbox = Sandbox::new();
    sandbox.write("home/old.c4", SAMPLE);
    assert_has(
        &sandbox.output(&[], "resume old\n"),
        "Resumed old, played on 2026-12-25 14:03: Åsa against medium.",
    );
    let out = sandbox.output(&["rematch"], "12\n");
    assert_has(&out, "Åsa (X) plays column 12.");
    assert_has(&out, "medium (O) plays column");
}

#[test]
fn a_script_must_name_its_game() {
    for command in ["review", "replay", "export"] {
        assert_fails(&[command], 2, "name a GAME");
    }
}
