//! A bot that is another program: asking it for a move, and what counts as its failure.

mod flow;
mod log;
mod process;
mod protocol;

#[cfg_attr(unix, path = "pipes_unix.rs")]
#[cfg_attr(not(unix), path = "pipes_portable.rs")]
mod pipes;

use std::io;

use std::time::{Duration, Instant};

use self::flow::Flow;
use self::process::Process;
use self::protocol::{ONLY_THE_COLUMN, column_in, request};
use super::forfeit::Forfeit;
use crate::record::{Fault, printable};
use crate::rules::Game;
use crate::solver::Control;

/// Extra time for a process's first move.
const START_UP: Duration = Duration::from_secs(3);
/// The longest that a cancelled wait goes on.
const PATIENCE: Duration = Duration::from_millis(20);
/// How long a program has to exit by itself at the end of its input.
const FAREWELL: Duration = Duration::from_millis(500);
/// How long to listen after a process's first reply. A bot that answers with two lines has the
/// habit from the start, and later a slow second line could not be told from the next reply.
const PROBATION: Duration = Duration::from_millis(25);
const MAX_REPLY_BYTES: usize = 1024;

const FLUSH: &str = "End the reply with a newline and flush the output (in Python, \
    `print(column, flush=True)`); or think for less than `time_ms`.";
const KEEP_RUNNING: &str = "Keep reading and answering lines until the input ends; \
    standard error may say what went wrong.";
const CHECK_COMMAND: &str = "It ended before its first move: try its command by itself, \
    and see what standard error says.";
pub struct Program {
    command: Vec<String>,
    time: Duration,
    control: Control,
    process: Option<Process>,
    has_answered: bool,
}

impl Program {
    pub fn start(command: Vec<String>, time: Duration, control: Control) -> io::Result<Program> {
        let process = Some(Process::spawn(&command)?);
        Ok(Program {
            command,
            time,
            control,
            process,
            has_answered: false,
        })
    }

    pub fn is_starting(&self) -> bool {
        !self.has_answered
    }

    /// After any failure the process is stopped, so nothing it says later can pass for a move.
    pub fn choose(&mut self, game: &Game) -> Result<usize, Box<Forfeit>> {
        let mut process = self
            .process
            .take()
            .map_or_else(|| Process::spawn(&self.command), Ok)
            .map_err(|error| {
                Forfeit::new(
                    Fault::Crash,
                    format!("it could not be restarted: {error}"),
                    KEEP_RUNNING,
                )
            })?;
        let mut output = Vec::new();
        let result = self
            .ask(&mut process, game, &mut output)
            .and_then(|()| column_in(&output, game));
        self.has_answered = result.is_ok();
        match result {
            Ok(column) => {
                self.process = Some(process);
                Ok(column)
            }
            Err(mut forfeit) => {
                let said = String::from_utf8_lossy(&output);
                forfeit.said = format!("{:.100}", printable(&said.trim().replace('\n', "\\n")));
                forfeit.stderr = process.stop();
                Err(forfeit)
            }
        }
    }

    /// Sends the request, and gathers `output` up to the end of a line.
    fn ask(
        &self,
        process: &mut Process,
        game: &Game,
        output: &mut Vec<u8>,
    ) -> Result<(), Box<Forfeit>> {
        if self.has_answered {
            process
                .pipes
                .exchange(&mut &[][..], output, Duration::ZERO)
                .map_err(unreadable)?;
            if !output.is_empty() {
                return Err(Forfeit::new(
                    Fault::BadReply,
                    "it wrote before it was asked",
                    ONLY_THE_COLUMN,
                ));
            }
        }
        let advice = if self.has_answered {
            KEEP_RUNNING
        } else {
            CHECK_COMMAND
        };
        let crash = |detail: String| Forfeit::new(Fault::Crash, detail, advice);
        let request = request(game, self.time);
        let mut unsent = request.as_bytes();
        let allowed = self.time.saturating_add(if self.has_answered {
            Duration::ZERO
        } else {
            START_UP
        });
        let start = Instant::now();
        while !(unsent.is_empty() && output.contains(&b'\n')) {
            if output.len() > MAX_REPLY_BYTES {
                return Err(Forfeit::new(
                    Fault::BadReply,
                    "its reply is far too long",
                    ONLY_THE_COLUMN,
                ));
            }
            let left = allowed.saturating_sub(start.elapsed());
            if left.is_zero() || self.control.is_cancelled() {
                let what = if unsent.is_empty() {
                    "gave no reply"
                } else {
                    "did not read its input"
                };
                let detail = format!("it {what} within {} ms", allowed.as_millis());
                return Err(process
                    .ending(Duration::ZERO)
                    .map_or(Forfeit::new(Fault::Timeout, detail, FLUSH), crash));
            }
            let flow = process
                .pipes
                .exchange(&mut unsent, output, left.min(PATIENCE));
            if flow.map_err(unreadable)? == Flow::Closed {
                return Err(crash(
                    process
                        .ending(10 * PATIENCE)
                        .unwrap_or("it closed its output".into()),
                ));
            }
        }
        if !self.has_answered {
            process
                .pipes
                .exchange(&mut &[][..], output, PROBATION)
                .map_err(unreadable)?;
        }
        Ok(())
    }
}

fn unreadable(error: io::Error) -> Box<Forfeit> {
    Forfeit::new(
        Fault::Crash,
        format!("its output could not be read: {error}"),
        KEEP_RUNNING,
    )
}

impl Drop for Program {
    fn drop(&mut self) {
        if let Some(process) = &mut self.process
            && !self.control.is_cancelled()
        {
            process.pipes.close_input();
            process.ending(FAREWELL);
        }
    }
}
