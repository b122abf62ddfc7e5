//! Clocks that really run.

use std::time::Duration;

use connect4::record::Store;

use crate::support::{PROGRAM, Sandbox, eventually};

/// What the second player has left in the one saved game.
fn saved_time(sandbox: &Sandbox) -> Duration {
    let game = Store::new(sandbox.home()).list().unwrap().remove(0);
    game.record.unwrap().clock.unwrap().left[1]
}

#[test]
fn a_clock_shows_tenths_and_runs_out_with_no_key() {
    let sandbox = Sandbox::new();
    sandbox
        .terminal(&["--clock", "0:01"])
        .expect("0:01.0")
        .play("4")
        .expect("Player 1 wins on time!")
        .expect("0:00.0");
}

#[test]
fn a_pause_the_menu_and_ctrl_z_stop_the_clock() {
    let check = |face: &str, stop: &str, sign: &str, go_on: &str| {
        let sandbox = Sandbox::new();
        let script =
            format!("set -m; '{PROGRAM}' --clock 0:03 {face}; echo stopped; read line; fg");
        let mut pty = sandbox.terminal_with("sh", &["-c", &script], &[], (80, 24));
        pty.play("4")
            .expect("plays column 4")
            .send(stop)
            .expect(sign);
        assert!(
            sign != "PAUSED" || !pty.text().contains("CONNECT"),
            "the board still shows"
        );
        std::thread::sleep(Duration::from_millis(3200));
        pty.send(go_on)
            .expect("Player 2")
            .send("5\r")
            .expect("plays column 5");
    };
    std::thread::scope(|scope| {
        scope.spawn(|| check("", "pause\r", "PAUSED", "\r"));
        scope.spawn(|| check("", "\t", "MENU", "\t"));
        scope.spawn(|| check("", "\x1a", "stopped", "\r"));
        scope.spawn(|| check("--plain", "\x1a", "stopped", "\r"));
    });
}

#[test]
fn the_time_spent_survives_a_kill_and_quitting() {
    let sandbox = Sandbox::new();
    let mut pty = sandbox.terminal(&["--clock", "5"]);
    pty.play("4").expect("4:59");
    assert!(eventually(
        || saved_time(&sandbox) < Duration::from_secs(300)
    ));
    pty.signal(libc::SIGKILL).wait_for_exit();
    let after_kill = saved_time(&sandbox);
    sandbox
        .terminal(&["resume"])
        .expect("4:5")
        .leave_with("\x03");
    assert!(saved_time(&sandbox) < after_kill);
}
