//! `replay` and `review`.

use std::ffi::OsStr;
use std::io::{self, Write};

use anyhow::Result;
use connect4::coach::{Coach, Review};
use connect4::record::{Name, Record};

use super::args::Players;
use super::display::Display;
use super::play::sit_down;
use super::source::Source;
use crate::repl::configure;
use crate::ui::plain;
use crate::ui::progress_bar::{ProgressLine, review_bar};
use crate::ui::screen::Opening;

pub fn show(source: &Source, game: &OsStr, opening: Opening, display: &Display) -> Result<()> {
    let (mut record, _) = source.open(game)?;
    if display.screen().is_some() {
        // Whoever plays on from here does so without a bot that cannot be had.
        if configure::level(&record).is_none() || configure::check_bot(&record).is_err() {
            record.bot = None;
        }
        return sit_down(
            record,
            None,
            source.numbering,
            &Players::default(),
            opening,
            display,
        );
    }
    let mut out = io::BufWriter::new(io::stdout());
    match opening {
        Opening::Review => plain::write_review(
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

pub fn as_json(source: &Source, game: &OsStr) -> Result<()> {
    let (record, _) = source.open(game)?;
    let names = record.players.each_ref().map(Name::as_str);
    Ok(writeln!(
        io::stdout(),
        "{}",
        review(&record)?.to_json_with_names(names)
    )?)
}

fn review(Record { game, setup, .. }: &Record) -> Result<Review> {
    let mut progress = ProgressLine::start();
    let show = |done| progress.show(&review_bar(done, game.moves().len() - setup));
    Ok(Coach::default().review_after(game, *setup, show)?)
}
