//! Which puzzle comes next.

use std::collections::{HashSet, VecDeque};
use std::sync::Arc;

use connect4::coach::{Coach, Difficulty, Lesson, Puzzle, PuzzleError, Theme};
use connect4::record::Name;
use connect4::rules::{Player, Rules};
use jiff::civil::Date;

use crate::evening::{Naming, SavedGame};
use crate::store::{Drill, Drills, puzzle_key};

/// So that a long run takes no more memory than this many positions.
const MOST_REMEMBERED: usize = 10_000;

/// The puzzles that someone has asked for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PuzzleOrder {
    pub origin: Origin,
    pub win_in: Option<usize>,
    pub seed: Option<u64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Origin {
    #[default]
    Made,
    /// Made ones follow it.
    Daily,
    /// What was got wrong, in saved games and in puzzles.
    Mine,
    Theme(Theme),
    Lesson(&'static Lesson),
}

/// What is remembered of the person who is to solve.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Learner {
    pub difficulty: Difficulty,
    /// The [`puzzle_key`] of each puzzle that has moved the difficulty, or could have.
    pub tried: HashSet<u32>,
    pub games: Vec<PlayedSide>,
    /// `None` for a script, which gets all the missed wins each time.
    pub drills: Option<Drills>,
}

/// One person's side of a saved game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayedSide {
    game: SavedGame,
    side: Player,
}

impl PlayedSide {
    /// Someone who has given no name gets the sides of everyone who played here.
    pub fn all_of(saved: &SavedGame, name: &Name) -> Vec<PlayedSide> {
        let bout = saved.bout();
        let is_theirs = |&side: &Player| match saved.evening.person(bout, side) {
            person if person.bot.is_some() => false,
            person if name.is_default() => !person.is_remote,
            person => person.name.is_same_as(name),
        };
        let is_usable = bout.counts() && bout.rules == Rules::STANDARD;
        let sides = Player::BOTH
            .into_iter()
            .filter(|side| is_usable && is_theirs(side));
        sides
            .map(|side| PlayedSide {
                game: saved.clone(),
                side,
            })
            .collect()
    }

