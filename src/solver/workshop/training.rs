//! Fits the move order's weights to what matters: the size of whole searches.
//!
//! Each step nudges all the weights at random, solves a sample with the nudge and with its
//! opposite, and leans towards whichever took fewer nodes. The method is Spall's simultaneous
//! perturbation. Learning each position's cheapest move does worse: an order that is consistent
//! meets the same positions again, and only a whole search shows what that saves.

use std::fmt;

use crate::rules::Rules;
use crate::solver::grid::Shape;
use crate::solver::narrowing::Narrowing;
use crate::solver::order::{WeightTerms, Weights, all_features};
use crate::solver::position::{After, Position};
use crate::solver::probe::{Context, Prober};
use crate::solver::workspace::Tables;
use crate::solver::{Control, SolveError};

/// The size of a nudge, in each feature's steps.
const NUDGE: f32 = 0.5;
/// How far to lean at first, in steps. It shrinks to nothing by the end.
const RATE: f32 = 0.03;
/// The size of a sample's search. Larger ones are truer to life, and smaller ones teach sooner.
const USUAL_NODES: u64 = 30_000;
/// A search is given up here.
const MOST_NODES: u64 = 6 * USUAL_NODES;

/// Improves on the built-in weights, and returns the text of `weights.txt`. After each pass it
/// tells `progress` the geometric mean of the nodes that a sample took.
pub fn train(
    samples: Vec<Sample>,
    passes: usize,
    progress: impl FnMut(f64),
) -> Result<String, SolveError> {
    Ok(improve(WeightTerms::built_in(), samples, passes, progress)?.to_string())
}

pub(in crate::solver) fn improve(
    mut terms: WeightTerms,
    mut samples: Vec<Sample>,
    passes: usize,
    mut progress: impl FnMut(f64),
) -> Result<WeightTerms, SolveError> {
    let mut counter = NodeCounter::new()?;
    let mut rng = fastrand::Rng::with_seed(samples.len() as u64);
    for pass in 0..passes {
        rng.shuffle(&mut samples);
        let mut sum_of_logs = 0.0;
        for (index, &Sample(position)) in samples.iter().enumerate() {
            let direction = random_direction(&mut rng);
            let [with, against] = [NUDGE, -NUDGE].map(|distance| {
                let weights = Weights::new(&moved(terms, &direction, distance));
                counter.nodes(position, &weights)
            });
            let done = (pass as f32 + index as f32 / samples.len() as f32) / passes as f32;
            let gain = (cost(against) - cost(with)).clamp(-1.0, 1.0);
            terms = moved(terms, &direction, RATE * (1.0 - done) * gain);
            sum_of_logs += (with.max(1) as f64).ln();
        }
        progress((sum_of_logs / samples.len() as f64).exp());
    }
    Ok(terms)
}

/// A search that is small already has little to give.
fn cost(nodes: u64) -> f32 {
    ((nodes + USUAL_NODES / 4) as f32).ln()
}

/// A step up or down in each usual weight, and half of one in what the conditions add.
fn random_direction(rng: &mut fastrand::Rng) -> WeightTerms {
    let mut direction = WeightTerms::ZERO;
    for (row, (_, step)) in direction.0.iter_mut().zip(all_features()) {
        row.fill_with(|| if rng.bool() { step } else { -step } / 2.0);
        row[0] *= 2.0;
    }
    direction
}

fn moved(mut terms: WeightTerms, direction: &WeightTerms, distance: f32) -> WeightTerms {
    let steps = direction.0.as_flattened();
    for (term, step) in terms.0.as_flattened_mut().iter_mut().zip(steps) {
        *term += distance * step;
    }
    terms
}

/// A position that the move order is trained on.
///
/// It prints as `COLUMNS ROWS CONNECT MOVER FILLED`, the last two being bitboards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sample(Position);

