//! Each way for a guest's first attempt to fail.

use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, Shutdown, TcpListener, TcpStream};
use std::time::Duration;

use super::handshake::code;
use super::players::{Endpoint, PATIENCE, UNHURRIED};
use crate::net::LinkEvent::{self, Failed};
use crate::net::guest::connect_to_any;
use crate::net::handshake::greeting;
use crate::net::limits::Timing;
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
    let (mut host, invitation) = Endpoint::host(UNHURRIED);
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
