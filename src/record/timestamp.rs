//! The date of a saved game.

use std::str::FromStr;
use std::sync::LazyLock;
use std::time::{SystemTime, UNIX_EPOCH};
use std::{env, fmt, fs};

use jiff::SignedDuration;
use jiff::civil::{self, Date, DateTime, Time};
use jiff::tz::TimeZone;

const EPOCH: DateTime = civil::datetime(1970, 1, 1, 0, 0, 0, 0);
static LOCAL_ZONE: LazyLock<TimeZone> = LazyLock::new(local_zone);

/// A moment, to the second, and the time zone in which it was seen. Prints as RFC 3339.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Timestamp {
    // Not a `jiff::Timestamp`, which ends a day before the last date that RFC 3339 allows.
    unix_seconds: i64,
    utc_offset_minutes: i64,
}

impl Timestamp {
    /// The present, in local time.
    pub fn now() -> Timestamp {
        SystemTime::now().into()
    }

    /// Since 1970.
    #[doc(hidden)]
    pub fn seconds(self) -> i64 {
        self.unix_seconds
    }

    /// Like `2026-12-25 14:03`, as the clock showed it.
    pub fn to_minute(self) -> String {
        self.local().strftime("%Y-%m-%d %H:%M").to_string()
    }

    /// Reads RFC 3339, or only its start: a date, or a date and a time in UTC. Files edited by hand
    /// may leave out leading zeros, which jiff's parser would refuse.
    pub(super) fn parse(text: &str) -> Option<Timestamp> {
        let (date, rest) = text.split_once(['T', 't', ' ']).unwrap_or((text, "00:00"));
        let (time, zone) = rest.split_at(rest.find(['Z', 'z', '+', '-']).unwrap_or(rest.len()));
        let local = parse_date(date)?.to_datetime(parse_time(time)?);
        let utc_offset_minutes = parse_offset_minutes(zone)?;
        Some(Timestamp {
            unix_seconds: local.duration_since(EPOCH).as_secs() - utc_offset_minutes * 60,
            utc_offset_minutes,
        })
    }

    /// What the local clock showed.
    fn local(self) -> DateTime {
        let seconds = self.unix_seconds + self.utc_offset_minutes * 60;
        EPOCH.saturating_add(SignedDuration::from_secs(seconds))
    }
}

fn parse_date(text: &str) -> Option<Date> {
    let [year, month, day] = numbers::<i16>(text, '-')?[..] else {
        return None;
    };
    Date::new(year, month.try_into().ok()?, day.try_into().ok()?).ok()
}

/// Drops the fraction of a second, and takes a leap second for the one before it.
fn parse_time(text: &str) -> Option<Time> {
    let (whole, fraction) = match text.trim_end().split_once('.') {
        Some((whole, fraction)) => (whole, Some(fraction)),
        None => (text, None),
    };
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    match numbers(whole, ':')?[..] {
        [hour, minute] if fraction.is_none() => Time::new(hour, minute, 0, 0).ok(),
        [hour, minute, second @ 0..=60] if fraction.is_none_or(is_digits) => {
            Time::new(hour, minute, second.min(59), 0).ok()
        }
        _ => None,
    }
}

fn parse_offset_minutes(text: &str) -> Option<i64> {
    let (sign, size) = match text.split_at_checked(1) {
        None | Some(("Z" | "z", "")) => return Some(0),
        Some(("+", size)) => (1, size),
        Some(("-", size)) => (-1, size),
        Some(_) => return None,
    };
    match numbers::<u8>(size, ':')?[..] {
        [hours @ 0..24, minutes @ 0..60] => {
            Some(sign * (i64::from(hours) * 60 + i64::from(minutes)))
        }
        _ => None,
    }
}

fn numbers<T: FromStr>(text: &str, separator: char) -> Option<Vec<T>> {
    text.split(separator)
        .map(|number| number.trim().parse().ok())
        .collect()
}

impl From<SystemTime> for Timestamp {
    fn from(time: SystemTime) -> Timestamp {
        const END_OF_9998: SignedDuration = SignedDuration::from_secs(253_370_764_799);
        let since = time.duration_since(UNIX_EPOCH).unwrap_or_default();
        let since = since.min(END_OF_9998.unsigned_abs());
        let moment = jiff::Timestamp::UNIX_EPOCH + since;
        Timestamp {
            unix_seconds: moment.as_second(),
            utc_offset_minutes: i64::from(LOCAL_ZONE.to_offset(moment).seconds() / 60),
        }
    }
}

fn local_zone() -> TimeZone {
    // `TimeZone::system` first lists every zone on the disk, which would hold up the first move.
    if env::var_os("TZ").is_none()
        && let Ok(bytes) = fs::read("/etc/localtime")
        && let Ok(zone) = TimeZone::tzif("local", &bytes)
    {
        return zone;
    }
    TimeZone::system()
}

impl fmt::Display for Timestamp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let local = self.local().strftime("%Y-%m-%dT%H:%M:%S");
        let sign = if self.utc_offset_minutes < 0 {
            '-'
        } else {
            '+'
        };
        let offset = self.utc_offset_minutes.abs();
        write!(f, "{local}{sign}{:02}:{:02}", offset / 60, offset % 60)
    }
}

#[cfg(test)]
mod tests {
    use super::Timestamp;

    #[test]
    fn known_moments_read_and_print() {
        for (text, unix_seconds) in [
            ("1970-01-01T00:00:00+00:00", 0),
            ("2000-02-29T23:59:59+00:00", 951_868_799),
            ("2026-12-31T22:00:00-05:30", 1_798_774_200),
            ("2100-03-01T01:00:00+01:00", 4_107_542_400),
        ] {
            let stamp = Timestamp::parse(text).unwrap();
            assert_eq!(
                (stamp.unix_seconds, stamp.to_string().as_str()),
                (unix_seconds, text)
            );
        }
    }

    #[test]
    fn moments_that_do_not_exist_are_refused() {
        for text in [
            "2100-02-29",
            "2026-04-31",
            "2026-13-01",
            "2026-01-00",
            "2026-01-01T24:00",
            "2026-01-01T10:00:61",
            "2026-01-01T10:00.5",
            "2026-01-01T10:00:00.",
            "2026-01-01T10:00:00+24:00",
        ] {
            assert_eq!(Timestamp::parse(text), None, "{text}");
        }
    }
}
