//! The lines of a saved file that hold its [`Series`].

use std::num::NonZeroU32;

use super::fields::{Fields, side, whole_number, yes_or_no};
use super::file_text::FileText;
use super::syntax::side_name;
use crate::record::colour::Colour;
use crate::record::error::ReadError;
use crate::record::series::Series;

const WINS_KEYS: [&str; 2] = ["player1-wins", "player2-wins"];
const COLOUR_KEYS: [&str; 2] = ["player1-colour", "player2-colour"];
const OTHER_KEYS: [&str; 4] = ["first-to", "draws", "p1-side", "retry"];

pub fn write(file: &mut FileText, series: Series) {
    file.add("series", series.id);
    if let Some(first_to) = series.first_to {
        file.add("first-to", first_to);
    }
    for (key, wins) in WINS_KEYS.into_iter().zip(series.wins) {
        file.add(key, wins);
    }
    file.add("draws", series.draws);
    for (key, colour) in COLOUR_KEYS.into_iter().zip(series.colours) {
        file.add(key, colour);
    }
    file.add("p1-side", side_name(series.p1));
    if series.is_retry {
        file.add("retry", "yes");
    }
}

pub fn read(fields: &Fields) -> Result<Option<Series>, ReadError> {
    let Some(id) = fields.optional("series", whole_number)? else {
        for keys in [&WINS_KEYS[..], &COLOUR_KEYS, &OTHER_KEYS] {
            fields.refuse_without("series", keys)?;
        }
        return Ok(None);
    };
    let usual = Series::new(id);
    let first_to = fields.optional("first-to", first_to)?;
    let is_retry = fields.optional("retry", yes_or_no)?.unwrap_or(false);
    // A retry may come after the game that decided the series.
    let limit = if is_retry { None } else { first_to };
    let wins = |key| fields.optional(key, |text| earlier_wins(text, limit));
    Ok(Some(Series {
        id,
        first_to,
        wins: [
            wins(WINS_KEYS[0])?.unwrap_or(0),
            wins(WINS_KEYS[1])?.unwrap_or(0),
        ],
        draws: fields.optional("draws", whole_number)?.unwrap_or(0),
        colours: colours(fields, usual.colours)?,
        p1: fields.optional("p1-side", side)?.unwrap_or(usual.p1),
        is_retry,
    }))
}

fn first_to(text: &str) -> Result<NonZeroU32, String> {
    match text.parse::<NonZeroU32>() {
        Ok(wins) if wins.get() <= Series::MAX_FIRST_TO => Ok(wins),
        _ => Err(format!("it is from 1 to {}", Series::MAX_FIRST_TO)),
    }
}

fn earlier_wins(text: &str, first_to: Option<NonZeroU32>) -> Result<u32, String> {
    let wins = whole_number(text)?;
    match first_to {
        Some(first_to) if wins >= first_to.get() => Err(format!(
            "a series that is first to {first_to} would have been over before this game"
        )),
        _ => Ok(wins),
    }
}

fn colours(fields: &Fields, usual: [Colour; 2]) -> Result<[Colour; 2], ReadError> {
    let [first_key, second_key] = COLOUR_KEYS;
    let first = fields.optional(first_key, str::parse)?;
    let second = fields.optional(second_key, str::parse)?;
    let colours = [first.unwrap_or(usual[0]), second.unwrap_or(usual[1])];
    if colours[0] == colours[1] {
        let key = if second.is_some() {
            second_key
        } else {
            first_key
        };
        let cause = format!("the players cannot both be {}", colours[0]);
        return Err(fields.error_at(key, cause));
    }
    Ok(colours)
}
