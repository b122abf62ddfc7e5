//! The program when the system is short of memory or of threads.

use std::process::Command;

use serde_json::Value;

use crate::support::{PROGRAM, Ran, Sandbox, assert_has, output, scripted};

/// The program starts in this much address space, but a table of 64 MiB does not fit.
const TIGHT_MIB: u64 = 56;

/// Runs the program in `mib` of address space, with `stack_mib` for each new thread's stack.
fn run_within(mib: u64, stack_mib: u64, args: &[&str]) -> Ran {
    run_within_kib(mib << 10, stack_mib, args)
}

fn run_within_kib(kib: u64, stack_mib: u64, args: &[&str]) -> Ran {
    let sandbox = Sandbox::new();
    let script = format!("ulimit -v {kib} && exec \"$@\"");
    let output = Command::new("sh")
        .args(["-c", &script, "sh", PROGRAM])
        .args(args)
        .env("CONNECT4_HOME", sandbox.home())
        .env("RUST_MIN_STACK", (stack_mib << 20).to_string())
        .output()
        .unwrap();
    Ran {
        code: output.status.code(),
        out: String::from_utf8(output.stdout).unwrap(),
        err: String::from_utf8(output.stderr).unwrap(),
    }
}

/// There is room for one thread, which the program needs to watch for signals.
fn run_with_one_spare_thread(args: &[&str]) -> Ran {
    run_within(1700, 1024, args)
}

#[track_caller]
fn succeeded(ran: Ran) -> String {
    assert_eq!(ran.code, Some(0), "{ran:?}");
    ran.out
}

fn games(results: &str) -> Value {
    serde_json::from_str::<Value>(results).unwrap()["games"].take()
}

#[test]
fn perfect_plays_the_same_games_with_a_smaller_table() {
    let args = [
        "match", "perfect", "medium", "--games", "4", "--seed", "1", "--json",
    ];
    let cramped = succeeded(run_within(TIGHT_MIB, 2, &args));
    assert_eq!(games(&cramped), games(&output(&args, "")));
}

#[test]
fn a_bot_says_so_when_no_table_fits() {
    for bot in ["perfect", "level-7"] {
        let args = [&["tournament"][..], &[bot; 60]].concat();
        let ran = run_within(TIGHT_MIB, 2, &args);
        assert_eq!((ran.code, ran.out.as_str()), (Some(1), ""), "{ran:?}");
        assert_has(&ran.err, &format!("cannot start `{bot}`: out of memory\n"));
    }
}

#[test]
fn the_coach_gives_the_same_review_with_a_smaller_table() {
    let args = ["review", "4444455557725432252212331333", "--json"];
    assert_eq!(
        succeeded(run_within(TIGHT_MIB, 2, &args)),
        output(&args, "")
    );
}

#[test]
fn a_table_that_was_asked_for_does_not_shrink() {
    let ran = run_within(
        TIGHT_MIB,
        2,
        &["solve", "444444", "--no-book", "--hash", "64"],
    );
    assert_eq!(ran.code, Some(1), "{ran:?}");
    assert_has(&ran.err, "cannot allocate a table of 64 MiB");
}

#[test]
fn the_solver_manages_without_its_threads() {
    let args = ["solve", "444444", "--no-book", "--threads", "4"];
    assert_eq!(succeeded(run_with_one_spare_thread(&args)), "444444 1\n");
}

#[test]
fn jobs_without_a_thread_leave_their_games_to_the_others() {
    let args = [
        "match", "medium", "rocky", "--seed", "1", "--jobs", "4", "--json",
    ];
    let cramped = succeeded(run_with_one_spare_thread(&args));
    assert_eq!(games(&cramped), games(&output(&args, "")));
}

#[test]
#[ignore = "slow"]
fn jobs_without_memory_leave_their_games_to_the_others() {
    for bot in ["medium", "level-7", "perfect"] {
        let args = [
            "match", bot, "rocky", "--seed", "1", "--games", "100", "--json",
        ];
        let cramped = succeeded(run_within(
            TIGHT_MIB,
            2,
            &[&args[..], &["--jobs", "100"]].concat(),
        ));
        assert_eq!(games(&cramped), games(&output(&args, "")));
    }
}

#[test]
fn a_program_cannot_start_without_a_thread_for_its_standard_error() {
    let program = scripted("zero", "");
    let ran = run_with_one_spare_thread(&["match", &program, "rocky", "--games", "2"]);
    assert_eq!((ran.code, ran.out.as_str()), (Some(1), ""), "{ran:?}");
    assert_has(&ran.err, "cannot start `");
}

/// How little the last table leaves depends on the limit, so these go through many.
#[test]
#[ignore = "slow"]
fn the_tables_leave_the_stack_room_to_grow() {
    let args = [
        "match", "perfect", "rocky", "--seed", "1", "--games", "100", "--jobs", "100",
    ];
    for kib in (0..512).step_by(8) {
        succeeded(run_within_kib((TIGHT_MIB << 10) + kib, 2, &args));
    }
}
