//! Columns of text that line up in any script, and the list of saved games in them.

use std::io::{self, IsTerminal, Write};

use connect4::record::{Assist, Name, Record, printable};
use connect4::rules::{Player, Rules};
use unicode_width::UnicodeWidthStr;

use crate::repl::SavedGame;
use crate::ui::draw::Line;
use crate::ui::sentences::{self, Voice};
use crate::ui::window;

const GAP: &str = "  ";

/// Flush right where `is_number` says so.
pub fn write_table(
    out: &mut impl Write,
    rows: &[Vec<String>],
    is_number: impl Fn(usize) -> bool,
) -> io::Result<()> {
    let widths = column_widths(rows);
    for row in rows {
        let cells = row
            .iter()
            .zip(&widths)
            .enumerate()
            .map(|(column, (text, width))| {
                let padding = " ".repeat(width - text.width());
                if is_number(column) {
                    padding + text
                } else {
                    format!("{text}{padding}")
                }
            });
        writeln!(out, "{}", cells.collect::<Vec<_>>().join(GAP).trim_end())?;
    }
    Ok(())
}

fn table_width(rows: &[Vec<String>]) -> usize {
    let with_gaps: usize = column_widths(rows)
        .iter()
        .map(|width| width + GAP.len())
        .sum();
    with_gaps.saturating_sub(GAP.len())
}

fn column_widths(rows: &[Vec<String>]) -> Vec<usize> {
    let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
    let widest = |column: usize| {
        rows.iter()
            .filter_map(|row| row.get(column))
            .map(|text| text.width())
            .max()
    };
    (0..columns).filter_map(widest).collect()
}

/// A table, or in a window too narrow for that a few short lines for each game.
pub fn write_games(out: &mut impl Write, games: &[SavedGame], voice: Voice) -> io::Result<()> {
    if games.is_empty() {
        return writeln!(out, "{}", sentences::NO_SAVED_GAMES);
    }
    let rows: Vec<_> = games.iter().map(|game| row(game, voice)).collect();
    if voice == Voice::Spoken {
        for [name, date, players, moves, result] in rows {
            writeln!(
                out,
                "{name}, played on {date}. {players}, at move {moves}: {}.",
                voice.adapt(&result)
            )?;
        }
        return Ok(());
    }
    let heading = ["NAME", "DATE", "PLAYERS", "MOVES", "RESULT"].map(String::from);
    let table: Vec<_> = [&heading]
        .into_iter()
        .chain(&rows)
        .map(|row| row.to_vec())
        .collect();
    let width = window::size().width;
    if !io::stdout().is_terminal() || table_width(&table) <= width {
        return write_table(out, &table, |column| column == 3);
    }
    for [name, date, players, moves, result] in rows {
        for line in Line::plain(format!("{name}  {date}")).wrapped(width) {
            writeln!(out, "{}", line.text())?;
        }
        let details = Line::plain(format!("{players}, move {moves}, {result}"));
        for line in details.wrapped(width.saturating_sub(2)) {
            writeln!(out, "  {}", line.text())?;
        }
    }
    Ok(())
}

fn row(game: &SavedGame, voice: Voice) -> [String; 5] {
    let record = with_short_names(&game.record);
    let [first, second] = Player::BOTH.map(|player| record.name(player));
    let rules = record.game.rules();
    let mut result = record.result();
    if let Some(Assist { side, step }) = record.assisted {
        result += &format!(" ({} had assist {step})", record.name(side));
    }
    if rules != Rules::default() {
        result += &format!(" ({})", sentences::rules(rules, voice));
    }
    [
        printable(&game.name),
        sentences::date(game.date, voice),
        format!("{first} {} {second}", voice.choose("vs", "against")),
        record.game.moves().len().to_string(),
        result,
    ]
}

fn with_short_names(record: &Record) -> Record {
    let mut record = record.clone();
    for name in &mut record.players {
        if let Ok(short) = Name::new(&sentences::short(name)) {
            *name = short;
        }
    }
    record
}
