//! Background work: one job at a time, on a thread of its own, until it ends or is cancelled.

use std::io;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};

use connect4::solver::Control;

use super::input::Waker;

/// `M` is what jobs have to say.
pub struct Runner<M> {
    /// Jobs end soon after this is cancelled.
    control: Control,
    outbox: Outbox<M>,
    messages: Receiver<M>,
    thread: Option<JoinHandle<()>>,
}

/// A job's way to speak to the loop that waits for it.
pub struct Outbox<M> {
    sender: Sender<M>,
    waker: Waker,
}

impl<M> Outbox<M> {
    pub fn send(&self, message: M) {
        // The runner outlives its jobs, so there is always a receiver.
        let _ = self.sender.send(message);
        self.waker.wake();
    }
}

impl<M: Send + 'static> Runner<M> {
    pub fn new(control: Control, waker: Waker) -> Runner<M> {
        let (sender, messages) = mpsc::channel();
        Runner {
            control,
            outbox: Outbox { sender, waker },
            messages,
            thread: None,
        }
    }

    /// Replaces any job under way.
    pub fn start(&mut self, job: impl FnOnce(Outbox<M>) + Send + 'static) -> io::Result<()> {
        self.cancel();
        let outbox = Outbox {
            sender: self.outbox.sender.clone(),
            waker: self.outbox.waker.clone(),
        };
        self.thread = Some(thread::Builder::new().spawn(move || job(outbox))?);
        Ok(())
    }

    /// Does a job on this thread, for when no other can be started.
    pub fn run_here(&mut self, job: impl FnOnce(&Outbox<M>)) {
        self.cancel();
        job(&self.outbox);
    }

    pub fn next_message(&mut self) -> Option<M> {
        self.messages.try_recv().ok()
    }
}

impl<M> Runner<M> {
    /// Ends the job, and returns the messages that nobody has read.
    pub fn cancel(&mut self) -> Vec<M> {
        if let Some(thread) = self.thread.take() {
            self.control.cancel();
            if let Err(panic) = thread.join() {
                std::panic::resume_unwind(panic);
            }
            self.control.reset();
        }
        self.messages.try_iter().collect()
    }
}

impl<M> Drop for Runner<M> {
    fn drop(&mut self) {
        self.cancel();
    }
}
