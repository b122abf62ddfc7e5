//! The saved file, the exports and the folder of saved games.

use std::num::NonZeroU32;
use std::time::Duration;

use connect4::record::{
    BotSeat, Clock, Colour, Ending, Fault, Name, Reader, Record, Series, Store, TimeControl,
    Timestamp, move_string,
};
use connect4::rules::{Game, Numbering, Player, Rules, Status};
use serde_json::{Value, json};

use crate::notation::resaved;
use crate::support::{DRAWN, Sandbox, assert_has, game, output, play_at_random, random_rules};

const SAMPLE: &str = include_str!("../samples/format-1.c4");
const FORFEIT_SAMPLE: &str = include_str!("../samples/format-1-forfeit.c4");
const SERIES_SAMPLE: &str = include_str!("../samples/format-2.c4");
const TIME_SAMPLE: &str = include_str!("../samples/format-2-time.c4");
const RETRY_SAMPLE: &str = include_str!("../samples/format-2-retry.c4");

#[track_caller]
fn refusal(text: &str) -> String {
    Reader::default().parse(text).unwrap_err().to_string()
}

fn random_record(rng: &mut fastrand::Rng) -> Record {
    let mut game = Game::new(random_rules(rng));
    play_at_random(&mut game, [0, 1, 2, 5, 40, 400][rng.usize(..6)], rng);
    (0..rng.usize(..3)).for_each(|_| _ = game.undo());
    let mut record = Record::new(game);
    let names = [
        "Ada",
        "# end",
        "moves: 1",
        "山田 太郎",
        "\"q\" \\",
        "a\nb",
        "end",
        "4453",
        "a\u{feff}b",
    ];
    record.players = [(); 2].map(|()| Name::new(names[rng.usize(..names.len())]).unwrap());
    record.date = rng.bool().then(Timestamp::now);
    record.forfeit = (rng.bool() && !record.game.is_over()).then_some(Fault::BadReply);
    let bot = BotSeat {
        kind: Name::new("hard").unwrap(),
        side: Player::after(rng.usize(..)),
        seed: rng.u64(..),
    };
    record.bot = rng.bool().then_some(bot);
    if record.status() == Status::InProgress {
        let loser = Player::after(rng.usize(..));
        let endings = [Ending::Resigned(loser), Ending::OutOfTime(loser)];
        record.ending = endings.get(rng.usize(..3)).copied();
    }
    record.series = rng.bool().then(|| random_series(rng));
    record.clock = rng.bool().then(|| random_clock(rng, record.ending));
    record
}

fn random_series(rng: &mut fastrand::Rng) -> Series {
    let mut series = Series::new(rng.u32(..));
    if rng.bool() {
        series.first_to = NonZeroU32::new(rng.u32(1..=Series::MAX_FIRST_TO));
    }
    let too_many = series.first_to.map_or(u32::MAX, NonZeroU32::get);
    series.wins = [rng.u32(..too_many), rng.u32(..too_many)];
    series.draws = rng.u32(..);
    let mut colours = Colour::ALL;
    rng.shuffle(&mut colours);
    series.colours = [colours[0], colours[1]];
    series.p1 = Player::after(rng.usize(..));
    series.is_retry = rng.bool();
    series
}

fn random_clock(rng: &mut fastrand::Rng, ending: Option<Ending>) -> Clock {
    let increment = rng.u64(..3) * 300;
    let control = format!("{}:{:02}+{increment}", rng.u8(1..), rng.u8(..60));
    let mut clock = Clock::new(control.parse().unwrap());
    let most = clock.control.base() + clock.control.increment() * 200;
    for left in &mut clock.left {
        *left = Duration::from_millis(rng.u64(..=most.as_millis() as u64));
    }
    if let Some(Ending::OutOfTime(loser)) = ending {
        clock.left[loser.index()] = Duration::ZERO;
    }
    clock
}

