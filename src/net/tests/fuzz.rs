//! Damages and splits handshakes and frames at random. `CONNECT4_FUZZ_SECONDS` makes it go on.
//!
//! The seed decides the damage, but the keys are new each time.

use std::time::{Duration, Instant};

use fastrand::Rng;

use super::handshake::{FLIGHTS, Meeting, ciphers, code};
use crate::net::frame::{LinkFrame, Ticket, Wire};
use crate::net::handshake::Doorkeeper;
use crate::net::limits::MAX_MESSAGE_BYTES;

const QUICK_SEEDS: u64 = 500;

#[test]
fn no_damage_is_believed() {
    let seconds = std::env::var("CONNECT4_FUZZ_SECONDS").map_or(0, |text| text.parse().unwrap());
    let end = Instant::now() + Duration::from_secs(seconds);
    let mut seed = 0;
    while seed < QUICK_SEEDS || Instant::now() < end {
        damage_a_handshake(seed);
        damage_frames(seed);
        seed += 1;
    }
    println!("{seed} seeds");
}

fn damage_a_handshake(seed: u64) {
    let mut rng = Rng::with_seed(seed);
    let target = rng.usize(..FLIGHTS);
    let mut is_spoilt = false;
    let mut is_intact = true;
    let mut doorkeeper = Doorkeeper::new(code());
    let meeting = Meeting::hold(&mut doorkeeper, &code(), Ticket::NONE, |flight, sent| {
        let mut bytes = sent.clone();
        if flight == target {
            damage(&mut bytes, &mut rng);
            is_intact = bytes == sent;
            // Bytes that are only added at the end spoil what follows, if anything does.
            is_spoilt = !bytes.starts_with(&sent);
        }
        split(&bytes, &mut rng)
    });
    assert!(!meeting.has_guest_given_up(), "seed {seed}");
    if is_intact {
        assert!(meeting.is_guest_seated(), "seed {seed}");
    } else if is_spoilt {
        let is_last = target == FLIGHTS - 1;
        assert!(!meeting.is_guest_seated(), "seed {seed}");
        assert_eq!(meeting.has_host_given_seat(), is_last, "seed {seed}");
    }
}

/// Exactly the frames before the first wrong byte must be read.
fn damage_frames(seed: u64) {
    let mut rng = Rng::with_seed(seed);
    let (mut sender, mut receiver) = ciphers();
    let mut wire = Wire::default();
    let frames: Vec<LinkFrame> = (0..rng.usize(1..12))
        .map(|_| random_frame(&mut rng))
        .collect();
    let mut ends = Vec::new();
    for frame in &frames {
        sender.write(frame, &mut wire).unwrap();
        ends.push(wire.outgoing.len());
    }
    let mut bytes = wire.outgoing.clone();
    damage(&mut bytes, &mut rng);
    let intact = ends
        .iter()
        .filter(|&&end| bytes.starts_with(&wire.outgoing[..end]))
        .count();

    let mut read = Vec::new();
    'pieces: for piece in split(&bytes, &mut rng) {
        wire.incoming.extend(piece);
        loop {
            match receiver.read(&mut wire) {
                Ok(Some(frame)) => read.push(frame),
                Ok(None) => break,
                Err(_) => break 'pieces,
            }
        }
        assert!(wire.incoming.len() < MAX_MESSAGE_BYTES + 19, "seed {seed}");
    }
    assert_eq!(read, frames[..intact], "seed {seed}");
}

/// Decodes random bytes, as a guest with the code could encrypt any.
fn random_frame(rng: &mut Rng) -> LinkFrame {
    loop {
        let lengths = [0, 8, rng.usize(..100), MAX_MESSAGE_BYTES];
        let length = lengths[rng.usize(..lengths.len())];
        let plain = [vec![rng.u8(..6)], random_bytes(length, rng)].concat();
        if let Some(frame) = LinkFrame::decode(&plain) {
            return frame;
        }
    }
}

fn damage(bytes: &mut Vec<u8>, rng: &mut Rng) {
    for _ in 0..rng.usize(..4) {
        let start = rng.usize(..=bytes.len());
        let end = bytes.len().min(start + rng.usize(..40));
        let replacement = match rng.u8(..5) {
            0 => Vec::new(),
            1 => bytes[start..end].repeat(2),
            2 => random_bytes(end - start, rng),
            3 => random_bytes(rng.usize(..2000), rng),
            _ => vec![if rng.bool() { 0 } else { 0xff }; end - start],
        };
        bytes.splice(start..end, replacement);
    }
}

fn split(mut bytes: &[u8], rng: &mut Rng) -> Vec<Vec<u8>> {
    let longest = 1 << rng.usize(..13);
    let mut pieces = Vec::new();
    while !bytes.is_empty() {
        let (piece, rest) = bytes.split_at(rng.usize(1..=longest).min(bytes.len()));
        pieces.push(piece.to_vec());
        bytes = rest;
    }
    pieces
}

fn random_bytes(length: usize, rng: &mut Rng) -> Vec<u8> {
    let mut bytes = vec![0; length];
    rng.fill(&mut bytes);
    bytes
}
