//! Arguments in, exit status out.

mod arena;
mod args;
mod bench;
mod build;
mod display;
mod games;
mod play;
mod results;
mod scribe;
mod solve;
mod source;

use std::fmt;
use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser};
use connect4::arena::{KAGGLE_ADAPTER, PYTHON_STARTER};
use connect4::record::printable;

use self::args::{Cli, Command, Players, Starter};
use self::source::Source;
use crate::ui::screen::Opening;

/// The arguments make no sense together. The exit status is 2.
#[derive(Debug)]
struct Usage(String);

impl fmt::Display for Usage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Usage {}

fn usage(cause: impl fmt::Display) -> anyhow::Error {
    Usage(cause.to_string()).into()
}

pub fn run() -> Result<ExitCode> {
    let Cli {
        command,
        players,
        board,
        display,
    } = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(error) => return explain(&error),
    };
    let (rules, numbering) = (board.rules()?, board.numbering());
    let source = Source::new(rules, numbering);
    if players != Players::default() && !matches!(command, None | Some(Command::Resume { .. })) {
        return Err(usage(
            "--p1, --p2, --vs, --bot-first, --seed and --no-save cannot come before this command",
        ));
    }
    match command {
        None => play::new_game(rules, numbering, &players, &display)?,
        Some(Command::Resume {
            game,
            players: later,
        }) => play::resume(&source, game, &later.or(players), &display)?,
        Some(Command::Games) => games::list(&source)?,
        Some(Command::Replay { game }) => play::view(&source, &game, Opening::Replay, &display)?,
        Some(Command::Review { game, json: false }) => {
            play::view(&source, &game, Opening::Review, &display)?
        }
        Some(Command::Review { game, json: true }) => play::review_as_json(&source, &game)?,
        Some(Command::Export { games, format }) => games::export(&source, &games, format)?,
        Some(Command::Solve(args)) => return solve::run(&source, &args, &display),
        Some(Command::Bench { file, engine }) => {
            return bench::run(&source, file.as_deref(), &engine);
        }
        Some(Command::Match { a, b, event }) => {
            arena::run(&[a, b], rules, numbering, &event, &display)?
        }
        Some(Command::Tournament { bots, event }) => {
            arena::run(&bots, rules, numbering, &event, &display)?
        }
        Some(Command::Starter {
            kind: Starter::Python,
        }) => io::stdout().write_all(PYTHON_STARTER.as_bytes())?,
        Some(Command::Starter {
            kind: Starter::Kaggle,
        }) => io::stdout().write_all(KAGGLE_ADAPTER.as_bytes())?,
        Some(Command::Completions { shell }) => {
            // The generator panics if it cannot write.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "connect4", &mut script);
            io::stdout().write_all(&script)?;
        }
        Some(Command::Build(what)) => build::run(what)?,
    }
    Ok(ExitCode::SUCCESS)
}

/// Prints `--help`, `--version` or a usage error. The last may quote an argument, as plain text.
fn explain(error: &clap::Error) -> Result<ExitCode> {
    if !error.use_stderr() {
        error.print()?;
        return Ok(ExitCode::SUCCESS);
    }
    let lines: Vec<_> = error.render().to_string().lines().map(printable).collect();
    let _ = writeln!(io::stderr(), "{}", lines.join("\n"));
    Ok(ExitCode::from(2))
}

/// Says what went wrong, unless it is only that nobody reads the output any more.
pub fn report(error: &anyhow::Error) -> ExitCode {
    if error
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
    {
        return ExitCode::SUCCESS;
    }
    warn(format_args!("{error:#}"));
    if error.is::<Usage>() {
        ExitCode::from(2)
    } else {
        ExitCode::FAILURE
    }
}

fn warn(message: impl fmt::Display) {
    let _ = writeln!(
        io::stderr(),
        "connect4: {}",
        printable(&message.to_string())
    );
}

/// Short enough to type, since it is shown so that a game can be repeated.
fn fresh_seed() -> u64 {
    fastrand::u64(..1_000_000)
}