#[test]
fn the_samples_of_format_1_open_whole() {
    let record = Reader::default().parse(SAMPLE).unwrap();
    assert_eq!(record.game.rules(), Rules::new(12, 8, 5).unwrap());
    assert_eq!(record.game.moves(), [5, 5, 11, 6]);
    assert!(record.game.undone_moves().eq([9, 0]));
    assert_eq!(
        record.players.each_ref().map(Name::as_str),
        ["Åsa", "medium"]
    );
    assert_eq!(
        record.bot,
        Some(BotSeat {
            kind: Name::new("medium").unwrap(),
            side: Player::Two,
            seed: 42
        })
    );
    assert_eq!(record.date.unwrap().to_minute(), "2026-12-25 14:03");
    assert_eq!(record.to_text(), SAMPLE.replace("\r\n", "\n"));

    let record = Reader::default().parse(FORFEIT_SAMPLE).unwrap();
    assert_eq!(
        (record.forfeit, record.status()),
        (Some(Fault::Timeout), Status::Won(Player::Two))
    );
}

#[test]
fn every_format_round_trips() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..300 {
        let record = random_record(&mut rng);
        // A saved file and JSON carry their own rules and count from 1, whatever the reader's
        // flags.
        let other = Reader::new(random_rules(&mut rng), Numbering::FromZero);
        assert_eq!(other.parse(&record.to_text()).unwrap(), record);
        let is_plain = record.ending.is_none() && record.series.is_none() && record.clock.is_none();
        assert_eq!(record.to_text().contains("format 1\n"), is_plain);
        let from_json = other.parse(&record.to_json()).unwrap();
        assert_eq!(from_json.game.board(), record.game.board());
        assert_eq!(
            (&from_json.players, from_json.status()),
            (&record.players, record.status())
        );
        assert_eq!(from_json.ending, record.ending);
        let from_moves =
            Reader::new(record.game.rules(), Numbering::FromOne).parse(&move_string(&record.game));
        assert_eq!(from_moves.unwrap().game.moves(), record.game.moves());
    }
}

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
fn json_has_the_promised_fields() {
    let out = output(
        &[
            "export",
            "12",
            "--format",
            "json",
            "--columns",
            "3",
            "--rows",
            "3",
            "--connect",
            "3",
        ],
        "",
    );
    let states = [
        [[0, 0, 0], [0, 0, 0], [1, 0, 0]],
        [[0, 0, 0], [0, 0, 0], [1, 2, 0]],
    ];
    let expected = json!({
        "columns": 3, "rows": 3, "connect": 3, "players": ["Player 1", "Player 2"],
        "moves": [1, 2], "result": "unfinished", "states": states,
    });
    assert_eq!(serde_json::from_str::<Value>(&out).unwrap(), expected);
    for (right, wrong) in [
        ("unfinished", "draw"),
        ("[1,2],", "[2,1],"),
        ("[1,2],", "[0,1],"),
        ("\"rows\":3,", ""),
    ] {
        assert!(
            Reader::default().parse(&out.replace(right, wrong)).is_err(),
            "{wrong}"
        );
    }
}

#[test]
fn a_resaved_file_is_the_same_game() {
    for sample in [SAMPLE, SERIES_SAMPLE, TIME_SAMPLE, RETRY_SAMPLE] {
        let record = Reader::default().parse(sample).unwrap();
        for bytes in resaved(sample) {
            assert_eq!(Reader::default().read(&bytes[..]).unwrap(), record);
        }
    }
}

