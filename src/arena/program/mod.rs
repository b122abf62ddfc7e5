//! A bot that is another program: asking it for a move, and what counts as its failure.

mod process;
mod protocol;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::io;
use std::sync::Arc;
use std::time::{Duration, Instant};

use self::process::{CHECK_COMMAND, EXIT_AFTER_CLOSING, Process, crash};
pub use self::protocol::TimeBudget;
use self::protocol::{bad_reply, column_in, request};
use super::error::{Forfeit, is_out_of_handles};
use super::played::{Activity, Reporter};
use crate::record::{Fault, printable};
use crate::rules::Game;
use crate::solver::Control;

/// Extra time for a process's first move.
const START_UP: Duration = Duration::from_secs(3);
/// The longest that a cancelled wait goes on.
const CANCEL_CHECK: Duration = Duration::from_millis(20);
/// How long a program has to exit by itself at the end of its input.
const EXIT_AFTER_INPUT: Duration = Duration::from_millis(500);
/// How long to listen after a process's first reply. A bot that answers with two lines has the
/// habit from the start, and later a slow second line could not be told from the next reply.
const SECOND_LINE_WAIT: Duration = Duration::from_millis(25);
const MAX_REPLY_BYTES: usize = 1024;

const FLUSH: &str = "End the reply with a newline and flush the output (in Python, \
    `print(column, flush=True)`); or think for less than `time_ms`.";
const KEEP_RUNNING: &str = "Keep reading and answering lines until the input ends; \
    standard error may say what went wrong.";
const MORE_HANDLES: &str =
    "The bot is not at fault: use fewer jobs, or raise the limit (`ulimit -n`).";

pub struct Program {
    command: Vec<String>,
    budget: TimeBudget,
    reporter: Arc<Reporter>,
    control: Control,
    process: Option<Process>,
    has_answered: bool,
    /// How many moves of this game were made before the bots took over.
    opening: usize,
}

impl Program {
    pub fn start(
        command: Vec<String>,
        budget: TimeBudget,
        reporter: Reporter,
        control: Control,
    ) -> io::Result<Program> {
        let reporter = Arc::new(reporter);
        let process = Some(Process::spawn(&command, &reporter)?);
        Ok(Program {
            command,
            budget,
            reporter,
            control,
            process,
            has_answered: false,
            opening: 0,
        })
    }

    pub fn is_starting(&self) -> bool {
        !self.has_answered
    }

    pub fn begin_game(&mut self, index: u64, opening: usize) {
        self.budget.begin_game();
        self.reporter.begin_game(index);
        self.opening = opening;
    }

    pub fn choose(&mut self, game: &Game) -> Result<usize, Box<Forfeit>> {
        let result = match self.process.take() {
            Some(process) => Ok(process),
            None => Process::spawn(&self.command, &self.reporter).map_err(not_restarted),
        };
        let result = result.and_then(|process| self.move_of(process, game));
        self.has_answered = result.is_ok();
        if let Err(forfeit) = &result
            && !self.control.is_cancelled()
        {
            self.reporter.tell(Activity::Forfeit(forfeit));
        }
        result
    }

    /// After any failure the process is stopped, so nothing it says later can pass for a move.
    fn move_of(&mut self, mut process: Process, game: &Game) -> Result<usize, Box<Forfeit>> {
        process.mark_in_use();
        let mut output = Vec::new();
        let asked = self.ask(&mut process, game, &mut output);
        let said = String::from_utf8_lossy(&output);
        for line in said.lines() {
            self.reporter.tell(Activity::Reply(&printable(line)));
        }
        match asked.and_then(|()| column_in(&output, game)) {
            Ok(column) => {
                self.process = Some(process);
                Ok(column)
            }
            Err(mut forfeit) => {
                forfeit.said = format!("{:.100}", printable(&said.trim().replace('\n', "\\n")));
                forfeit.stderr = process.stop();
                if !self.has_answered && forfeit.fault == Fault::Crash {
                    self.reporter.tell(Activity::EarlyEnd(&forfeit));
                }
                Err(forfeit)
            }
        }
    }

