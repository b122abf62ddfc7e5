//! From a terminal's bytes to keys and clicks.
//!
//! crossterm's reader waits for ever for the end of an escape sequence, and swallows every key
//! meanwhile. Here a sequence ends at the first byte that cannot belong to it, or after a silence,
//! and that byte is read afresh. No control key is ever part of one, so Ctrl-C always arrives.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::key::{Input, Key, Point};

const ESC: u8 = 0x1b;
/// An ESC with nothing after it for this long is the Esc key.
const LONE_ESC: Duration = Duration::from_millis(25);
/// The rest of a sequence is not coming after this long.
const CUT_OFF: Duration = Duration::from_millis(300);
const LONGEST_PARAMETERS: usize = 128;

#[derive(Default)]
enum State {
    #[default]
    Ready,
    /// A line feed now would be the same Enter.
    AfterReturn,
    /// The first bytes of a character.
    Utf8(Vec<u8>),
    Escape,
    /// Esc has been reported, but on a slow link the rest of a sequence may still follow.
    StaleEscape,
    /// After `ESC [`, with the parameters so far.
    Sequence(String),
    /// After `ESC O`, or the Linux console's `ESC [ [`: one more letter names the key.
    ShortSequence,
    /// After `ESC [ M`: the button, the column and the row, a byte each.
    OldMouse(Vec<u8>),
}

#[derive(Default)]
pub struct Decoder {
    state: State,
    last_byte_at: Option<Instant>,
    ready: VecDeque<Input>,
}

impl Decoder {
    pub fn feed(&mut self, bytes: &[u8], now: Instant) {
        for &byte in bytes {
            let state = std::mem::take(&mut self.state);
            self.state = self.step(state, byte);
        }
        self.last_byte_at = Some(now);
    }

    pub fn pop(&mut self) -> Option<Input> {
        self.ready.pop_front()
    }

    /// When to [`give_up`](Decoder::give_up), if no byte has come by then.
    pub fn deadline(&self) -> Option<Instant> {
        let patience = match self.state {
            State::Escape => LONE_ESC,
            State::Sequence(_) | State::ShortSequence | State::OldMouse(_) => CUT_OFF,
            _ => return None,
        };
        Some(self.last_byte_at? + patience)
    }

    /// Stops waiting for the rest of a sequence.
    pub fn give_up(&mut self) {
        if let State::Escape = std::mem::take(&mut self.state) {
            self.press(Key::Esc);
            self.state = State::StaleEscape;
        }
    }

    fn step(&mut self, state: State, byte: u8) -> State {
        match (state, byte) {
            (State::AfterReturn, b'\n') => State::Ready,
            (State::Utf8(bytes), 0x80..0xc0) => self.add_to_character(bytes, byte),
            (State::Utf8(_), _) => {
                self.press(Key::Char(char::REPLACEMENT_CHARACTER));
                self.start(byte)
            }
            (State::Escape | State::StaleEscape, b'[') => State::Sequence(String::new()),
            (State::Escape, b'O') => State::ShortSequence,
            // Alt with a key.
            (State::Escape, b' '..=b'~') => State::Ready,
            (State::Escape, _) => {
                self.press(Key::Esc);
                self.start(byte)
            }
            (State::Sequence(parameters), _) => self.add_to_sequence(parameters, byte),
            (State::ShortSequence, b'A'..=b'Z') => {
                self.ready.extend(named_key("", byte).map(Input::Key));
                State::Ready
            }
            (State::OldMouse(bytes), b' '..=b'c') if bytes.is_empty() => {
                State::OldMouse(vec![byte])
            }
            (State::OldMouse(mut bytes), b' '..) if !bytes.is_empty() => {
                bytes.push(byte);
                let [button, x, y] = bytes[..] else {
                    return State::OldMouse(bytes);
                };
                let [button, x, y] = [button, x, y].map(|byte| usize::from(byte - b' '));
                self.ready.extend(mouse(button, x, y));
                State::Ready
            }
            _ => self.start(byte),
        }
    }

    /// A byte that is not in the middle of anything.
    fn start(&mut self, byte: u8) -> State {
        match byte {
            ESC => return State::Escape,
            0x80.. => return self.add_to_character(Vec::new(), byte),
            b'\r' => {
                self.press(Key::Enter);
                return State::AfterReturn;
            }
            b'\n' => self.press(Key::Enter),
            b'\t' => self.press(Key::Tab),
            0x08 | 0x7f => self.press(Key::Backspace),
            1..=26 => self.press(Key::Ctrl(char::from(b'a' + byte - 1))),
            b' '.. => self.press(Key::Char(char::from(byte))),
            _ => {}
        }
        State::Ready
    }

    fn add_to_character(&mut self, mut bytes: Vec<u8>, byte: u8) -> State {
        bytes.push(byte);
        match str::from_utf8(&bytes) {
            Ok(text) => self
                .ready
                .extend(text.chars().map(|c| Input::Key(Key::Char(c)))),
            Err(error) if error.error_len().is_none() => return State::Utf8(bytes),
            Err(_) => self.press(Key::Char(char::REPLACEMENT_CHARACTER)),
        }
        State::Ready
    }

