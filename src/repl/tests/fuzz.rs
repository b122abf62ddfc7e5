//! Damaged and dishonest messages of every kind, to a host, a guest and a watcher.

use std::time::{Duration, Instant};

use connect4::record::{Ending, Record};
use fastrand::Rng;

use super::machine_pair::{GUEST, HOST, Pair, WATCHER};
use super::two_machines::{guests_state, play, shared};
use crate::net::{
    Admission, Door, Feature, Hello, LinkEvent, Loss, Message, Opening, Proposed, Speaker, View,
    WatcherId,
};
use crate::repl::*;

const SCRAPS: [&str; 18] = [
    "0",
    "1",
    "3",
    "-1",
    "4294967295",
    "1e99",
    "null",
    "true",
    "\"undo\"",
    "\"rematch\"",
    ",",
    "[",
    "\\u001b",
    "\\n",
    "bot: x",
    "é",
    "\\nsetup: 1\\n",
    "\\nstart: swap\\n",
];

fn any_message(hosts: &Record, rng: &mut Rng) -> Message {
    let text = |rng: &mut Rng| {
        ["Bo", "\x1b[2J", "a\nAda wins!", "", &"é".repeat(600)][rng.usize(..5)].to_owned()
    };
    match rng.u8(..12) {
        0 => Message::Game(hosts.to_text()),
        1 => Message::Aim(Some(rng.usize(..))),
        2 => Message::Hello(Hello {
            can: Feature::ALL[..rng.usize(..=4)].into(),
            name: Some(text(rng)),
            evenings: None,
        }),
        3 => Message::Door([Door::Wait, Door::Refused][rng.usize(..2)]),
        4 | 5 => Message::Say {
            by: rng.bool().then(|| Speaker {
                name: text(rng),
                is_watcher: rng.bool(),
            }),
            text: text(rng),
        },
        6 => Message::Watchers(
            (0..rng.usize(..12))
                .map(|_| (WatcherId(rng.u64(..4)), text(rng)))
                .collect(),
        ),
        7 | 8 => {
            let mut record = hosts.clone();
            _ = record.game.make_move(rng.usize(..9));
            (0..rng.u8(..3)).for_each(|_| _ = record.game.undo());
            Message::View(View {
                game: record.to_text(),
                clock_runs: rng.bool(),
            })
        }
        _ => {
            let mut state = guests_state(hosts.game.moves());
            state
                .moves
                .extend((0..rng.usize(..3)).map(|_| rng.usize(..8)));
            state.loss = (rng.u8(..4) == 0).then(|| Loss {
                by_sender: rng.bool(),
                on_time: rng.bool(),
                claimed: rng.bool(),
            });
            state.time_ms = Some(rng.u64(..) >> rng.u32(..64));
            state.proposal = [None, Some(Proposed::Undo), Some(Proposed::Rematch)][rng.usize(..3)];
            state.opening = rng.bool().then(|| Opening {
                discs: rng.usize(..8),
                swapped: rng.bool(),
            });
            state.held = rng.bool();
            Message::State(state)
        }
    }
}

fn damaged(message: &Message, rng: &mut Rng) -> Vec<u8> {
    let mut bytes = message.encode();
    for _ in 0..rng.usize(..4).saturating_sub(1) {
        let start = rng.usize(..=bytes.len());
        bytes.splice(
            start..bytes.len().min(start + rng.usize(..5)),
            rng.choice(SCRAPS).unwrap().bytes(),
        );
    }
    bytes
}

/// `CONNECT4_FUZZ_SECONDS` makes it go on for that long.
#[test]
fn no_message_panics_steers_the_terminal_or_plays_for_the_other_side() {
    let seconds = std::env::var("CONNECT4_FUZZ_SECONDS").map_or(0, |text| text.parse().unwrap());
    let end = Instant::now() + Duration::from_secs(seconds);
    let mut accepted = 0;
    for seed in (0..).take_while(|&seed| seed < 400 || Instant::now() < end) {
        let rng = &mut Rng::with_seed(seed);
        let mut pair =
            Pair::new(["clock off", "clock 1+1", "start swap", "assist p2"][rng.usize(..4)]);
        pair.watch();
        play(&mut pair, &"444"[..rng.usize(..=3)]);
        pair.heal();
        let (target, is_from_a_watcher) = [
            (HOST, false),
            (HOST, true),
            (GUEST, false),
            (WATCHER, false),
        ][rng.usize(..4)];
        if target == GUEST && rng.bool() {
            pair.kill_and_restart(GUEST);
        }
        let before = pair.record(HOST).clone();
        for _ in 0..20 {
            let bytes = damaged(&any_message(pair.record(HOST), rng), rng);
            let link = if is_from_a_watcher {
                LinkEvent::FromWatcher(WatcherId(rng.u64(1..3)), bytes)
            } else {
                LinkEvent::Message(bytes)
            };
            pair.send(target, Event::Link(link));
            let replies = std::mem::take(&mut pair.machines[target].replies);
            // That is how a control code or a line feed in any of their texts would print, and not a backslash.
            let printed = format!("{replies:?}").replace(r"\\", "");
            assert!(
                !printed.contains(r"\u{1b}") && !printed.contains(r"\n"),
                "{replies:?}"
            );
            if let Some(Reply::CutOff(_) | Reply::TurnedAway) = replies.last() {
                call_again(&mut pair, target, rng);
            } else {
                accepted += 1;
            }
            let hosts = pair.record(HOST);
            let own_side = Place::P1.side(hosts);
            let mut new_discs = before.game.moves().len()..hosts.game.moves().len();
            assert!(
                new_discs.all(|index| opening::player_of(hosts, index) != own_side),
                "seed {seed}"
            );
            // A claim cannot be checked.
            let is_lost = |ending: Ending| {
                ending.loser() == own_side && !matches!(ending, Ending::Abandoned(_))
            };
            assert!(!hosts.ending.is_some_and(is_lost), "seed {seed}");
            assert!(
                !is_from_a_watcher || shared(hosts) == shared(&before),
                "seed {seed}"
            );
            assert!(
                !pair.record(target).to_text().contains('\x1b'),
                "seed {seed}"
            );
        }
        let machine = &pair.machines[target];
        (0..machine.disk.len()).for_each(|index| _ = machine.saved(index));
    }
    println!("{accepted} messages were accepted");
    assert!(accepted > 2000, "only {accepted} were accepted");
}

fn call_again(pair: &mut Pair, target: usize, rng: &mut Rng) {
    let admission = match target {
        WATCHER => Admission::Watcher,
        _ => [Admission::Player, Admission::FirstRelease][rng.usize(..2)],
    };
    pair.send(target, Event::Link(LinkEvent::Up(admission)));
    if admission != Admission::FirstRelease && rng.u8(..8) > 0 {
        let hello = Hello {
            can: Feature::ALL.into(),
            name: None,
            evenings: None,
        };
        pair.send(
            target,
            Event::Link(LinkEvent::Message(Message::Hello(hello).encode())),
        );
    }
}
