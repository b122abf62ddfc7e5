//! Leaving a game, and coming back to it.

use connect4::record::{BotSeat, Record, Timestamp, move_string, printable};
use connect4::rules::{Game, Numbering, Player, Rules};

use super::Voice;
use super::game::score;
use super::times::date;
use crate::net::DEFAULT_PORT;
use crate::repl::{ListenAt, Repl, party, series};
use crate::session::{Autosave, Keeping};
use crate::words::count;

pub const NO_SAVED_GAMES: &str = "No saved games yet.";

/// For as long as the game is not safe.
pub fn saving_warning(autosave: &Autosave) -> Option<String> {
    Some(printable(&format!("Warning: {}.", autosave.trouble()?)))
}

/// The earlier games that could not be saved, even on leaving.
pub fn lost_games(autosave: &Autosave) -> impl Iterator<Item = String> {
    autosave.lost().map(|record| {
        let command = resume_from_moves(&record.game);
        format!(
            "An earlier game was not saved ({}): {command}",
            record.result()
        )
    })
}

/// The shell command that goes on from here, if there is one.
pub fn way_back(repl: &Repl, keeping: Keeping) -> Option<String> {
    let record = repl.record();
    match keeping {
        _ if repl.is_watching() => None,
        Keeping::Saved(Some(name)) if record.remote.is_some() => {
            Some(match repl.peer().and_then(|peer| peer.listens_at()) {
                Some(at) => format!("Saved. To play on: {}", host_command(name, at)),
                None => "Saved. To play on, join again.".into(),
            })
        }
        Keeping::Failing => Some(format!(
            "Not saved. To {}: {}",
            if repl.is_over() {
                "see it again"
            } else {
                "play on"
            },
            resume_from_moves(repl.game())
        )),
        Keeping::Saved(Some(name)) if !repl.is_over() => Some(format!(
            "Saved. To play on: {}",
            resume_command(name, record, repl.numbering())
        )),
        Keeping::Saved(_) if series::games_scored(record) > 0 || party::is_on(record) => {
            Some(format!(
                "For the next game: connect4 rematch{}",
                flags(record, repl.numbering())
            ))
        }
        _ => None,
    }
}

/// Which game was opened, and when it was played. Between two games, `record` is the next one.
pub fn resumed(
    name: &str,
    played: Timestamp,
    record: &Record,
    is_between_games: bool,
    voice: Voice,
) -> String {
    let game = format!("{}, played on {}", printable(name), date(played, voice));
    let [first, second] = Player::BOTH.map(|player| record.name(player));
    if is_between_games && record.party.is_some() {
        return format!("The next game after {game}. {first} starts, against {second}.");
    } else if is_between_games {
        return format!(
            "The next game after {game}. {} {} starts.",
            score(record),
            record.name(record.game.turn())
        );
    }
    format!("Resumed {game}: {first} against {second}.")
}

/// What a list of saved games does not show.
pub fn games_left_out(older: usize, damaged: usize) -> Option<String> {
    let parts = [(older, "older game"), (damaged, "damaged file")];
    let counts: Vec<_> = parts
        .iter()
        .filter(|(number, _)| *number > 0)
        .map(|&(number, noun)| count(number, noun))
        .collect();
    (!counts.is_empty()).then(|| {
        format!(
            "In the shell, connect4 games also names {}.",
            counts.join(" and ")
        )
    })
}

pub fn resume_command(name: &str, record: &Record, numbering: Numbering) -> String {
    command("resume", name, &flags(record, numbering))
}

fn host_command(name: &str, at: ListenAt) -> String {
    let mut flags = String::new();
    if let Some(address) = at.bind {
        flags += &format!(" --bind {address}");
    }
    if at.port != DEFAULT_PORT {
        flags += &format!(" --port {}", at.port);
    }
    command("host", name, &flags)
}

/// For the saved game `name`, which must not be taken for a flag.
fn command(verb: &str, name: &str, flags: &str) -> String {
    let argument = quoted(&printable(name));
    if name.starts_with('-') {
        format!("connect4 {verb}{flags} -- {argument}")
    } else {
        format!("connect4 {verb} {argument}{flags}")
    }
}

/// What the saved file does not hold.
fn flags(record: &Record, numbering: Numbering) -> String {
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
    flags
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
    if rules == Rules::STANDARD {
        return command;
    }
    format!(
        "{command} --columns {} --rows {} --connect {}",
        rules.columns(),
        rules.rows(),
        rules.connect()
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_command_to_host_again_keeps_a_name_apart_from_the_flags() {
        let at = ListenAt {
            bind: None,
            port: 1,
        };
        assert_eq!(host_command("otter", at), "connect4 host otter --port 1");
        assert_eq!(host_command("-old", at), "connect4 host --port 1 -- -old");
    }
}
