//! The shell command that brings a game back.

use connect4::record::{BotSeat, Record, move_string, printable};
use connect4::rules::{Game, Numbering, Rules};

use crate::ui::driver::Driver;

/// `None` if the game is over, or nobody asked for it to be saved.
pub fn way_back(driver: &Driver) -> Option<String> {
    let repl = driver.repl();
    if repl.is_over() {
        return None;
    }
    if driver.autosave().trouble().is_some() {
        return Some(format!(
            "Not saved. To play on: {}",
            resume_from_moves(repl.game())
        ));
    }
    let command = resume_command(driver.autosave().name()?, repl.record(), repl.numbering());
    Some(format!("Saved. To play on: {command}"))
}

pub fn resume_command(name: &str, record: &Record, numbering: Numbering) -> String {
    let mut flags = String::new();
    if numbering == Numbering::FromZero {
        flags += " --zero-based";
    }
    if record
        .bot
        .as_ref()
        .is_some_and(|bot| bot.kind.as_str() == BotSeat::PROGRAM)
    {
        flags += " --vs cmd:...";
    }
    let argument = quoted(&printable(name));
    if name.starts_with('-') {
        format!("connect4 resume{flags} -- {argument}")
    } else {
        format!("connect4 resume {argument}{flags}")
    }
}

/// A saved game may have been renamed to anything, and this is meant to be pasted into a shell.
fn quoted(name: &str) -> String {
    let is_safe = |c: char| c.is_alphanumeric() || "-_.".contains(c);
    if name.chars().all(is_safe) {
        name.to_owned()
    } else if cfg!(windows) {
        format!("\"{name}\"")
    } else {
        format!("'{}'", name.replace('\'', r"'\''"))
    }
}

/// The command that gets a position back without any file.
fn resume_from_moves(game: &Game) -> String {
    let command = format!("connect4 resume {}", move_string(game));
    let rules = game.rules();
    if rules == Rules::default() {
        return command;
    }
    format!(
        "{command} --columns {} --rows {} --connect {}",
        rules.columns(),
        rules.rows(),
        rules.connect()
    )
}
