//! Copying a position in.

use std::time::Duration;

use serde_json::Value;

use crate::support::pty::{Pty, RIGHT};
use crate::support::{Sandbox, assert_has};

const GRID: &str =
    "0 0 0 0 0 0 0\r0 0 0 0 0 0 0\r0 0 0 0 0 0 0\r0 0 0 0 0 0 0\r0 0 0 2 2 0 0\r0 0 0 1 1 0 0\r";

fn last_game(sandbox: &Sandbox) -> Value {
    serde_json::from_str(&sandbox.output(&["export", "last", "--format", "json"], "")).unwrap()
}

fn open(sandbox: &Sandbox) -> Pty {
    let mut pty = sandbox.terminal(&["--p1", "Ada", "--p2", "Bo"]);
    pty.send("setup\r").expect("SETUP");
    pty
}

#[test]
fn keys_put_discs_down_and_it_says_what_is_still_wrong() {
    let sandbox = Sandbox::new();
    let mut pty = open(&sandbox);
    pty.send("4oo")
        .expect("Ada has 0 discs and Bo has 2")
        .send("\r");
    pty.send(format!("{RIGHT}xx"))
        .expect("Ada to move")
        .send("t")
        .expect("Bo to move");
    pty.send("\x7f")
        .expect("Ada to move")
        .expect_discs(1, 2)
        .send("h")
        .expect("Hint: column");
    pty.send("undo\r")
        .expect("no move to undo")
        .play("1")
        .expect_discs(2, 2)
        .leave_with("q\r");
    let game = last_game(&sandbox);
    assert_eq!(
        (&game["players"][0], &game["setup"]),
        (&"Bo".into(), &3.into())
    );
    sandbox.terminal(&["replay", "last"]).expect("Move 3 of 4");
}

#[test]
fn the_mouse_alone_sets_a_position_up() {
    let sandbox = Sandbox::new();
    let mut pty = sandbox.terminal(&["--p2", "Bo"]);
    pty.click("menu")
        .click("Copy a position in")
        .expect("SETUP");
    pty.click_column('1')
        .click_column('2')
        .click_column('3')
        .expect("has 3 discs");
    pty.click("take off")
        .click_column('2')
        .expect("has 2 discs");
    pty.click("o Bo")
        .click_column('7')
        .expect("Bo to move")
        .click("play on");
    pty.expect("The position is set up").expect_discs(2, 1);
}

#[test]
fn a_pasted_grid_is_read_and_never_played() {
    let (start, end) = GRID.split_at(30);
    for pieces in [
        [GRID, ""],
        [start, end],
        ["\x1b[200~", &format!("{GRID}\x1b[201~")],
    ] {
        let sandbox = Sandbox::new();
        let mut pty = open(&sandbox);
        pty.send(pieces[0]);
        std::thread::sleep(Duration::from_millis(40));
        pty.send(pieces[1])
            .expect("Read it.")
            .expect_discs(2, 2)
            .expect("SETUP");
        pty.send("hello\rthere\r")
            .expect("That is no position")
            .expect_discs(2, 2);
        pty.send("\r")
            .expect("The position is set up")
            .leave_with("q\r");
        assert_eq!(last_game(&sandbox)["setup"], 4);
    }
}

#[test]
fn plain_mode_gathers_the_rows_until_done() {
    let out = Sandbox::new().output(
        &[],
        format!(
            "7\nsetup\n1\ncancel\nsetup\n{}done\nundo\n3\n",
            GRID.replace('\r', "\n")
        ),
    );
    assert_has(&out, "The game is as it was.\nPlayer 2 (O) to move.");
    assert_has(&out, "There is no move to undo.");
    assert_has(&out, ". . . O O . .\n. . X X X . .\n");
}