impl Sample {
    /// Reads what `Display` wrote.
    pub fn parse(line: &str) -> Option<Sample> {
        let [columns, rows, connect, mover, filled] = line.split(' ').collect::<Vec<_>>()[..]
        else {
            return None;
        };
        let [columns, rows, connect] = [columns, rows, connect].map(|size| size.parse().ok());
        let rules = Rules::new(columns?, rows?, connect?).ok()?;
        let (mover, filled): (u128, u128) = (mover.parse().ok()?, filled.parse().ok()?);
        let shape = Position::can_hold(rules).then(|| Shape::of(rules))?;
        let is_stacked = filled & !shape.board == 0 && filled & (filled + shape.bottom) == 0;
        (is_stacked && mover & !filled == 0).then_some(Sample(Position {
            rules,
            mover,
            filled,
        }))
    }
}

impl fmt::Display for Sample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Sample(position) = self;
        let rules = position.rules;
        let (columns, rows, connect) = (rules.columns(), rules.rows(), rules.connect());
        let (mover, filled) = (position.mover, position.filled);
        write!(f, "{columns} {rows} {connect} {mover} {filled}")
    }
}

/// An endless run of samples of one board: random positions whose searches are of a size to learn
/// from.
pub struct Sampler {
    rules: Rules,
    rng: fastrand::Rng,
    counter: NodeCounter,
    /// Drifts to where searches are of the usual size.
    discs: f64,
}

impl Sampler {
    /// The same seed and the same built-in weights give the same samples.
    pub fn new(rules: Rules, seed: u64) -> Result<Sampler, SolveError> {
        if !Position::can_hold(rules) {
            return Err(SolveError::TooLarge(rules));
        }
        Ok(Sampler {
            rules,
            rng: fastrand::Rng::with_seed(seed),
            counter: NodeCounter::new()?,
            discs: rules.cells().saturating_sub(28) as f64,
        })
    }

    /// After up to `discs` random moves that do not end the game.
    fn random_position(&mut self, discs: usize) -> Position {
        let mut position = Position::empty(self.rules);
        for _ in 0..discs {
            let goes_on = |(_, after)| match after {
                After::Position(next) => next.node().is_ok().then_some(next),
                After::End(_) => None,
            };
            let choices: Vec<_> = position.moves().filter_map(goes_on).collect();
            position = self.rng.choice(choices).unwrap_or(position);
        }
        position
    }
}

impl Iterator for Sampler {
    type Item = Sample;

    fn next(&mut self) -> Option<Sample> {
        loop {
            let discs = self.discs as usize + self.rng.usize(..4);
            let position = self.random_position(discs);
            let nodes = self.counter.nodes(position, Weights::built_in());
            // Many random positions end at once, however empty they are, and so count for little.
            let is_trivial = nodes < USUAL_NODES / 6;
            let drift = match nodes {
                USUAL_NODES.. => 0.1,
                _ if is_trivial => -0.01,
                _ => -0.1,
            };
            self.discs = (self.discs + drift).max(0.0);
            // A small board has nothing better.
            if nodes < MOST_NODES && (!is_trivial || self.discs == 0.0) {
                return Some(Sample(position));
            }
        }
    }
}

/// Counts the nodes that the score of a position takes, with a given move order.
struct NodeCounter {
    tables: Tables,
    control: Control,
}

impl NodeCounter {
    fn new() -> Result<NodeCounter, SolveError> {
        Ok(NodeCounter {
            tables: Tables::new(1, 1).ok_or(SolveError::OutOfMemory(1))?,
            control: Control::default(),
        })
    }

    fn nodes(&mut self, position: Position, weights: &Weights) -> u64 {
        let Ok(node) = position.node() else {
            return 0;
        };
        self.tables.clear();
        let shape = &Shape::of(position.rules);
        let prober = Prober {
            context: Context {
                weights,
                ..Context::new(shape, &self.tables.shared, &self.control)
            },
            near_tables: &self.tables.near,
        };
        let mut narrowing = Narrowing::new(shape, node);
        narrowing.finish(prober, MOST_NODES);
        narrowing.nodes()
    }
}
