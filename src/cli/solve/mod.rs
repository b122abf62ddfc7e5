//! `solve`: the scores of positions, in words for people and in lines for programs.

mod watch;

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use anyhow::Result;
use connect4::coach::{Coach, Value};
use connect4::record::{Record, move_string};
use connect4::rules::{Game, Numbering};
use connect4::solver::{Outcome, Score, SolveError, Solver, WeakScore};

use self::watch::Watch;
use super::args::Solve;
use super::display::{Display, chosen_graphics};
use super::positions::{self, Dialect, require_supported};
use super::source::Source;
use crate::ui::draw::{BoardView, Canvas, Disc, Line, Look, Style, beside_board};
use crate::ui::sentences::Voice;
use crate::ui::{abilities, plain, screen, sentences, window};

/// What Pascal Pons's solver prints for a full column.
const PONS_FULL_COLUMN: &str = "-1000";

pub fn run(source: &Source, args: &Solve, display: &Display) -> Result<ExitCode> {
    require_supported(source.rules)?;
    let options = args.engine.options(source.rules);
    let watch = Watch::start(&options.control, source.numbering)?;
    let is_for_people = io::stdout().is_terminal() || display.voice() == Voice::Spoken;
    let mut printer = if args.json {
        Printer::Json(Coach::new(options))
    } else if !is_for_people || args.dialect() == Dialect::Pons {
        Printer::Lines(Solver::new(options))
    } else if args.is_weak() {
        Printer::WeakWords(Solver::new(options), Words::new(display, source.numbering)?)
    } else {
        Printer::Words(Coach::new(options), Words::new(display, source.numbering)?)
    };
    positions::for_each(source, args.game.as_deref(), args.dialect(), |record| {
        let text = watch.over(record, || printer.answer(record, args))?;
        let mut out = io::stdout().lock();
        out.write_all(&text)?;
        Ok(out.flush()?)
    })
}

/// People get a board and words; programs get the line that other solvers print.
enum Printer {
    Words(Coach, Words),
    WeakWords(Solver, Words),
    Json(Coach),
    Lines(Solver),
}

impl Printer {
    fn answer(&mut self, record: &Record, args: &Solve) -> Result<Vec<u8>> {
        let game = &record.game;
        let mut out = Vec::new();
        match self {
            Printer::Words(coach, words) => words.exact(&mut out, coach, record)?,
            Printer::WeakWords(solver, words) => words.weak(&mut out, solver, record, args.all)?,
            Printer::Json(coach) => writeln!(out, "{}", coach.solve(game)?.to_json())?,
            Printer::Lines(solver) => writeln!(out, "{}", line(solver, game, args)?)?,
        }
        Ok(out)
    }
}

/// The line that other solvers print.
fn line(solver: &mut Solver, game: &Game, args: &Solve) -> Result<String, SolveError> {
    let scores: Vec<Option<i32>> = match (args.all || args.pons_all, args.is_weak()) {
        // Only Pons's flags let a drawn game get here.
        (true, _) if game.is_draw() => vec![None; game.rules().columns()],
        (false, _) if game.is_draw() => vec![Some(0)],
        (true, true) => values(solver.weak_scores_by_column(game)?, WeakScore::value),
        (true, false) => values(solver.scores_by_column(game)?, Score::value),
        (false, true) => vec![Some(solver.weak_score(game)?.value())],
        (false, false) => vec![Some(solver.score(game)?.value())],
    };
    let (moves, full) = match args.dialect() {
        Dialect::Pons if game.moves().is_empty() => (String::new(), PONS_FULL_COLUMN),
        Dialect::Pons => (move_string(game), PONS_FULL_COLUMN),
        Dialect::Own => (move_string(game), "-"),
    };
    let word = |score: Option<i32>| score.map_or(full.into(), |score| score.to_string());
    let words = Vec::from_iter(scores.into_iter().map(word));
    Ok(format!("{moves} {}", words.join(" ")))
}

fn values<S: Copy>(scores: Vec<Option<S>>, value: fn(S) -> i32) -> Vec<Option<i32>> {
    scores.iter().map(|score| score.map(value)).collect()
}

