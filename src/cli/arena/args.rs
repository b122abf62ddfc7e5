//! The flags of `match` and `tournament`, and the bots that `starter` writes.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::store::files::create_atomically;
use anyhow::{Context, Result, ensure};
use clap::builder::RangedU64ValueParser;
use clap::{Args, ValueEnum};

use crate::cli::source::shown;

pub const ABOUT_BOTS: &str = "\
A BOT is random, rocky (or easy), medium, hard, perfect, level-1 to level-10, or a program given as
\"[NAME=]cmd:COMMAND LINE\". `connect4 starter python bot.py` writes one to start from.

Examples:
  connect4 match \"mine=cmd:python3 bot.py\" rocky --games 100
  connect4 tournament \"cmd:./ada\" \"cmd:node bo.js\" medium --opening 2 --watch";

#[derive(Args)]
pub struct ArenaFlags {
    /// Games for each pairing, with alternating starts [default: 20, or more to finish --from]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=1_000_000_000_000))]
    pub games: Option<u64>,
    /// Repeat the openings and the built-in bots' choices
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// A program's time for each move
    #[arg(long, value_name = "N", default_value_t = 5000)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=86_400_000))]
    pub time_ms: u64,
    /// A program's reserve for each game, for moves that take longer
    #[arg(long, value_name = "N", default_value_t = 0)]
    #[arg(value_parser = clap::value_parser!(u64).range(..=86_400_000))]
    pub overage_ms: u64,
    /// Start from this position, or from each in this file, played from both sides
    #[arg(long, value_name = "GAME")]
    pub from: Option<OsString>,
    /// Play only the first bot against the rest
    #[arg(long)]
    pub gauntlet: bool,
    /// Random first moves; each opening is played from both sides
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub opening: usize,
    /// Games to play at once
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = RangedU64ValueParser::<usize>::from(1..=256))]
    pub jobs: usize,
    /// Show the games, one at a time
    #[arg(long, conflicts_with = "json")]
    pub watch: bool,
    /// Write each game to this folder
    #[arg(long, value_name = "DIR")]
    pub save: Option<PathBuf>,
    /// Play only the games that the --save folder still lacks
    #[arg(long, requires = "save")]
    pub resume: bool,
    /// Keep each program's requests, replies and standard error in this folder
    #[arg(long, value_name = "DIR")]
    pub log: Option<PathBuf>,
    /// Print the games and the standings as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Starter {
    Python,
    Kaggle,
}

pub fn write_starter(kind: Starter, file: Option<PathBuf>) -> Result<()> {
    let text = match kind {
        Starter::Python => include_str!("starters/bot.py"),
        Starter::Kaggle => include_str!("starters/adapter.py"),
    };
    let Some(file) = file.filter(|file| file != Path::new("-")) else {
        return Ok(io::stdout().write_all(text.as_bytes())?);
    };
    let is_written = file.symlink_metadata().is_err()
        && create_atomically(&file, text.as_bytes())
            .with_context(|| format!("cannot write {}", shown(&file)))?;
    ensure!(
        is_written,
        "{} exists already; give another name, or delete it first",
        shown(&file)
    );
    Ok(())
}
