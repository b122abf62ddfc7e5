//! Finds an order in which two sides, taking turns, could have built some stacks of discs.
//!
//! The problem is NP-hard, so this is a depth-first search with a limit on its work. It runs from
//! the bottom and from the top by turns, since a dead end is only quick to see from nearby, and it
//! starts afresh now and then, so that one poor choice early on cannot use up all the work.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::error::GridError;
use crate::rules::Player;

/// How many more positions may be visited.
pub struct Work(usize);

impl Work {
    /// A fraction of a second, and some 15 MB.
    pub fn allowed() -> Work {
        Work(400_000)
    }
}

/// The stack of each move, or `None` if there is no such order.
pub fn interleave(
    stacks: &[Vec<Player>],
    first: Player,
    work: &mut Work,
) -> Result<Option<Vec<usize>>, GridError> {
    let discs: usize = stacks.iter().map(Vec::len).sum();
    let last = if discs % 2 == 1 { first } else { first.other() };
    let turned_over = |stack: &Vec<Player>| stack.iter().rev().copied().collect();
    let mut building = Search::new(stacks.to_vec());
    let mut dismantling = Search::new(stacks.iter().map(turned_over).collect());
    let visits = 4 * discs + 1;
    for attempt in 0.. {
        work.0 = work.0.checked_sub(2 * visits).ok_or(GridError::Undecided)?;
        match building.attempt(first, attempt, visits) {
            Outcome::Found => return Ok(Some(building.order)),
            Outcome::DeadEnd => break,
            Outcome::OutOfVisits => {}
        }
        match dismantling.attempt(last, attempt, visits) {
            Outcome::Found => return Ok(Some(dismantling.order.into_iter().rev().collect())),
            Outcome::DeadEnd => break,
            Outcome::OutOfVisits => {}
        }
    }
    Ok(None)
}

#[derive(PartialEq)]
enum Outcome {
    Found,
    DeadEnd,
    OutOfVisits,
}

/// Takes discs from the start of each stack, of each side in turn.
struct Search {
    stacks: Vec<Vec<Player>>,
    /// How many have been taken from each stack.
    taken: Vec<usize>,
    order: Vec<usize>,
    /// Kept from one attempt to the next, so that together they make a proof.
    dead_ends: HashSet<u128>,
    visits_left: usize,
    /// Varies the choices after the first attempt.
    shuffler: Option<fastrand::Rng>,
}

impl Search {
    fn new(stacks: Vec<Vec<Player>>) -> Search {
        Search {
            taken: vec![0; stacks.len()],
            stacks,
            order: Vec::new(),
            dead_ends: HashSet::new(),
            visits_left: 0,
            shuffler: None,
        }
    }

    fn attempt(&mut self, side: Player, attempt: u64, visits: usize) -> Outcome {
        self.visits_left = visits;
        self.shuffler = (attempt > 0).then(|| fastrand::Rng::with_seed(attempt));
        self.take_the_rest(side)
    }

    fn take_the_rest(&mut self, side: Player) -> Outcome {
        if (0..self.stacks.len()).all(|stack| self.rest(stack).is_empty()) {
            return Outcome::Found;
        }
        if self.dead_ends.contains(&self.key()) {
            return Outcome::DeadEnd;
        }
        if self.visits_left == 0 {
            return Outcome::OutOfVisits;
        }
        self.visits_left -= 1;
        for stack in self.choices(side) {
            self.taken[stack] += 1;
            self.order.push(stack);
            let outcome = self.take_the_rest(side.other());
            if outcome == Outcome::Found {
                return outcome;
            }
            self.order.pop();
            self.taken[stack] -= 1;
            if outcome == Outcome::OutOfVisits {
                return outcome;
            }
        }
        self.dead_ends.insert(self.key());
        Outcome::DeadEnd
    }

    /// Two like discs in a row need a move elsewhere between them, so the stacks with the most such
    /// pairs go first, while there are still others to move in.
    fn choices(&mut self, side: Player) -> Vec<usize> {
        let mut choices: Vec<_> = (0..self.stacks.len())
            .filter(|&stack| self.rest(stack).first() == Some(&side))
            .collect();
        choices.sort_by_cached_key(|&stack| {
            let noise = self.shuffler.as_mut().map_or(0, |rng| rng.usize(..4));
            let rest = self.rest(stack);
            let pairs = rest.windows(2).filter(|pair| pair[0] == pair[1]).count();
            Reverse((pairs + noise, rest.len()))
        });
        choices
    }

    fn rest(&self, stack: usize) -> &[Player] {
        &self.stacks[stack][self.taken[stack]..]
    }

    /// Five bits hold any height, and 128 the most columns.
    fn key(&self) -> u128 {
        self.taken
            .iter()
            .fold(0, |key, &taken| key << 5 | taken as u128)
    }
}
