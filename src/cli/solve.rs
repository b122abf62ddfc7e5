//! `solve`.

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use anyhow::Result;
use connect4::coach::{Coach, Value};
use connect4::record::{Record, move_string};
use connect4::rules::{Game, Numbering, Rules};
use connect4::solver::{Control, Outcome, SolveError, Solver};

use super::args::Solve;
use super::display::Display;
use super::errors::usage;
use super::positions;
use super::source::Source;
use crate::ui::draw::{BoardView, Canvas, Disc, Line, Look, Style, beside_board};
use crate::ui::progress_bar::with_progress;
use crate::ui::sentences::Voice;
use crate::ui::{abilities, plain, screen, sentences, window};

/// People get a board and words; programs get the line that other solvers print.
enum Printer {
    Words {
        coach: Coach,
        look: Option<Look>,
        numbering: Numbering,
        voice: Voice,
    },
    Json(Coach),
    Score(Solver),
    AllScores(Solver),
}

pub fn run(source: &Source, args: &Solve, display: &Display) -> Result<ExitCode> {
    require_supported(source.rules)?;
    let options = args.engine.options();
    let control = options.control.clone();
    let mut printer = match (
        io::stdout().is_terminal() || display.voice() == Voice::Spoken,
        args.all,
    ) {
        _ if args.json => Printer::Json(Coach::new(options)),
        (true, _) => Printer::Words {
            coach: Coach::new(options),
            look: display
                .drawing()
                .map(abilities::look_for_printing)
                .transpose()?,
            numbering: source.numbering,
            voice: display.voice(),
        },
        (false, false) => Printer::Score(Solver::new(options)),
        (false, true) => Printer::AllScores(Solver::new(options)),
    };
    let solve = |record: &Record| printer.solve(record, &control);
    positions::for_each(source, args.game.as_deref(), solve)
}

pub fn require_supported(rules: Rules) -> Result<()> {
    if Solver::supports(rules) {
        Ok(())
    } else {
        Err(usage(SolveError::NotStandard(rules)))
    }
}

impl Printer {
    fn solve(&mut self, record: &Record, control: &Control) -> Result<()> {
        let nodes_before = control.nodes();
        let status = || {
            format!(
                "Solving: {:.1} million positions searched",
                (control.nodes() - nodes_before) as f64 / 1e6
            )
        };
        let text = with_progress(status, || self.answer(record))?;
        let mut out = io::stdout().lock();
        out.write_all(&text)?;
        Ok(out.flush()?)
    }

    fn answer(&mut self, record: &Record) -> Result<Vec<u8>> {
        let game = &record.game;
        let mut out = Vec::new();
        match self {
            Printer::Json(coach) => writeln!(out, "{}", coach.solve(game)?.to_json())?,
            Printer::Score(solver) => {
                writeln!(out, "{} {}", move_string(game), solver.score(game)?)?
            }
            Printer::AllScores(solver) => {
                let scores = solver
                    .column_scores(game)?
                    .map(|score| score.map_or("-".into(), |score| score.to_string()));
                writeln!(out, "{} {}", move_string(game), scores.join(" "))?;
            }
            Printer::Words {
                coach,
                look,
                numbering,
                voice,
            } => {
                let analysis = coach.analyse(game)?;
                let values = sentences::column_values(&analysis, *numbering, *voice);
                let best = analysis.best_columns();
                match look {
                    Some(look) => write_drawing(&mut out, game, values, &best, *numbering, *look)?,
                    None => {
                        if *voice == Voice::Written {
                            plain::write_board(&mut out, game.board(), *numbering)?;
                        }
                        writeln!(out, "{}", values.join("\n"))?;
                    }
                }
                let voice = if look.is_some() { Voice::Drawn } else { *voice };
                writeln!(out, "{}", verdict(record, analysis.best_value(), voice))?;
                writeln!(
                    out,
                    "Best: column {}.",
                    sentences::columns(best, *numbering)
                )?;
            }
        }
        Ok(out)
    }
}

fn write_drawing(
    out: &mut Vec<u8>,
    game: &Game,
    values: Vec<String>,
    best: &[usize],
    numbering: Numbering,
    look: Look,
) -> io::Result<()> {
    let heading = [
        Line::plain("For ") + look.chip(Disc::USUAL[game.turn().index()]),
        Line::default(),
    ];
    let line = |(column, text)| {
        Line::styled(
            text,
            if best.contains(&column) {
                Style::BOLD
            } else {
                Style::PLAIN
            },
        )
    };
    let text = heading
        .into_iter()
        .chain(values.into_iter().enumerate().map(line))
        .collect();
    let frame = beside_board(
        &BoardView::of(game, numbering),
        text,
        Canvas {
            size: window::size(),
            look,
        },
    );
    screen::print(out, &frame, look)
}

fn verdict(record: &Record, value: Value, voice: Voice) -> String {
    let mover = record.game.turn();
    let wins = |player, moves: usize| {
        format!(
            "{} wins in {}",
            sentences::player(record, player, voice),
            sentences::count(moves as u64, "move")
        )
    };
    let ending = match value {
        Value::Proven(Outcome::Win(moves)) => wins(mover, moves),
        Value::Proven(Outcome::Loss(moves)) => wins(mover.other(), moves),
        Value::Proven(Outcome::Draw) | Value::Estimate(_) => "it is a draw".into(),
    };
    format!(
        "{} is to move. With perfect play {ending}.",
        sentences::player(record, mover, voice)
    )
}