#[test]
fn a_damaged_file_names_the_line_and_the_cause() {
    for (right, wrong, message) in [
        (
            "format 1",
            "format 3",
            "line 1: format 3 is from a newer version",
        ),
        (
            "connect4 game",
            "conect4 game",
            "line 1: expected `connect4 game, format 1`",
        ),
        (
            "seed: 42",
            "clock: 5",
            "line 10: `clock: 5` is not a known `key: value` line in format 1",
        ),
        ("rows: 8", "rows: 80", "line 4: rows must be from 3 to 20"),
        ("rows: 8", "rows: eight", "line 4: rows cannot be `eight`"),
        ("seed: 42", "rows: 8", "line 10: `rows` is given twice"),
        (
            "undone:",
            "undnoe:",
            "line 12: `undnoe: 10,1` is not a known",
        ),
        (
            "6,6,12,7",
            "6,6,13,7",
            "line 11: move 3: there is no column 13",
        ),
        ("moves: 6,6,12,7", "", "the `moves:` line is missing"),
    ] {
        assert_has(
            &Reader::default()
                .parse(&SAMPLE.replace(right, wrong))
                .unwrap_err()
                .to_string(),
            message,
        );
    }
    let in_latin_1: Vec<_> = SAMPLE.chars().map(|c| c as u8).collect();
    assert_has(
        &Reader::default()
            .read(&in_latin_1[..])
            .unwrap_err()
            .to_string(),
        "line 6: this is not UTF-8",
    );
}

#[test]
fn a_file_cut_short_is_never_taken_for_a_shorter_game() {
    for sample in [SAMPLE, TIME_SAMPLE] {
        for length in "conn".len()..sample.rfind("\nend").unwrap() + 4 {
            let cut = &sample.as_bytes()[..length];
            assert!(Reader::default().read(cut).is_err(), "{length}");
        }
    }
}

#[test]
fn no_bytes_panic_the_readers() {
    let mut rng = fastrand::Rng::with_seed(2);
    let json = Record::new(game("4453")).to_json();
    let seeds = [
        SAMPLE,
        FORFEIT_SAMPLE,
        SERIES_SAMPLE,
        TIME_SAMPLE,
        RETRY_SAMPLE,
        &json,
        "1. d1 d2 2. e1 c1",
        "x://y?pos=44",
        "Title: 4\n[4, -4]",
        "1.4 2.4",
        "A good game\n4\n4",
    ];
    let scraps = [
        "0",
        "9",
        ".",
        ")",
        "-",
        ":",
        "\n",
        " ",
        "é",
        "\u{feff}",
        "\x1b",
        "z",
        "end",
        "{",
        "“",
        "\u{200b}",
        "\u{a0}",
        "–",
        "−",
        "a",
        ",",
        "(",
        "99999999999999999999",
    ];
    let (mut read, mut refused) = (0, 0);
    for _ in 0..30_000 {
        let mut bytes = seeds[rng.usize(..seeds.len())].as_bytes().to_vec();
        for _ in 0..rng.usize(1..5) {
            let start = rng.usize(..=bytes.len());
            let range = start..bytes.len().min(start + rng.usize(..4));
            let scrap = if rng.u8(..8) == 0 {
                vec![rng.u8(..)]
            } else {
                scraps[rng.usize(..scraps.len())].into()
            };
            bytes.splice(range, scrap);
        }
        match Reader::new(random_rules(&mut rng), Numbering::FromOne).read_all(&bytes[..]) {
            Ok(_) => read += 1,
            Err(error) => refused += usize::from(!error.to_string().contains(char::is_control)),
        }
    }
    assert!(read > 100 && read + refused == 30_000);
}

#[test]
fn two_sittings_of_one_save_never_overwrite_each_other() {
    let sandbox = Sandbox::new();
    let store = Store::new(sandbox.home());
    let mut slot = store.new_slot();
    slot.save(&Record::new(game("44"))).unwrap();
    let opened: Vec<_> = (0..4)
        .map(|_| store.open(slot.name().unwrap()).unwrap())
        .collect();
    std::thread::scope(|scope| {
        for (column, (mut record, mut slot)) in opened.into_iter().enumerate() {
            scope.spawn(move || {
                for _ in 0..3 {
                    record.game.make_move(column).unwrap();
                    slot.save(&record).unwrap();
                }
            });
        }
    });
    assert_eq!(sandbox.saved_moves(), ["44111", "44222", "44333", "44444"]);
}

