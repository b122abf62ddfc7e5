//! A bot's input and output, waited on together in the caller's own thread.

use std::io::{self, ErrorKind, PipeReader, PipeWriter, Read, Write};
use std::os::fd::AsRawFd;
use std::time::Duration;

use super::Flow;

pub struct Pipes {
    input: Option<PipeWriter>,
    output: PipeReader,
}

impl Pipes {
    pub fn new(input: PipeWriter, output: PipeReader) -> io::Result<Pipes> {
        // SAFETY: the descriptor is open. The standard library cannot make a pipe non-blocking.
        if unsafe { libc::fcntl(input.as_raw_fd(), libc::F_SETFL, libc::O_NONBLOCK) } < 0 {
            return Err(io::Error::last_os_error());
        }
        Ok(Pipes {
            input: Some(input),
            output,
        })
    }

    pub fn close_input(&mut self) {
        self.input = None;
    }

    /// Sends what it can of `unsent`, and adds to `received` what arrives within `patience`.
    pub fn exchange(
        &mut self,
        unsent: &mut &[u8],
        received: &mut Vec<u8>,
        patience: Duration,
    ) -> Flow {
        if let Some(input) = self.input.as_mut().filter(|_| !unsent.is_empty()) {
            match input.write(unsent).map_err(|error| error.kind()) {
                Ok(length) => *unsent = &unsent[length..],
                Err(ErrorKind::WouldBlock | ErrorKind::Interrupted) => {}
                // Nobody is reading. What the program wrote, or its exit, tells the rest.
                Err(_) => *unsent = &[],
            }
        }
        let input = self
            .input
            .as_ref()
            .filter(|_| !unsent.is_empty())
            .map_or(-1, AsRawFd::as_raw_fd);
        let mut watched = [
            (self.output.as_raw_fd(), libc::POLLIN),
            (input, libc::POLLOUT),
        ]
        .map(|(fd, events)| libc::pollfd {
            fd,
            events,
            revents: 0,
        });
        let milliseconds = patience.as_micros().div_ceil(1000) as i32;
        // SAFETY: the array holds two entries. The standard library cannot read with a deadline.
        unsafe { libc::poll(watched.as_mut_ptr(), 2, milliseconds) };
        if watched[0].revents != 0 {
            let mut chunk = [0; 2048];
            match self.output.read(&mut chunk) {
                Ok(length @ 1..) => received.extend(&chunk[..length]),
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Ok(0) | Err(_) => return Flow::Closed,
            }
        }
        Flow::Open
    }
}
