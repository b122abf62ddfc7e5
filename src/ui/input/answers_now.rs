//! Asking the terminal outside the full screen, where no inbox is reading it.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use crossterm::terminal::{disable_raw_mode, enable_raw_mode};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use rustix::stdio::stdin;
use signal_hook::consts::SIGINT;

use super::answer::TerminalAnswer;
use super::decoder::Decoder;
use super::key::{Input, Key};

/// Gives what the terminal says within `patience`. If keys have been typed ahead it asks nothing,
/// since reading the answers would take them from whoever they are for.
pub fn answers_now(questions: &str, patience: Duration) -> io::Result<Vec<TerminalAnswer>> {
    let mut decoder = Decoder::default();
    enable_raw_mode()?;
    let answers = ask(&mut decoder, questions, Instant::now() + patience);
    disable_raw_mode()?;
    // In raw mode the terminal has sent no signal for it.
    if std::iter::from_fn(|| decoder.pop()).any(|input| input == Input::Key(Key::Ctrl('c'))) {
        signal_hook::low_level::raise(SIGINT)?;
    }
    answers
}

fn ask(
    decoder: &mut Decoder,
    questions: &str,
    deadline: Instant,
) -> io::Result<Vec<TerminalAnswer>> {
    if has_input(Duration::ZERO)? {
        return Ok(Vec::new());
    }
    let mut out = io::stdout().lock();
    out.write_all(questions.as_bytes())?;
    out.flush()?;
    decoder.expect_answers(Instant::now());
    while decoder.expects_answers() && Instant::now() < deadline {
        if has_input(deadline - Instant::now())? {
            let mut bytes = [0; 256];
            let length = rustix::io::read(stdin(), &mut bytes)?;
            decoder.feed(&bytes[..length], Instant::now());
        }
    }
    Ok(std::iter::from_fn(|| decoder.pop_answer()).collect())
}

fn has_input(within: Duration) -> io::Result<bool> {
    let time = Timespec::try_from(within).map_err(io::Error::other)?;
    match poll(
        &mut [PollFd::from_borrowed_fd(stdin(), PollFlags::IN)],
        Some(&time),
    ) {
        Ok(count) => Ok(count > 0),
        Err(Errno::INTR) => Ok(false),
        Err(error) => Err(error.into()),
    }
}
