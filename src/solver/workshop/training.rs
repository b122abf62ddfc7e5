//! Fits the move-ordering network to samples by gradient descent.

use super::samples::Sample;
use crate::solver::bits::{COLUMNS, each_bit};
use crate::solver::children::Children;
use crate::solver::features;
use crate::solver::network::{HIDDEN, ROWS};
use crate::solver::simd::Scalar;

const FIRST_RATE: f32 = 0.02;
/// The share by which all weights shrink every `DECAY_EVERY` samples, at the first rate.
const DECAY: f32 = 0.004;
const DECAY_EVERY: usize = 4096;
/// A weight of 1 in the file's integers.
const UNIT: f32 = 256.0;

type Row = [f32; HIDDEN];

/// Returns the network as a file. After each pass, `progress` gets its mean regret: the logarithm
/// of how much more the favourite move costs than the cheapest.
pub fn train(mut samples: Vec<Sample>, passes: usize, mut progress: impl FnMut(f64)) -> Vec<u8> {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut random_row = || std::array::from_fn(|_| (rng.f32() - 0.5) * 0.1);
    let mut weights: Vec<Row> = (0..ROWS).map(|_| random_row()).collect();
    for pass in 0..passes {
        rng.shuffle(&mut samples);
        let mut regret = 0.0;
        for (i, &sample) in samples.iter().enumerate() {
            let done = (pass as f32 + i as f32 / samples.len() as f32) / passes as f32;
            let sample = if rng.bool() {
                sample.mirrored()
            } else {
                sample
            };
            regret += f64::from(learn(&mut weights, &sample, done));
            if i % DECAY_EVERY == 0 {
                let kept = 1.0 - DECAY * (1.0 - done);
                weights
                    .as_flattened_mut()
                    .iter_mut()
                    .for_each(|weight| *weight *= kept);
            }
        }
        progress(regret / samples.len() as f64);
    }
    let integers = weights
        .as_flattened()
        .iter()
        .map(|weight| (weight * UNIT).round() as i16);
    integers.flat_map(i16::to_le_bytes).collect()
}

/// One step on one sample. Early steps imitate the cheap moves, which is easy to learn; late ones
/// lower the expected regret, which is what counts.
fn learn(weights: &mut [Row], sample: &Sample, done: f32) -> f32 {
    let Ok(node) = sample.position.node() else {
        return 0.0;
    };
    let children = Children::of(&node, Scalar);
    let target = sample.target;
    let columns = || each_bit(children.columns.into());

    let mut hidden = [0.0; HIDDEN];
    features::of_position(&node, target, |row| add(&mut hidden, &weights[row], 1.0));
    let hidden = hidden.map(|unit| unit.max(0.0));
    let mut moves = [[0.0; HIDDEN]; COLUMNS];
    let mut merits = [f32::MIN; COLUMNS];
    for column in columns() {
        let sum = &mut moves[column];
        features::of_move(&node, &children, column, target, |row| {
            add(sum, &weights[row], 1.0)
        });
        merits[column] = dot(sum, &hidden);
    }
    let favourite = columns()
        .max_by(|&a, &b| merits[a].total_cmp(&merits[b]))
        .unwrap_or(0);
    let chances = normalised(merits.map(|merit| (merit - merits[favourite]).max(-30.0).exp()));

    let (regrets, ideal) = judge(sample);
    let expected: f32 = columns()
        .map(|column| chances[column] * regrets[column])
        .sum();
    let rate = FIRST_RATE * (1.001 - done);
    let mut blame = [0.0; HIDDEN];
    for column in columns() {
        let imitation = chances[column] - ideal[column];
        let regret = 2.0 * chances[column] * (regrets[column] - expected);
        let slope = (1.0 - done) * imitation + done * regret;
        add(&mut blame, &moves[column], slope);
        let adjust = |row: usize| add(&mut weights[row], &hidden, -rate * slope);
        features::of_move(&node, &children, column, target, adjust);
    }
    let blame = std::array::from_fn(|unit| if hidden[unit] > 0.0 { blame[unit] } else { 0.0 });
    features::of_position(&node, target, |row| add(&mut weights[row], &blame, -rate));
    regrets[favourite]
}

/// The regret of trying each move first, and how often an ideal player would.
fn judge(sample: &Sample) -> ([f32; COLUMNS], [f32; COLUMNS]) {
    // A node or two of overhead keeps tiny searches from looking far apart.
    let costs = sample
        .costs
        .map(|cost| (cost > 0, (cost as f32).abs() + 2.0));
    let cheapest = costs
        .iter()
        .filter(|cost| cost.0)
        .map(|cost| cost.1)
        .fold(f32::MAX, f32::min);
    // After a move that fails, the proof is still to be found, and not always the cheapest one.
    let regret =
        |(works, cost): (bool, f32)| (cost / cheapest + if works { 0.0 } else { 1.3 }).ln();
    let appeal = |(works, cost): (bool, f32)| {
        if works {
            (cheapest / cost).powi(3)
        } else {
            0.0
        }
    };
    (
        costs.map(|cost| regret(cost).min(3.0)),
        normalised(costs.map(appeal)),
    )
}

fn normalised(values: [f32; COLUMNS]) -> [f32; COLUMNS] {
    let total: f32 = values.iter().sum();
    values.map(|value| value / total)
}

fn add(sum: &mut Row, row: &Row, times: f32) {
    for (total, weight) in sum.iter_mut().zip(row) {
        *total += times * weight;
    }
}

/// Eight running sums, which the compiler can keep in a vector.
fn dot(a: &Row, b: &Row) -> f32 {
    let mut sums = [0.0; 8];
    for (a, b) in a.as_chunks::<8>().0.iter().zip(b.as_chunks::<8>().0) {
        for lane in 0..8 {
            sums[lane] += a[lane] * b[lane];
        }
    }
    sums.iter().sum()
}
