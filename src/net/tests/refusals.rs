//! Calls that get no seat: each way for a guest's first attempt to fail, and strangers at the host.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{Ipv4Addr, Shutdown, TcpListener, TcpStream};
use std::time::Duration;

use super::endpoint::{
    Endpoint, PATIENCE, UNHURRIED, UP, at_port, both_see, call, can_talk, seated_pair,
};
use super::handshake::code;
use super::proxy::Proxy;
use crate::net::LinkEvent::{self, Failed};
use crate::net::guest::connect_to_any;
use crate::net::handshake::{VERSION, greeting};
use crate::net::limits::{MAX_WAITING, Timing};
use crate::net::{Invitation, LinkError};

fn impostor() -> (TcpListener, Invitation) {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let invitation = Invitation::new(listener.local_addr().unwrap(), code());
    (listener, invitation)
}

fn when_answered(answer: &[u8]) -> LinkEvent {
    let (listener, invitation) = impostor();
    let mut guest = Endpoint::join(&invitation, UNHURRIED);
    let (mut stream, _) = listener.accept().unwrap();
    stream.write_all(answer).unwrap();
    stream.shutdown(Shutdown::Write).unwrap();
    guest.next()
}

#[test]
fn a_wrong_code_leaves_the_host_undisturbed() {
    let (host, invitation) = Endpoint::host(UNHURRIED);
    let mut guest = Endpoint::join(
        &Invitation {
            code: code(),
            ..invitation
        },
        UNHURRIED,
    );
    assert_eq!(guest.next(), Failed(LinkError::WrongCode));
    assert_eq!(host.link.next_event(), None);
}

#[test]
fn other_programs_and_versions_are_told_apart() {
    assert_eq!(
        when_answered(b"SSH-2.0\r\n"),
        Failed(LinkError::NotConnect4)
    );
    assert_eq!(when_answered(b""), Failed(LinkError::HungUp));
    let other_version = LinkError::OtherVersion { ours: 1, theirs: 2 };
    assert_eq!(when_answered(&greeting(2)), Failed(other_version));
}

#[test]
fn nobody_is_listening() {
    // A connection's own end holds a port that no other test can start listening on.
    let (listener, _) = impostor();
    let holder = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
    let invitation = Invitation::new(holder.local_addr().unwrap(), code());
    let mut guest = Endpoint::join(&invitation, UNHURRIED);
    assert_eq!(
        guest.next(),
        Failed(LinkError::NobodyListening(invitation.address()))
    );
}

#[test]
fn no_answer_comes() {
    let (_listener, invitation) = impostor();
    let timing = Timing {
        answer: Duration::from_millis(50),
        ..UNHURRIED
    };
    let mut guest = Endpoint::join(&invitation, timing);
    assert_eq!(
        guest.next(),
        Failed(LinkError::NoAnswer(invitation.address()))
    );
}

#[test]
fn the_host_is_unknown() {
    let invitation = "ada.invalid/k7mq-3xw9-d2hf".parse().unwrap();
    for found in [Err(io::Error::other("no such name")), Ok(Vec::new())] {
        let error = connect_to_any(&invitation, found, UNHURRIED.connect).unwrap_err();
        assert_eq!(error, LinkError::UnknownHost("ada.invalid".into()));
    }
}

#[test]
fn dropping_a_guest_ends_its_attempt() {
    let (listener, invitation) = impostor();
    let guest = Endpoint::join(&invitation, UNHURRIED);
    let (mut stream, _) = listener.accept().unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    stream.read_exact(&mut [0; 61]).unwrap();
    drop(guest);
    assert_eq!(stream.read(&mut [0]).unwrap(), 0);
}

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
    both_see(UP, &mut host, &mut guest);
    proxy.set_delay(Duration::ZERO);
    can_talk(&mut host, &mut guest);
}
