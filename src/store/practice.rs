//! Which puzzles someone has met, and when those that they got wrong come back.

use std::collections::{BTreeMap, HashSet, VecDeque};

use connect4::coach::Goal;
use connect4::record::move_string;
use connect4::rules::{Game, Rules};
use jiff::civil::Date;
use jiff::{Span, ToSpan};
use serde::{Deserialize, Serialize};

use crate::evening::checksum;

/// The days until a puzzle comes back, after a slip and after each time that it was right since.
const GAPS: [u8; 4] = [1, 3, 7, 21];
/// These keep the file small. The oldest keys go first, and the drills that have stuck.
const MOST_KEYS: usize = 2000;
const MOST_DRILLS: usize = 300;

/// A position to be set as a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Drill {
    pub game: Game,
    pub goal: Goal,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Drills {
    pub due: VecDeque<Drill>,
    /// The moves of those that come back on a later day, or have stuck.
    pub resting: Vec<Vec<usize>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PuzzleResult {
    /// It is told at once, as the person may not stay to the end.
    Slip,
    GivenUp,
    Solved {
        is_flawless: bool,
        is_from_a_game: bool,
    },
}

/// What a puzzle is remembered by.
pub fn puzzle_key(game: &Game) -> u32 {
    checksum(&game.board().to_string())
}

/// A person's part of the progress file.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Practice {
    /// Puzzles by their keys, between spaces.
    #[serde(skip_serializing_if = "String::is_empty")]
    tried: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    solved: String,
    /// By their moves.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    drills: BTreeMap<String, Schedule>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Schedule {
    #[serde(flatten)]
    goal: Goal,
    /// How often it has been right since the last slip.
    streak: usize,
    /// `None` once it has stuck.
    due: Option<String>,
}

impl Schedule {
    fn new(goal: Goal, streak: usize, today: Date) -> Schedule {
        let after = |gap: Span| today.saturating_add(gap).to_string();
        let due = GAPS.get(streak).map(|&days| after(i32::from(days).days()));
        Schedule { goal, streak, due }
    }

    fn is_due(&self, today: Date) -> bool {
        let due = self.due.as_ref().and_then(|due| due.parse::<Date>().ok());
        due.is_some_and(|due| due <= today)
    }
}

impl Practice {
    pub fn tried(&self) -> HashSet<u32> {
        let key = |text| u32::from_str_radix(text, 16).ok();
        self.tried.split_whitespace().filter_map(key).collect()
    }

    pub fn drills(&self, today: Date) -> Drills {
        let mut drills = Drills::default();
        for (moves, schedule) in &self.drills {
            let goal = schedule.goal;
            match position(moves) {
                Some(game) if schedule.is_due(today) => drills.due.push_back(Drill { game, goal }),
                Some(game) => drills.resting.push(game.moves().to_vec()),
                None => {}
            }
        }
        drills
    }

    /// Says whether the puzzle has been solved for the first time.
    pub fn note(&mut self, drill: &Drill, result: PuzzleResult, today: Date) -> bool {
        let moves = move_string(&drill.game);
        let streak = match result {
            PuzzleResult::Solved {
                is_flawless: true,
                is_from_a_game,
            } => match self.drills.get(&moves) {
                Some(known) => known.is_due(today).then(|| known.streak.saturating_add(1)),
                // The slip was in the game.
                None => is_from_a_game.then_some(0),
            },
            _ => Some(0),
        };
        if let Some(streak) = streak {
            self.make_room(&moves);
            self.drills
                .insert(moves, Schedule::new(drill.goal, streak, today));
        }
        let key = format!("{:08x}", puzzle_key(&drill.game));
        if result != PuzzleResult::Slip {
            add_key(&mut self.tried, &key);
        }
        matches!(result, PuzzleResult::Solved { .. }) && add_key(&mut self.solved, &key)
    }

    fn make_room(&mut self, moves: &str) {
        if self.drills.len() >= MOST_DRILLS && !self.drills.contains_key(moves) {
            let best_known = self.drills.iter().max_by_key(|(_, known)| known.streak);
            if let Some(moves) = best_known.map(|(moves, _)| moves.clone()) {
                self.drills.remove(&moves);
            }
        }
    }

    /// For two spellings of one name.
    pub fn with(mut self, other: &Practice) -> Practice {
        let joined = |own: &str, others: &str| format!("{own} {others}").trim().to_owned();
        self.tried = joined(&self.tried, &other.tried);
        self.solved = joined(&self.solved, &other.solved);
        self.drills.extend(other.drills.clone());
        self
    }

    pub fn is_possible(&self) -> bool {
        let is_a_date = |due: &String| due.parse::<Date>().is_ok();
        self.drills.iter().all(|(moves, schedule)| {
            position(moves).is_some() && schedule.due.as_ref().is_none_or(is_a_date)
        })
    }
}

/// Says whether it is new.
fn add_key(keys: &mut String, key: &str) -> bool {
    let mut all: Vec<_> = keys.split_whitespace().collect();
    if all.contains(&key) {
        return false;
    }
    all.push(key);
    *keys = all[all.len().saturating_sub(MOST_KEYS)..].join(" ");
    true
}

/// `None` unless the game can go on.
fn position(moves: &str) -> Option<Game> {
    let column = |digit: char| (digit.to_digit(10)? as usize).checked_sub(1);
    let columns: Vec<_> = moves.chars().map(column).collect::<Option<_>>()?;
    let game = Game::from_moves(Rules::STANDARD, columns).ok()?;
    (!game.is_over()).then_some(game)
}
