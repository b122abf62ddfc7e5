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
    pub fn all_of<'a>(
        game: &'a SavedGame,
        name: &'a Name,
    ) -> impl Iterator<Item = PlayedSide> + 'a {
        let bout = game.bout();
        let is_theirs = move |&side: &Player| {
            let person = game.evening.person(bout, side);
            let is_meant = if name.is_default() {
                !person.is_remote
            } else {
                person.name.is_same_as(name)
            };
            bout.counts() && bout.rules == Rules::STANDARD && person.bot.is_none() && is_meant
        };
        let sides = Player::BOTH.into_iter().filter(is_theirs);
        sides.map(|side| PlayedSide {
            game: game.clone(),
            side,
        })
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

#[derive(Debug)]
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
        let one = |puzzle| Batch {
            puzzles: vec![puzzle],
            games_searched: 0,
        };
        match self {
            Recipe::Seeded { win_in, seed } => coach.puzzle(*win_in, *seed).map(one),
            Recipe::Daily(date) => coach
                .daily_puzzle(date.year(), date.month(), date.day())
                .map(one),
            Recipe::Themed { theme, seed } => Ok(one(coach.themed_puzzle(*theme, *seed)?)),
            Recipe::Given(drill) => Ok(one(coach.puzzle_at(&drill.game, drill.goal)?)),
            Recipe::Missed {
                games,
                skip,
                with_blocks,
            } => {
                let mut batch = Batch {
                    puzzles: Vec::new(),
                    games_searched: *skip,
                };
                while batch.puzzles.is_empty()
                    && let Some(played) = games.get(batch.games_searched)
                {
                    let (game, setup) = (played.game.bout().game(), played.game.bout().setup);
                    batch.puzzles = coach.missed_wins(&game, played.side)?;
                    if *with_blocks {
                        batch
                            .puzzles
                            .extend(coach.missed_blocks(&game, played.side)?);
                    }
                    batch
                        .puzzles
                        .retain(|puzzle| puzzle.game().moves().len() >= setup);
                    batch.games_searched += 1;
                }
                Ok(batch)
            }
        }
    }
}

impl PuzzleSupply {
    pub fn new(
        order: PuzzleOrder,
        mut learner: Learner,
        today: Date,
        any_seed: u64,
    ) -> PuzzleSupply {
        // A seed gives everyone the same puzzles, so it starts from the easiest.
        if order.seed.is_some() {
            learner.difficulty = Difficulty::default();
            learner.tried.clear();
        }
        let is_mine = order.origin == Origin::Mine;
        let resting = learner
            .drills
            .iter()
            .filter(|_| is_mine)
            .flat_map(|drills| drills.resting.clone());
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
            seed: order.seed.unwrap_or(any_seed),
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
        self.drills
            .as_ref()
            .is_some_and(|drills| !drills.resting.is_empty())
    }

    /// With none ready, follow the [`recipe`](Self::recipe) and [`accept`](Self::accept) what it gives.
    pub fn pop(&mut self) -> Option<Puzzle> {
        self.ready.pop_front()
    }

    /// `None` when there are no more.
    pub fn recipe(&self) -> Option<Recipe> {
        let due = self.drills.as_ref().and_then(|drills| drills.due.front());
        match self.order.origin {
            Origin::Theme(theme) => Some(Recipe::Themed {
                theme,
                seed: self.seed,
            }),
            Origin::Lesson(lesson) => {
                let exercise = lesson.exercises.get(self.exercises_set)?;
                Some(Recipe::Given(Box::new(Drill {
                    game: exercise.game(),
                    goal: exercise.goal,
                })))
            }
            Origin::Mine if due.is_some() => due.cloned().map(Box::new).map(Recipe::Given),
            Origin::Made => Some(Recipe::Seeded {
                win_in: self.order.win_in.unwrap_or(self.difficulty.win_in()),
                seed: self.seed,
            }),
            Origin::Daily => Some(Recipe::Daily(self.today)),
            Origin::Mine if self.games_searched == self.games.len() => None,
            Origin::Mine => Some(Recipe::Missed {
                games: Arc::clone(&self.games),
                skip: self.games_searched,
                with_blocks: self.drills.is_some(),
            }),
        }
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
            let fits = self
                .order
                .win_in
                .is_none_or(|length| length == puzzle.win_in());
            if fits && self.seen.insert(puzzle.game().moves().to_vec()) {
                self.ready.push_back(puzzle);
            }
        }
    }

    /// Adapts to how a puzzle went. Returns the new difficulty, if that is the person's own.
    /// A puzzle counts once.
    pub fn adapt(&mut self, puzzle: &Puzzle, was_flawless: bool) -> Option<Difficulty> {
        let is_ladder = self.order.origin == Origin::Made && self.order.win_in.is_none();
        if !is_ladder
            || puzzle.win_in() != self.difficulty.win_in()
            || !self.tried.insert(puzzle_key(puzzle.game()))
        {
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
