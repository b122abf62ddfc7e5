//! Computes the opening book. What a book already holds is never solved again, so any book, however
//! incomplete, is a checkpoint.

use std::collections::{BTreeMap, BinaryHeap, HashMap, HashSet};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::rules::Rules;
use crate::solver::book::{self, BookEntry, COMPLETE_DISCS, MAX_DISCS};
use crate::solver::grid::Shape;
use crate::solver::memory::Memory;
use crate::solver::narrowing::Narrowing;
use crate::solver::position::{After, Position};
use crate::solver::probe::{Context, Prober};
use crate::solver::score::win_score;
use crate::solver::threads::share_work;
use crate::solver::workspace::NEAR_BYTES;
use crate::solver::{Options, SolveError};

/// As many entries as fit in 4 MB, with room for a last batch.
pub const MAX_BOOK_POSITIONS: usize = 790_000;

/// The first player's fourth disc.
const QUICKEST_WIN: i32 = win_score(Rules::STANDARD.cells() as i32, 6);

/// Positions solved between checkpoints.
const BATCH: usize = 500;

/// A book that grows.
pub struct BookBuilder {
    scores: BTreeMap<u32, i32>,
    options: Options,
    table: Memory,
}

impl BookBuilder {
    /// Starts from the bytes of an earlier book, or from none. `None` if they are not a book.
    pub fn new(bytes: &[u8], options: Options) -> Result<Option<BookBuilder>, SolveError> {
        let (entries, rest) = bytes.as_chunks::<{ size_of::<BookEntry>() }>();
        let entries: Vec<_> = entries.iter().copied().map(book::decode).collect();
        let sound = rest.is_empty()
            && entries.is_sorted_by(|a, b| a.0 < b.0)
            && entries.iter().all(|(_, score)| score.abs() <= QUICKEST_WIN);
        if !sound {
            return Ok(None);
        }
        let table = Memory::of_mib(options.hash_mib);
        let table = table.ok_or(SolveError::OutOfMemory(options.hash_mib))?;
        Ok(Some(BookBuilder {
            scores: entries.into_iter().collect(),
            options,
            table,
        }))
    }

    /// How many positions the book holds.
    pub fn positions(&self) -> usize {
        self.scores.len()
    }

