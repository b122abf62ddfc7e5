//! Clocks, dates and lengths of time.

use std::time::Duration;

use connect4::record::{Record, TimeControl, Timestamp};
use connect4::rules::Player;

use super::Voice;
use crate::words::count;

/// With less than this left, a clock shows tenths.
pub const NEAR_THE_END: Duration = Duration::from_secs(20);

/// `35 ns`, `4.20 us`, `17.3 ms`, `1.05 s`.
pub fn duration(time: Duration) -> String {
    let seconds = time.as_secs_f64();
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "us")];
    let Some((size, unit)) = units.into_iter().find(|&(size, _)| seconds >= size) else {
        return format!("{} ns", time.as_nanos());
    };
    let amount = seconds / size;
    let decimals = usize::from(amount < 100.0) + usize::from(amount < 10.0);
    format!("{amount:.decimals$} {unit}")
}

/// `2:41`, and near the end `0:09.4`. It rounds up, so that only a fallen flag shows zero.
pub fn clock_face(left: Duration) -> String {
    let tenths = left.as_millis().div_ceil(100);
    if tenths < NEAR_THE_END.as_millis() / 100 {
        return format!("0:{:02}.{}", tenths / 10, tenths % 10);
    }
    let seconds = tenths.div_ceil(10);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// How long a running clock goes on showing the same.
pub fn until_face_changes(left: Duration) -> Duration {
    let step = if left <= NEAR_THE_END {
        100_000
    } else {
        1_000_000
    };
    Duration::from_micros((left.as_micros() % step) as u64) + Duration::from_millis(1)
}

/// Both clocks, as of the last event.
pub fn clocks(record: &Record, voice: Voice) -> Option<String> {
    let clock = record.clock?;
    let [first, second] = Player::BOTH.map(|player| {
        let left = clock.left[player.index()];
        let left = voice.choose(clock_face(left), in_words(left));
        format!("{} has {left}", record.name(player))
    });
    Some(format!("Time left: {first}, and {second}."))
}

/// `3 minutes, plus 2 seconds a move`.
pub fn time_control(control: TimeControl) -> String {
    let base = in_words(control.base());
    if control.increment().is_zero() {
        base
    } else {
        format!("{base}, plus {} a move", in_words(control.increment()))
    }
}

/// `2026-12-25 14:03`, or `25 December 2026 at 14:03`.
pub fn date(date: Timestamp, voice: Voice) -> String {
    let written = date.to_minute();
    let spoken = (voice == Voice::Spoken).then(|| written.parse::<jiff::civil::DateTime>());
    match spoken {
        Some(Ok(date)) => date.strftime("%-d %B %Y at %H:%M").to_string(),
        _ => written,
    }
}

fn in_words(time: Duration) -> String {
    let seconds = time.as_millis().div_ceil(1000) as u64;
    match (seconds / 60, seconds % 60) {
        (0, seconds) => count(seconds, "second"),
        (minutes, 0) => count(minutes, "minute"),
        (minutes, seconds) => format!("{} {}", count(minutes, "minute"), count(seconds, "second")),
    }
}
