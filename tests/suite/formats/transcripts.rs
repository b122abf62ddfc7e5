//! Whatever the program prints as a game reads back as that game, or is refused with the cause.

use std::fs;
use std::path::Path;

use connect4::record::{Ending, Reader, Record, move_string};
use connect4::rules::{Game, Numbering, Player, Rules};

use super::refusal;
use crate::support::{Sandbox, assert_has, game, output, play_at_random};

fn read_all(text: &str) -> Vec<Record> {
    let games = super::games_in(Reader::default(), text.as_bytes());
    games.unwrap_or_else(|error| panic!("{error}\n{text}"))
}

/// All that a transcript tells.
fn told(record: &Record) -> impl PartialEq + std::fmt::Debug {
    (
        record.game.rules(),
        record.game.moves(),
        record.status(),
        record.ending,
    )
}

fn random_session(rng: &mut fastrand::Rng) -> String {
    let words = [
        "undo",
        "undo",
        "redo",
        "new",
        "resign\nyes",
        "resign\nno",
        "size 8x7",
        "size 11x4",
        "size 7x6",
        "connect 3",
        "connect 5",
        "clock 5",
        "first-to 2",
        "p1 Ada",
        "p2 Bo 2",
        "p1 X",
        "vs random",
        "vs human",
        "help",
        "menu",
        "board",
        "read column 4",
        "games",
        "4453",
        "pause\n",
    ];
    let line = |_| match rng.u8(..6) {
        0 => format!("{}\n", words[rng.usize(..words.len())]),
        _ => format!("{}\n", rng.u8(..8)),
    };
    (0..60).map(line).collect()
}

#[test]
fn a_session_reads_back_as_the_game_that_it_saved_last() {
    let mut rng = fastrand::Rng::with_seed(13);
    for round in 0..60 {
        let flags: &[&str] = [
            &[][..],
            &["--zero-based"],
            &["--spoken"],
            &["--spoken", "--zero-based"],
        ][round % 4];
        let sandbox = Sandbox::new();
        let input = random_session(&mut rng) + "save last.c4\n";
        let transcript = sandbox.output(&[flags, &["--seed", "1"]].concat(), input);
        let saved = Reader::default().parse(&sandbox.read("last.c4")).unwrap();
        if !saved.game.moves().is_empty() {
            let games = read_all(&transcript);
            let last = games.last().unwrap();
            assert_eq!(told(last), told(&saved), "\n{transcript}");
            assert_eq!(last.players, saved.players);
        }
    }
}

#[test]
fn each_game_of_a_session_is_read() {
    for flags in [&[][..], &["--spoken"]] {
        let input = "4\n4\nresign\nyes\nnew\n5\nsize 8x7\n8\nnew\n";
        let transcript = output(&[flags, &["--p1", "Ada", "--p2", "Bo"]].concat(), input);
        let games = read_all(&transcript);
        let moves: Vec<_> = games.iter().map(|record| record.game.moves()).collect();
        assert_eq!(moves, [&[3, 3][..], &[4], &[7]]);
        assert_eq!(games[0].ending, Some(Ending::Resigned(Player::One)));
        assert_eq!(
            games[1].players.each_ref().map(|name| name.as_str()),
            ["Bo", "Ada"]
        );
        assert_eq!(games[2].game.rules(), Rules::new(8, 7, 4).unwrap());
        assert_has(&refusal(&transcript), "this reads as 3 games");
    }
}

#[test]
fn a_resumed_game_has_its_history_from_the_farewell() {
    let transcript = output(&["resume", "4453"], "undo\nundo\n1\n");
    let whole = &read_all(&transcript)[0];
    assert_eq!((whole.game.moves(), whole.setup), (&[3, 3, 0][..], 0));
    let spoken = output(&["resume", "4453", "--spoken"], "1\n");
    assert_eq!(read_all(&spoken)[0].game.moves(), game("44531").moves());
    assert_has(
        &refusal(&spoken[..spoken.find("Rules:").unwrap()]),
        "give moves as in",
    );
    let grid = output(&["export", "441", "--format", "grid"], "");
    assert_has(
        &refusal(&(grid + "Rules: connect 4 on 7x6\nMoves: 442")),
        "two ways",
    );
}

#[test]
fn a_last_game_that_was_cut_off_is_given_by_its_board() {
    let transcript = output(&[], "4\nnew\n5\n3\n");
    let games = read_all(&transcript[..transcript.rfind("Rules:").unwrap()]);
    let found: Vec<_> = games
        .iter()
        .map(|it| (move_string(&it.game), it.setup))
        .collect();
    assert_eq!(found, [("4".into(), 0), ("53".into(), 2)]);
}

