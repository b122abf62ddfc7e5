//! The labelled lines with which `connect4` closes each game that it prints, above its `Moves:`.

use std::error::Error;

use super::game_record::{Ending, Fault, Record};
use super::name::Name;
use crate::rules::Player;

const SIDES: [&str; 2] = ["first player", "second player"];
/// Each names the side that lost. Beside it is the ending's name in a saved file.
const ENDINGS: [(&str, &str); 3] = [
    ("resigned", "resigned"),
    ("out of time", "time"),
    ("abandoned", "abandoned"),
];

/// What follows the label, if `line` has that one.
pub fn value<'a>(line: &'a str, label: &str) -> Option<&'a str> {
    let (written, value) = line.split_once(':')?;
    written.eq_ignore_ascii_case(label).then(|| value.trim())
}

pub fn is_label(line: &str) -> bool {
    let labels = [
        &SIDES[..],
        &ENDINGS.map(|it| it.0),
        &["rules", "set up", "forfeit"],
    ]
    .concat();
    labels.iter().any(|label| value(line, label).is_some())
}

/// Adds to a game what one line says of its players, its start or its end.
pub fn take_label(line: &str, record: &mut Record) -> Result<(), Box<dyn Error>> {
    for (side, name) in Player::BOTH.into_iter().zip(SIDES) {
        if let Some(text) = value(line, name) {
            record.players[side.index()] = Name::new(text)?;
        }
        for (label, ending) in ENDINGS {
            if value(line, label).is_some_and(|it| it.eq_ignore_ascii_case(name)) {
                record.ending = Some(Ending::parse(ending, side, &record.game, record.forfeit)?);
            }
        }
    }
    if let Some(fault) = value(line, "forfeit") {
        record.forfeit = Some(Fault::parse(&fault.replace(' ', "-"), &record.game)?);
    } else if let Some(count) = value(line, "set up") {
        record.set_setup(count.parse()?)?;
    }
    Ok(())
}