    /// Sends the request, and gathers `output` up to the end of a line.
    fn ask(
        &mut self,
        process: &mut Process,
        game: &Game,
        output: &mut Vec<u8>,
    ) -> Result<(), Box<Forfeit>> {
        if self.has_answered {
            listen(process, output, Duration::ZERO)?;
            if !output.is_empty() {
                return Err(bad_reply("it wrote before it was asked"));
            }
        }
        let request = request(game, self.opening, &self.budget);
        self.reporter.tell(Activity::Request(request.trim_end()));
        let grace = if self.has_answered {
            Duration::ZERO
        } else {
            START_UP
        };
        let start = Instant::now();
        let allowed = self.budget.limit().saturating_add(grace);
        self.await_line(process, request.as_bytes(), output, allowed)?;
        self.budget.charge(start.elapsed().saturating_sub(grace));
        if !self.has_answered {
            listen(process, output, SECOND_LINE_WAIT)?;
        }
        Ok(())
    }

    fn await_line(
        &self,
        process: &mut Process,
        mut unsent: &[u8],
        output: &mut Vec<u8>,
        allowed: Duration,
    ) -> Result<(), Box<Forfeit>> {
        let advice = if self.has_answered {
            KEEP_RUNNING
        } else {
            CHECK_COMMAND
        };
        let crashed = |ending: String| crash(ending, advice);
        let start = Instant::now();
        let mut ended = None;
        loop {
            if output.len() > MAX_REPLY_BYTES {
                return Err(bad_reply("its reply is far too long"));
            }
            let left = allowed.saturating_sub(start.elapsed());
            if left.is_zero() || self.control.is_cancelled() {
                let timeout = || self.timeout(unsent.is_empty(), allowed);
                return Err(process.ending(Duration::ZERO).map_or_else(timeout, crashed));
            }
            let had = output.len();
            let flow = process
                .pipes
                .exchange(&mut unsent, output, left.min(CANCEL_CHECK));
            if flow.map_err(unreadable)?.is_break() {
                let ending = process.ending(EXIT_AFTER_CLOSING);
                return Err(crashed(ending.unwrap_or("it closed its output".into())));
            }
            if output.contains(&b'\n') && unsent.is_empty() {
                return Ok(());
            }
            // Its child may hold the output open, and even write to it. So what the program wrote
            // as it ended is gathered only until a pause, and not for long.
            match ended {
                Some((ending, when))
                    if output.len() == had || EXIT_AFTER_CLOSING <= start.elapsed() - when =>
                {
                    return Err(crashed(ending));
                }
                Some(_) => {}
                None => {
                    let ending = process.ending(Duration::ZERO);
                    ended = ending.map(|ending| (ending, start.elapsed()));
                }
            }
        }
    }

    fn timeout(&self, has_read: bool, allowed: Duration) -> Box<Forfeit> {
        let what = if has_read {
            "gave no reply"
        } else {
            "did not read its input"
        };
        let mut detail = format!("it {what} within {} ms", allowed.as_millis());
        if let Some(left) = self.budget.overage_left() {
            detail += &format!(
                ", which includes its last {} ms of overage",
                left.as_millis()
            );
        }
        Forfeit::new(Fault::Timeout, detail, FLUSH)
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        if let Some(process) = &mut self.process
            && !self.control.is_cancelled()
        {
            process.mark_in_use();
            process.pipes.close_input();
            process.ending(EXIT_AFTER_INPUT);
        }
    }
}

/// Adds to `output` what comes unasked within `time`.
fn listen(process: &mut Process, output: &mut Vec<u8>, time: Duration) -> Result<(), Box<Forfeit>> {
    let flow = process.pipes.exchange(&mut &[][..], output, time);
    // A closed output is noticed when the next reply is awaited.
    flow.map(drop).map_err(unreadable)
}

fn not_restarted(error: io::Error) -> Box<Forfeit> {
    if is_out_of_handles(&error) {
        crash(
            "it could not be restarted: out of file handles",
            MORE_HANDLES,
        )
    } else {
        crash(format!("it could not be restarted: {error}"), KEEP_RUNNING)
    }
}

fn unreadable(error: io::Error) -> Box<Forfeit> {
    let detail = format!("its output could not be read: {error}");
    crash(detail, KEEP_RUNNING)
}
