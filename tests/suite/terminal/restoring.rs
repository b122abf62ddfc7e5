//! Every way out leaves the terminal as it was.

use crate::support::{PROGRAM, Sandbox};

#[test]
fn after_each_way_to_quit() {
    for keys in ["quit\r", "Q\r", "exit\r", "\x03", "4\x04"] {
        Sandbox::new()
            .terminal(&[])
            .play("4")
            .leave_with(keys)
            .expect(". . . X . . .")
            .expect("Moves: 4");
    }
}

#[test]
fn after_a_signal_even_in_the_middle_of_a_key() {
    for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGHUP] {
        let sandbox = Sandbox::new();
        let mut pty = sandbox.terminal(&[]);
        let status = pty
            .play("4")
            .expect_discs(1, 0)
            .send("\x1b[")
            .signal(signal)
            .wait_for_exit();
        assert!(status.signal().is_some());
        pty.assert_restored().expect("Moves: 4");
    }
}

#[test]
fn after_the_version_or_an_error() {
    for (args, code) in [
        (&["--version"][..], 0),
        (&["--nonsense"], 2),
        (&["replay", "49"], 1),
    ] {
        let sandbox = Sandbox::new();
        let mut pty = sandbox.terminal(args);
        assert_eq!(pty.wait_for_exit().exit_code(), code);
        pty.assert_restored();
    }
}

#[test]
fn the_program_ends_when_the_terminal_vanishes() {
    // With SIGHUP kept from it by a shell that stays alive, the program has to notice by itself.
    let shielded = format!("trap '' HUP; '{PROGRAM}'; :");
    for (program, args) in [(PROGRAM, &[][..]), ("sh", &["-c", &shielded])] {
        let sandbox = Sandbox::new();
        let mut pty = sandbox.terminal_with(program, args, &[], (80, 24));
        pty.play("4").expect_discs(1, 0).hang_up().wait_for_exit();
        assert_eq!(sandbox.saved_moves(), ["4"]);
    }
}

#[test]
fn ctrl_z_hands_the_terminal_to_the_shell_and_fg_redraws() {
    let sandbox = Sandbox::new();
    let script = format!("set -m; '{PROGRAM}'; echo stopped; read line; fg");
    let mut pty = sandbox.terminal_with("sh", &["-c", &script], &[], (80, 24));
    pty.play("45")
        .expect_discs(1, 1)
        .send("\x1a")
        .expect("stopped")
        .assert_restored();
    pty.send("\r")
        .expect_discs(1, 1)
        .play("6")
        .expect_discs(2, 1)
        .leave_with("q\r");
}
