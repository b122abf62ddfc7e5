//! What Windows does for a bot's process: stopping all that it started, and waiting on its pipes.

use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::ops::ControlFlow;
use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender, TrySendError};
use std::time::Duration;
use std::{ptr, thread};

use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, TerminateJobObject,
};
use windows_sys::Win32::System::Threading::CREATE_NEW_PROCESS_GROUP;

/// A bot's process and all that it starts: a job object, which holds them even after the bot ends.
pub struct ProcessTree {
    pub leader: Child,
    job: OwnedHandle,
}

impl ProcessTree {
    pub fn spawn(command: &mut Command) -> io::Result<ProcessTree> {
        // SAFETY: both arguments may be null, and the result is null or a handle that nobody owns.
        let job =
            unsafe { HandleOrNull::from_raw_handle(CreateJobObjectW(ptr::null(), ptr::null())) };
        let job = OwnedHandle::try_from(job).map_err(|_| io::Error::last_os_error())?;
        // A group of its own does not get the console's Ctrl-C, which would pass for a crash.
        let mut leader = command.creation_flags(CREATE_NEW_PROCESS_GROUP).spawn()?;
        // SAFETY: both handles are open.
        if unsafe { AssignProcessToJobObject(job.as_raw_handle(), leader.as_raw_handle()) } == 0 {
            let error = io::Error::last_os_error();
            // A process that has ended already cannot join, and that is its own fault.
            if leader.try_wait()?.is_none() {
                leader.kill()?;
                return Err(error);
            }
        }
        Ok(ProcessTree { leader, job })
    }

    pub fn kill(&self) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.job.as_raw_handle(), 1) };
    }
}

/// A bot's input and output, each behind a thread, as pipes cannot be waited on here.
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
    /// Breaks if the program will never write again.
    pub fn exchange(
        &mut self,
        unsent: &mut &[u8],
        received: &mut Vec<u8>,
        patience: Duration,
    ) -> io::Result<ControlFlow<()>> {
        if let Some(input) = &self.input
            && !unsent.is_empty()
            && !matches!(input.try_send(unsent.to_vec()), Err(TrySendError::Full(_)))
        {
            *unsent = &[];
        }
        match self.output.recv_timeout(patience) {
            Ok(bytes) => received.extend(bytes),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return Ok(ControlFlow::Break(())),
        }
        Ok(ControlFlow::Continue(()))
    }
}
