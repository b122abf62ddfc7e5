//! Callers without the code.

use std::io::{ErrorKind, Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use super::players::{Endpoint, UNHURRIED, at_port, both_see, call, can_talk, seated_pair};
use super::proxy::Proxy;
use crate::net::LinkEvent::Up;
use crate::net::handshake::{VERSION, greeting};
use crate::net::limits::{MAX_WAITING, Timing};

/// Waits for the host to hang up, and gives what it said first.
fn last_words(mut stream: &TcpStream) -> Vec<u8> {
    let mut bytes = Vec::new();
    if let Err(error) = stream.read_to_end(&mut bytes) {
        assert_eq!(error.kind(), ErrorKind::ConnectionReset);
    }
    bytes
}

#[test]
fn a_browser_and_a_port_scan_get_nothing() {
    let (mut host, mut guest, invitation) = seated_pair(UNHURRIED);
    drop(call(&invitation));
    let mut browser = call(&invitation);
    browser.write_all(b"GET / HTTP/1.1\r\n\r\n").unwrap();
    assert_eq!(last_words(&browser), b"");
    can_talk(&mut host, &mut guest);
}

#[test]
fn an_endless_message_is_cut_off() {
    let (mut host, mut guest, invitation) = seated_pair(UNHURRIED);
    let mut stranger = call(&invitation);
    stranger.write_all(&greeting(VERSION)).unwrap();
    assert!((0..100_000).any(|_| stranger.write_all(&[0xff; 1000]).is_err()));
    can_talk(&mut host, &mut guest);
}

#[test]
fn an_idle_caller_runs_out_of_time() {
    let timing = Timing {
        proof: Duration::from_millis(50),
        ..UNHURRIED
    };
    let (_host, invitation) = Endpoint::host(timing);
    assert_eq!(last_words(&call(&invitation)), b"");
}

#[test]
fn a_slow_guest_gets_in_between_two_crowds() {
    let timing = Timing {
        grace: Duration::from_secs(1),
        ..UNHURRIED
    };
    let (mut host, invitation) = Endpoint::host(timing);
    let crowd = || -> Vec<_> { (0..MAX_WAITING + 10).map(|_| call(&invitation)).collect() };
    let proxy = Proxy::to(invitation.port);
    proxy.set_delay(Duration::from_millis(300));

    let before = crowd();
    // The room is full, so its oldest caller has to go.
    assert_eq!(last_words(&before[0]), b"");
    let mut guest = Endpoint::join(&at_port(&invitation, proxy.port()), timing);
    while proxy.recording().0.is_empty() {
        std::thread::yield_now();
    }
    // The guest is in the room and its hello is on its way.
    let _after = crowd();
    both_see(Up, &mut host, &mut guest);
    proxy.set_delay(Duration::ZERO);
    can_talk(&mut host, &mut guest);
}
