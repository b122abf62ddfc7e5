//! From a typed line to a command.

use connect4::rules::Numbering;

use super::command::{Command, Typo};
use super::keywords::{self, Keyword};
use super::setting;

pub const MAX_LINE_BYTES: usize = 4096;

pub fn parse(line: &str, numbering: Numbering) -> Command {
    read(line, numbering).unwrap_or_else(Command::Mistyped)
}

fn read(line: &str, numbering: Numbering) -> Result<Command, Typo> {
    if line.len() > MAX_LINE_BYTES {
        return Err(Typo::TooLong);
    }
    let line = line.trim_start_matches('\u{feff}').trim();
    if line.is_empty() {
        return Err(Typo::Empty);
    }
    let digits = line.strip_prefix('-').unwrap_or(line);
    if !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()) {
        let column = line
            .parse()
            .ok()
            .and_then(|number| numbering.column(number));
        return column.map(Command::Play).ok_or(Typo::NoSuchColumn);
    }
    // What works in the shell works here: `connect4 resume NAME`, `--vs medium`.
    let line = line.strip_prefix("connect4 ").unwrap_or(line).trim_start();
    let line = line.strip_prefix("--").unwrap_or(line);
    let (word, argument) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let word = word.to_lowercase();
    let argument = argument.trim();
    match keywords::all().find(|keyword| keyword.is_spelt(&word)) {
        Some(keyword) if keyword.takes_argument() || argument.is_empty() => {
            keyword.command(argument, numbering).map_err(Typo::Argument)
        }
        _ => Err(guess(&word, argument, numbering).map_or(Typo::Unknown, Typo::Near)),
    }
}

/// A line that is much like the one typed, and is a command.
fn guess(word: &str, argument: &str, numbering: Numbering) -> Option<String> {
    match word {
        "name" | "names" => return Some("p1 Ada".into()),
        "bot" | "bots" | "computer" => return Some("vs medium".into()),
        "saved" | "load" | "open" | "stats" => return Some("games".into()),
        "replay" => return Some("review".into()),
        _ if !word.contains(':') && setting::opponent(word).is_ok() => {
            return Some(format!("vs {word}"));
        }
        _ => {}
    }
    let distances = keywords::all().filter_map(|keyword| Some((distance(word, keyword)?, keyword)));
    let (_, keyword) = distances.min_by_key(|&(distance, _)| distance)?;
    // `first to 3`.
    let argument = argument.strip_prefix("to ").unwrap_or(argument);
    Some(if !keyword.takes_argument() {
        keyword.word().to_owned()
    } else if keyword.command(argument, numbering).is_ok() {
        format!("{} {argument}", keyword.word())
            .trim_end()
            .to_owned()
    } else {
        keyword.usage.to_owned()
    })
}

/// How many slips of the finger lie between the two; `None` if they are not alike.
fn distance(typed: &str, keyword: &Keyword) -> Option<usize> {
    let word = keyword.word();
    if typed.len() >= 3 && word.starts_with(typed) {
        return Some(1);
    }
    let allowed = match word.len().min(typed.chars().count() + 1) {
        ..=3 => 0,
        4..=5 => 1,
        _ => 2,
    };
    let slips = strsim::osa_distance(typed, word);
    (slips <= allowed).then_some(slips)
}
