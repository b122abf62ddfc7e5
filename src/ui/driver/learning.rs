//! Puzzles and `auto`, as far as they need the disk and the calendar.

use connect4::bots::Level;
use connect4::coach::Difficulty;
use connect4::record::{Name, Record, Store};
use connect4::rules::{Game, Player, Rules};

use crate::repl::{Origin, PlayedSide, PuzzleOrder, PuzzleSupply, Seat, auto, configure, series};
use crate::ui::progress_file::{Person, Progress};
use crate::ui::saved_games::{self, NO_FOLDER};

pub struct Learning {
    store: Option<Store>,
    /// Progress is kept when games are.
    is_kept: bool,
    /// What went wrong and has not been told yet.
    trouble: Option<String>,
    counted: Option<Counted>,
}

/// The latest result against `auto` that moved someone's level.
struct Counted {
    game: Game,
    played_at: Level,
    level_before: Level,
}

impl Learning {
    pub fn new(store: Option<Store>, is_kept: bool) -> Learning {
        Learning {
            store,
            is_kept,
            trouble: None,
            counted: None,
        }
    }

    pub fn take_trouble(&mut self) -> Option<String> {
        self.trouble.take()
    }

    /// Someone who has given no name gets the missed wins of everyone who played here.
    pub fn supply(&mut self, order: PuzzleOrder, name: &Name) -> Result<PuzzleSupply, String> {
        let mut games = Vec::new();
        if order.origin == Origin::Mine {
            let files = self.store.as_ref().ok_or(NO_FOLDER)?.list();
            let files = files.map_err(|error| format!("cannot list the saved games: {error}"))?;
            for game in files.into_iter().filter_map(saved_games::readable) {
                games.extend(sides_played(&game.record, name));
            }
        }
        let today = jiff::Zoned::now().date();
        Ok(PuzzleSupply::new(
            order,
            self.person(name).difficulty(),
            today,
            games,
            fastrand::u64(..),
        ))
    }

    pub fn remember_puzzle(
        &mut self,
        name: &Name,
        is_solved: bool,
        difficulty: Option<Difficulty>,
    ) {
        self.remember(name, |person| {
            person.puzzles_solved = person.puzzles_solved.saturating_add(is_solved.into());
            if let Some(difficulty) = difficulty {
                person.set_difficulty(difficulty);
            }
        });
    }

    /// If the opponent is `auto`, it takes the level that the person has reached.
    pub fn recall_level(&mut self, record: &mut Record) {
        if auto::level(record).is_some() {
            let level = self.person(configure::persons_name(record)).level();
            auto::set_level(record, level);
        }
    }

    /// After a game against `auto`, and again if its end is taken back.
    pub fn remember_level(&mut self, record: &Record) {
        let Some((played_at, next)) = auto::level(record).zip(auto::next_level(record)) else {
            return;
        };
        if series::is_retry(record) {
            return;
        }
        let name = configure::persons_name(record);
        if Seat::to_move(record).is_none() {
            let level_before = self.person(name).level_reached().unwrap_or(played_at);
            // A game at another level, such as an old one resumed, can only raise it.
            if played_at == level_before || next > played_at.max(level_before) {
                self.remember(name, |person| person.set_level(next));
                self.counted = Some(Counted {
                    game: record.game.clone(),
                    played_at,
                    level_before,
                });
            }
        } else if let Some(counted) = self.counted.take()
            && counted.played_at == played_at
            && counted.game.moves().starts_with(record.game.moves())
        {
            self.remember(name, |person| person.set_level(counted.level_before));
        }
    }

    fn person(&mut self, name: &Name) -> Person {
        match self.store.as_ref().map(Progress::read) {
            Some(Ok(progress)) => progress.of(name),
            Some(Err(error)) => {
                self.trouble = Some(error);
                Person::default()
            }
            None => Person::default(),
        }
    }

    fn remember(&mut self, name: &Name, change: impl FnOnce(&mut Person)) {
        let result = match &self.store {
            _ if !self.is_kept => Ok(()),
            Some(store) => Progress::update(store, |progress| change(progress.entry(name))),
            None => Err(NO_FOLDER.into()),
        };
        if let Err(error) = result {
            self.trouble = Some(error);
        }
    }
}

fn sides_played(record: &Record, name: &Name) -> Vec<PlayedSide> {
    if record.game.rules() != Rules::STANDARD || series::is_retry(record) {
        return Vec::new();
    }
    let is_theirs = |&side: &Player| {
        Seat::of(record, side) == Seat::Person
            && (configure::is_default(name) || record.name(side) == name)
    };
    let played = |side| PlayedSide {
        game: record.game.clone(),
        side,
        setup: record.setup,
    };
    Player::BOTH
        .into_iter()
        .filter(is_theirs)
        .map(played)
        .collect()
}
