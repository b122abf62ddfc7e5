//! The bot and the coach, which can work in the background and be interrupted.

use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use connect4::arena::{Forfeit, Seat};
use connect4::coach::{Analysis, Coach, Review};
use connect4::rules::Game;
use connect4::solver::{Control, Options, SolveError};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Task {
    Move { game: Game, seed: u64 },
    Analyse(Game),
    Review(Game),
}

pub enum Answer {
    Move(Result<usize, Box<Forfeit>>),
    Analysis(Analysis),
    Review(Review),
    Failed(SolveError),
}

/// Clones share one bot and one coach. Neither allocates anything until it is first asked.
#[derive(Clone)]
pub struct Thinker(Arc<Shared>);

struct Shared {
    minds: Mutex<Minds>,
    control: Control,
    /// Only the task with this ticket is still wanted.
    ticket: AtomicU64,
}

struct Minds {
    opponent: Option<Seat>,
    coach: Option<Coach>,
}

impl Thinker {
    /// `control` must be the one that the opponent was seated with.
    pub fn new(opponent: Option<Seat>, control: Control) -> Thinker {
        let minds = Mutex::new(Minds {
            opponent,
            coach: None,
        });
        Thinker(Arc::new(Shared {
            minds,
            control,
            ticket: AtomicU64::new(0),
        }))
    }

    /// Abandons any task under way, and returns the ticket for the next.
    pub fn interrupt(&self) -> u64 {
        let ticket = self.0.ticket.fetch_add(1, SeqCst) + 1;
        self.0.control.cancel();
        ticket
    }

    /// `None` if the task is interrupted. A review reports how many moves it has judged.
    pub fn think(&self, ticket: u64, task: &Task, progress: impl FnMut(usize)) -> Option<Answer> {
        let is_wanted = || self.0.ticket.load(SeqCst) == ticket;
        let mut minds = self.minds();
        self.0.control.reset();
        if !is_wanted() {
            return None;
        }
        let Minds { opponent, coach } = &mut *minds;
        let new_coach = || {
            let mut options = Options::default();
            options.control = self.0.control.clone();
            Coach::new(options)
        };
        let answer = match task {
            Task::Move { game, seed } => {
                let seat = opponent.as_mut()?;
                // A seed for each move lets a game repeat after an undo or a resume.
                seat.reseed(seed ^ (game.moves().len() as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15));
                Ok(Answer::Move(seat.choose(game)))
            }
            Task::Analyse(game) => coach
                .get_or_insert_with(new_coach)
                .analyse(game)
                .map(Answer::Analysis),
            Task::Review(game) => coach
                .get_or_insert_with(new_coach)
                .review(game, progress)
                .map(Answer::Review),
        };
        is_wanted().then(|| answer.unwrap_or_else(Answer::Failed))
    }

    /// Stops the opponent for good, which matters if it is another program.
    pub fn dismiss(&self) {
        self.interrupt();
        let mut minds = self.minds();
        // A program that was not thinking gets its moment to exit by itself.
        self.0.control.reset();
        minds.opponent = None;
    }

    fn minds(&self) -> MutexGuard<'_, Minds> {
        self.0.minds.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
