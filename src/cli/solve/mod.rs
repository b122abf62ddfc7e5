//! `solve`.

mod lines;
mod watch;
mod words;

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use anyhow::Result;
use connect4::coach::Coach;
use connect4::record::Record;
use connect4::solver::Solver;

use self::watch::Watch;
use self::words::Words;
use super::args::Solve;
use super::display::Display;
use super::positions::{self, Dialect, require_supported};
use super::source::Source;
use crate::ui::sentences::Voice;

/// People get a board and words; programs get the line that other solvers print.
enum Printer {
    Words(Coach, Words),
    WeakWords(Solver, Words),
    Json(Coach),
    Lines(Solver),
}

pub fn run(source: &Source, args: &Solve, display: &Display) -> Result<ExitCode> {
    require_supported(source.rules)?;
    let options = args.engine.options(source.rules);
    let watch = Watch::start(&options.control, source.numbering)?;
    let is_for_people = io::stdout().is_terminal() || display.voice() == Voice::Spoken;
    let mut printer = if args.json {
        Printer::Json(Coach::new(options))
    } else if !is_for_people || args.is_pons() {
        Printer::Lines(Solver::new(options))
    } else if args.is_weak() {
        Printer::WeakWords(Solver::new(options), Words::new(display, source.numbering)?)
    } else {
        Printer::Words(Coach::new(options), Words::new(display, source.numbering)?)
    };
    let dialect = if args.is_pons() {
        Dialect::Pons
    } else {
        Dialect::Own
    };
    positions::for_each(source, args.game.as_deref(), dialect, |record| {
        let text = watch.over(record, || printer.answer(record, args))?;
        let mut out = io::stdout().lock();
        out.write_all(&text)?;
        Ok(out.flush()?)
    })
}

impl Printer {
    fn answer(&mut self, record: &Record, args: &Solve) -> Result<Vec<u8>> {
        let game = &record.game;
        let mut out = Vec::new();
        match self {
            Printer::Words(coach, words) => words.exact(&mut out, coach, record)?,
            Printer::WeakWords(solver, words) => words.weak(&mut out, solver, record, args.all)?,
            Printer::Json(coach) => writeln!(out, "{}", coach.solve(game)?.to_json())?,
            Printer::Lines(solver) => writeln!(out, "{}", lines::line(solver, game, args)?)?,
        }
        Ok(out)
    }
}
