//! The saved file, the exports and the folder of saved games.

use connect4::record::{BotSeat, Fault, Name, Reader, Record, Store, Timestamp, move_string};
use connect4::rules::{Game, Numbering, Player, Rules, Status};
use serde_json::{Value, json};

use crate::notation::resaved;
use crate::support::{Sandbox, assert_has, game, output, play_at_random, random_rules};

const SAMPLE: &str = include_str!("../samples/format-1.c4");
const FORFEIT_SAMPLE: &str = include_str!("../samples/format-1-forfeit.c4");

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
    record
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
        let from_json = other.parse(&record.to_json()).unwrap();
        assert_eq!(from_json.game.board(), record.game.board());
        assert_eq!(
            (&from_json.players, from_json.status()),
            (&record.players, record.status())
        );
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
    let record = Reader::default().parse(SAMPLE).unwrap();
    for bytes in resaved(SAMPLE) {
        assert_eq!(Reader::default().read(&bytes[..]).unwrap(), record);
    }
}

#[test]
fn a_damaged_file_names_the_line_and_the_cause() {
    for (right, wrong, message) in [
        (
            "format 1",
            "format 2",
            "line 1: format 2 is from a newer version",
        ),
        (
            "connect4 game",
            "conect4 game",
            "line 1: expected `connect4 game, format 1`",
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
    for length in "conn".len()..SAMPLE.find("\nend").unwrap() + 4 {
        assert!(
            Reader::default()
                .read(&SAMPLE.as_bytes()[..length])
                .is_err(),
            "{length}"
        );
    }
}

#[test]
fn no_bytes_panic_the_readers() {
    let mut rng = fastrand::Rng::with_seed(2);
    let json = Record::new(game("4453")).to_json();
    let seeds = [
        SAMPLE,
        FORFEIT_SAMPLE,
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
