//! The handshake and the frames, with no sockets.

use crate::net::LinkError;
use crate::net::frame::{Cipher, LinkFrame, Ticket, Wire};
use crate::net::guest::is_final;
use crate::net::handshake::{
    Doorkeeper, GuestHandshake, HostHandshake, Occupancy, VERSION, Vacancies, greeting,
};
use crate::net::invitation::Code;
use crate::net::limits::MAX_MESSAGE_BYTES;

/// Guest to host, host to guest, and both again.
pub const FLIGHTS: usize = 4;

const EMPTY: Vacancies = Vacancies {
    seat: Occupancy::Empty,
    has_room_to_watch: true,
};

pub fn code() -> Code {
    Code::parse("k7mq-3xw9-d2hf").unwrap()
}

/// Where each side stood when there was no more to say.
pub struct Meeting {
    pub guest: Result<GuestHandshake, LinkError>,
    pub host: Result<HostHandshake, LinkError>,
}

impl Meeting {
    /// `carry` gets each flight's number and bytes, and gives the pieces that arrive.
    pub fn hold(
        doorkeeper: &mut Doorkeeper,
        guests_code: &Code,
        ticket: Ticket,
        mut carry: impl FnMut(usize, Vec<u8>) -> Vec<Vec<u8>>,
    ) -> Meeting {
        let mut guest_wire = Wire::default();
        let mut host_wire = Wire::default();
        let mut guest = GuestHandshake::start(guests_code, ticket, &mut guest_wire);
        let mut host = Ok(HostHandshake::AwaitingHello);
        for flight in [0, 2] {
            for piece in carry(flight, std::mem::take(&mut guest_wire.outgoing)) {
                host_wire.incoming.extend(piece);
                host = host.and_then(|host| doorkeeper.advance(host, &mut host_wire, EMPTY));
            }
            for piece in carry(flight + 1, std::mem::take(&mut host_wire.outgoing)) {
                guest_wire.incoming.extend(piece);
                guest = guest.and_then(|guest| guest.advance(&mut guest_wire));
            }
        }
        Meeting { guest, host }
    }

    pub fn is_guest_seated(&self) -> bool {
        matches!(self.guest, Ok(GuestHandshake::Seated(..)))
    }

    pub fn has_host_given_seat(&self) -> bool {
        matches!(self.host, Ok(HostHandshake::Seated(..)))
    }

    pub fn has_guest_given_up(&self) -> bool {
        self.guest.as_ref().is_err_and(is_final)
    }
}

fn meet(carry: impl FnMut(usize, Vec<u8>) -> Vec<Vec<u8>>) -> Meeting {
    Meeting::hold(&mut Doorkeeper::new(code()), &code(), Ticket::NONE, carry)
}

fn whole(_flight: usize, bytes: Vec<u8>) -> Vec<Vec<u8>> {
    vec![bytes]
}

fn record(doorkeeper: &mut Doorkeeper) -> Vec<Vec<u8>> {
    let mut flights = Vec::new();
    Meeting::hold(doorkeeper, &code(), Ticket::NONE, |_, bytes| {
        flights.push(bytes.clone());
        vec![bytes]
    });
    flights
}

/// The guest's and the host's.
pub fn ciphers() -> (Cipher, Cipher) {
    let meeting = meet(whole);
    match (meeting.guest, meeting.host) {
        (Ok(GuestHandshake::Seated(guest, _)), Ok(HostHandshake::Seated(host, _))) => (guest, host),
        _ => panic!("the handshake failed"),
    }
}

#[test]
fn the_bytes_are_those_of_the_manual() {
    let flights = record(&mut Doorkeeper::new(code()));
    let lengths: Vec<usize> = flights.iter().map(Vec::len).collect();
    assert_eq!(lengths, [61, 62, 27, 27]);
    assert!(flights[0].starts_with(b"connect4\x00\x01\xff\xfe\n"));
    assert!(flights[1].starts_with(b"connect4\x00\x01\xff\xfe\nY"));
    assert!(flights[2].starts_with(&[0, 25]));
}

#[test]
fn a_guest_written_from_the_manual_is_understood() {
    let greeting = b"connect4\x00\x01\xff\xfe\n";
    let key = b"k7mq3xw9d2hf\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0";
    let pattern = "Noise_NNpsk0_25519_ChaChaPoly_BLAKE2s".parse().unwrap();
    let builder = snow::Builder::new(pattern).prologue(greeting).unwrap();
    let mut noise = builder.psk(0, key).unwrap().build_initiator().unwrap();
    let mut doorkeeper = Doorkeeper::new(code());
    let mut wire = Wire::default();

    let mut hello = [0; 48];
    noise.write_message(&[], &mut hello).unwrap();
    wire.incoming = [&greeting[..], &hello].concat();
    let host = doorkeeper
        .advance(HostHandshake::AwaitingHello, &mut wire, EMPTY)
        .unwrap();
    noise.read_message(&wire.outgoing[14..], &mut []).unwrap();

    let mut noise = noise.into_transport_mode().unwrap();
    let mut claim = [0; 25];
    noise
        .write_message(b"\x02\0\0\0\0\0\0\0\0", &mut claim)
        .unwrap();
    wire.incoming = [&[0, 25], &claim[..]].concat();
    doorkeeper.advance(host, &mut wire, EMPTY).unwrap();
    let mut welcome = [0; 9];
    noise
        .read_message(&wire.outgoing[62 + 2..], &mut welcome)
        .unwrap();
    assert_eq!(&welcome, b"\x03\0\0\0\0\0\0\0\x01");
}

