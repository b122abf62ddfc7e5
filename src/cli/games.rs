//! The commands that look at games: `games`, `stats`, `replay`, `review` and `export`.

use std::ffi::{OsStr, OsString};
use std::io::{self, Write};

use anyhow::{Result, ensure};
use connect4::coach::{Coach, Review};
use connect4::record::{Name, Record, move_string};
use connect4::rules::{Board, Cell, Game, Numbering, Player, Rules};

use super::args::Format;
use super::display::Display;
use super::errors::{failure, say, warn};
use super::play;
use super::source::Source;
use crate::evening::{self, Past, Snapshot};
use crate::repl::Failure;
use crate::store::stats::{self, Stats};
use crate::ui::plain;
use crate::ui::progress_bar::{ProgressLine, review_bar};
use crate::ui::screen::FirstView;
use crate::ui::sentences::Voice;

pub fn list(source: &Source, with_retries: bool, voice: Voice) -> Result<()> {
    source.store.check()?;
    let mut games = evening::list(&*source.store);
    source.store.damage(0).into_iter().for_each(warn);
    let count = games.len();
    games.retain(|game| with_retries || game.bout().counts());
    let mut out = io::BufWriter::new(io::stdout());
    plain::write_games(&mut out, &games, voice)?;
    out.flush()?;
    if games.len() < count {
        say("--all lists the retries too.");
    }
    Ok(())
}

/// Every name is looked up before any game is deleted.
pub fn delete(source: &Source, names: &[String]) -> Result<()> {
    source.store.check()?;
    let find = |name: &String| Failure::only_one(evening::all_called(&*source.store, name), name);
    let games = names.iter().map(find).collect::<Result<Vec<_>, _>>();
    let mut context = evening::Context::new(source.store.clone(), true);
    for game in games.map_err(failure)? {
        for mut evening in evening::Evening::all_without(game.bout().id, &mut context) {
            source.store.save(&mut evening, true)?;
        }
        writeln!(io::stdout(), "Deleted {}.", game.printable_name())?;
    }
    Ok(())
}

pub fn stats(source: &Source, as_json: bool, voice: Voice) -> Result<()> {
    let mut out = io::BufWriter::new(io::stdout());
    if as_json {
        writeln!(out, "{}", stats::to_json(&source.store, warn)?)?;
    } else {
        plain::write_stats(&mut out, &Stats::of(&source.store, true, warn)?, voice)?;
    }
    Ok(out.flush()?)
}

/// A replay or a review.
pub fn show(source: &Source, game: &OsStr, first_view: FirstView, display: &Display) -> Result<()> {
    let evening = play::handed_in(source.read(game)?, game, None)?;
    if display.screen().is_some() {
        return play::look_at(source, evening, first_view, display);
    }
    let record = Snapshot::of(&evening, evening.in_hand());
    let mut out = io::BufWriter::new(io::stdout());
    match first_view {
        FirstView::Review => plain::write_review(
            &mut out,
            &record,
            &review(&record)?,
            source.numbering,
            display.voice(),
        )?,
        _ => plain::write_replay(&mut out, &record, source.numbering, display.voice())?,
    }
    Ok(out.flush()?)
}

pub fn review_as_json(source: &Source, game: &OsStr) -> Result<()> {
    let record = source.read(game)?;
    let names = record.players.each_ref().map(Name::as_str);
    Ok(writeln!(
        io::stdout(),
        "{}",
        review(&record)?.to_json(names)
    )?)
}

fn review(record: &Record) -> Result<Review> {
    let mut progress = ProgressLine::start();
    let show = |done| progress.show(&review_bar(done, record));
    Ok(Coach::default().review_after(&record.game, record.setup, show)?)
}

const SOLVER_LINK: &str = "https://connect4.gamesolver.org/en/?pos=";

pub fn export(source: &Source, games: &[OsString], format: Format) -> Result<()> {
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