    /// The book as a file.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.scores
            .iter()
            .flat_map(|(&key, &score)| book::encode(key, score))
            .collect()
    }

    /// Solves the deepest complete layer, backs its scores up, and then adds deeper positions until
    /// the book holds `wanted`. Calls `checkpoint` with the size aimed at after each batch.
    pub fn build<E: From<SolveError>>(
        &mut self,
        wanted: usize,
        mut checkpoint: impl FnMut(&BookBuilder, usize) -> Result<(), E>,
    ) -> Result<(), E> {
        let layers = layers();
        let complete = layers
            .iter()
            .flatten()
            .filter(|position| position.node().is_ok())
            .count();
        let goal = wanted.max(complete);
        let (deepest, shallower) = layers
            .split_last()
            .expect("there is a layer for the empty board");
        for batch in deepest.chunks(BATCH) {
            self.solve_missing(batch)?;
            checkpoint(self, goal)?;
        }
        for &position in shallower
            .iter()
            .rev()
            .flatten()
            .filter(|p| p.node().is_ok())
        {
            let best = self.move_scores(position).map(|(score, _)| score).max();
            self.scores.extend(best.map(|score| (key(position), score)));
        }
        checkpoint(self, goal)?;

        let mut frontier = Frontier::default();
        frontier.arrive(Position::empty(Rules::STANDARD), 1.0, f64::MAX);
        while self.positions() < goal {
            let parents = frontier.take(BATCH / 5);
            if parents.is_empty() {
                break;
            }
            let children = distinct(parents.iter().flat_map(|&(parent, _)| successors(parent)));
            self.solve_missing(&children)?;
            for (parent, likelihood) in parents {
                self.spread(parent, likelihood, &mut frontier);
            }
            checkpoint(self, goal)?;
        }
        Ok(())
    }

    /// Passes the likelihood of a position on to its moves, most of it to the good ones.
    fn spread(&self, parent: Position, likelihood: f64, frontier: &mut Frontier) {
        let moves: Vec<_> = self.move_scores(parent).collect();
        let best = moves.iter().map(|&(score, _)| score).max().unwrap_or(0);
        let weight = |score: i32| {
            let thrown_away = best.signum() - score.signum();
            0.8f64.powi(best - score) * 0.4f64.powi(thrown_away)
        };
        let total: f64 = moves.iter().map(|&(score, _)| weight(score)).sum();
        for (score, after) in moves {
            if let After::Position(child) = after
                && child.discs() < MAX_DISCS
                && child.node().is_ok()
            {
                // A search takes longer the emptier the board and the longer the game will last.
                let wait = if child.discs() < COMPLETE_DISCS {
                    1e12 * 0.01f64.powi(child.discs() - COMPLETE_DISCS)
                } else {
                    0.6f64.powi(child.discs()) * 0.8f64.powi(score.abs())
                };
                frontier.arrive(child, likelihood * weight(score) / total, wait);
            }
        }
    }

    /// The score of each move, all of which must be in the book.
    fn move_scores(&self, position: Position) -> impl Iterator<Item = (i32, After)> {
        position.moves().map(|(_, after)| match after {
            After::End(score) => (score.value(), after),
            After::Position(next) => match next.node() {
                Ok(_) => (-self.scores[&key(next)], after),
                Err(settled) => (-settled.value(), after),
            },
        })
    }

    /// Each thread takes positions of its own, which wastes less work than sharing one.
    fn solve_missing(&mut self, positions: &[Position]) -> Result<(), SolveError> {
        let missing = positions
            .iter()
            .filter(|&&p| !self.scores.contains_key(&key(p)));
        let nodes: Vec<_> = missing
            .filter_map(|position| position.node().ok())
            .collect();
        let shape = &Shape::of(Rules::STANDARD);
        let context = Context::new(shape, &self.table, &self.options.control);
        let next = AtomicUsize::new(0);
        let work = |_| -> Result<Vec<(u32, i32)>, SolveError> {
            let near = [Memory::new(NEAR_BYTES).ok_or(SolveError::OutOfMemory(1))?];
            let prober = Prober {
                context,
                near_tables: &near,
            };
            std::iter::from_fn(|| nodes.get(next.fetch_add(1, Relaxed)))
                .map(|&node| {
                    let score = Narrowing::new(shape, node).finish(prober, u64::MAX);
                    let key = book::key(node.mover, node.filled);
                    Ok((key, score.ok_or(SolveError::Cancelled)?))
                })
                .collect()
        };
        for scores in share_work(0..self.options.threads.get(), work) {
            self.scores.extend(scores?);
        }
        Ok(())
    }
}

/// Positions whose moves may be worth adding, by how much waiting they are expected to cause.
#[derive(Default)]
struct Frontier {
    waiting: HashMap<u32, (Position, f64)>,
    /// The bits of a positive float sort as the float does.
    queue: BinaryHeap<(u64, u32)>,
    taken: HashSet<u32>,
}

impl Frontier {
    fn arrive(&mut self, position: Position, likelihood: f64, wait: f64) {
        if !self.taken.contains(&key(position)) {
            let (_, total) = self.waiting.entry(key(position)).or_insert((position, 0.0));
            *total += likelihood;
            self.queue.push(((*total * wait).to_bits(), key(position)));
        }
    }

    fn take(&mut self, count: usize) -> Vec<(Position, f64)> {
        let keys = std::iter::from_fn(|| self.queue.pop()).map(|(_, key)| key);
        let fresh = keys.filter(|&key| self.taken.insert(key));
        fresh
            .filter_map(|key| self.waiting.remove(&key))
            .take(count)
            .collect()
    }
}

/// The unfinished positions of each number of discs. Neighbours in a layer are alike, which keeps
/// the table useful from one to the next.
fn layers() -> Vec<Vec<Position>> {
    let next = |layer: &Vec<Position>| Some(distinct(layer.iter().copied().flat_map(successors)));
    let all = std::iter::successors(Some(vec![Position::empty(Rules::STANDARD)]), next);
    all.take(COMPLETE_DISCS as usize + 1).collect()
}

fn key(position: Position) -> u32 {
    book::key(position.mover, position.filled)
}

fn successors(position: Position) -> impl Iterator<Item = Position> {
    position.moves().filter_map(|(_, after)| match after {
        After::Position(next) => Some(next),
        After::End(_) => None,
    })
}

fn distinct(positions: impl Iterator<Item = Position>) -> Vec<Position> {
    let mut seen = HashSet::new();
    positions
        .filter(|&position| seen.insert(key(position)))
        .collect()
}
