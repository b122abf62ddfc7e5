//! Endings, series and clocks, and the format that saves them.

use std::time::Duration;

use connect4::record::{Clock, Ending, Reader, TimeControl};
use connect4::rules::Player;

use super::{RETRY_SAMPLE, SAMPLE, SERIES_SAMPLE, TIME_SAMPLE, refusal};
use crate::support::{Sandbox, assert_has, output};

#[test]
fn the_samples_of_format_2_open_whole() {
    let [playing, flagged, retry] = [SERIES_SAMPLE, TIME_SAMPLE, RETRY_SAMPLE].map(|sample| {
        let record = Reader::default().parse(sample).unwrap();
        let sorted = |text: &str| {
            let mut lines: Vec<_> = text.lines().skip(1).map(String::from).collect();
            lines.sort();
            lines
        };
        assert_eq!(sorted(&record.to_text()), sorted(sample));
        record
    });
    let mut clock = Clock::new(["3+2".parse().unwrap(); 2]);
    clock.left = [161_350, 181_007].map(Duration::from_millis);
    assert_eq!(playing.clock, Some(clock));
    assert_eq!(playing.ending, None);

    assert_eq!(flagged.ending, Some(Ending::OutOfTime(Player::Two)));

    assert_eq!(retry.ending, Some(Ending::Resigned(Player::One)));

    for (sample, told) in [
        (
            SERIES_SAMPLE,
            "Score: Bo has 1, Åsa has 2, with 4 draws.\nFirst to 3. Åsa has match point.",
        ),
        (SERIES_SAMPLE, "Åsa is orange, and Bo is sky."),
        (TIME_SAMPLE, "Ada wins the series, 2 to 0!"),
        (
            RETRY_SAMPLE,
            "Score: Ada has 0, medium has 5.\nA retry: it does not count.",
        ),
        (
            &RETRY_SAMPLE
                .replace("wins: 5", "wins: 4294967295")
                .replace("retry: yes", ""),
            "medium has 4294967295.",
        ),
    ] {
        for file in ["elsewhere.c4", "home/here.c4"] {
            let sandbox = Sandbox::new();
            sandbox.write(file, sample);
            assert_has(
                &sandbox.output(&["resume", &file.replace("home/here.c4", "here")], "menu\n"),
                told,
            );
        }
    }
}

#[test]
fn a_file_that_contradicts_itself_names_the_line_and_the_cause() {
    for (right, wrong, line, cause) in [
        ("445", "1212121", 9, "played to its end"),
        ("draws: 0", "forfeit: crash", 9, "was forfeited"),
        (
            "ending: time",
            "ending: bored",
            9,
            "resigned, time or abandoned",
        ),
        ("ending: time", "", 8, "needs the `ending:` line"),
        ("loser: player2", "", 21, "`loser:` line is missing"),
        ("series: 7", "", 12, "needs the `series:` line"),
        ("first-to: 2", "first-to: 0", 11, "from 1 to 99"),
        ("first-to: 2", "first-to: 100", 11, "from 1 to 99"),
        ("wins: 1", "wins: 2", 12, "would have been over"),
        ("wins: 0", "wins: -1", 13, "a whole number"),
        ("yellow", "RED", 16, "cannot both have that colour"),
        ("yellow", "mauve", 16, "green, pink, white"),
        ("draws: 0", "retry: maybe", 14, "yes or no"),
        ("clock: 0:30", "clock: 0", 18, "from 0:01 to 600"),
        ("clock: 0:30", "", 19, "needs the `clock:` line"),
        ("0:12.500", "0:30.001", 19, "more than this clock"),
        ("0:12.500", "12.5", 19, "like 2:41"),
        ("0:00.000", "0:00.001", 20, "has 0:00 left"),
    ] {
        let message = Sandbox::new()
            .run(&["replay", "-"], TIME_SAMPLE.replace(right, wrong))
            .err;
        assert_has(&message, &format!("line {line}: "));
        assert_has(&message, cause);
    }
    let absurd = SERIES_SAMPLE.replace("2:41.350", "99999:00");
    assert_has(&refusal(&absurd), "more than this clock");
}

#[test]
fn a_key_is_a_title_only_above_a_format_without_it() {
    assert!(
        Reader::default()
            .parse(&format!("Clock: 5\n{SAMPLE}"))
            .is_ok()
    );
    assert_has(&refusal(&format!("Clock: 5\n{RETRY_SAMPLE}")), "line 1");
}

#[test]
fn json_takes_the_loser_from_the_result_or_the_turn() {
    let with = |more: &str| format!(r#"{{"columns":7,"rows":6,"connect":4,"moves":[4],{more}}}"#);
    let ending = |more| Reader::default().parse(&with(more)).unwrap().ending;
    assert_eq!(
        ending(r#""ending":"time""#),
        Some(Ending::OutOfTime(Player::Two))
    );
    assert_eq!(
        ending(r#""ending":"resigned","result":"player2""#),
        Some(Ending::Resigned(Player::One))
    );
    for (more, cause) in [
        (
            r#""ending":"time","result":"draw""#,
            "`result` does not match",
        ),
        (r#""ending":"time","forfeit":"crash""#, "was forfeited"),
        (r#""ending":1"#, "resigned, time or abandoned"),
    ] {
        assert_has(&refusal(&with(more)), cause);
    }
    let exported = output(&["export", "-", "--format", "json"], TIME_SAMPLE);
    assert!(exported.ends_with(",\"ending\":\"time\"}\n"));
}

#[test]
fn time_controls_read_and_print() {
    for (text, base, increment, printed) in [
        ("5", 300, 0, "5"),
        ("3+2", 180, 2, "3+2"),
        ("0:30+1", 30, 1, "0:30+1"),
        (" 5:00 + 0 ", 300, 0, "5"),
        ("0:01", 1, 0, "0:01"),
        ("600+600", 36_000, 600, "600+600"),
    ] {
        let control: TimeControl = text.parse().unwrap();
        assert_eq!(control.base(), Duration::from_secs(base));
        assert_eq!(control.increment(), Duration::from_secs(increment));
        assert_eq!(control.to_string(), printed);
    }
    let refused = ",x,0,0+5,600:01,5+601,3+,+3,3++2,-3,3:5,3:60,1.5,1:00:00,99999999999999999999";
    for text in refused.split(',') {
        assert!(text.parse::<TimeControl>().is_err(), "{text}");
    }
}

#[test]
fn set_up_moves_are_kept_and_never_outnumber_the_moves() {
    let mut record = Reader::default().parse("4453").unwrap();
    assert!(!record.to_text().contains("setup") && !record.to_json().contains("setup"));
    record.setup = 3;
    for text in [record.to_text(), record.to_json()] {
        assert_eq!(Reader::default().parse(&text).unwrap(), record);
        let too_many = text
            .replace("setup: 3", "setup: 5")
            .replace(r#""setup":3"#, r#""setup":5"#);
        let refusal = Reader::default().parse(&too_many).unwrap_err().to_string();
        assert!(refusal.ends_with("`setup` is 5, but `moves` has only 4"));
    }
    record.setup = 9;
    assert_eq!(Reader::default().parse(&record.to_text()).unwrap().setup, 4);
}
