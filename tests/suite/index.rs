//! A large folder has an index, which must never know better than the files.

use std::fs;

use crate::support::{Sandbox, assert_has};

/// Enough for the folder's own time to be trusted.
const GAMES: usize = 2100;

fn game(number: usize, moves: &str) -> String {
    let (minute, second) = (number / 60, number % 60);
    format!(
        "connect4 game, format 1\ndate: 2026-01-01T10:{minute:02}:{second:02}Z\ncolumns: 7\nrows: 6\n\
         connect: 4\nplayer1: Ada\nplayer2: Bo\nmoves: {moves}\nend\n"
    )
}

#[test]
fn the_index_follows_the_folder_and_is_made_again_when_damaged() {
    let sandbox = Sandbox::new();
    for number in 0..GAMES {
        sandbox.write(&format!("home/{number}.c4"), game(number, "1212121"));
    }
    let last = || sandbox.output(&["export", "last"], "");
    let wins = |wins: &str| {
        assert_has(
            &sandbox.output(&["stats", "--json"], ""),
            &format!("\"wins\":{wins}"),
        )
    };
    assert_eq!(last(), "1212121\n");
    wins("[2100,0]");

    sandbox.write("home/new.c4", game(GAMES, "44"));
    assert_eq!(last(), "44\n");
    fs::rename(sandbox.path("home/new.c4"), sandbox.path("home/renamed.c4")).unwrap();
    assert_has(&sandbox.output(&["resume"], ""), "Resumed renamed");
    sandbox.write("home/renamed.c4", game(0, "445"));
    assert_eq!(last(), "1212121\n");
    fs::remove_file(sandbox.path("home/7.c4")).unwrap();
    wins("[2099,0]");
    sandbox.write("home/8.c4", game(8, "12121232"));
    wins("[2098,1]");

    let index = sandbox.path("home/.index/games");
    let whole = fs::read(&index).unwrap();
    let mut flipped = whole.clone();
    flipped[whole.len() / 2] ^= 1;
    for damaged in [&flipped[..], &whole[..whole.len() - 1], b"", &[0xff; 99]] {
        fs::write(&index, damaged).unwrap();
        let ran = sandbox.run(&["stats", "--json"], "");
        assert_has(&ran.out, "\"wins\":[2098,1]");
        assert_has(&ran.err, "index of the saved games was damaged");
        assert_eq!(sandbox.run(&["export", "last"], "").err, "");
    }
}
