//! Arguments in, exit status out.

mod arena;
mod args;
mod bench;
mod build;
mod display;
mod errors;
mod games;
mod play;
mod review;
mod solve;
mod source;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser};
use connect4::arena::{KAGGLE_ADAPTER, PYTHON_STARTER};

use self::args::{Cli, Command, Players, Starter};
pub use self::errors::report;
use self::errors::{explain, usage};
use self::source::Source;
use crate::ui::screen::Opening;
use crate::ui::signals;

pub fn run() -> Result<ExitCode> {
    signals::survive_file_size_limit()?;
    let Cli {
        command,
        players,
        board,
        display,
    } = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(error) => return explain(&error),
    };
    let rules = board.rules()?;
    let numbering = board.numbering();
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
        Some(Command::Replay { game }) => review::show(&source, &game, Opening::Replay, &display)?,
        Some(Command::Review { game, json: false }) => {
            review::show(&source, &game, Opening::Review, &display)?
        }
        Some(Command::Review { game, json: true }) => review::as_json(&source, &game)?,
        Some(Command::Export { games, format }) => games::export(&source, &games, format)?,
        Some(Command::Solve(args)) => return solve::run(&source, &args, &display),
        Some(Command::Bench { file, engine }) => {
            return bench::run(&source, file.as_deref(), &engine);
        }
        Some(Command::Match { a, b, flags }) => {
            arena::run(&[a, b], rules, numbering, &flags, &display)?
        }
        Some(Command::Tournament { bots, flags }) => {
            arena::run(&bots, rules, numbering, &flags, &display)?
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
