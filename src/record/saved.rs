//! The saved file: a heading with the format's version, `key: value` lines, and `end`.

use std::fmt::Write;

use super::entry::player_word;
use super::error::quoted;
use super::read::Line;
use super::{BotSeat, Fault, Name, ReadError, Record, Timestamp, move_string, notation};
use crate::rules::{Game, Numbering, Player, Rules, RulesError};

const HEADING: &str = "connect4 game, format";
const VERSION: u64 = 1;
/// Without it, a file cut short would pass for a shorter game.
const END: &str = "end";
const KEYS: [&str; 12] = [
    "date", "columns", "rows", "connect", "player1", "player2", "bot", "bot-side", "seed", "moves",
    "undone", "forfeit",
];

impl Record {
    /// The saved file.
    pub fn to_text(&self) -> String {
        let (game, rules) = (&self.game, self.game.rules());
        let mut text = format!("{HEADING} {VERSION}\n");
        let mut field = |key: &str, value: &dyn std::fmt::Display| {
            let _ = writeln!(text, "{key}: {value}");
        };
        if let Some(date) = &self.date {
            field("date", date);
        }
        field("columns", &rules.columns());
        field("rows", &rules.rows());
        field("connect", &rules.connect());
        for player in Player::BOTH {
            field(player_word(player), self.name(player));
        }
        if let Some(bot) = &self.bot {
            field("bot", &bot.kind);
            field("bot-side", &player_word(bot.side));
            field("seed", &bot.seed);
        }
        field("moves", &move_string(game));
        if game.undone_moves().len() > 0 {
            field("undone", &notation::list(rules, game.undone_moves()));
        }
        if let Some(fault) = self.forfeit {
            field("forfeit", &fault.as_str());
        }
        let board = game.board().to_string().replace('\n', "\n# ");
        format!("{text}{END}\n\n# {board}\n# Result: {}\n", self.result())
    }
}

/// Even with a damaged heading, so that the other lines are never taken for a title and moves.
pub(super) fn looks_saved(lines: &[Line]) -> bool {
    let is_size =
        |line: &Line| key_and_value(line).is_some_and(|(key, _)| KEYS[1..4].contains(&key));
    lines
        .iter()
        .any(|line| version(line).is_some() || is_size(line))
}

fn version(line: &Line) -> Option<String> {
    let spaced = line
        .text
        .split_whitespace()
        .take(5)
        .collect::<Vec<_>>()
        .join(" ");
    Some(
        spaced
            .to_lowercase()
            .strip_prefix(HEADING)?
            .trim()
            .to_owned(),
    )
}

fn key_and_value<'a>(line: &Line<'a>) -> Option<(&'static str, &'a str)> {
    let (key, value) = line.text.split_once(':')?;
    let key = KEYS
        .into_iter()
        .find(|known| known.eq_ignore_ascii_case(key.trim()))?;
    Some((key, value.trim()))
}

pub(super) fn read(lines: &[Line]) -> Result<Vec<Record>, ReadError> {
    let is_title = |line: &&Line| version(line).is_none() && key_and_value(line).is_none();
    let titles = lines.iter().take_while(is_title).count();
    let has_heading = lines
        .get(titles)
        .is_some_and(|line| version(line).is_some());
    let lines = if has_heading { &lines[titles..] } else { lines };
    lines
        .split_inclusive(|line| line.text.eq_ignore_ascii_case(END))
        .map(read_one)
        .collect()
}

fn read_one(lines: &[Line]) -> Result<Record, ReadError> {
    let (heading, last) = (lines[0], lines[lines.len() - 1]);
    match version(&heading).and_then(|version| version.parse::<u64>().ok()) {
        Some(version) if version == VERSION => {}
        Some(version) if version > VERSION => {
            let cause =
                format!("format {version} is from a newer version of connect4; upgrade to open it");
            return Err(ReadError::at(heading.number, cause));
        }
        _ => {
            let cause = format!(
                "expected `{HEADING} {VERSION}`, not {}",
                quoted(heading.text)
            );
            return Err(ReadError::at(heading.number, cause));
        }
    }
    let mut fields = Fields {
        found: Vec::new(),
        end: last.number,
    };
    for line in lines[1..]
        .iter()
        .filter(|line| !line.text.eq_ignore_ascii_case(END))
    {
        fields.add(line)?;
    }
    if !last.text.eq_ignore_ascii_case(END) {
        return Err(ReadError::at(
            last.number,
            format!("the file stops here, before its `{END}` line"),
        ));
    }
    fields.record()
}

