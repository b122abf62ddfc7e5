//! `--from GAME`.

use std::ffi::OsStr;

use anyhow::Result;
use connect4::arena::Settings;

use crate::cli::errors::warn;
use crate::cli::source::Source;

const MOST_POSITIONS: usize = 100_000;

/// Sets the positions, and the rules, which a grid or a saved game gives by itself. Unless `games`
/// says otherwise, there are enough games to play each position equally often from both sides.
pub fn apply(
    settings: &mut Settings,
    source: &Source,
    from: &OsStr,
    games: Option<u64>,
) -> Result<()> {
    settings.from = source.positions(from, MOST_POSITIONS)?;
    settings.rules = settings
        .from
        .first()
        .map_or(settings.rules, |game| game.rules());
    let count = settings.from.len() as u64;
    settings.games = games.unwrap_or(settings.games.next_multiple_of(2 * count.max(1)));
    if count > 1 && settings.games < 2 * count {
        warn(format_args!(
            "it takes --games {} to play all {count} positions from both sides",
            2 * count
        ));
    }
    Ok(())
}
