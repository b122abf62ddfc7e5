//! One `poll` waits for everything, so nothing can hold up anything else and no thread is needed.

use std::io::{self, Read, Write};
use std::os::unix::net::UnixStream;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use signal_hook::consts::{SIGCONT, SIGTSTP, SIGWINCH};

use super::arrival::{Arrival, Reading};
use super::decoder::Decoder;
use crate::ui::signals;

/// No signal tells a running job that it has been brought to the foreground.
const BACKGROUND_CHECK: Duration = Duration::from_millis(200);

/// Ends the inbox's wait from another thread.
#[derive(Clone)]
pub struct Waker(Arc<UnixStream>);

impl Waker {
    pub fn wake(&self) {
        // If the socket is full, a wake-up is on its way already.
        let _ = (&*self.0).write(&[0]);
    }
}

pub struct Inbox {
    wake_ups: UnixStream,
    waker: Waker,
    decoder: Decoder,
    is_stopping: Arc<AtomicBool>,
    is_continued: Arc<AtomicBool>,
    is_resized: Arc<AtomicBool>,
}

impl Inbox {
    pub fn open() -> io::Result<Inbox> {
        let (wake_ups, wake) = UnixStream::pair()?;
        wake.set_nonblocking(true)?;
        let wake_on = |signal| signal_hook::low_level::pipe::register(signal, wake.try_clone()?);
        let flag_for = |signal| -> io::Result<Arc<AtomicBool>> {
            let flag = Arc::default();
            signal_hook::flag::register(signal, Arc::clone(&flag))?;
            wake_on(signal)?;
            Ok(flag)
        };
        for signal in signals::catch_endings()? {
            wake_on(signal)?;
        }
        Ok(Inbox {
            wake_ups,
            decoder: Decoder::default(),
            is_stopping: flag_for(SIGTSTP)?,
            is_continued: flag_for(SIGCONT)?,
            is_resized: flag_for(SIGWINCH)?,
            waker: Waker(Arc::new(wake)),
        })
    }

    pub fn waker(&self) -> Waker {
        self.waker.clone()
    }

    /// Questions have just been put to the terminal.
    pub fn expect_answers(&mut self) {
        self.decoder.expect_answers(Instant::now());
    }

    pub fn expects_answers(&self) -> bool {
        self.decoder.expects_answers()
    }

    /// With no deadline it sleeps until something comes.
    pub fn wait(&mut self, reading: Reading, deadline: Option<Instant>) -> io::Result<Arrival> {
        loop {
            if signals::is_ending() {
                return Ok(Arrival::Ending);
            }
            if let Some(answer) = self.decoder.pop_answer() {
                return Ok(Arrival::Answer(answer));
            }
            if let Some(input) = self.decoder.pop() {
                return Ok(Arrival::Input(input));
            }
            if self.is_stopping.swap(false, SeqCst) {
                return Ok(Arrival::Stopping);
            }
            if self.is_resized.swap(false, SeqCst) {
                return Ok(Arrival::Resized);
            }
            // Reading the terminal from the background would stop the program, even one that has
            // just been told to end.
            let mut recheck = self.decoder.deadline();
            let is_in_background = signals::is_in_background();
            if is_in_background {
                self.is_continued.store(true, SeqCst);
                recheck = Some(Instant::now() + BACKGROUND_CHECK);
            } else if self.is_continued.swap(false, SeqCst) {
                return Ok(Arrival::Continued);
            }

            let reads = reading != Reading::Nothing && !is_in_background;
            let limit = deadline.into_iter().chain(recheck).min();
            match self.sleep(reads, limit)? {
                Ready::Input => {
                    if let Some(arrival) = self.read(reading)? {
                        return Ok(arrival);
                    }
                }
                Ready::WakeUp => return Ok(Arrival::Woken),
                Ready::Neither if has_passed(self.decoder.deadline()) => self.decoder.give_up(),
                Ready::Neither if has_passed(deadline) => return Ok(Arrival::Nothing),
                Ready::Neither => {}
            }
        }
    }

    fn sleep(&mut self, reads: bool, limit: Option<Instant>) -> io::Result<Ready> {
        let time = limit.map(|limit| Timespec::try_from(limit - Instant::now()));
        let time = time.transpose().map_err(io::Error::other)?;
        let mut files = [
            PollFd::new(&self.wake_ups, PollFlags::IN),
            PollFd::from_borrowed_fd(rustix::stdio::stdin(), PollFlags::IN),
        ];
        match poll(&mut files[..1 + usize::from(reads)], time.as_ref()) {
            Ok(_) | Err(Errno::INTR) => {}
            Err(error) => return Err(error.into()),
        }
        let [is_woken, has_input] = files.map(|file| !file.revents().is_empty());
        // Keys come first, so that no flood of news can hold up a `quit`.
        if has_input {
            return Ok(Ready::Input);
        }
        if !is_woken {
            return Ok(Ready::Neither);
        }
        let _count = self.wake_ups.read(&mut [0; 256])?;
        Ok(Ready::WakeUp)
    }

    fn read(&mut self, reading: Reading) -> io::Result<Option<Arrival>> {
        let mut bytes = [0; 4096];
        match rustix::io::read(rustix::stdio::stdin(), &mut bytes) {
            // A terminal that has gone gives either.
            Ok(0) | Err(Errno::IO) => Ok(Some(Arrival::Closed)),
            Ok(length) if reading == Reading::Keys => {
                self.decoder.feed(&bytes[..length], Instant::now());
                Ok(None)
            }
            Ok(length) => Ok(Some(Arrival::Bytes(bytes[..length].to_vec()))),
            Err(Errno::INTR | Errno::AGAIN) => Ok(None),
            Err(error) => Err(error.into()),
        }
    }
}

enum Ready {
    Input,
    WakeUp,
    Neither,
}

fn has_passed(time: Option<Instant>) -> bool {
    time.is_some_and(|time| time <= Instant::now())
}
