//! The assist: whom it watches over, and the moves that it holds back.

use connect4::coach::Oversight;
use connect4::record::{Assist, Name, Record};
use connect4::rules::{Player, Status};

use super::opening;
use super::players::{Place, PlayerKind};
use super::request::Task;
use super::series;
use super::setting::{OFF, SettingError};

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

impl AssistChoice {
    pub fn parse(text: &str) -> AssistChoice {
        match text.trim().to_lowercase().as_str() {
            OFF => AssistChoice::Off,
            "auto" => AssistChoice::Auto,
            _ => AssistChoice::For(text.trim().to_owned()),
        }
    }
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

pub fn choose(record: &mut Record, choice: &AssistChoice, fresh: u32) -> Result<(), SettingError> {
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

fn read(text: &str, record: &Record) -> Result<Assist, SettingError> {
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
            Err(SettingError::AssistedBot)
        }
        assist => assist.ok_or(SettingError::Assist),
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

/// What the assist knows of this turn.
#[derive(Default)]
pub struct Lookout {
    /// At this step, for each column that has not been held back yet.
    oversights: Option<(u8, Vec<Option<Oversight>>)>,
    is_holding: bool,
}

impl Lookout {
    /// The mover's moves wait until it is done.
    pub fn task(&self, record: &Record) -> Option<Task> {
        let Assist { side, step } = of(record)?;
        let is_due = side == record.game.turn()
            && PlayerKind::to_move(record) == Some(PlayerKind::Person)
            && opening::stage(record).is_none();
        let is_done = self
            .oversights
            .as_ref()
            .is_some_and(|(done, _)| *done == step);
        (is_due && !is_done).then(|| Task::LookOut(record.game.clone(), step))
    }

    pub fn receive(&mut self, oversights: Vec<Option<Oversight>>, record: &Record) {
        self.oversights = of(record).map(|assist| (assist.step, oversights));
    }

    /// Each column is held back only once.
    pub fn hold_back(&mut self, column: usize, record: &Record) -> Option<Oversight> {
        of(record).filter(|assist| assist.side == record.game.turn())?;
        let oversight = self.oversights.as_mut()?.1.get_mut(column)?.take()?;
        self.is_holding = true;
        Some(oversight)
    }

    /// From a move held back until one is played, the clocks stand still.
    pub fn is_holding(&self) -> bool {
        self.is_holding
    }
}
