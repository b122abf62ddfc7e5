//! The hot-seat game on the screen.

mod keys;

use crate::support::board::Numbers;
use crate::support::pty::{DOWN, LEFT, RIGHT};
use crate::support::{DRAWN, PROGRAM, Sandbox, assert_has};

#[test]
fn a_burst_of_keys_plays_a_whole_game_and_the_rematch_swaps_the_start() {
    let sandbox = Sandbox::new();
    let mut pty = sandbox.terminal(&["--p1", "Ada", "--p2", "Bo"]);
    pty.expect("Ada to move")
        .play("4455667")
        .expect("Ada wins!")
        .expect_discs(4, 3)
        .expect("rematch");
    pty.send("\r")
        .expect("The game is over")
        .send("NEW\r")
        .expect("Bo to move")
        .expect_discs(0, 0);
    pty.play("1212121").expect("Bo wins!").leave_with("quit\r");
    assert_has(
        &pty.text(),
        "X O . . . . .\n1 2 3 4 5 6 7\nBo wins!\nScore: Bo has 1, Ada has 1.\nMoves: 1212121",
    );
}

#[test]
fn a_draw_is_announced() {
    Sandbox::new()
        .terminal(&[])
        .play(DRAWN)
        .expect("It is a draw.")
        .expect_discs(21, 21);
}

#[test]
fn a_typed_number_hovers_and_does_not_play() {
    let sandbox = Sandbox::new();
    let mut pty = sandbox.terminal(&[]);
    let hovers_at = |x: usize| {
        move |screen: &vt100::Screen| {
            let column = Numbers::find(screen).map(|numbers| numbers.xs[x]);
            column.is_some_and(|x| screen.cell(0, x).unwrap().fgcolor() == vt100::Color::Idx(196))
        }
    };
    pty.send("1")
        .wait_until("a disc over column 1", hovers_at(0));
    pty.send("\x7f7")
        .wait_until("a disc over column 7", hovers_at(6))
        .leave_with("\x03");
    assert!(sandbox.saved_moves().is_empty());
}

#[test]
fn arrows_and_clicks_play_and_a_second_enter_or_click_does_not() {
    let sandbox = Sandbox::new();
    let mut pty = sandbox.terminal(&[]);
    pty.send(format!("{LEFT}\r\r {RIGHT}{RIGHT} \r{DOWN}\r7\r\n\r"))
        .expect_discs(2, 2);
    pty.send("\x1b[<35;7;10M\x1b[<0;7;10M\x1b[<0;7;10m\x1b[<0;7;10M\r")
        .expect_discs(3, 2);
    // Ctrl-\ arrives as a 4, and a click beside the board is on no column.
    pty.send("\x1c\r\x1b[<0;75;10M").leave_with("\x04");
    assert_eq!(sandbox.saved_moves(), ["35571"]);
}

#[test]
fn bad_input_is_explained_and_loses_nothing() {
    let sandbox = Sandbox::new();
    let mut pty = sandbox.terminal(&[]);
    pty.play("4444444")
        .expect("Column 4 is full")
        .expect("Player 1 to move");
    pty.send("8\r")
        .expect("There is no such column. Type a column from 1 to 7");
    pty.send(format!("1{}\r", " ".repeat(10_000)))
        .expect("too long");
    pty.send("help\r")
        .expect("take a move back")
        .send("undo\r")
        .expect_discs(3, 2);
}

#[test]
fn the_drawing_follows_every_resize() {
    let sandbox = Sandbox::new();
    let mut pty = sandbox.terminal(&["--p1", &"山田".repeat(40)]);
    let before = pty.play("4453").expect_discs(2, 2).text();
    pty.resize(480, 154)
        .expect("to move")
        .resize(1, 1)
        .resize(14, 6)
        .expect("Too small");
    pty.resize(40, 12)
        .expect_discs(2, 2)
        .expect("to move")
        .resize(18, 9)
        .expect_discs(2, 2);
    pty.resize(80, 24)
        .wait_until("the same screen", |screen| screen.contents() == before);
}

