//! The dates of saved games.

use std::time::{Duration, UNIX_EPOCH};

use connect4::record::Timestamp;

#[test]
fn known_moments_read_and_print() {
    for (text, seconds) in [
        ("1970-01-01T00:00:00+00:00", 0),
        ("1970-01-01T00:00:00-00:30", 1800),
        ("2000-02-29T23:59:59+00:00", 951_868_799),
        ("2026-12-31T22:00:00-05:30", 1_798_774_200),
        ("2100-03-01T01:00:00+01:00", 4_107_542_400),
    ] {
        let stamp: Timestamp = text.parse().unwrap();
        assert_eq!(
            (stamp.seconds(), stamp.to_string().as_str()),
            (seconds, text)
        );
    }
}

#[test]
fn moments_that_do_not_exist_are_refused() {
    for text in [
        "",
        "2100-02-29",
        "2026-04-31",
        "2026-13-01",
        "2026-01-00",
        "-000001-01-01",
        "2026-01-01T24:00",
        "2026-01-01T10:00:61",
        "2026-01-01T10:00.5",
        "2026-01-01T10:00:00.",
        "2026-01-01T10:00:00+24:00",
    ] {
        assert!(text.parse::<Timestamp>().is_err(), "{text}");
    }
}

#[test]
fn whatever_the_clock_says_can_be_read_back() {
    let ages = Duration::from_secs(300_000_000_000);
    let extremes = [UNIX_EPOCH - Duration::from_secs(1), UNIX_EPOCH + ages];
    for stamp in extremes
        .map(Timestamp::from)
        .into_iter()
        .chain([Timestamp::now()])
    {
        assert_eq!(stamp.to_string().parse(), Ok(stamp));
    }
}
