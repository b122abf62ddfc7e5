//! The lines of a saved file that hold its [`Clock`].

use std::time::Duration;

use super::fields::Fields;
use super::file_text::FileText;
use crate::record::clock::{Clock, TimeControl, parse_digits, parse_minutes_and_seconds};
use crate::record::ending::Ending;
use crate::record::error::ReadError;
use crate::rules::Player;

const TIME_KEYS: [&str; 2] = ["player1-time", "player2-time"];
/// Far past what the longest game can gain, since moves that are taken back may gain time again.
const MOST_LEFT: Duration = Duration::from_secs(100 * 60 * 60);

pub fn write(file: &mut FileText, clock: Clock) {
    file.add("clock", clock.control);
    for (key, left) in TIME_KEYS.into_iter().zip(clock.left) {
        let minutes = left.as_secs() / 60;
        let seconds = left.as_secs() % 60;
        let millis = left.subsec_millis();
        file.add(key, format_args!("{minutes}:{seconds:02}.{millis:03}"));
    }
}

pub fn read(fields: &Fields, ending: Option<Ending>) -> Result<Option<Clock>, ReadError> {
    let Some(control) = fields.optional("clock", str::parse)? else {
        fields.refuse_without("clock", &TIME_KEYS)?;
        return Ok(None);
    };
    let mut clock = Clock::new(control);
    for player in Player::BOTH {
        let has_run_out = ending == Some(Ending::OutOfTime(player));
        let parse = |text: &str| time_left(text, control, has_run_out);
        clock.left[player.index()] = fields.required(TIME_KEYS[player.index()], parse)?;
    }
    Ok(Some(clock))
}

fn time_left(
    text: &str,
    control: TimeControl,
    has_run_out: bool,
) -> Result<Duration, &'static str> {
    let left = parse_time(text).ok_or("write minutes and seconds, like 2:41 or 2:41.350")?;
    if left > MOST_LEFT || (left > control.base() && control.increment().is_zero()) {
        return Err("that is more than this clock can give");
    }
    if has_run_out && !left.is_zero() {
        return Err("a player who lost on time has 0:00 left");
    }
    Ok(left)
}

fn parse_time(text: &str) -> Option<Duration> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, "0"));
    // `2.5` could be minutes or seconds.
    if !whole.contains(':') || fraction.len() > 3 {
        return None;
    }
    let seconds = parse_minutes_and_seconds(whole)?;
    let millis = parse_digits(&format!("{fraction:0<3}"))?;
    Some(Duration::from_secs(seconds) + Duration::from_millis(millis))
}