#[test]
fn games_and_resume_serve_the_others_when_one_is_damaged() {
    let sandbox = Sandbox::new();
    let dated = |date: &str, moves: &str| {
        FORFEIT_SAMPLE
            .replace("forfeit: timeout", &format!("date: {date}"))
            .replace("4453", moves)
    };
    sandbox.write(
        "home/newest.c4",
        dated("2020-01-03T10:00:00+01:00", "1212121"),
    );
    sandbox.write("home/oldest.c4", dated("2020-01-01", "1"));
    sandbox.write("home/middle.c4", dated("2020-01-02", "22"));
    sandbox.write("home/broken.c4", dated("2020-01-04", "9"));
    let listed = sandbox.run(&["games"], "");
    let rows: Vec<_> = listed
        .out
        .lines()
        .map(|row| row.split_whitespace().collect::<Vec<_>>().join(" "))
        .collect();
    assert_eq!(rows[1], "newest 2020-01-03 10:00 mine vs rocky 7 mine wins");
    assert!(rows[2].starts_with("middle") && rows[3].starts_with("oldest") && rows.len() == 4);
    assert_has(
        &listed.err,
        "broken.c4: line 7: move 1: there is no column 9",
    );
    assert!(sandbox.output(&["resume"], "3\n").ends_with("Moves: 223\n"));
    assert_eq!(
        sandbox.output(&["export", "last", "middle"], ""),
        "1212121\n22\n"
    );
    assert_eq!(sandbox.run(&["resume", "broken"], "").code, Some(1));
    assert_eq!(sandbox.read("home/broken.c4"), dated("2020-01-04", "9"));
}

#[test]
fn opening_a_file_never_runs_a_program_that_it_names() {
    let sandbox = Sandbox::new();
    let command = crate::support::scripted("fair", "started");
    sandbox.write(
        "trap.c4",
        SAMPLE.replace("bot: medium", &format!("bot: {command}")),
    );
    let ran = sandbox.run(&["resume", "trap.c4"], "1\n");
    assert_has(&ran.err, "--vs");
    assert!(ran.code == Some(1) && !sandbox.path("started").exists());
}

#[test]
fn a_plain_replay_prints_each_position() {
    let out = output(&["replay", "4455667"], "");
    assert_eq!(out.matches("1 2 3 4 5 6 7\n").count(), 7);
    assert_has(&out, "Move 2: Player 2 (O) plays column 4.");
    assert!(out.ends_with("Player 1 wins!\n"));
}

#[test]
fn every_date_of_rfc_3339_opens() {
    for (written, read) in [
        ("2026-12-25T14:03:22.5+01:00", "2026-12-25T14:03:22+01:00"),
        (
            "2026-12-25T14:03:22.999999999999Z",
            "2026-12-25T14:03:22+00:00",
        ),
        ("2026-12-25t14:03:22z", "2026-12-25T14:03:22+00:00"),
        ("2026-12-25 14:03:22-00:00", "2026-12-25T14:03:22+00:00"),
        ("1990-12-31T15:59:60-08:00", "1990-12-31T15:59:59-08:00"),
        ("0000-01-01T00:00:00+23:59", "0000-01-01T00:00:00+23:59"),
        ("9999-12-31T23:59:59-23:59", "9999-12-31T23:59:59-23:59"),
        ("2026-1-5 9:03 +1:00", "2026-01-05T09:03:00+01:00"),
    ] {
        let text = SAMPLE.replace("2026-12-25T14:03:22+01:00", written);
        let date = Reader::default().parse(&text).unwrap().date.unwrap();
        assert_eq!(date.to_string(), read);
    }
}