    /// The wins that were missed on this side, and `with_blocks` the blocks too.
    fn missed(&self, with_blocks: bool, coach: &mut Coach) -> Result<Vec<Puzzle>, PuzzleError> {
        let (game, setup) = (self.game.bout().game(), self.game.bout().setup);
        let mut puzzles = coach.missed_wins(&game, self.side)?;
        if with_blocks {
            puzzles.extend(coach.missed_blocks(&game, self.side)?);
        }
        puzzles.retain(|puzzle| puzzle.game().moves().len() >= setup);
        Ok(puzzles)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Recipe {
    Seeded {
        win_in: usize,
        seed: u64,
    },
    Daily(Date),
    Themed {
        theme: Theme,
        seed: u64,
    },
    Given(Box<Drill>),
    /// From the first of these games, after `skip` others, that has any.
    Missed {
        games: Arc<[PlayedSide]>,
        skip: usize,
        with_blocks: bool,
    },
}

#[derive(Debug, Default)]
pub struct Batch {
    puzzles: Vec<Puzzle>,
    games_searched: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PuzzleSupply {
    order: PuzzleOrder,
    difficulty: Difficulty,
    today: Date,
    games: Arc<[PlayedSide]>,
    games_searched: usize,
    tried: HashSet<u32>,
    drills: Option<Drills>,
    /// How many of a lesson's exercises have been set.
    exercises_set: usize,
    seed: u64,
    ready: VecDeque<Puzzle>,
    seen: HashSet<Vec<usize>>,
}

impl Recipe {
    pub fn follow(&self, coach: &mut Coach) -> Result<Batch, PuzzleError> {
        let mut batch = Batch::default();
        let puzzle = match self {
            Recipe::Seeded { win_in, seed } => coach.puzzle(*win_in, *seed)?,
            Recipe::Daily(date) => coach.daily_puzzle(date.year(), date.month(), date.day())?,
            Recipe::Themed { theme, seed } => coach.themed_puzzle(*theme, *seed)?,
            Recipe::Given(drill) => coach.puzzle_at(&drill.game, drill.goal)?,
            Recipe::Missed {
                games,
                skip,
                with_blocks,
            } => {
                batch.games_searched = *skip;
                while batch.puzzles.is_empty()
                    && let Some(played) = games.get(batch.games_searched)
                {
                    batch.puzzles = played.missed(*with_blocks, coach)?;
                    batch.games_searched += 1;
                }
                return Ok(batch);
            }
        };
        batch.puzzles.push(puzzle);
        Ok(batch)
    }
}

impl PuzzleSupply {
    /// The `seed` is used if the order has none.
    pub fn new(order: PuzzleOrder, mut learner: Learner, today: Date, seed: u64) -> PuzzleSupply {
        // A seed gives everyone the same puzzles, so it starts from the easiest.
        if order.seed.is_some() {
            learner.difficulty = Difficulty::default();
            learner.tried.clear();
        }
        let drills = learner
            .drills
            .iter()
            .filter(|_| order.origin == Origin::Mine);
        let resting = drills.flat_map(|drills| drills.resting.clone());
        PuzzleSupply {
            order,
            difficulty: learner.difficulty,
            today,
            games: learner.games.into(),
            games_searched: 0,
            tried: learner.tried,
            seen: resting.collect(),
            drills: learner.drills,
            exercises_set: 0,
            seed: order.seed.unwrap_or(seed),
            ready: VecDeque::new(),
        }
    }

    pub fn origin(&self) -> Origin {
        self.order.origin
    }

    /// The lesson, and the index of its latest exercise.
    pub fn lesson(&self) -> Option<(&'static Lesson, usize)> {
        match self.order.origin {
            Origin::Lesson(lesson) => Some((lesson, self.exercises_set.checked_sub(1)?)),
            _ => None,
        }
    }

    pub fn keeps_drills(&self) -> bool {
        self.drills.is_some()
    }

    /// Whether anything is being kept for a later day.
    pub fn has_resting_drills(&self) -> bool {
        self.drills.iter().any(|drills| !drills.resting.is_empty())
    }

    /// With none ready, follow the [`recipe`](Self::recipe) and [`accept`](Self::accept) what it gives.
    pub fn pop(&mut self) -> Option<Puzzle> {
        self.ready.pop_front()
    }

    /// `None` when there are no more.
    pub fn recipe(&self) -> Option<Recipe> {
        let due = self.drills.as_ref().and_then(|drills| drills.due.front());
        let seed = self.seed;
        Some(match (self.order.origin, due) {
            (Origin::Theme(theme), _) => Recipe::Themed { theme, seed },
            (Origin::Lesson(lesson), _) => {
                let exercise = lesson.exercises.get(self.exercises_set)?;
                let (game, goal) = (exercise.game(), exercise.goal);
                Recipe::Given(Box::new(Drill { game, goal }))
            }
            (Origin::Made, _) => {
                let win_in = self.order.win_in.unwrap_or(self.difficulty.win_in());
                Recipe::Seeded { win_in, seed }
            }
            (Origin::Daily, _) => Recipe::Daily(self.today),
            (Origin::Mine, Some(due)) => Recipe::Given(Box::new(due.clone())),
            (Origin::Mine, None) if self.games_searched == self.games.len() => return None,
            (Origin::Mine, None) => Recipe::Missed {
                games: Arc::clone(&self.games),
                skip: self.games_searched,
                with_blocks: self.keeps_drills(),
            },
        })
    }

    /// Leaves out what has been set already.
    pub fn accept(&mut self, batch: Batch) {
        self.games_searched = batch.games_searched;
        self.seed = fastrand::Rng::with_seed(self.seed).u64(..);
        match (self.order.origin, &mut self.drills) {
            (Origin::Daily, _) => self.order.origin = Origin::Made,
            (Origin::Mine, Some(drills)) => _ = drills.due.pop_front(),
            // A lesson may come back to a position.
            (Origin::Lesson(_), _) => {
                self.exercises_set += 1;
                self.seen.clear();
            }
            _ => {}
        }
        if self.seen.len() >= MOST_REMEMBERED {
            self.seen.clear();
        }
        for puzzle in batch.puzzles {
            let fits = self.order.win_in.unwrap_or(puzzle.win_in()) == puzzle.win_in();
            if fits && self.seen.insert(puzzle.game().moves().to_vec()) {
                self.ready.push_back(puzzle);
            }
        }
    }

    /// Adapts to how a puzzle went. Returns the new difficulty, if that is the person's own.
    /// A puzzle counts once.
    pub fn adapt(&mut self, puzzle: &Puzzle, was_flawless: bool) -> Option<Difficulty> {
        let is_ladder = self.order.origin == Origin::Made && self.order.win_in.is_none();
        let is_on_it = is_ladder && puzzle.win_in() == self.difficulty.win_in();
        if !is_on_it || !self.tried.insert(puzzle_key(puzzle.game())) {
            return None;
        }
        self.difficulty = if was_flawless {
            self.difficulty.after_solving()
        } else {
            self.difficulty.after_failing()
        };
        self.order.seed.is_none().then_some(self.difficulty)
    }
}
