//! From a guest's first byte to its seat.
//!
//! ```text
//! guest                               host
//!   greeting, hello              ->         only someone with the code can make a hello,
//!   <-    greeting, ACCEPTED, reply         or reply to one
//!   Claim                        ->         only the hello's maker can make this: no recording
//!   <-                      Welcome
//! ```

use std::collections::VecDeque;

use snow::{Builder, HandshakeState};

use super::error::LinkError;
use super::frame::{Cipher, LinkFrame, Ticket, Wire};
use super::invitation::Code;
use super::limits::MAX_HANDSHAKE_BYTES;

pub const VERSION: u16 = 1;
const GREETING_BYTES: usize = 13;
const NAME: &[u8] = b"connect4";

/// `psk0` puts the code into the very first message. So the host knows its guest from a stranger
/// without a round trip, and tells a stranger nothing to test guesses against.
const PATTERN: &str = "Noise_NNpsk0_25519_ChaChaPoly_BLAKE2s";

/// Of the hello and of the reply alike: a public key and a tag.
const NOISE_BYTES: usize = 48;

const ACCEPTED: u8 = b'Y';
const REFUSED: u8 = b'N';

const REMEMBERED_HELLOS: usize = 1024;

/// How far the guest has got.
pub enum GuestHandshake {
    SentHello(Box<Approach>),
    SentClaim(Cipher),
    Seated(Cipher, Ticket),
}

/// What the guest has sent, and the ticket that it will claim with.
pub struct Approach {
    noise: HandshakeState,
    hello: [u8; NOISE_BYTES],
    ticket: Ticket,
}

impl GuestHandshake {
    pub fn start(code: &Code, ticket: Ticket, wire: &mut Wire) -> Result<Self, LinkError> {
        let mut noise = start_noise(Side::Guest, code)?;
        let hello = write_noise(&mut noise)?;
        wire.put(&greeting(VERSION));
        wire.put(&hello);
        let sent = Approach {
            noise,
            hello,
            ticket,
        };
        Ok(GuestHandshake::SentHello(Box::new(sent)))
    }

    /// Goes as far as the bytes that have come allow.
    pub fn advance(self, wire: &mut Wire) -> Result<Self, LinkError> {
        match self {
            GuestHandshake::SentHello(mut sent) => {
                let Some(answer) = take_after_greeting(wire, 1 + NOISE_BYTES)? else {
                    return Ok(GuestHandshake::SentHello(sent));
                };
                match answer.as_slice() {
                    [ACCEPTED, reply @ ..] => sent.noise.read_message(reply, &mut [])?,
                    // The host refuses a damaged hello too. Only the echo tells the two apart.
                    [REFUSED, echo @ ..] if echo == sent.hello => return Err(LinkError::WrongCode),
                    _ => return Err(LinkError::Damaged),
                };
                let mut cipher = Cipher::new(sent.noise)?;
                cipher.write(&LinkFrame::Claim(sent.ticket), wire)?;
                GuestHandshake::SentClaim(cipher).advance(wire)
            }
            GuestHandshake::SentClaim(mut cipher) => match cipher.read(wire)? {
                None => Ok(GuestHandshake::SentClaim(cipher)),
                Some(LinkFrame::Welcome(ticket)) => Ok(GuestHandshake::Seated(cipher, ticket)),
                Some(LinkFrame::Displaced) => Err(LinkError::Displaced),
                Some(LinkFrame::Full) => Err(LinkError::Full),
                Some(_) => Err(LinkError::Damaged),
            },
            GuestHandshake::Seated(..) => Ok(self),
        }
    }
}

/// How far one caller has got with the host.
pub enum HostHandshake {
    AwaitingHello,
    AwaitingClaim(Cipher),
    /// Until the guest in the seat is heard from, or is found to be gone.
    AwaitingSeat(Cipher, Ticket),
    Seated(Cipher, Ticket),
    /// The caller has been told why, and should hang up.
    Refused,
}

/// What there is for one caller to have.
#[derive(Clone, Copy)]
pub struct Vacancies {
    pub seat: Occupancy,
    pub has_room_to_watch: bool,
}

#[derive(Clone, Copy)]
pub enum Occupancy {
    Empty,
    /// By a guest that has said nothing since the caller came, and so may be the caller's killed self.
    InDoubt,
    Taken,
}

/// The host's side of every handshake.
pub struct Doorkeeper {
    code: Code,
    /// A recording never gets the seat, but without these it could hold a guest's place in line.
    seen_hellos: VecDeque<Vec<u8>>,
    tickets_issued: u64,
    latest_ticket: Ticket,
    /// Of the last guest that the game has accepted.
    kept_ticket: Ticket,
}

impl Doorkeeper {
    pub fn new(code: Code) -> Doorkeeper {
        Doorkeeper {
            code,
            seen_hellos: VecDeque::new(),
            tickets_issued: 0,
            latest_ticket: Ticket::NONE,
            kept_ticket: Ticket::NONE,
        }
    }

    /// The guest in the seat can have it back from anyone who has not been accepted.
    pub fn keep_guest(&mut self) {
        self.kept_ticket = self.latest_ticket;
    }