    fn add_to_sequence(&mut self, mut parameters: String, byte: u8) -> State {
        match byte {
            b'0'..=b'?' => {
                if parameters.len() < LONGEST_PARAMETERS {
                    parameters.push(char::from(byte));
                }
                return State::Sequence(parameters);
            }
            b'[' if parameters.is_empty() => return State::ShortSequence,
            b'M' if parameters.is_empty() => return State::OldMouse(Vec::new()),
            b'M' => self.ready.extend(mouse_report(&parameters)),
            // A button was let go.
            b'm' if parameters.matches(';').count() == 2 => {}
            b'@'..=b'Z' | b'~' | b'^' | b'$' => {
                self.ready
                    .extend(named_key(&parameters, byte).map(Input::Key));
            }
            // No key ends in a small letter, so the sequence was cut off and this is typing.
            _ => return self.start(byte),
        }
        State::Ready
    }

    fn press(&mut self, key: Key) {
        self.ready.push_back(Input::Key(key));
    }
}

fn named_key(parameters: &str, last: u8) -> Option<Key> {
    let number = parameters.split(';').next();
    match (last, number) {
        (b'A', _) => Some(Key::Up),
        (b'B', _) => Some(Key::Down),
        (b'C', _) => Some(Key::Right),
        (b'D', _) => Some(Key::Left),
        (b'M', _) => Some(Key::Enter),
        (b'H', _) | (b'~', Some("1" | "7")) => Some(Key::Home),
        (b'F', _) | (b'~', Some("4" | "8")) => Some(Key::End),
        _ => None,
    }
}

/// xterm's `<BUTTON;X;Y`, or rxvt's `BUTTON;X;Y` with 32 added to the button.
fn mouse_report(parameters: &str) -> Option<Input> {
    let (numbers, offset) = match parameters.strip_prefix('<') {
        Some(numbers) => (numbers, 0),
        None => (parameters, 32),
    };
    let mut numbers = numbers
        .split(';')
        .map(|number| number.parse::<usize>().ok());
    let button = numbers.next()??.checked_sub(offset)?;
    mouse(button, numbers.next()??, numbers.next()??)
}

/// `x` and `y` count from 1.
fn mouse(button: usize, x: usize, y: usize) -> Option<Input> {
    const SHIFT_ALT_CTRL: usize = 4 | 8 | 16;
    let point = Point {
        x: x.checked_sub(1)?,
        y: y.checked_sub(1)?,
    };
    match button & !SHIFT_ALT_CTRL {
        0 => Some(Input::Click(point)),
        35 => Some(Input::Hover(point)),
        64 => Some(Input::Key(Key::Up)),
        65 => Some(Input::Key(Key::Down)),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// There is a silence after each piece.
    fn decode(pieces: &[&[u8]]) -> Vec<Input> {
        let mut decoder = Decoder::default();
        for piece in pieces {
            decoder.feed(piece, Instant::now());
            if decoder.deadline().is_some() {
                decoder.give_up();
            }
        }
        decoder.ready.into()
    }

    fn typed(text: &str) -> Vec<Input> {
        text.chars().map(|c| Input::Key(Key::Char(c))).collect()
    }

    #[test]
    fn each_terminals_spelling_gives_the_same_input() {
        let click = Input::Click(Point { x: 6, y: 9 });
        for (spellings, input) in [
            (
                &["\x1b[D", "\x1bOD", "\x1b[1;5D"][..],
                Input::Key(Key::Left),
            ),
            (
                &["\x1b[H", "\x1bOH", "\x1b[1~", "\x1b[7~"],
                Input::Key(Key::Home),
            ),
            (&["\r", "\n", "\r\n", "\x1bOM"], Input::Key(Key::Enter)),
            (
                &["\x1b[<0;7;10M\x1b[<0;7;10m", "\x1b[32;7;10M", "\x1b[M '*"],
                click,
            ),
        ] {
            for spelling in spellings {
                assert_eq!(decode(&[spelling.as_bytes()]), [input], "{spelling:?}");
            }
        }
    }

    #[test]
    fn what_is_split_is_put_together() {
        assert_eq!(decode(&[b"\xe5", b"\xb1", b"\xb1"]), typed("山"));
        assert_eq!(
            decode(&[b"\x1b", b"[C"]),
            [Key::Esc, Key::Right].map(Input::Key)
        );
    }

    #[test]
    fn typing_works_after_any_broken_sequence() {
        for broken in [
            "\x1b[1",
            "\x1b[<35;10",
            "\x1b[200~",
            "\x1b[M",
            "\x1bO",
            "\x1b[?",
        ] {
            assert_eq!(decode(&[format!("{broken}quit").as_bytes()]), typed("quit"));
            assert_eq!(decode(&[broken.as_bytes(), b"4"]), typed("4"));
        }
    }

    #[test]
    fn ctrl_c_arrives_after_any_bytes() {
        let mut rng = fastrand::Rng::with_seed(1);
        let scraps = b"\x1b\x1b[[OM<?;0129~_P]G \xe5\xb1\xff\r";
        for _ in 0..20_000 {
            let mut bytes: Vec<_> = (0..rng.usize(..9))
                .map(|_| *rng.choice(scraps).unwrap())
                .collect();
            bytes.push(3);
            assert_eq!(
                decode(&[&bytes]).pop(),
                Some(Input::Key(Key::Ctrl('c'))),
                "{bytes:?}"
            );
        }
    }
}
