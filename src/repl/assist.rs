//! The assist: whom it watches over, and at which step. `coaching` holds the moves back.

use connect4::record::{Assist, Name, Record};
use connect4::rules::{Player, Status};

use super::players::{Place, PlayerKind};
use super::series;

/// For two who have never had an assist, `auto` starts by this many of their results.
pub const RESULTS_HEEDED: usize = 3;

/// What can follow the word `assist`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum AssistChoice {
    Off,
    Auto,
    /// A person and perhaps a step. Only the game can tell whether `Player 2` is both.
    For(String),
}

pub fn of(record: &Record) -> Option<Assist> {
    record.series?.assist
}

pub fn is_auto(record: &Record) -> bool {
    record.series.is_some_and(|series| series.is_assist_auto)
}

/// A bot never has one.
pub fn set(record: &mut Record, assist: Option<Assist>) {
    let assist = assist.filter(|assist| PlayerKind::of(record, assist.side) != PlayerKind::Bot);
    if let Some(series) = &mut record.series {
        series.assist = assist;
    }
}

pub fn choose(record: &mut Record, choice: &AssistChoice, fresh: u32) -> Result<(), AssistError> {
    let assist = match choice {
        AssistChoice::Off => None,
        AssistChoice::Auto if is_auto(record) => of(record),
        AssistChoice::Auto => by_the_score(record),
        AssistChoice::For(text) => Some(read(text, record)?),
    };
    series::join(record, fresh).is_assist_auto = *choice == AssistChoice::Auto;
    set(record, assist);
    Ok(())
}

fn read(text: &str, record: &Record) -> Result<Assist, AssistError> {
    let side = |text: &str| {
        let name = Name::new(text.trim_matches([' ', ',', '"', '\''])).ok()?;
        let is_meant = |place: &Place| {
            name.folded() == place.word() || record.name(place.side(record)).is_same_as(&name)
        };
        Some(Place::BOTH.into_iter().find(is_meant)?.side(record))
    };
    let with_step = || {
        let (person, step) = text.rsplit_once([',', ' '])?;
        Assist::new(side(person)?, step.parse().ok()?)
    };
    match side(text).map_or_else(with_step, |side| Assist::new(side, 1)) {
        Some(assist) if PlayerKind::of(record, assist.side) == PlayerKind::Bot => {
            Err(AssistError::Bot)
        }
        assist => assist.ok_or(AssistError::Unreadable),
    }
}

/// Until the session has looked at the saved games, if there are any.
fn by_the_score(record: &Record) -> Option<Assist> {
    let behind = Player::BOTH
        .into_iter()
        .min_by_key(|&side| record.wins(side))?;
    let gap = record.wins(behind.other()) - record.wins(behind);
    Assist::new(behind, gap.min(RESULTS_HEEDED as u32) as u8)
}

/// For the game after this one as it stands, by this one's sides.
pub fn next(record: &Record) -> Option<Assist> {
    let counts = is_auto(record) && !series::is_retry(record);
    let result = if counts {
        record.status()
    } else {
        Status::InProgress
    };
    let next = Assist::after(of(record), result);
    next.filter(|assist| PlayerKind::of(record, assist.side) != PlayerKind::Bot)
}

/// Each says what is allowed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum AssistError {
    #[error(
        "an assist is for p1, p2 or a player's name, with a step from 1 to {}, as in p2,1; or auto, or off",
        Assist::TOP_STEP
    )]
    Unreadable,
    #[error("an assist is for a person, and that is the bot")]
    Bot,
}
