//! Clocks that really run. Every check holds however slow the machine is: what a clock does at a
//! given moment is tested in the REPL, with a time that the test moves.

use std::thread::sleep;
use std::time::{Duration, Instant};

use connect4::record::Reader;

use crate::support::{PROGRAM, Sandbox, eventually};

/// What `--clock 60` gives, which no test uses up.
const HOUR: Duration = Duration::from_secs(3600);
/// A clock is saved no more finely.
const MILLISECOND: Duration = Duration::from_millis(1);

/// What the second player has spent of an hour, in the one saved game.
fn saved_spending(sandbox: &Sandbox) -> Duration {
    let text = sandbox.output(&["export", "last", "--format", "text"], "");
    HOUR - Reader::default().parse(&text).unwrap().clock.unwrap().left[1]
}

#[test]
fn a_clock_shows_tenths_and_runs_out_with_no_key() {
    let sandbox = Sandbox::new();
    sandbox
        .terminal(&["--clock", "0:01", "--no-animation"])
        .expect("0:01.0")
        .play("4")
        .expect("Player 1 wins on time!")
        .expect("0:00.0");
}

/// The second player is charged no more than the time that passed outside the break.
fn assert_stops_the_clock(face: &str, stop: &str, sign: &str, go_on: &str) {
    let sandbox = Sandbox::new();
    let script = format!("set -m; '{PROGRAM}' --clock 60 {face}; echo stopped; read line; fg");
    let mut pty = sandbox.terminal_with("sh", &["-c", &script], &[], (80, 24));

    let start = Instant::now();
    pty.play("4")
        .expect("plays column 4")
        .send(stop)
        .expect(sign);
    let before = start.elapsed();
    assert!(
        sign != "PAUSED" || !pty.text().contains("CONNECT"),
        "the board still shows"
    );
    // Longer than the test can be in noticing the moves, so that a running clock would show.
    sleep(4 * before + Duration::from_millis(100));
    let start = Instant::now();
    pty.send(go_on)
        .expect("Player 2")
        .send("5\r")
        .expect("plays column 5");
    let after = start.elapsed();

    assert!(eventually(|| sandbox.saved_moves() == ["45"]));
    let spent = saved_spending(&sandbox);
    assert!(
        spent <= before + after + MILLISECOND,
        "{spent:?} were charged for {before:?} and {after:?}"
    );
}

#[test]
fn a_pause_stops_the_clock() {
    assert_stops_the_clock("--no-animation", "pause\r", "PAUSED", "\r");
}

#[test]
fn the_menu_stops_the_clock() {
    assert_stops_the_clock("--no-animation", "\t", "MENU", "\t");
}

#[test]
fn ctrl_z_stops_the_clock() {
    for face in ["--no-animation", "--plain"] {
        assert_stops_the_clock(face, "\x1a", "stopped", "\r");
    }
}

#[test]
fn the_time_spent_survives_a_kill_and_quitting() {
    let sandbox = Sandbox::new();
    let mut pty = sandbox.terminal(&["--clock", "60", "--no-animation"]);
    pty.play("4").expect("59:");
    assert!(eventually(
        || saved_spending(&sandbox) >= Duration::from_secs(1)
    ));
    pty.signal(libc::SIGKILL).wait_for_exit();
    let at_the_kill = saved_spending(&sandbox);

    let mut pty = sandbox.terminal(&["resume"]);
    pty.expect("59:");
    sleep(2 * MILLISECOND);
    pty.leave_with("\x03");
    assert!(saved_spending(&sandbox) > at_the_kill);
}