#[test]
fn damaged_json_names_the_line_and_the_cause() {
    let good = r#"{"columns":7,"rows":6,"connect":4,"players":["a","b"],"moves":[4,4]}"#;
    for (right, wrong, message) in [
        (
            "7",
            "\"7\"",
            "line 3: `columns` must be there, and a whole number",
        ),
        ("\"rows\":6,", "", "line 3: `rows` must be there"),
        (
            "\"rows\":6,",
            "\"rows\":6,\"rows\":7,",
            "line 3: duplicate field `rows`",
        ),
        (
            ",\"b\"",
            "",
            "line 3: `players` must be a list of two names",
        ),
        (
            "\"b\"",
            "\"b\",\"c\"",
            "line 3: `players` must be a list of two names",
        ),
        (
            "[4,4]",
            "\"44\"",
            "line 3: `moves` must be there, and a list",
        ),
        ("[4,4]", "[4,8]", "line 3: move 2: there is no column 8"),
        (
            "[4,4]",
            "[4,\n4,]",
            "line 4: this is not valid JSON: trailing comma",
        ),
        (good, "[7,6,4]", "line 3: a game is an object"),
    ] {
        let text = format!("{good}\n\n{}", good.replace(right, wrong));
        assert_has(&refusal(&text), message);
    }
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
fn no_file_within_the_limit_takes_50_mb() {
    let filled = |start: &str, part: &str, end: &str| {
        let times = (connect4::record::MAX_BYTES - start.len() - end.len()) / part.len();
        format!("{start}{}{end}", part.repeat(times))
    };
    let json = r#"{"columns":20,"rows":20,"connect":4,"moves":[]"#;
    let saved = "connect4 game, format 1\ncolumns:20\nrows:20\nconnect:4\nmoves:";
    let sandbox = Sandbox::new();
    for (command, text, message) in [
        ("review", filled("", "-\n", ""), "reads as 524288 games"),
        ("export", filled("", "-\n", ""), ""),
        ("export", filled("", &format!("{json}}}"), ""), ""),
        ("export", filled("", &format!("{saved}\nend\n"), ""), ""),
        ("export", filled("4", ",", "4"), "move 2 is empty"),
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

#[cfg(unix)]
#[test]
fn odd_files_in_the_folder_neither_hang_nor_split_a_game() {
    use std::os::unix::fs::symlink;
    use std::path::Path;

    let makers: [fn(&Path); 5] = [
        |path| std::fs::create_dir(path).unwrap(),
        |path| {
            let made = std::process::Command::new("mkfifo").arg(path).status();
            assert!(made.unwrap().success());
        },
        |path| symlink("/dev/zero", path).unwrap(),
        |path| symlink("gone/too", path).unwrap(),
        |path| symlink(path, path).unwrap(),
    ];
    for make in makers {
        let sandbox = Sandbox::new();
        std::fs::create_dir(sandbox.home()).unwrap();
        for name in [".lock", ".recent", "odd.c4"] {
            make(&sandbox.home().join(name));
        }
        let store = Store::new(sandbox.home());
        let worker = std::thread::spawn(move || {
            assert!(store.recently_unfinished().is_none() && store.open("odd").is_err());
            let mut slot = store.new_slot();
            for moves in ["4", "44", "445"] {
                slot.save(&Record::new(game(moves))).unwrap();
            }
            let listed = store.list().unwrap();
            slot.discard().unwrap();
            (listed, store.list().unwrap().len())
        });
        assert!(crate::support::eventually(|| worker.is_finished()));
        let (listed, left) = worker.join().unwrap();
        assert_eq!((listed.len(), left), (2, 1));
        for file in listed {
            let moves = file.record.ok().map(|record| move_string(&record.game));
            assert_eq!(moves.as_deref(), (file.name != "odd").then_some("445"));
        }
    }
}

#[test]
fn a_stuck_lock_moves_a_game_only_once() {
    let sandbox = Sandbox::new();
    let mut slot = Store::new(sandbox.home()).new_slot();
    slot.save(&Record::new(game("4"))).unwrap();
    let lock = std::fs::File::open(sandbox.path("home/.lock")).unwrap();
    lock.lock().unwrap();
    for moves in ["44", "445", "4453"] {
        slot.save(&Record::new(game(moves))).unwrap();
    }
    assert_eq!(sandbox.saved_moves(), ["4", "4453"]);
}

#[test]
fn the_samples_of_format_2_open_whole() {
    let [playing, flagged, retry] = [SERIES_SAMPLE, TIME_SAMPLE, RETRY_SAMPLE].map(|sample| {
        let record = Reader::default().parse(sample).unwrap();
        assert_eq!(record.to_text(), sample.replace("\r\n", "\n"));
        record
    });
    let mut series = Series::new(48213);
    series.first_to = NonZeroU32::new(3);
    series.wins = [1, 2];
    series.draws = 4;
    series.colours = [Colour::Sky, Colour::Orange];
    series.p1 = Player::Two;
    let mut clock = Clock::new("3+2".parse().unwrap());
    clock.left = [161_350, 181_007].map(Duration::from_millis);
    assert_eq!(playing.series, Some(series));
    assert_eq!(playing.clock, Some(clock));
    assert_eq!(playing.ending, None);

    assert_eq!(flagged.ending, Some(Ending::OutOfTime(Player::Two)));
    assert_eq!(flagged.series_winner(), Some(Player::One));

    assert_eq!(retry.ending, Some(Ending::Resigned(Player::One)));
    assert!(retry.series.unwrap().is_retry);
}

#[test]
fn a_file_that_contradicts_itself_names_the_line_and_the_cause() {
    for (right, wrong, line, cause) in [
        ("445", "1212121", 9, "played to its end"),
        ("draws: 0", "forfeit: crash", 9, "was forfeited"),
        ("ending: time", "ending: bored", 9, "resigned or time"),
        ("ending: time", "", 8, "needs the `ending:` line"),
        ("loser: player2", "", 21, "`loser:` line is missing"),
        ("series: 7", "", 12, "needs the `series:` line"),
        ("first-to: 2", "first-to: 0", 11, "from 1 to 99"),
        ("first-to: 2", "first-to: 100", 11, "from 1 to 99"),
        ("wins: 1", "wins: 2", 12, "over before this game"),
        ("wins: 0", "wins: -1", 13, "a whole number"),
        ("yellow", "RED", 16, "cannot both be red"),
        ("yellow", "mauve", 16, "green, pink or white"),
        ("draws: 0", "retry: maybe", 14, "yes or no"),
        ("clock: 0:30", "clock: 0", 18, "from 0:01 to 600"),
        ("clock: 0:30", "", 19, "needs the `clock:` line"),
        ("0:12.500", "0:30.001", 19, "more than this clock"),
        ("0:12.500", "12.5", 19, "like 2:41"),
        ("0:00.000", "0:00.001", 20, "has 0:00 left"),
    ] {
        let message = refusal(&TIME_SAMPLE.replace(right, wrong));
        assert_has(&message, &format!("line {line}: "));
        assert_has(&message, cause);
    }
    let absurd = SERIES_SAMPLE.replace("2:41.350", "99999:00");
    assert_has(&refusal(&absurd), "more than this clock");
}

#[test]
fn a_key_is_a_title_only_above_a_format_without_it() {
    assert!(
        Reader::default()
            .parse(&format!("Clock: 5\n{SAMPLE}"))
            .is_ok()
    );
    assert_has(&refusal(&format!("Clock: 5\n{RETRY_SAMPLE}")), "line 1");
}

#[test]
fn json_takes_the_loser_from_the_result_or_the_turn() {
    let with = |more: &str| format!(r#"{{"columns":7,"rows":6,"connect":4,"moves":[4],{more}}}"#);
    let ending = |more| Reader::default().parse(&with(more)).unwrap().ending;
    assert_eq!(
        ending(r#""ending":"time""#),
        Some(Ending::OutOfTime(Player::Two))
    );
    assert_eq!(
        ending(r#""ending":"resigned","result":"player2""#),
        Some(Ending::Resigned(Player::One))
    );
    for (more, cause) in [
        (r#""ending":"time","result":"draw""#, "`result` must be"),
        (r#""ending":"time","forfeit":"crash""#, "was forfeited"),
        (r#""ending":1"#, "resigned or time"),
    ] {
        assert_has(&refusal(&with(more)), cause);
    }
    let exported = output(&["export", "-", "--format", "json"], TIME_SAMPLE);
    assert!(exported.ends_with(",\"ending\":\"time\"}\n"));
}

#[test]
fn the_running_score_counts_this_game_unless_it_is_a_retry() {
    let score = |record: &Record| {
        let wins = Player::BOTH.map(|player| record.wins(player));
        (wins, record.draws(), record.series_winner())
    };
    let mut record = Record::new(game("1212121"));
    assert_eq!(score(&record), ([1, 0], 0, None));

    let mut series = Series::new(1);
    series.first_to = NonZeroU32::new(3);
    series.wins = [2, 1];
    series.draws = 5;
    record.series = Some(series);
    assert_eq!(score(&record), ([3, 1], 5, Some(Player::One)));
    record.game.undo();
    assert_eq!(score(&record), ([2, 1], 5, None));
    record.ending = Some(Ending::Resigned(Player::One));
    assert_eq!(score(&record), ([2, 2], 5, None));
    record.ending = None;
    record.game = game(DRAWN);
    assert_eq!(score(&record), ([2, 1], 6, None));

    series.is_retry = true;
    record.series = Some(series);
    assert_eq!(score(&record), ([2, 1], 5, None));
    record.game = game("1212121");
    assert_eq!(score(&record), ([2, 1], 5, None));

    let mut endless = Series::new(1);
    endless.wins = [u32::MAX, 0];
    record.series = Some(endless);
    assert_eq!(record.wins(Player::One), u32::MAX);
}

#[test]
fn time_controls_read_and_print() {
    for (text, base, increment, printed) in [
        ("5", 300, 0, "5"),
        ("3+2", 180, 2, "3+2"),
        ("0:30+1", 30, 1, "0:30+1"),
        (" 5:00 + 0 ", 300, 0, "5"),
        ("0:01", 1, 0, "0:01"),
        ("600+600", 36_000, 600, "600+600"),
    ] {
        let control: TimeControl = text.parse().unwrap();
        assert_eq!(control.base(), Duration::from_secs(base));
        assert_eq!(control.increment(), Duration::from_secs(increment));
        assert_eq!(control.to_string(), printed);
    }
    let refused = ",x,0,0+5,600:01,5+601,3+,+3,3++2,-3,3:5,3:60,1.5,1:00:00,99999999999999999999";
    for text in refused.split(',') {
        assert!(text.parse::<TimeControl>().is_err(), "{text}");
    }
}

#[test]
fn a_retry_is_never_the_unfinished_game_on_offer() {
    let sandbox = Sandbox::new();
    let store = Store::new(sandbox.home());
    let mut record = Reader::default().parse(SERIES_SAMPLE).unwrap();
    let mut original = store.new_slot();
    original.save(&record).unwrap();
    let mut becomes_a_retry = store.new_slot();
    becomes_a_retry.save(&record).unwrap();
    record.series.as_mut().unwrap().is_retry = true;
    becomes_a_retry.save(&record).unwrap();
    for _ in 0..25 {
        store.new_slot().save(&record).unwrap();
    }
    let (offered, _) = store.recently_unfinished().unwrap();
    assert_eq!(Some(offered.as_str()), original.name());
}

#[test]
fn a_record_that_would_not_open_never_replaces_a_save() {
    let sandbox = Sandbox::new();
    let mut slot = Store::new(sandbox.home()).new_slot();
    slot.save(&Record::new(game("121212"))).unwrap();
    let mut record = Record::new(game("1212121"));
    record.ending = Some(Ending::Resigned(Player::One));
    let error = slot.save(&record).unwrap_err();
    assert_has(&error.to_string(), "played to its end");
    assert_eq!(sandbox.saved_moves(), ["121212"]);
}
