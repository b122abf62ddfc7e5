//! Damaged and dishonest messages of every kind, to a host, a guest and a watcher.

use std::time::{Duration, Instant};

use connect4::record::Ending;
use fastrand::Rng;
use serde_json::{Value, json};

use super::machines::{GUEST, HOST, Machines, WATCHER};
use crate::evening::Place;

fn any_value(rng: &mut Rng) -> Value {
    let texts = "Bo,\x1b[2J,a\nAda wins!,,player1,player2,p2,undo,rematch,yes,swap,resign,goodbye,out_of_time,\
        late,1212121,4444444,deleted,retry,fair,everyone,auto,level-3,0000000000000001,red,0:01";
    match rng.u8(..10) {
        0 => Value::Null,
        1 => rng.bool().into(),
        2 | 3 => rng.u8(..9).into(),
        4 => [255, u32::MAX.into(), u64::MAX][rng.usize(..3)].into(),
        5 => "é".repeat(600).into(),
        6 => json!([any_value(rng), any_value(rng)]),
        _ => rng.choice(Vec::from_iter(texts.split(','))).into(),
    }
}

/// Changes one value somewhere within it.
fn damage(value: &mut Value, rng: &mut Rng) {
    let keys = [
        "bot", "kind", "level", "setup", "ending", "assist", "party", "undone", "first_to",
        "forfeit",
    ];
    match value {
        Value::Object(members) if rng.u8(..12) == 0 => {
            members.insert(keys[rng.usize(..keys.len())].into(), any_value(rng));
        }
        Value::Object(members) if !members.is_empty() && rng.u8(..20) > 0 => {
            let index = rng.usize(..members.len());
            damage(members.values_mut().nth(index).unwrap(), rng)
        }
        Value::Array(items) if !items.is_empty() && rng.u8(..5) > 0 => {
            let index = rng.usize(..items.len());
            damage(&mut items[index], rng)
        }
        _ => *value = any_value(rng),
    }
}

/// Gives how many messages were sent.
fn a_round(seed: u64) -> usize {
    let mut rng = Rng::with_seed(seed);
    let settings = [
        "clock 1",
        "start swap",
        "assist p2 1,first-to 2",
        "start fair",
    ];
    let mut machines = Machines::new(settings[rng.usize(..settings.len())], seed);
    machines.join(WATCHER);
    let words = [
        "1",
        "2",
        "3",
        "4",
        "7",
        "undo",
        "yes",
        "rematch",
        "resign,yes",
        "say hi",
        "p2 Bob",
        "help",
    ];
    let (mut seen, mut sent) = ([Vec::new(), Vec::new()], 0);
    for _ in 0..60 {
        machines.type_in(rng.usize(HOST..=GUEST), words[rng.usize(..words.len())]);
        for _ in 0..2 {
            for (way, seen) in [true, false].into_iter().zip(&mut seen) {
                seen.extend(machines.overheard(GUEST, way).cloned());
                while machines.deliver(GUEST, way) {}
            }
        }
        machines.settle().wait(rng.u64(..500));
        let (end, is_to_the_host) = (rng.usize(GUEST..=WATCHER), rng.bool());
        let seen = &seen[usize::from(!is_to_the_host)];
        let Some(bytes) = rng.choice(&seen[seen.len().saturating_sub(6)..]) else {
            continue;
        };
        let mut message: Value = serde_json::from_slice(bytes).unwrap();
        (0..rng.u8(..3)).for_each(|_| damage(&mut message, &mut rng));
        let mut bytes = message.to_string().into_bytes();
        if rng.u8(..20) == 0 {
            bytes.truncate(rng.usize(..=bytes.len()));
        }

        let before = machines.ends[HOST].repl.snapshot().clone();
        machines.inject(end, is_to_the_host, bytes);
        machines.deliver(end, is_to_the_host);
        sent += 1;
        let (after, hosts) = (machines.ends[HOST].repl.snapshot(), before.side(Place::P1));
        if after.bout.id == before.bout.id && after.bout.starter == before.bout.starter {
            let new_moves = before.bout.discs()..after.bout.discs();
            assert!(
                new_moves
                    .into_iter()
                    .all(|index| after.bout.player_of(index) != hosts),
                "{message}"
            );
            assert!(
                after.ending == before.ending || after.ending.map(Ending::loser) != Some(hosts)
            );
            assert_eq!(after.name(hosts), before.name(hosts));
        }
        machines.settle();
        for end in [GUEST, WATCHER] {
            if machines.ends[end]
                .repl
                .peer()
                .is_none_or(|peer| peer.presence() != crate::repl::Presence::Here)
            {
                machines.restart(end);
            }
        }
    }
    sent
}

/// `CONNECT4_FUZZ_SECONDS` makes it go on for that long.
#[test]
fn no_message_panics_steers_the_terminal_or_plays_for_the_host() {
    let seconds = std::env::var("CONNECT4_FUZZ_SECONDS").map_or(0, |text| text.parse().unwrap());
    let end = Instant::now() + Duration::from_secs(seconds);
    let seeds = (0..).take_while(|&seed| seed < 60 || Instant::now() < end);
    let sent: usize = seeds.map(a_round).sum();
    println!("{sent} messages");
    assert!(sent > 2000, "only {sent} messages");
}
