//! A position's scores for people: the board, and words.

use std::io::{self, Write};

use anyhow::Result;
use connect4::coach::{Coach, Value};
use connect4::record::Record;
use connect4::rules::{Game, Numbering};
use connect4::solver::{Outcome, Solver, WeakScore};

use crate::cli::display::Display;
use crate::ui::draw::{BoardView, Canvas, Disc, Line, Look, Style, beside_board};
use crate::ui::sentences::Voice;
use crate::ui::{abilities, plain, screen, sentences, window};

pub struct Words {
    look: Option<Look>,
    numbering: Numbering,
    voice: Voice,
}

impl Words {
    pub fn new(display: &Display, numbering: Numbering) -> Result<Words> {
        let look = display.drawing().map(abilities::look_for_printing);
        Ok(Words {
            look: look.transpose()?,
            numbering,
            voice: display.voice(),
        })
    }

    pub fn exact(&self, out: &mut Vec<u8>, coach: &mut Coach, record: &Record) -> Result<()> {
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
        let best = sentences::columns(best, self.numbering);
        Ok(writeln!(out, "Best: column {best}.")?)
    }

    /// Who wins, and after which columns only if that is wanted, as it takes far longer.
    pub fn weak(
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
                values.push(format!(
                    "Column {} {result}.",
                    self.numbering.number(column)
                ));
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
            return values.iter().try_for_each(|value| writeln!(out, "{value}"));
        };
        let mut text = Vec::new();
        if !values.is_empty() {
            text.push(Line::plain("For ") + look.chip(Disc::USUAL[game.turn().index()]));
            text.push(Line::default());
        }
        for (column, value) in values.into_iter().enumerate() {
            let is_best = best.contains(&column);
            let style = if is_best { Style::BOLD } else { Style::PLAIN };
            text.push(Line::styled(value, style));
        }
        let size = window::size();
        let board = BoardView::of(game, self.numbering);
        screen::print(
            out,
            &beside_board(&board, text, Canvas { size, look }),
            look,
        )
    }

    fn verdict(&self, record: &Record, score: WeakScore, moves: Option<usize>) -> String {
        let voice = self.look.map_or(self.voice, |_| Voice::Drawn);
        let name = |player| sentences::player(record, player, voice);
        let mover = record.game.turn();
        let how_soon = moves.map_or(String::new(), |moves| {
            format!(" in {}", sentences::count(moves as u64, "move"))
        });
        let ending = match score {
            WeakScore::Win => format!("{} wins{how_soon}", name(mover)),
            WeakScore::Loss => format!("{} wins{how_soon}", name(mover.other())),
            WeakScore::Draw => "it is a draw".into(),
        };
        format!("{} is to move. With perfect play {ending}.", name(mover))
    }
}
