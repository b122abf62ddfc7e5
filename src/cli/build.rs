//! `build`: computes the opening book and the move-ordering network.

use std::fs::{self, File};
use std::io::{self, BufRead, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use clap::Subcommand;
use connect4::record::write_atomically;
use connect4::solver::workshop::{BookBuilder, Lesson, MAX_BOOK_POSITIONS, Teacher, train};

use super::args::Engine;
use super::source::shown;
use crate::ui::progress::bar;

const CHECKPOINT_EVERY: Duration = Duration::from_secs(10);

#[derive(Subcommand)]
pub enum Build {
    /// Compute the opening book. Stop it at any time: it goes on from what FILE holds
    Book {
        /// The book, which need not exist yet
        file: PathBuf,
        /// Add deeper positions until there are this many
        #[arg(long, value_name = "N", default_value_t = 700_000)]
        positions: usize,
        #[command(flatten)]
        engine: Engine,
    },
    /// Print examples for the move-ordering network to learn from
    Lessons {
        /// How many, at least
        count: usize,
        /// Picks the positions
        #[arg(long, value_name = "N", default_value_t = 0)]
        seed: u64,
    },
    /// Train the move-ordering network
    Network {
        /// Where to write it
        file: PathBuf,
        /// Files written by `build lessons`
        #[arg(required = true)]
        lessons: Vec<PathBuf>,
        /// How many times to go through them
        #[arg(long, value_name = "N", default_value_t = 25)]
        passes: usize,
    },
}

pub fn run(what: Build) -> Result<()> {
    match what {
        Build::Book {
            file,
            positions,
            engine,
        } => book(&file, positions, &engine).with_context(|| shown(&file)),
        Build::Lessons { count, seed } => {
            let (mut teacher, mut out) = (Teacher::new(seed)?, io::BufWriter::new(io::stdout()));
            for lesson in std::iter::repeat_with(|| teacher.teach())
                .flatten()
                .take(count)
            {
                writeln!(out, "{lesson}")?;
            }
            Ok(out.flush()?)
        }
        Build::Network {
            file,
            lessons,
            passes,
        } => {
            let mut all = Vec::new();
            for path in &lessons {
                read_lessons(path, &mut all).with_context(|| shown(path))?;
            }
            ensure!(!all.is_empty(), "there are no lessons to learn from");
            let network = train(all, passes, |regret| {
                _ = writeln!(io::stderr(), "mean regret {regret:.4}")
            });
            write_atomically(&file, &network).with_context(|| shown(&file))
        }
    }
}

fn book(file: &Path, positions: usize, engine: &Engine) -> Result<()> {
    ensure!(
        positions <= MAX_BOOK_POSITIONS,
        "a book holds at most {MAX_BOOK_POSITIONS} positions"
    );
    let is_sound = file
        .metadata()
        .map_or(true, |found| found.is_file() && found.len() <= 4_000_000);
    let bytes = if is_sound && file.exists() {
        fs::read(file)?
    } else {
        Vec::new()
    };
    let builder = BookBuilder::new(&bytes, engine.options())?;
    let mut builder = builder
        .filter(|_| is_sound)
        .context("this is not an opening book")?;
    let mut last_checkpoint = None::<Instant>;
    builder.build(positions, |builder, goal| {
        if last_checkpoint.is_none_or(|last| last.elapsed() > CHECKPOINT_EVERY) {
            write_atomically(file, &builder.to_bytes())?;
            let _ = writeln!(
                io::stderr(),
                "{}",
                bar(builder.positions() as u64, goal as u64, "positions")
            );
            last_checkpoint = Some(Instant::now());
        }
        anyhow::Ok(())
    })?;
    Ok(write_atomically(file, &builder.to_bytes())?)
}

fn read_lessons(path: &Path, lessons: &mut Vec<Lesson>) -> Result<()> {
    let mut input = io::BufReader::new(File::open(path)?);
    for number in 1u64.. {
        let mut line = String::new();
        if io::Read::take(&mut input, 256).read_line(&mut line)? == 0 {
            break;
        }
        lessons.push(
            Lesson::parse(line.trim_end())
                .with_context(|| format!("line {number} is not a lesson"))?,
        );
    }
    Ok(())
}
