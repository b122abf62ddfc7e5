//! The positions that `solve` is asked about: those of a GAME, or of standard input.

use std::ffi::OsStr;
use std::io::{self, BufRead, BufReader, IsTerminal, Read};
use std::process::ExitCode;

use anyhow::{Result, anyhow, bail};
use connect4::record::{Record, TextReader, says_nothing};
use connect4::rules::Rules;
use connect4::solver::{SolveError, Solver};

use super::errors::{say, usage, warn};
use super::source::{Assumptions, STANDARD_INPUT, Source};
use crate::repl::MAX_LINE_BYTES;

const END_OF_INPUT: &str = if cfg!(windows) {
    "Ctrl-Z and Enter"
} else {
    "Ctrl-D"
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    Own,
    /// To Pascal Pons's solver an empty line is the empty board, and a drawn game a position.
    Pons,
}

pub fn require_supported(rules: Rules) -> Result<()> {
    if Solver::supports(rules) {
        Ok(())
    } else {
        Err(usage(SolveError::TooLarge(rules)))
    }
}

/// Calls `solve` with each position that the solver takes. The others are named, and make it fail.
pub fn for_each(
    source: &Source,
    game: Option<&OsStr>,
    dialect: Dialect,
    mut solve: impl FnMut(&Record) -> Result<()>,
) -> Result<ExitCode> {
    let mut status = ExitCode::SUCCESS;
    let solvable = |record: Record| match dialect {
        Dialect::Pons if record.game.is_draw() => Ok(record),
        _ => unfinished(record),
    };
    let mut answer = |place: &str, record: Result<Record>| match record.and_then(solvable) {
        Ok(record) => solve(&record),
        Err(error) => {
            warn(format_args!("{place}{error}"));
            status = ExitCode::FAILURE;
            Ok(())
        }
    };
    match game {
        Some(game) => source.for_each_game(game, counted(&mut answer))?,
        None => from_input(source, dialect, answer)?,
    }
    Ok(status)
}

/// The record, if its position is one that the solver takes.
pub fn unfinished(record: Record) -> Result<Record> {
    let game = &record.game;
    if !Solver::supports(game.rules()) {
        bail!(SolveError::TooLarge(game.rules()));
    }
    if game.is_over() {
        let ending = if game.is_draw() { "drawn" } else { "won" };
        let moves = game.moves().len();
        bail!("the game is over: it was {ending} at move {moves}");
    }
    Ok(record)
}

/// Names each position by its number, but for the first, which is most often the only one.
fn counted(
    mut answer: impl FnMut(&str, Result<Record>) -> Result<()>,
) -> impl FnMut(Record) -> Result<()> {
    let mut number = 0u64;
    move |record| {
        number += 1;
        match number {
            1 => answer("", Ok(record)),
            _ => answer(&format!("position {number}: "), Ok(record)),
        }
    }
}

/// Answers each line before it reads the next, unless the input starts with a grid, a table or the
/// like, whose lines are no positions by themselves.
fn from_input(
    source: &Source,
    dialect: Dialect,
    mut answer: impl FnMut(&str, Result<Record>) -> Result<()>,
) -> Result<()> {
    let input = io::stdin().lock();
    if input.is_terminal() {
        say(&format!(
            "Type the moves of a position, such as 4453, one to a line, or paste a grid. \
             {END_OF_INPUT} ends."
        ));
    }
    let reader = source.reader();
    let text = TextReader::new(input)?;
    // Nobody types UTF-16, so that is a file.
    let is_file = text.is_utf16() && dialect == Dialect::Own;
    let mut input = BufReader::new(text);
    let start = match dialect {
        Dialect::Own => first_lines(&mut input)?,
        Dialect::Pons => Vec::new(),
    };
    if start.is_empty() && dialect == Dialect::Own {
        return Ok(());
    }
    let is_whole = is_file || reader.spans_lines(&String::from_utf8_lossy(&start));
    let input = start.chain(input);
    if is_whole {
        return source.visit_each(input, STANDARD_INPUT, counted(answer));
    }
    let mut assumptions = Assumptions::default();
    for (number, line) in (1u64..).zip(TextReader::new(input)?.lines(MAX_LINE_BYTES)) {
        let line = line?;
        let is_empty_board = dialect == Dialect::Pons && line.trim().is_empty();
        let text = if is_empty_board { "-" } else { &line };
        let record = if text.len() > MAX_LINE_BYTES {
            Err(anyhow!("it is longer than {MAX_LINE_BYTES} bytes"))
        } else if is_filler(text) {
            continue;
        } else {
            reader.parse(text).map_err(Into::into)
        };
        let record = record.map(|record| assumptions.tell(record));
        answer(&format!("line {number}: "), record)?;
    }
    Ok(())
}

/// What has come in by the time that a line with something on it is whole.
fn first_lines(input: &mut impl BufRead) -> io::Result<Vec<u8>> {
    let has_line = |bytes: &[u8]| {
        let mut lines = bytes.split_inclusive(|&byte| byte == b'\n');
        lines.any(|line| line.ends_with(b"\n") && !is_filler(&String::from_utf8_lossy(line)))
    };
    let mut start = Vec::new();
    while !has_line(&start) && start.len() <= MAX_LINE_BYTES {
        let piece = input.fill_buf()?;
        if piece.is_empty() {
            break;
        }
        let length = piece.len();
        start.extend_from_slice(piece);
        input.consume(length);
    }
    Ok(start)
}

fn is_filler(line: &str) -> bool {
    let text = line.trim_start_matches('\u{feff}').trim();
    text.starts_with('#') || says_nothing(text)
}
