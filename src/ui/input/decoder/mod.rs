//! From a terminal's bytes to keys, clicks and answers.
//!
//! crossterm's reader waits for ever for the end of an escape sequence, and swallows every key
//! meanwhile. Here a sequence ends at the first byte that cannot belong to it, or after a silence,
//! and that byte is read afresh. No control key is ever part of one, so Ctrl-C always arrives.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::answer::TerminalAnswer;
use super::key::{Input, Key, Point};

const BEL: u8 = 0x07;
const ESC: u8 = 0x1b;
/// An ESC with nothing after it for this long is the Esc key.
const LONE_ESC: Duration = Duration::from_millis(25);
/// The rest of a sequence is not coming after this long.
const CUT_OFF: Duration = Duration::from_millis(300);
/// A slow link may break off an answer anywhere, for this long.
const SLOW_ANSWER: Duration = Duration::from_secs(5);
/// The same right after its ESC, which may after all be a key that someone is waiting on.
const SLOW_ESC: Duration = Duration::from_millis(500);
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
    /// Too long ago for Alt with a key, but not yet reported as Esc, as it may start an answer.
    HeldEscape,
    /// Esc has been reported, but on a slow link the rest of a sequence may still follow.
    StaleEscape,
    /// After `ESC [`, with the parameters so far.
    Sequence(String),
    /// After `ESC O`, or the Linux console's `ESC [ [`: one more letter names the key.
    ShortSequence,
    /// After `ESC [ M`: the button, the column and the row, a byte each.
    OldMouse(Vec<u8>),
    /// An answer that is a string, from after its ESC.
    Text(String),
    /// After the ESC of the `ESC \` that ends one.
    TextEnd,
}

#[derive(Default)]
pub struct Decoder {
    state: State,
    last_byte_at: Option<Instant>,
    ready: VecDeque<Input>,
    answers: VecDeque<TerminalAnswer>,
    /// How many sets of questions have not had their last answer.
    unanswered: usize,
    asked_at: Option<Instant>,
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

    pub fn pop_answer(&mut self) -> Option<TerminalAnswer> {
        self.answers.pop_front()
    }

    pub fn expect_answers(&mut self, now: Instant) {
        self.unanswered += 1;
        self.asked_at = Some(now);
    }

    pub fn expects_answers(&self) -> bool {
        self.unanswered > 0
    }

    /// When to [`give_up`](Decoder::give_up), if no byte has come by then.
    pub fn deadline(&self) -> Option<Instant> {
        let patience = match self.state {
            State::Escape => LONE_ESC,
            State::HeldEscape => SLOW_ESC,
            State::Text(_) | State::TextEnd => SLOW_ANSWER,
            State::Sequence(_) if self.expects_answers() => SLOW_ANSWER,
            State::Sequence(_) | State::ShortSequence | State::OldMouse(_) => CUT_OFF,
            _ => return None,
        };
        Some(self.last_byte_at? + patience)
    }

    /// Stops waiting for the rest of a sequence.
    pub fn give_up(&mut self) {
        self.state = match self.state {
            State::Escape if self.is_answer_due() => State::HeldEscape,
            State::Escape | State::HeldEscape => {
                self.press(Key::Esc);
                State::StaleEscape
            }
            _ => State::Ready,
        };
    }

    /// A terminal that never answers must not have a slow Esc key for good.
    fn is_answer_due(&self) -> bool {
        let times = self.asked_at.zip(self.last_byte_at);
        self.expects_answers() && times.is_some_and(|(asked, heard)| heard < asked + SLOW_ANSWER)
    }

    fn step(&mut self, state: State, byte: u8) -> State {
        match (state, byte) {
            (State::AfterReturn, b'\n') => State::Ready,
            (State::Utf8(bytes), 0x80..0xc0) => self.add_to_character(bytes, byte),
            (State::Utf8(_), _) => {
                self.press(Key::Char(char::REPLACEMENT_CHARACTER));
                self.start(byte)
            }
            (State::Escape | State::HeldEscape | State::StaleEscape, b'[') => {
                State::Sequence(String::new())
            }
            (State::Escape | State::HeldEscape, b'_' | b']') => {
                State::Text(char::from(byte).into())
            }
            (State::StaleEscape, b'_' | b']') if self.expects_answers() => {
                State::Text(char::from(byte).into())
            }
            (State::Text(text), _) => self.add_to_text(text, byte),
            (State::TextEnd, b'\\') => State::Ready,
            (State::TextEnd, _) => self.step(State::Escape, byte),
            (State::Escape, b'O') => State::ShortSequence,
            // Alt with a key.
            (State::Escape, b' '..=b'~') => State::Ready,
            (State::Escape | State::HeldEscape, _) => {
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
            _ => match TerminalAnswer::from_sequence(&parameters, byte) {
                Some(answer) => self.hear(answer),
                // No key ends in a small letter, so the sequence was cut off and this is typing.
                None => return self.start(byte),
            },
        }
        State::Ready
    }

    fn add_to_text(&mut self, mut text: String, byte: u8) -> State {
        match byte {
            BEL | ESC => {
                self.answers.extend(TerminalAnswer::from_string(&text));
                return if byte == ESC {
                    State::TextEnd
                } else {
                    State::Ready
                };
            }
            b' '..=b'~' if text.len() < LONGEST_PARAMETERS => text.push(char::from(byte)),
            b' '..=b'~' => {}
            _ => return self.start(byte),
        }
        if TerminalAnswer::may_be_string(&text) {
            State::Text(text)
        } else {
            self.start(byte)
        }
    }

    fn hear(&mut self, answer: TerminalAnswer) {
        if let TerminalAnswer::Attributes { .. } = answer {
            self.unanswered = self.unanswered.saturating_sub(1);
        }
        self.answers.push_back(answer);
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
        // The window has the focus again, and may need redrawing just as for this key.
        (b'I', _) => Some(Key::Ctrl('l')),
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
mod tests;
