//! Which puzzle comes next.

use std::collections::{HashSet, VecDeque};
use std::sync::Arc;

use connect4::coach::{Coach, Difficulty, Puzzle, PuzzleError};
use connect4::rules::{Game, Player};
use jiff::civil::Date;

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
    /// The wins that were missed in saved games.
    Mine,
}

/// One person's side of a saved game.
#[derive(Debug, PartialEq, Eq)]
pub struct PlayedSide {
    pub game: Game,
    pub side: Player,
    /// How many of the moves nobody played.
    pub setup: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Recipe {
    Seeded {
        win_in: usize,
        seed: u64,
    },
    Daily(Date),
    /// From the first of these games, after `skip` others, that has any.
    Missed {
        games: Arc<[PlayedSide]>,
        skip: usize,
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
            Recipe::Missed { games, skip } => {
                let mut batch = Batch {
                    puzzles: Vec::new(),
                    games_searched: *skip,
                };
                while batch.puzzles.is_empty()
                    && let Some(played) = games.get(batch.games_searched)
                {
                    batch.puzzles = coach.missed_wins(&played.game, played.side)?;
                    batch
                        .puzzles
                        .retain(|puzzle| puzzle.game().moves().len() >= played.setup);
                    batch.games_searched += 1;
                }
                Ok(batch)
            }
        }
    }
}

impl PuzzleSupply {
    /// A seed gives the same puzzles to everyone, so it starts from the easiest whatever is `remembered`.
    pub fn new(
        order: PuzzleOrder,
        remembered: Difficulty,
        today: Date,
        games: Vec<PlayedSide>,
        any_seed: u64,
    ) -> PuzzleSupply {
        PuzzleSupply {
            order,
            difficulty: if order.seed.is_some() {
                Difficulty::default()
            } else {
                remembered
            },
            today,
            games: games.into(),
            games_searched: 0,
            seed: order.seed.unwrap_or(any_seed),
            ready: VecDeque::new(),
            seen: HashSet::new(),
        }
    }

    /// With none ready, follow the [`recipe`](Self::recipe) and [`accept`](Self::accept) what it gives.
    pub fn pop(&mut self) -> Option<Puzzle> {
        self.ready.pop_front()
    }

    /// `None` when there are no more.
    pub fn recipe(&self) -> Option<Recipe> {
        match self.order.origin {
            Origin::Made => Some(Recipe::Seeded {
                win_in: self.order.win_in.unwrap_or(self.difficulty.win_in()),
                seed: self.seed,
            }),
            Origin::Daily => Some(Recipe::Daily(self.today)),
            Origin::Mine if self.games_searched == self.games.len() => None,
            Origin::Mine => Some(Recipe::Missed {
                games: Arc::clone(&self.games),
                skip: self.games_searched,
            }),
        }
    }

    /// Leaves out what has been set already.
    pub fn accept(&mut self, batch: Batch) {
        self.games_searched = batch.games_searched;
        self.seed = fastrand::Rng::with_seed(self.seed).u64(..);
        if self.order.origin == Origin::Daily {
            self.order.origin = Origin::Made;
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
    pub fn adapt(&mut self, puzzle_length: usize, was_flawless: bool) -> Option<Difficulty> {
        let is_ladder = self.order.origin == Origin::Made && self.order.win_in.is_none();
        if !is_ladder || puzzle_length != self.difficulty.win_in() {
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
