//! A bot's input and output, each behind a thread, where pipes cannot be waited on.

use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender, TrySendError};
use std::thread;
use std::time::Duration;

use super::flow::Flow;

pub struct Pipes {
    input: Option<SyncSender<Vec<u8>>>,
    output: Receiver<Vec<u8>>,
}

impl Pipes {
    pub fn new(mut input: PipeWriter, mut output: PipeReader) -> io::Result<Pipes> {
        let (to_program, requests) = mpsc::sync_channel::<Vec<u8>>(1);
        let (replies, from_program) = mpsc::sync_channel(1);
        thread::Builder::new().spawn(move || {
            requests
                .iter()
                .try_for_each(|bytes| input.write_all(&bytes))
        })?;
        thread::Builder::new().spawn(move || {
            let mut chunk = [0; 2048];
            while let Ok(length @ 1..) = output.read(&mut chunk)
                && replies.send(chunk[..length].to_vec()).is_ok()
            {}
        })?;
        Ok(Pipes {
            input: Some(to_program),
            output: from_program,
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
        if let Some(input) = &self.input
            && !unsent.is_empty()
            && !matches!(input.try_send(unsent.to_vec()), Err(TrySendError::Full(_)))
        {
            *unsent = &[];
        }
        match self.output.recv_timeout(patience) {
            Ok(bytes) => received.extend(bytes),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return Ok(Flow::Closed),
        }
        Ok(Flow::Open)
    }
}
