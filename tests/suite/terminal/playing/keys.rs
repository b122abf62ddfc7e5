//! What terminals send for keys, whole, in pieces and broken.

use crate::support::emulator::Kind;
use crate::support::pty::{END, LEFT};
use crate::support::{PROGRAM, Sandbox};

#[test]
fn each_terminals_spelling_of_left_enter_and_backspace_is_understood() {
    let sandbox = Sandbox::new();
    sandbox
        .terminal(&[])
        .send("7\r\x1b[D\r7\n\x1bOD\n7\r\n\x1b[1;5D\r\n")
        .send("1\x7f2\r1\x082\r")
        .leave_with("\x03");
    assert_eq!(sandbox.saved_moves(), ["76767622"]);
}

#[test]
fn each_terminals_spelling_of_home_is_understood() {
    let sandbox = Sandbox::new();
    let mut pty = sandbox.terminal(&["replay", "4453", "--no-animation"]);
    for home in ["\x1b[H", "\x1bOH", "\x1b[1~", "\x1b[7~"] {
        pty.send(END).expect_discs(2, 2);
        pty.send(home).expect_discs(0, 0);
    }
}

#[test]
fn each_terminals_spelling_of_a_click_is_understood() {
    for click in ["\x1b[<0;7;10M\x1b[<0;7;10m", "\x1b[32;7;10M", "\x1b[M '*"] {
        let sandbox = Sandbox::new();
        sandbox.terminal(&[]).send(click).leave_with("\x03");
        assert_eq!(sandbox.saved_moves(), ["1"], "{click:?}");
    }
}

#[test]
fn a_return_and_its_line_feed_are_one_enter() {
    // A second Enter would end the pause.
    let sandbox = Sandbox::new();
    let mut pty = sandbox.terminal(&["--clock", "60"]);
    pty.send("4\r\npause\r\n").expect("PAUSED");
    pty.resize(81, 24).expect("PAUSED");
}

#[test]
fn a_character_that_is_split_is_put_together() {
    Sandbox::new().terminal(&[]).trickle("山").expect("> 山");
}

#[test]
fn unknown_keys_type_nothing_and_hold_up_no_resize() {
    let sandbox = Sandbox::new();
    let mut pty = sandbox.terminal(&[]);
    // urxvt's Shift-Left and Ctrl-Left, a keypad's 4 in application mode, and Alt with a letter.
    for (index, key) in (1..).zip(["\x1b[d", "\x1bOd", "\x1bOt", "\x1bx"]) {
        pty.send(key).resize(80 + index, 24).play("4");
    }
    pty.expect_discs(2, 2);
    assert_eq!(
        pty.times_written("\x1b>"),
        1,
        "the keypad is to send digits"
    );
}

#[test]
fn keys_typed_before_the_terminal_has_answered_are_kept() {
    for is_silent in [false, true] {
        let sandbox = Sandbox::new();
        let mut pty = sandbox.start(Kind::Text, PROGRAM, &[], &[], (80, 24));
        pty.is_silent = is_silent;
        // Esc takes back the 1.
        pty.send(format!("7\r{LEFT}\r1\x1b4\r山"))
            .expect("> 山")
            .leave_with("\x03");
        assert_eq!(sandbox.saved_moves(), ["764"]);
    }
}

#[test]
fn a_long_paste_arrives_whole_with_no_key_after_it() {
    Sandbox::new()
        .terminal(&[])
        .send(format!("{}4\r", "1\x7f".repeat(1500)))
        .expect_discs(1, 0);
}

#[test]
fn typing_works_once_a_broken_sequence_has_ended() {
    for (broken, ending) in [
        ("\x1b", "\r"),
        ("\x1bO", "\r"),
        ("\x1b[1", "q"),
        ("\x1b[<35;10", "m"),
        ("\x1b[?", "c"),
        ("\x1b[200~", "\x1b[201~"),
        ("\x1b[M", "~~~"),
    ] {
        let sandbox = Sandbox::new();
        let mut pty = sandbox.terminal(&[]);
        pty.send(broken).send(ending).leave_with("quit\r");
    }
}

#[test]
fn ctrl_c_arrives_after_any_bytes() {
    let mut rng = fastrand::Rng::with_seed(1);
    let scraps = b"\x1b\x1b[[OM<?;0129~_P]G11;c\\ \xe5\xb1\xff\r";
    let random = (0..20).map(|_| (0..8).map(|_| *rng.choice(scraps).unwrap()).collect());
    let broken = [
        "\x1b[1",
        "\x1b[<35;10",
        "\x1b[200~",
        "\x1b[M",
        "\x1b[?",
        "\x1bO",
        "\x1b",
    ];
    for bytes in broken.map(Vec::from).into_iter().chain(random) {
        let sandbox = Sandbox::new();
        sandbox.terminal(&[]).send(bytes).leave_with("\x03");
    }
}