#[test]
fn every_size_of_terminal_gets_a_frame_that_fits() {
    for args in [
        &["--columns", "20", "--rows", "20"][..],
        &["--columns", "3", "--rows", "3", "--connect", "3"],
    ] {
        let sandbox = Sandbox::new();
        let (mut pty, mut rng) = (sandbox.terminal(args), fastrand::Rng::with_seed(1));
        pty.send("analysis\r1\r2");
        for _ in 0..40 {
            pty.resize(rng.u16(2..140), rng.u16(2..50));
        }
        pty.resize(80, 24).expect("to move > 2").leave_with("\x03");
    }
}

#[test]
fn the_largest_board_leaves_room_for_the_score() {
    Sandbox::new()
        .terminal(&["--columns", "20", "--rows", "20"])
        .wait_until("the score", |screen| {
            screen
                .rows(40, 40)
                .any(|row| row.contains("Player 2") && row.trim_end().ends_with(" 0"))
        });
}

#[test]
fn a_pty_without_a_size_counts_as_80_by_24() {
    Sandbox::new()
        .terminal_with(PROGRAM, &[], &[], (0, 0))
        .play("44")
        .expect_discs(1, 1);
}

#[test]
fn colour_follows_the_flags_and_the_terminal() {
    let codes = |args: &[&str], env: &[(&str, &str)]| {
        let sandbox = Sandbox::new();
        let mut pty = sandbox.terminal_with(PROGRAM, args, env, (80, 24));
        pty.play("445566")
            .expect_discs(3, 3)
            .play("7")
            .expect_discs(4, 3);
        let screen = pty.screen();
        let cells = (0..24).flat_map(|y| (0..80).map(move |x| screen.cell(y, x).unwrap()));
        let colours = cells.flat_map(|cell| [cell.fgcolor(), cell.bgcolor()]);
        colours
            .filter_map(|colour| {
                if let vt100::Color::Idx(index) = colour {
                    Some(index)
                } else {
                    None
                }
            })
            .max()
    };
    assert!(codes(&[], &[]) > Some(15));
    assert!(codes(&[], &[("TERM", "xterm")]).is_some_and(|highest| highest < 16));
    assert_eq!(codes(&[], &[("NO_COLOR", "1")]), None);
    assert_eq!(codes(&["--color", "never"], &[]), None);
    assert!(codes(&["--color", "always"], &[("NO_COLOR", "1")]).is_some());
}

#[test]
fn sixteen_colours_are_not_spelt_as_some_of_256() {
    let sandbox = Sandbox::new();
    let mut pty = sandbox.terminal_with(PROGRAM, &[], &[("TERM", "xterm")], (80, 24));
    pty.play("45").expect_discs(1, 1);
    assert_eq!(pty.times_written("8;5;"), 0);
}

#[test]
fn ascii_is_only_ascii() {
    let sandbox = Sandbox::new();
    let mut pty = sandbox.terminal(&["--ascii"]);
    pty.send("help\r")
        .expect("redo")
        .play("4455667")
        .expect("*X*")
        .send("review\r")
        .expect("Move 4 of 7");
    assert!(pty.resize(40, 12).bytes.is_ascii());
}

#[test]
fn a_disc_falls_unless_animation_is_off() {
    let frames = |args: &[&str]| {
        let sandbox = Sandbox::new();
        let mut pty = sandbox.terminal(args);
        pty.send("4\r").expect("Player 2 to move");
        let has_landed_at_once = pty.discs() == (1, 0);
        pty.expect_discs(1, 0);
        (has_landed_at_once, pty.times_written("\x1b[?25l"))
    };
    assert!(matches!(frames(&["--no-animation"]), (true, ..=3)));
    assert!(frames(&[]).1 > 3);
}

#[test]
fn plain_mode_at_a_terminal_has_no_escape_codes_and_saves() {
    for (args, term) in [(&["--plain"][..], "xterm"), (&[], "dumb")] {
        let sandbox = Sandbox::new();
        let mut pty = sandbox.terminal_with(PROGRAM, args, &[("TERM", term)], (80, 24));
        pty.send("4\r")
            .expect("Player 2 (O) to move:")
            .leave_with("\x04")
            .expect("connect4 resume");
        assert!(!pty.bytes.contains(&0x1b));
        assert_eq!(sandbox.saved_moves(), ["4"]);
    }
}