/// Each value, with the number of its line.
struct Fields<'a> {
    found: Vec<(&'static str, Line<'a>)>,
    end: usize,
}

impl<'a> Fields<'a> {
    fn add(&mut self, line: &Line<'a>) -> Result<(), ReadError> {
        let (key, text) = key_and_value(line).ok_or_else(|| {
            ReadError::at(
                line.number,
                format!("{} is not a known `key: value` line", quoted(line.text)),
            )
        })?;
        if self.line(key).is_ok() {
            return Err(ReadError::at(
                line.number,
                format!("`{key}` is given twice"),
            ));
        }
        self.found.push((key, Line { text, ..*line }));
        Ok(())
    }

    fn line(&self, key: &str) -> Result<Line<'a>, ReadError> {
        let found = self
            .found
            .iter()
            .find(|(known, _)| *known == key)
            .map(|&(_, line)| line);
        found.ok_or_else(|| ReadError::at(self.end, format!("the `{key}:` line is missing")))
    }

    fn required<T, E: std::fmt::Display>(
        &self,
        key: &str,
        parse: impl FnOnce(&str) -> Result<T, E>,
    ) -> Result<T, ReadError> {
        let line = self.line(key)?;
        let explain = |cause| format!("{key} cannot be {}: {cause}", quoted(line.text));
        parse(line.text).map_err(|cause| ReadError::at(line.number, explain(cause)))
    }

    fn optional<T, E: std::fmt::Display>(
        &self,
        key: &str,
        parse: impl FnOnce(&str) -> Result<T, E>,
    ) -> Result<Option<T>, ReadError> {
        self.line(key)
            .is_ok()
            .then(|| self.required(key, parse))
            .transpose()
    }

    fn record(&self) -> Result<Record, ReadError> {
        let mut record = Record::new(self.game()?);
        for player in Player::BOTH {
            if let Some(name) = self.optional(player_word(player), Name::new)? {
                record.players[player.index()] = name;
            }
        }
        let date =
            |text: &str| Timestamp::parse(text).ok_or("write it like 2026-12-25T14:03:00+01:00");
        record.date = self.optional("date", date)?;
        record.forfeit = self.optional("forfeit", |text| Fault::parse(text, &record.game))?;
        let side = |text: &str| {
            let named = |&player: &Player| player_word(player).eq_ignore_ascii_case(text);
            Player::BOTH
                .into_iter()
                .find(named)
                .ok_or("it is player1 or player2")
        };
        if let Some(kind) = self.optional("bot", Name::new)? {
            let seed = self.optional("seed", whole_number)?.unwrap_or(0);
            record.bot = Some(BotSeat {
                kind,
                side: self.required("bot-side", side)?,
                seed,
            });
        }
        Ok(record)
    }

    fn game(&self) -> Result<Game, ReadError> {
        let size = |key| self.required(key, whole_number);
        let rules =
            Rules::new(size("columns")?, size("rows")?, size("connect")?).map_err(|error| {
                let key = match error {
                    RulesError::Columns(_) => "columns",
                    RulesError::Rows(_) => "rows",
                    RulesError::Connect { .. } => "connect",
                };
                ReadError::at(self.line(key).map_or(self.end, |line| line.number), error)
            })?;
        let mut game =
            notation::play(Game::new(rules), &[self.line("moves")?], Numbering::FromOne)?;
        if let Ok(undone) = self.line("undone") {
            let played = game.moves().len();
            game = notation::play(game, &[undone], Numbering::FromOne)?;
            while game.moves().len() > played {
                game.undo();
            }
        }
        Ok(game)
    }
}

fn whole_number<T: std::str::FromStr>(text: &str) -> Result<T, &'static str> {
    text.parse().map_err(|_| "it is a whole number")
}
