//! Whole evenings between machines, with cuts, delays, kills and actions that cross.

use fastrand::Rng;

use super::machines::{GUEST, HOST, Machines, WATCHER};
use crate::evening::{self, WhichGame};

const SETTINGS: [&str; 6] = [
    "first-to 2",
    "size 4x4,connect 3",
    "size 5x4,clock 0:20+1",
    "start swap,connect 3,first-to 3",
    "start fair,assist auto,connect 3",
    "assist p2 2,start swap,clock 0:30/0:10,connect 3",
];
const WORDS: [&str; 12] = [
    "undo",
    "rematch",
    "rematch",
    "yes",
    "yes",
    "yes",
    "no",
    "cancel",
    "resign,yes",
    "swap",
    "say hi",
    "claim",
];

/// Gives how many games had a result.
fn an_evening(seed: u64) -> usize {
    let mut rng = Rng::with_seed(seed);
    let mut machines = Machines::new(SETTINGS[rng.usize(..SETTINGS.len())], seed);
    machines.join(WATCHER);
    for round in 0..5 {
        for _ in 0..400 {
            let (player, caller) = (rng.usize(HOST..=GUEST), rng.usize(GUEST..=WATCHER));
            match rng.u16(..400) {
                0..90 => machines.type_in(player, &rng.u8(1..=7).to_string()),
                90..135 => machines.type_in(player, WORDS[rng.usize(..WORDS.len())]),
                135..150 => machines.wait([20, 300, 3000][rng.usize(..3)]),
                150 => machines.wait(61_000),
                151..154 => machines.cut(caller),
                154 => machines.restart(rng.usize(HOST..=WATCHER)),
                155..175 => machines.reconnect(caller),
                _ => _ = machines.deliver(caller, rng.bool()),
            }
        }
        machines.settle();
        [GUEST, WATCHER]
            .into_iter()
            .for_each(|end| machines.reconnect(end));
        machines.settle();
        println!("seed {seed}, round {round}");
        machines.assert_agreement();
        assert_eq!(machines.screen(HOST), machines.screen(WATCHER));
        // Both have saved every move that is on their screens.
        let shown = machines.ends[HOST].repl.snapshot().clone();
        for end in [HOST, GUEST].map(|end| &machines.ends[end]) {
            let saved = evening::find(&*end.disk, &WhichGame::Exactly(shown.bout.id), None);
            assert!(saved.unwrap().bout().is_same_play_as(&shown.bout));
        }
    }
    assert_eq!(machines.ends[WATCHER].disk.results(), [""; 0]);
    machines.ends[HOST].disk.results().len()
}

#[test]
fn every_screen_and_every_save_agree_whatever_the_link_does() {
    let games: usize = (0..12).map(an_evening).sum();
    assert!(games > 50, "only {games} games");
}

#[test]
#[ignore = "slow"]
fn they_agree_after_thousands_of_games() {
    let games: usize = (12..600).map(an_evening).sum();
    assert!(games > 3000, "only {games} games");
}
