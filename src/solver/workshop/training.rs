//! Fits the move order's weights to what matters: the size of whole searches.
//!
//! Each step nudges all the weights at random, solves a sample with the nudge and with its
//! opposite, and leans towards whichever took fewer nodes. The method is Spall's simultaneous
//! perturbation. Learning each position's cheapest move does worse: an order that is consistent
//! meets the same positions again, and only a whole search shows what that saves.

use super::sample::Sample;
use super::scales::{Scales, USUAL_NODES};
use crate::solver::SolveError;
use crate::solver::order::{WeightTerms, Weights, all_features};

/// The size of a nudge, in each feature's steps.
const NUDGE: f32 = 0.5;
/// How far to lean at first, in steps. It shrinks to nothing by the end.
const RATE: f32 = 0.03;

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
    let mut scales = Scales::new()?;
    let mut rng = fastrand::Rng::with_seed(samples.len() as u64);
    for pass in 0..passes {
        rng.shuffle(&mut samples);
        let mut sum_of_logs = 0.0;
        for (index, &Sample(position)) in samples.iter().enumerate() {
            let direction = random_direction(&mut rng);
            let [with, against] = [NUDGE, -NUDGE].map(|distance| {
                let weights = Weights::new(&moved(terms, &direction, distance));
                scales.nodes(position, &weights)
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
