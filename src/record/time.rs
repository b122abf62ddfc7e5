use std::fmt;
use std::time::{SystemTime, UNIX_EPOCH};

const DAY: i64 = 86_400;

/// A moment, to the second, and the time zone in which it was seen. Prints as RFC 3339.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Timestamp {
    unix_seconds: i64,
    utc_offset_minutes: i64,
}

impl Timestamp {
    /// The present, in local time on Unix and in UTC elsewhere.
    pub fn now() -> Timestamp {
        SystemTime::now().into()
    }

    /// Like `2026-12-25 14:03`, as the clock showed it.
    pub fn to_minute(self) -> String {
        let [year, month, day, hour, minute, _] = self.fields();
        format!("{year:04}-{month:02}-{day:02} {hour:02}:{minute:02}")
    }

    /// Reads RFC 3339, or only its start: a date, or a date and a time in UTC.
    pub(super) fn parse(text: &str) -> Option<Timestamp> {
        let (date, time) = text.split_once(['T', ' ']).unwrap_or((text, "00:00"));
        let (time, zone) = time.split_at(time.find(['Z', '+', '-']).unwrap_or(time.len()));
        let numbers = |text: &str, separator| -> Option<Vec<i64>> {
            text.split(separator)
                .map(|n| n.trim().parse::<u16>().ok().map(i64::from))
                .collect()
        };
        let [year @ 1..=9999, month @ 1..=12, day] = numbers(date, '-')?[..] else {
            return None;
        };
        let seconds = match numbers(time, ':')?[..] {
            [hour @ 0..24, minute @ 0..60] => hour * 3600 + minute * 60,
            [hour @ 0..24, minute @ 0..60, second @ 0..60] => hour * 3600 + minute * 60 + second,
            _ => return None,
        };
        let utc_offset_minutes = match zone.split_at_checked(1) {
            None | Some(("Z", "")) => 0,
            Some((sign, offset)) => match numbers(offset, ':')?[..] {
                [hours @ 0..24, minutes @ 0..60] if sign == "-" => -(hours * 60 + minutes),
                [hours @ 0..24, minutes @ 0..60] if sign == "+" => hours * 60 + minutes,
                _ => return None,
            },
        };
        let days = days_before(year, month) + day - 1;
        let unix_seconds = days * DAY + seconds - utc_offset_minutes * 60;
        let stamp = Timestamp {
            unix_seconds,
            utc_offset_minutes,
        };
        (stamp.fields()[..3] == [year, month, day]).then_some(stamp)
    }

    /// Year, month, day, hour, minute and second on the local clock.
    fn fields(self) -> [i64; 6] {
        let local = self.unix_seconds + self.utc_offset_minutes * 60;
        let (days, second) = (local.div_euclid(DAY), local.rem_euclid(DAY));
        let mut year = 1971 + (days * 400).div_euclid(146_097);
        while days_before(year, 1) > days {
            year -= 1;
        }
        let month = (1..=12)
            .rfind(|&month| days_before(year, month) <= days)
            .unwrap_or(1);
        let day = days - days_before(year, month) + 1;
        [
            year,
            month,
            day,
            second / 3600,
            second / 60 % 60,
            second % 60,
        ]
    }
}

/// Days from the start of 1970 to the start of a month.
fn days_before(year: i64, month: i64) -> i64 {
    const LENGTHS: [i64; 12] = [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
    let leap_days_through = |year: i64| year / 4 - year / 100 + year / 400;
    let leap_days = leap_days_through(year - i64::from(month <= 2)) - leap_days_through(1969);
    (year - 1970) * 365 + leap_days + LENGTHS[..month as usize - 1].iter().sum::<i64>()
}

impl From<SystemTime> for Timestamp {
    fn from(time: SystemTime) -> Timestamp {
        const END_OF_9998: u64 = 253_370_764_799;
        let since = time.duration_since(UNIX_EPOCH).unwrap_or_default();
        let unix_seconds = since.as_secs().min(END_OF_9998) as i64;
        Timestamp {
            unix_seconds,
            utc_offset_minutes: local_offset_seconds(unix_seconds) / 60,
        }
    }
}

#[cfg(unix)]
fn local_offset_seconds(unix_seconds: i64) -> i64 {
    let time = unix_seconds as _;
    // SAFETY: only the C library knows the time zone. Zero is a valid `tm`, and stays if this
    // fails.
    let fields = unsafe {
        let mut fields: libc::tm = std::mem::zeroed();
        libc::localtime_r(&time, &mut fields);
        fields
    };
    fields.tm_gmtoff as _
}

#[cfg(not(unix))]
fn local_offset_seconds(_: i64) -> i64 {
    0
}

impl fmt::Display for Timestamp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [year, month, day, hour, minute, second] = self.fields();
        let sign = if self.utc_offset_minutes < 0 {
            '-'
        } else {
            '+'
        };
        let offset = self.utc_offset_minutes.abs();
        write!(
            f,
            "{year:04}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}"
        )?;
        write!(f, "{sign}{:02}:{:02}", offset / 60, offset % 60)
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
    fn days_that_do_not_exist_are_refused() {
        for text in [
            "2100-02-29",
            "2026-04-31",
            "2026-13-01",
            "2026-01-00",
            "2026-01-01T24:00",
        ] {
            assert_eq!(Timestamp::parse(text), None, "{text}");
        }
    }
}
