//! Elo ratings from a cross-table.

use super::tally::Tally;

const MEAN_RATING: f64 = 1500.0;
/// Elo points for a factor of e in the odds.
const ELO_PER_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;
/// Standard errors either side of the rating, for 95%.
const CONFIDENCE: f64 = 1.96;

/// A contender's strength on the Elo scale, where the field averages 1500.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rating {
    /// The likeliest rating.
    pub elo: f64,
    /// About half the width of its 95% interval.
    pub margin: f64,
}

/// The Bradley-Terry ratings that fit best. Each pairing is credited with one extra draw, which
/// keeps a perfect score finite. `tally(a, b)` is how `a` did against `b`.
pub fn ratings(count: usize, tally: impl Fn(usize, usize) -> Tally) -> Vec<Rating> {
    // How many more points a contender has than its strength predicts, and the variance of that.
    let fit = |strengths: &[f64], a: usize| {
        (0..count)
            .filter(|&b| b != a)
            .fold((0.0, 0.0), |(surplus, variance), b| {
                let games = tally(a, b).games() as f64 + 1.0;
                let points = tally(a, b).points() + 0.5;
                let chance = 1.0 / (1.0 + f64::exp(strengths[b] - strengths[a]));
                (
                    surplus + points - games * chance,
                    variance + games * chance * (1.0 - chance),
                )
            })
    };
    let mut strengths = vec![0.0; count];
    for _ in 0..10_000 {
        let mut moved = 0.0;
        for a in 0..count {
            let (surplus, variance) = fit(&strengths, a);
            let step = f64::clamp(surplus / variance, -1.0, 1.0);
            strengths[a] += step;
            moved += step.abs();
        }
        if moved < 1e-6 {
            break;
        }
    }
    let mean = strengths.iter().sum::<f64>() / count as f64;
    // A rating is measured from the mean, which moves a little with it.
    let from_mean = 1.0 - 1.0 / count as f64;
    let rating = |a: usize| Rating {
        elo: MEAN_RATING + ELO_PER_LOGIT * (strengths[a] - mean),
        margin: CONFIDENCE * ELO_PER_LOGIT * from_mean / fit(&strengths, a).1.sqrt(),
    };
    (0..count).map(rating).collect()
}
