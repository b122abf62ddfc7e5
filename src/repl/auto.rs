//! `auto`: the numbered level that suits a person's results. Its saved kind is like `auto level-3`.

use connect4::bots::Level;
use connect4::record::{Name, Record};

pub const NAME: &str = "auto";

/// `None` if the opponent is not `auto`.
pub fn level(record: &Record) -> Option<Level> {
    let kind = record.bot.as_ref()?.kind.as_str();
    let level = kind.strip_prefix(NAME)?.trim().parse().ok()?;
    Level::NUMBERED.contains(&level).then_some(level)
}

pub fn kind(level: Level) -> String {
    format!("{NAME} {level}")
}

pub fn set_level(record: &mut Record, level: Level) {
    if let (Some(bot), Ok(kind)) = (&mut record.bot, Name::new(&kind(level))) {
        bot.kind = kind;
    }
}

/// The level for the game after this one, as it stands.
pub fn next_level(record: &Record) -> Option<Level> {
    let level = level(record)?;
    let person = record.bot.as_ref()?.side.other();
    let counts = record.setup == 0 && record.series.is_none_or(|series| !series.is_retry);
    Some(if counts {
        level.after_game(record.status(), person)
    } else {
        level
    })
}