#[test]
fn a_position_that_was_set_up_starts_another_game() {
    let input = "1\nsetup\n7/7/7/7/3o3/2xx3\ndone\n5\n";
    // A terminal echoes what is pasted.
    let echo = ". . .\n. . .\n. X .\n1 2 3\nRead it.";
    for flag in ["--plain", "--spoken"] {
        let games = read_all(&output(&[flag], input).replace("Read it.", echo));
        let moves: Vec<_> = games.iter().map(|record| record.game.moves()).collect();
        assert_eq!(moves, [&[0][..], &[3, 3, 2, 4]]);
        assert_eq!(games[1].setup, 3);
    }
}

#[test]
fn a_farewell_counts_from_one() {
    let zero_based = Reader::new(Rules::STANDARD, Numbering::FromZero);
    for text in [
        "Moves: 4453 (counted from 1)",
        "Rules: connect 4 on 7x6\nMoves: 4453\nSaved. To play on: connect4 resume calm-otter",
    ] {
        assert_eq!(
            zero_based.parse(text).unwrap().game.moves(),
            game("4453").moves()
        );
    }
    let unsaved =
        "Moves: 8\nNot saved. To play on: connect4 resume 8 --columns 8 --rows 7 --connect 5";
    assert_eq!(
        read_all(unsaved)[0].game.rules(),
        Rules::new(8, 7, 5).unwrap()
    );
}

#[test]
fn a_replay_reads_back_and_a_review_is_refused() {
    let mut rng = fastrand::Rng::with_seed(13);
    for round in 0..20 {
        let mut record = Record::new(Game::new(crate::support::random_rules(&mut rng)));
        play_at_random(&mut record.game, round * 3, &mut rng);
        if !record.game.is_over() && rng.bool() {
            record.ending = Some(Ending::OutOfTime(Player::after(rng.usize(..))));
        }
        for flag in ["--plain", "--zero-based", "--spoken"] {
            let replay = output(&["replay", "-", flag], record.to_text());
            assert_eq!(told(&read_all(&replay)[0]), told(&record), "\n{replay}");
        }
    }
    for flag in ["--plain", "--spoken"] {
        assert!(
            Reader::default()
                .parse(&output(&["review", "4453", flag], ""))
                .is_err()
        );
    }
    assert_has(
        &refusal(&output(&["review", "4453", "--json"], "")),
        "this is a review",
    );
}

#[test]
fn a_match_reads_back_from_either_listing() {
    let args = ["match", "random", "rocky", "--games", "4", "--seed", "1"];
    let json = output(&[&args[..], &["--json"]].concat(), "");
    let watched = output(&[&args[..], &["--watch", "--plain"]].concat(), "");
    let listed: serde_json::Value = serde_json::from_str(&json).unwrap();
    for games in [read_all(&json), read_all(&watched)] {
        assert_eq!(games.len(), 4);
        for (record, listed) in games.iter().zip(listed["games"].as_array().unwrap()) {
            let moves = record.game.moves().iter().map(|column| column + 1);
            assert_eq!(listed["moves"], moves.collect::<serde_json::Value>());
            assert_eq!(listed["first"], record.name(Player::One).as_str());
        }
    }
}

#[test]
fn output_tells_its_own_rules() {
    let rules = ["--columns", "5", "--rows", "8", "--connect", "3"];
    for args in [
        &["--spoken"][..],
        &["match", "easy", "random", "--games", "1", "--json"],
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("said", sandbox.output(&[args, &rules].concat(), "1\n2\n"));
        let read = sandbox.output(&["export", "said", "--format", "json"], "");
        let game: serde_json::Value = serde_json::from_str(&read).unwrap();
        assert_eq!(
            [&game["columns"], &game["rows"], &game["connect"]],
            [5, 8, 3]
        );
    }
}

/// What version 0.1.0 printed, which people have kept: never write these files again. Beside each
/// name is its last game, or nothing if it is refused.
const RELEASED: &[(&str, &str)] = &[
    ("plain-bot", "7x6/4 41"),
    ("plain-evening", "7x6/4 45"),
    ("plain-not-saved", "8x4/3 8"),
    ("plain-replay-set-up", "7x6/4 443"),
    ("plain-resumed", "5x4/4 442"),
    ("plain-setup", "7x6/4 4435"),
    ("plain-terminal", "5x4/4 44"),
    ("plain-match", ""),
    ("plain-review", ""),
    ("plain-sizes", ""),
    ("spoken-evening", ""),
    ("spoken-replay", ""),
    ("spoken-solve", ""),
];

#[test]
fn a_released_transcript_gives_its_last_game_or_is_refused() {
    let summary = |Record { game, .. }: Record| {
        let (rules, moves) = (game.rules(), move_string(&game));
        format!(
            "{}x{}/{} {moves}",
            rules.columns(),
            rules.rows(),
            rules.connect()
        )
    };
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/transcripts");
    for (name, game) in RELEASED {
        let text = fs::read_to_string(folder.join(format!("{name}.txt"))).unwrap();
        let found = Reader::default().parse(&text).map(summary);
        assert_eq!(found.unwrap_or_default(), *game, "{name}");
    }
}
