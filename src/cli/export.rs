//! `export`.

use std::ffi::OsString;
use std::io::{self, Write};

use anyhow::{Result, ensure};
use clap::ValueEnum;
use connect4::record::{Record, move_string};
use connect4::rules::{Board, Cell, Game, Numbering, Player, Rules};

use super::source::Source;
use crate::ui::plain;

const SOLVER_LINK: &str = "https://connect4.gamesolver.org/en/?pos=";

#[derive(Clone, Copy, ValueEnum)]
pub enum Format {
    Moves,
    Text,
    Json,
    Grid,
    Emoji,
    Link,
}

pub fn run(source: &Source, games: &[OsString], format: Format) -> Result<()> {
    let mut out = io::BufWriter::new(io::stdout());
    let mut is_first = true;
    for game in games {
        source.for_each_game(game, |record| {
            if !is_first && matches!(format, Format::Grid | Format::Emoji) {
                writeln!(out)?;
            }
            is_first = false;
            write_game(&mut out, &record, format, source.numbering)
        })?;
    }
    Ok(out.flush()?)
}

fn write_game(
    out: &mut impl Write,
    record: &Record,
    format: Format,
    numbering: Numbering,
) -> Result<()> {
    let game = &record.game;
    match format {
        Format::Moves => writeln!(out, "{}", move_string(game))?,
        Format::Text => write!(out, "{}", record.to_text())?,
        Format::Json => writeln!(out, "{}", record.to_json())?,
        Format::Grid => {
            write_title(out, game.rules())?;
            plain::write_board(out, game.board(), numbering)?;
        }
        Format::Emoji => {
            write_title(out, game.rules())?;
            write_emoji(out, game.board())?;
        }
        Format::Link => writeln!(out, "{}", link(game)?)?,
    }
    Ok(())
}

/// A picture does not show how long a winning line is.
fn write_title(out: &mut impl Write, rules: Rules) -> io::Result<()> {
    if rules == Rules::STANDARD {
        return Ok(());
    }
    writeln!(out, "The game is {rules}.")
}

/// Red is whoever moved first, since that is how the discs are read back.
fn write_emoji(out: &mut impl Write, board: &Board) -> io::Result<()> {
    let rules = board.rules();
    for row in (0..rules.rows()).rev() {
        let disc = |column| match board.get(Cell { column, row }) {
            None => '⚪',
            Some(Player::One) => '🔴',
            Some(Player::Two) => '🟡',
        };
        let discs: String = (0..rules.columns()).map(disc).collect();
        writeln!(out, "{discs}")?;
    }
    Ok(())
}

fn link(game: &Game) -> Result<String> {
    ensure!(
        game.rules() == Rules::STANDARD,
        "a link holds only the standard game, not {}; use --format grid",
        game.rules()
    );
    if game.moves().is_empty() {
        return Ok(SOLVER_LINK.to_owned());
    }
    Ok(format!("{SOLVER_LINK}{}", move_string(game)))
}