/// A position's scores for people: the board, and words.
struct Words {
    look: Option<Look>,
    numbering: Numbering,
    voice: Voice,
}

impl Words {
    fn new(display: &Display, numbering: Numbering) -> Result<Words> {
        let look = display
            .drawing()
            .map(|look| abilities::look_for_printing(look, chosen_graphics()));
        Ok(Words {
            look: look.transpose()?,
            numbering,
            voice: display.voice(),
        })
    }

    fn exact(&self, out: &mut Vec<u8>, coach: &mut Coach, record: &Record) -> Result<()> {
        let analysis = coach.analyse_exactly(&record.game)?;
        let values = sentences::column_values(&analysis, self.numbering, self.voice);
        let best = analysis.best_columns();
        self.write_board(out, &record.game, values, &best)?;
        let (score, moves) = match analysis.best_value() {
            Value::Proven(Outcome::Win(moves)) => (WeakScore::Win, Some(moves)),
            Value::Proven(Outcome::Loss(moves)) => (WeakScore::Loss, Some(moves)),
            Value::Proven(Outcome::Draw) => (WeakScore::Draw, None),
            Value::Estimate(_) => unreachable!("the analysis is exact"),
        };
        writeln!(out, "{}", self.verdict(record, score, moves))?;
        let best = sentences::columns(&best, "or", self.numbering);
        Ok(writeln!(out, "Best: column {best}.")?)
    }

    /// Who wins, and after which columns only if that is wanted, as it takes far longer.
    fn weak(
        &self,
        out: &mut Vec<u8>,
        solver: &mut Solver,
        record: &Record,
        with_columns: bool,
    ) -> Result<()> {
        let game = &record.game;
        let score = solver.weak_score(game)?;
        let mut values = Vec::new();
        let mut best = Vec::new();
        if with_columns {
            for (column, found) in solver.weak_scores_by_column(game)?.into_iter().enumerate() {
                let result = match found {
                    Some(WeakScore::Win) => "wins",
                    Some(WeakScore::Draw) => "draws",
                    Some(WeakScore::Loss) => "loses",
                    None => "is full",
                };
                let number = self.numbering.number(column);
                values.push(format!("Column {number} {result}."));
                best.extend((found == Some(score)).then_some(column));
            }
        }
        self.write_board(out, game, values, &best)?;
        Ok(writeln!(out, "{}", self.verdict(record, score, None))?)
    }

    fn write_board(
        &self,
        out: &mut Vec<u8>,
        game: &Game,
        values: Vec<String>,
        best: &[usize],
    ) -> io::Result<()> {
        let Some(look) = self.look else {
            if self.voice == Voice::Written {
                plain::write_board(out, game.board(), self.numbering)?;
            }
            return plain::write_lines(out, values);
        };
        let mut text = Vec::new();
        if !values.is_empty() {
            text.push(Line::plain("For ") + look.chip(Disc::USUAL[game.turn().index()]));
            text.push(Line::default());
        }
        for (column, value) in values.into_iter().enumerate() {
            let style = Style::bold_if(best.contains(&column));
            text.push(Line::styled(value, style));
        }
        let size = window::size();
        let board = BoardView::of(game, self.numbering);
        let frame = beside_board(&board, text, Canvas { size, look });
        screen::print(out, &frame, look)
    }

    fn verdict(&self, record: &Record, score: WeakScore, moves: Option<usize>) -> String {
        let voice = self.look.map_or(self.voice, |_| Voice::Drawn);
        let name = |player| sentences::player(record, player, voice);
        let mover = record.game.turn();
        let how_soon = moves.map_or(String::new(), |moves| {
            format!(" in {}", sentences::count(moves, "move"))
        });
        let ending = match score {
            WeakScore::Win => format!("{} wins{how_soon}", name(mover)),
            WeakScore::Loss => format!("{} wins{how_soon}", name(mover.other())),
            WeakScore::Draw => "it is a draw".into(),
        };
        format!("{} is to move. With perfect play {ending}.", name(mover))
    }
}