#[test]
fn it_succeeds_in_pieces_of_every_size() {
    for size in 1..=62 {
        let meeting = meet(|_, bytes| bytes.chunks(size).map(Vec::from).collect());
        assert!(
            meeting.is_guest_seated() && meeting.has_host_given_seat(),
            "{size}"
        );
    }
}

#[test]
fn a_wrong_code_is_told_so() {
    let wrong = Code::parse("k7mq-3xw9-d2hg").unwrap();
    let meeting = Meeting::hold(&mut Doorkeeper::new(code()), &wrong, Ticket::NONE, whole);
    assert!(!meeting.has_host_given_seat());
    assert_eq!(meeting.guest.err(), Some(LinkError::WrongCode));
}

#[test]
fn damage_to_any_byte_neither_seats_the_guest_nor_makes_it_give_up() {
    for (damaged, flight) in record(&mut Doorkeeper::new(code())).iter().enumerate() {
        for place in 0..flight.len() {
            for change in [0x01, 0x80, 0xff, b'Y' ^ b'N'] {
                let meeting = meet(|flight, mut bytes| {
                    if flight == damaged {
                        bytes[place] ^= change;
                    }
                    vec![bytes]
                });
                assert!(!meeting.is_guest_seated(), "{damaged} {place} {change}");
                assert!(!meeting.has_guest_given_up(), "{damaged} {place} {change}");
            }
        }
    }
}

#[test]
fn a_caller_of_another_version_is_told_ours() {
    let mut wire = Wire {
        incoming: greeting(VERSION + 1),
        ..Wire::default()
    };
    let host = Doorkeeper::new(code()).advance(HostHandshake::AwaitingHello, &mut wire, EMPTY);
    assert!(matches!(host, Ok(HostHandshake::Refused)));
    assert_eq!(wire.outgoing, greeting(VERSION));
}

#[test]
fn a_recording_fools_neither_side_even_if_it_is_new_to_them() {
    let flights = record(&mut Doorkeeper::new(code()));
    let meeting = meet(|flight, _| vec![flights[flight].clone()]);
    assert_eq!(meeting.host.err(), Some(LinkError::Damaged));
    assert_eq!(meeting.guest.err(), Some(LinkError::Damaged));
}

#[test]
fn a_hello_is_answered_only_once() {
    let mut doorkeeper = Doorkeeper::new(code());
    let mut wire = Wire {
        incoming: record(&mut doorkeeper).remove(0),
        ..Wire::default()
    };
    assert!(
        doorkeeper
            .advance(HostHandshake::AwaitingHello, &mut wire, EMPTY)
            .is_err()
    );
    assert_eq!(wire.outgoing, b"");
}

#[test]
fn only_the_latest_guest_and_the_accepted_one_may_come_back() {
    let claim = |doorkeeper: &mut _, ticket| match Meeting::hold(doorkeeper, &code(), ticket, whole)
        .guest?
    {
        GuestHandshake::Seated(_, ticket) => Ok(ticket),
        _ => panic!("the handshake stalled"),
    };
    let door = &mut Doorkeeper::new(code());
    let first = claim(door, Ticket::NONE).unwrap();
    assert_eq!(claim(door, first), Ok(first));
    let accepted = claim(door, Ticket::NEW).unwrap();
    door.keep_guest();
    assert_eq!(claim(door, first), Err(LinkError::Displaced));
    let stranger = claim(door, Ticket::NEW).unwrap();
    assert_eq!(claim(door, accepted), Ok(accepted));
    assert_eq!(claim(door, stranger), Err(LinkError::Displaced));
}

#[test]
fn a_frame_that_is_too_long_is_refused_by_its_length_alone() {
    let (mut guest, mut host) = ciphers();
    let mut wire = Wire::default();
    guest
        .write(
            &LinkFrame::Message(vec![0; MAX_MESSAGE_BYTES + 1]),
            &mut wire,
        )
        .unwrap();
    wire.incoming = wire.outgoing[..2].to_vec();
    assert_eq!(host.read(&mut wire), Err(LinkError::Damaged));
}

#[test]
fn a_frame_cannot_be_repeated() {
    let (mut guest, mut host) = ciphers();
    let mut wire = Wire::default();
    guest.write(&LinkFrame::Heartbeat, &mut wire).unwrap();
    wire.incoming = wire.outgoing.repeat(2);
    assert_eq!(host.read(&mut wire), Ok(Some(LinkFrame::Heartbeat)));
    assert_eq!(host.read(&mut wire), Err(LinkError::Damaged));
}
