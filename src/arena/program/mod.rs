//! The bot protocol: a line of JSON out, a column back.

mod process;

#[cfg_attr(unix, path = "pipes_unix.rs")]
#[cfg_attr(not(unix), path = "pipes_portable.rs")]
mod pipes;

use std::io;
use std::num::IntErrorKind;
use std::time::{Duration, Instant};

use self::process::Process;
use super::Forfeit;
use crate::record::{Fault, board_json, moves_json, printable};
use crate::rules::{Game, Numbering};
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
const ONLY_THE_COLUMN: &str = "Print one line for each move, holding only the column; \
    write logs to standard error.";
const FROM_LEGAL: &str = "Answer with a column from `legal`; columns count from 1.";

#[derive(PartialEq, Eq)]
pub enum Flow {
    Open,
    /// The program will never write again.
    Closed,
}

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
            process.pipes.exchange(&mut &[][..], output, Duration::ZERO);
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
            if process
                .pipes
                .exchange(&mut unsent, output, left.min(PATIENCE))
                == Flow::Closed
            {
                return Err(crash(
                    process
                        .ending(10 * PATIENCE)
                        .unwrap_or("it closed its output".into()),
                ));
            }
        }
        if !self.has_answered {
            process.pipes.exchange(&mut &[][..], output, PROBATION);
        }
        Ok(())
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        if let Some(process) = self
            .process
            .as_mut()
            .filter(|_| !self.control.is_cancelled())
        {
            process.pipes.close_input();
            process.ending(FAREWELL);
        }
    }
}

fn request(game: &Game, time: Duration) -> String {
    let rules = game.rules();
    let request = serde_json::json!({
        "columns": rules.columns(),
        "rows": rules.rows(),
        "connect": rules.connect(),
        "you": game.turn().index() + 1,
        "board": board_json(game.board()),
        "moves": moves_json(game.moves().iter().copied()),
        "legal": moves_json(game.valid_moves()),
        "time_ms": u64::try_from(time.as_millis()).unwrap_or(u64::MAX),
    });
    request.to_string() + "\n"
}

fn column_in(output: &[u8], game: &Game) -> Result<usize, Box<Forfeit>> {
    let text = String::from_utf8_lossy(output);
    let (line, extra) = text.split_once('\n').unwrap_or((&text, ""));
    let line = line.trim_start_matches('\u{feff}').trim();
    let bad_reply = |detail| Err(Forfeit::new(Fault::BadReply, detail, ONLY_THE_COLUMN));
    let column = match line.parse::<isize>() {
        Err(error)
            if matches!(
                error.kind(),
                IntErrorKind::Empty | IntErrorKind::InvalidDigit
            ) =>
        {
            return bad_reply("its reply is not a column number");
        }
        _ if !extra.is_empty() => return bad_reply("it answered with more than one line"),
        number => number
            .ok()
            .and_then(|number| Numbering::FromOne.column(number.try_into().ok()?)),
    };
    let detail = match column.filter(|&column| column < game.rules().columns()) {
        Some(column) if game.board().next_available_row(column).is_some() => return Ok(column),
        Some(_) => format!("column {line:.24} is full"),
        None => format!("there is no column {line:.24}"),
    };
    Err(Forfeit::new(Fault::IllegalMove, detail, FROM_LEGAL))
}
