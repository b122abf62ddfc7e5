//! A long `solve`, watched and interrupted.

use crate::support::{Sandbox, assert_has};

#[test]
fn a_long_solve_shows_its_bounds_and_ctrl_c_prints_them() {
    let sandbox = Sandbox::new();
    let mut pty = sandbox.terminal(&["solve", "", "--size", "10x7", "--plain"]);
    pty.expect("Solving: score from -");
    let status = pty.send("\x03").wait_for_exit();
    assert!(status.signal().is_some(), "{status:?}");
    pty.expect("Stopped solving -, with");
    assert_has(&pty.text(), "For the player to move, the score is from -");
}

#[test]
fn ctrl_c_among_the_columns_prints_what_is_proven_of_each() {
    let sandbox = Sandbox::new();
    let mut pty = sandbox.terminal(&["solve", "5,5,6,6", "--size", "10x7", "--plain"]);
    pty.expect("Solving: score 32, ")
        .send("\x03")
        .wait_for_exit();
    pty.expect("the score is 32, a win in 2.")
        .expect("Column 10: from -");
}

#[test]
fn ctrl_c_ends_a_solve_that_waits_for_input() {
    let sandbox = Sandbox::new();
    let mut pty = sandbox.terminal(&["solve", "-w"]);
    pty.send("4453\r").expect("4453 -1");
    assert!(pty.send("\x03").wait_for_exit().signal().is_some());
    assert!(!pty.text().contains("Stopped"));
}
