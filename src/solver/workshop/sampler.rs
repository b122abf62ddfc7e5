//! Makes samples: random positions whose searches are of a size to learn from.

use super::sample::Sample;
use super::scales::{MOST_NODES, Scales, USUAL_NODES};
use crate::rules::Rules;
use crate::solver::SolveError;
use crate::solver::order::Weights;
use crate::solver::position::{After, Position};

/// An endless run of samples of one board.
pub struct Sampler {
    rules: Rules,
    rng: fastrand::Rng,
    scales: Scales,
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
            scales: Scales::new()?,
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
            let nodes = self.scales.nodes(position, Weights::built_in());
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
