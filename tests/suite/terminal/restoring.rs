//! Every way out leaves the terminal as it was.

use crate::support::{PROGRAM, Sandbox, send_signal};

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

#[test]
fn ctrl_c_ends_a_watched_match_as_q_does() {
    Sandbox::new()
        .terminal(&["match", "rocky", "random", "--games", "99", "--watch"])
        .leave_with("\x03")
        .expect("Stopped after");
}

#[test]
fn ctrl_c_and_ctrl_z_in_a_script_leave_the_terminal_as_it_was() {
    for key in ["\x03", "\x1a"] {
        let sandbox = Sandbox::new();
        let script = format!("set -m; trap : INT; sh -c \"'{PROGRAM}'; :\"; echo back; read line");
        let mut pty = sandbox.terminal_with("sh", &["-c", &script], &[], (80, 24));
        pty.play("4").expect_discs(1, 0).send(key);
        pty.expect(if key == "\x03" { "Moves: 4" } else { "back" })
            .assert_restored();
    }
}

#[test]
fn in_the_background_it_neither_takes_the_shells_input_nor_stops() {
    for face in ["--no-animation", "--plain"] {
        for signal in [libc::SIGTSTP, libc::SIGSTOP] {
            let sandbox = Sandbox::new();
            let script = format!(
                "set -m; sh -c 'echo $$ >pid; exec \"$0\" {face}' '{PROGRAM}'; bg; echo waiting; \
                 read line; echo got $line; read line; jobs; read line; fg"
            );
            let mut pty = sandbox.terminal_with("sh", &["-c", &script], &[], (80, 24));
            pty.play("4").expect("plays column 4");
            send_signal(sandbox.read("pid").trim().parse().unwrap(), signal);
            pty.expect("waiting").send("5\n").expect("got 5");
            pty.send("\n").expect("Running");
            pty.send("\n6\n").expect("plays column 6");
            assert!(pty.send("q\n").wait_for_exit().success());
        }
    }
}

#[test]
fn started_in_the_background_it_waits_for_fg() {
    let sandbox = Sandbox::new();
    let script =
        format!("set -m; '{PROGRAM}' & echo waiting; read line; echo got $line; read line; fg");
    let mut pty = sandbox.terminal_with("sh", &["-c", &script], &[], (80, 24));
    pty.expect("waiting")
        .send("5\r")
        .expect("got 5")
        .assert_restored();
    pty.send("\r")
        .expect("to move")
        .play("4")
        .expect_discs(1, 0)
        .leave_with("q\r");
}

#[test]
fn kill_ends_a_program_that_was_sent_to_the_background() {
    for face in ["--no-animation", "--plain"] {
        let sandbox = Sandbox::new();
        let script = format!(
            "set -m; '{PROGRAM}' {face}; bg; echo waiting; read line; kill %1; wait %1; echo status $?"
        );
        let mut pty = sandbox.terminal_with("sh", &["-c", &script], &[], (80, 24));
        pty.play("4")
            .expect("plays column 4")
            .send("\x1a")
            .expect("waiting");
        pty.send("\r").expect("status 143").assert_restored();
    }
}

#[test]
fn fg_brings_back_a_program_that_runs_in_the_background() {
    let sandbox = Sandbox::new();
    let script = format!("set -m; '{PROGRAM}'; bg; echo waiting; read line; fg");
    let mut pty = sandbox.terminal_with("sh", &["-c", &script], &[], (80, 24));
    pty.play("4")
        .expect_discs(1, 0)
        .send("\x1a")
        .expect("waiting")
        .assert_restored();
    pty.send("\r")
        .expect_discs(1, 0)
        .play("4")
        .expect_discs(1, 1)
        .leave_with("q\r");
}
