//! A bot's input and output, waited on together in the caller's own thread.

use std::io::{self, ErrorKind, PipeReader, PipeWriter, Read, Write};

use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{Errno, ioctl_fionbio};

use super::flow::Flow;

pub struct Pipes {
    input: Option<PipeWriter>,
    output: PipeReader,
}

impl Pipes {
    pub fn new(input: PipeWriter, output: PipeReader) -> io::Result<Pipes> {
        // A program that does not read must not hold up the writer.
        ioctl_fionbio(&input, true)?;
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
    ) -> io::Result<Flow> {
        if let Some(input) = &mut self.input
            && !unsent.is_empty()
        {
            match input.write(unsent).map_err(|error| error.kind()) {
                Ok(length) => *unsent = &unsent[length..],
                Err(ErrorKind::WouldBlock | ErrorKind::Interrupted) => {}
                // Nobody is reading. What the program wrote, or its exit, tells the rest.
                Err(_) => *unsent = &[],
            }
        }
        if self.wait_for_output(!unsent.is_empty(), patience)? {
            let mut chunk = [0; 2048];
            match self.output.read(&mut chunk) {
                Ok(0) => return Ok(Flow::Closed),
                Ok(length) => received.extend(&chunk[..length]),
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(Flow::Open)
    }

    /// Whether the output can be read within `patience`. With more to send, room in the input ends
    /// the wait too.
    fn wait_for_output(&self, has_more_to_send: bool, patience: Duration) -> io::Result<bool> {
        let mut watched = vec![PollFd::new(&self.output, PollFlags::IN)];
        if let Some(input) = &self.input
            && has_more_to_send
        {
            watched.push(PollFd::new(input, PollFlags::OUT));
        }
        let timeout = Timespec::try_from(patience).map_err(io::Error::other)?;
        match poll(&mut watched, Some(&timeout)) {
            Ok(_) => Ok(!watched[0].revents().is_empty()),
            Err(Errno::INTR) => Ok(false),
            Err(error) => Err(error.into()),
        }
    }
}