    /// Goes as far as the bytes that have come allow. After an error the caller is owed no answer.
    pub fn advance(
        &mut self,
        handshake: HostHandshake,
        wire: &mut Wire,
        vacancies: Vacancies,
    ) -> Result<HostHandshake, LinkError> {
        if wire.incoming.len() > MAX_HANDSHAKE_BYTES {
            return Err(LinkError::NotConnect4);
        }
        match handshake {
            HostHandshake::AwaitingHello => match take_after_greeting(wire, NOISE_BYTES) {
                Ok(None) => Ok(HostHandshake::AwaitingHello),
                Ok(Some(hello)) => self.answer_hello(hello, wire),
                Err(LinkError::OtherVersion { .. }) => {
                    wire.put(&greeting(VERSION));
                    Ok(HostHandshake::Refused)
                }
                Err(error) => Err(error),
            },
            HostHandshake::AwaitingClaim(mut cipher) => match cipher.read(wire)? {
                None => Ok(HostHandshake::AwaitingClaim(cipher)),
                Some(LinkFrame::Claim(ticket)) => {
                    self.answer_claim(ticket, cipher, wire, vacancies)
                }
                Some(_) => Err(LinkError::Damaged),
            },
            HostHandshake::AwaitingSeat(cipher, ticket) => {
                self.answer_claim(ticket, cipher, wire, vacancies)
            }
            HostHandshake::Seated(..) | HostHandshake::Refused => Ok(handshake),
        }
    }

    fn answer_hello(
        &mut self,
        hello: Vec<u8>,
        wire: &mut Wire,
    ) -> Result<HostHandshake, LinkError> {
        let mut noise = start_noise(Side::Host, &self.code)?;
        if noise.read_message(&hello, &mut []).is_err() {
            wire.put(&greeting(VERSION));
            wire.put(&[REFUSED]);
            wire.put(&hello);
            return Ok(HostHandshake::Refused);
        }
        if self.seen_hellos.contains(&hello) {
            return Err(LinkError::Damaged);
        }
        if self.seen_hellos.len() == REMEMBERED_HELLOS {
            self.seen_hellos.pop_front();
        }
        self.seen_hellos.push_back(hello);

        wire.put(&greeting(VERSION));
        wire.put(&[ACCEPTED]);
        wire.put(&write_noise(&mut noise)?);
        Ok(HostHandshake::AwaitingClaim(Cipher::new(noise)?))
    }

    /// A newcomer never takes the seat from a guest that is alive.
    fn answer_claim(
        &mut self,
        ticket: Ticket,
        mut cipher: Cipher,
        wire: &mut Wire,
        vacancies: Vacancies,
    ) -> Result<HostHandshake, LinkError> {
        let answer = match (ticket, vacancies.seat) {
            (Ticket::NONE | Ticket::NEW, Occupancy::Empty) => {
                self.tickets_issued += 1;
                self.latest_ticket = Ticket(ticket.0 | self.tickets_issued);
                LinkFrame::Welcome(self.latest_ticket)
            }
            (Ticket::NONE | Ticket::NEW, Occupancy::InDoubt) => {
                return Ok(HostHandshake::AwaitingSeat(cipher, ticket));
            }
            (Ticket::NONE, Occupancy::Taken) => LinkFrame::Displaced,
            (Ticket::NEW | Ticket::WATCHER, _) if vacancies.has_room_to_watch => {
                LinkFrame::Welcome(Ticket::WATCHER)
            }
            (Ticket::NEW | Ticket::WATCHER, _) => LinkFrame::Full,
            _ if ticket == self.latest_ticket || ticket == self.kept_ticket => {
                self.latest_ticket = ticket;
                LinkFrame::Welcome(ticket)
            }
            _ => LinkFrame::Displaced,
        };
        cipher.write(&answer, wire)?;
        Ok(match answer {
            LinkFrame::Welcome(ticket) => HostHandshake::Seated(cipher, ticket),
            _ => HostHandshake::Refused,
        })
    }
}

/// The first bytes in each direction, which keep their shape in every version of the protocol.
///
/// The version comes a second time, inverted, so that damage does not pass for another version.
/// The line feed makes a web server answer at once, instead of waiting for the rest of a request.
pub fn greeting(version: u16) -> Vec<u8> {
    let inverted = !version;
    [NAME, &version.to_be_bytes(), &inverted.to_be_bytes(), b"\n"].concat()
}

/// Whether `bytes` start with a whole greeting of our version. It is an error if they never will.
fn has_greeting(bytes: &[u8]) -> Result<bool, LinkError> {
    if !bytes.starts_with(NAME) && !NAME.starts_with(bytes) {
        return Err(LinkError::NotConnect4);
    }
    let Some(theirs) = bytes.get(..GREETING_BYTES) else {
        return Ok(false);
    };
    let version = u16::from_be_bytes([theirs[NAME.len()], theirs[NAME.len() + 1]]);
    if theirs != greeting(version) {
        return Err(LinkError::Damaged);
    }
    if version != VERSION {
        return Err(LinkError::OtherVersion {
            ours: VERSION,
            theirs: version,
        });
    }
    Ok(true)
}

enum Side {
    Guest,
    Host,
}

fn start_noise(side: Side, code: &Code) -> Result<HandshakeState, snow::Error> {
    let key = code.key();
    let prologue = greeting(VERSION);
    let builder = Builder::new(PATTERN.parse()?)
        .prologue(&prologue)?
        .psk(0, &key)?;
    match side {
        Side::Guest => builder.build_initiator(),
        Side::Host => builder.build_responder(),
    }
}

fn write_noise(noise: &mut HandshakeState) -> Result<[u8; NOISE_BYTES], snow::Error> {
    let mut message = [0; NOISE_BYTES];
    noise.write_message(&[], &mut message)?;
    Ok(message)
}

/// Removes the greeting and the `count` bytes after it, once all have come, and returns the latter.
fn take_after_greeting(wire: &mut Wire, count: usize) -> Result<Option<Vec<u8>>, LinkError> {
    if !has_greeting(&wire.incoming)? {
        return Ok(None);
    }
    let bytes = wire.take(GREETING_BYTES + count);
    Ok(bytes.map(|bytes| bytes[GREETING_BYTES..].to_vec()))
}
