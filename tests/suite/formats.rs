//! The saved file and the exports.

mod captions;
mod encodings;
mod format_2;
mod grids;
mod json;
mod many_games;
mod ordering;
mod tables;
mod transcripts;
mod wrappers;

use std::time::Duration;

use connect4::record::{
    BotSeat, Clock, Ending, Fault, Name, ReadError, Reader, Record, Timestamp, move_string,
};
use connect4::rules::{Game, Numbering, Player, Rules, Status};
use serde_json::{Value, json};

use crate::notation::resaved;
use crate::support::{Sandbox, assert_has, game, output, play_at_random, random_rules};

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
        "{a}",
        "[[0]]",
        "Ada plays column 4.",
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
    record.clock = rng.bool().then(|| random_clock(rng, record.ending));
    record
}

fn random_clock(rng: &mut fastrand::Rng, ending: Option<Ending>) -> Clock {
    let increment = rng.u64(..3) * 300;
    let control = format!("{}:{:02}+{increment}", rng.u8(1..), rng.u8(..60));
    let mut clock = Clock::new([control.parse().unwrap(); 2]);
    let most = clock.controls[0].base() + clock.controls[0].increment() * 200;
    for left in &mut clock.left {
        *left = Duration::from_millis(rng.u64(..=most.as_millis() as u64));
    }
    if let Some(Ending::OutOfTime(loser)) = ending {
        clock.left[loser.index()] = Duration::ZERO;
    }
    clock
}

fn games_in(reader: Reader, bytes: &[u8]) -> Result<Vec<Record>, ReadError> {
    reader.read_each(bytes)?.collect()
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
    assert_eq!(
        record.to_text(),
        SAMPLE.replace("\r\n", "\n").replace("format 1", "format 3")
    );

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
            "format 4",
            "line 1: format 4 is from a newer version",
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
        "O to move\n| | | | |\n| |O| | |\n| |X| | |\n-------\n 1 2 3 4",
        "[[0. 0. 0. 0.]\n [0. 2. 0. 0.]\n [0. 1. 0. 0.]]",
        "7/7/7/7/3o3/2xx3 o",
        "game,player,column\n1,1,4\n1,2,4",
        "Connect 4. Type a column from 1 to 7.\nAda plays column 4, row 1.\nMoves: 4",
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
        match games_in(
            Reader::new(random_rules(&mut rng), Numbering::FromOne),
            &bytes,
        ) {
            Ok(_) => read += 1,
            Err(error) => refused += usize::from(!error.to_string().contains(char::is_control)),
        }
    }
    assert!(read > 100 && read + refused == 30_000);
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
    assert!(out.ends_with("Player 1 wins!\nRules: connect 4 on 7x6\nMoves: 4455667\n"));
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
        ("2026-01-05 09:03", "2026-01-05T09:03:00+00:00"),
        ("2026-01-05", "2026-01-05T00:00:00+00:00"),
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
            "7.5",
            "line 3: `columns` must be a whole number, not `7.5`",
        ),
        ("\"rows\":6,", "", "line 3: give both `columns` and `rows`"),
        (
            "\"rows\":6,",
            "\"rows\":6,\"rows\":7,",
            "line 3: `rows` is given as 6 and as 7",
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
        ("[4,4]", "{}", "line 3: a game is an object"),
        ("[4,4]", "[4,8]", "line 3: move 2: there is no column 8"),
        (
            "[4,4]",
            "[4,\n,4]",
            "line 4: this is not valid JSON: unexpected",
        ),
        (good, "{}", "line 3: a game is an object"),
    ] {
        let text = format!("{good}\n\n{}", good.replace(right, wrong));
        assert_has(&refusal(&text), message);
    }
}
