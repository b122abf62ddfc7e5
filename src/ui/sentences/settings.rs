//! The set-up, and changes to it.

use connect4::record::Record;
use connect4::rules::Rules;

use super::game::rules;
use super::times::time_control;
use super::voice::Voice;
use crate::repl::{Place, Setting, auto};

/// What holds now that `setting` has been made.
pub fn setting_made(setting: &Setting, record: &Record, voice: Voice) -> String {
    match setting {
        Setting::Name(place, name)
            if record
                .bot
                .as_ref()
                .is_some_and(|bot| bot.side == place.side(record)) =>
        {
            format!("The bot is called {name}. For a person there, type vs human.")
        }
        Setting::Name(Place::P1, name) => format!("The first player is {name}."),
        Setting::Name(Place::P2, name) => format!("The second player is {name}."),
        Setting::Opponent(_) => match auto::level(record) {
            Some(level) => format!("{} It starts at {level}.", pairing(record)),
            None => pairing(record),
        },
        Setting::Size(_) | Setting::Connect(_) => board(record, voice),
        Setting::FirstTo(_) => series(record),
        Setting::Clock(_) => clock(record),
        Setting::Discs(_) => discs(record),
        Setting::Position { .. } if record.game.rules() == Rules::STANDARD => {
            "The position is set up.".into()
        }
        Setting::Position { .. } => format!("The position is set up. {}", board(record, voice)),
    }
}

/// All of it, a sentence for each part.
pub fn settings(record: &Record, voice: Voice) -> [String; 5] {
    [
        pairing(record),
        board(record, voice),
        series(record),
        clock(record),
        discs(record),
    ]
}

fn pairing(record: &Record) -> String {
    let [first, second] = Place::BOTH.map(|place| record.name(place.side(record)));
    format!("{first} plays {second}.")
}

fn board(record: &Record, voice: Voice) -> String {
    format!("The game is {}.", rules(record.game.rules(), voice))
}

fn series(record: &Record) -> String {
    match record.series.and_then(|series| series.first_to) {
        Some(wins) => format!("The series is first to {wins}."),
        None => "The score runs on with no end.".into(),
    }
}

fn clock(record: &Record) -> String {
    match record.clock {
        Some(clock) => format!("Each side has {}.", time_control(clock.control)),
        None => "There is no clock.".into(),
    }
}

fn discs(record: &Record) -> String {
    let Some(series) = record.series else {
        return String::new();
    };
    let [first, second] = Place::BOTH.map(|place| {
        let side = place.side(record);
        format!("{} is {}", record.name(side), series.colours[side.index()])
    });
    format!("{first}, and {second}.")
}
