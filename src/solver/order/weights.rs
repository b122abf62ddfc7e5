//! What each feature of a move is worth, in each situation.

use std::array::from_fn;
use std::fmt;
use std::sync::LazyLock;

use super::features::{COUNTS, Feature, LINE_COUNTS, MARKS};
use crate::solver::grid::BitGrid;
use crate::solver::node::Node;
use crate::solver::simd::{Bitboards, Word};

const FEATURES: usize = MARKS.len() + COUNTS.len() + LINE_COUNTS.len();
/// In the order of [`Weights::for_search`]: the mover needs a win; would fill the board; needs a
/// score close to a draw; has a long search ahead; has a threat on their own rows; and faces one on
/// the opponent's.
const CONDITIONS: [&str; 6] = ["to-win", "last", "close", "long", "threat", "danger"];
/// The integer that stands for a weight of 1.
const UNIT: f32 = 64.0;

/// Weights as they are trained and kept. Each feature has a usual weight, and for each condition
/// an amount that is added if it holds and taken away if not.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WeightTerms(pub [[f32; 1 + CONDITIONS.len()]; FEATURES]);

/// The sums of [`WeightTerms`], for every combination of conditions.
pub struct Weights([Situation; 1 << CONDITIONS.len()]);

pub struct Situation {
    /// In two's complement, as wide as a lane.
    pub marks: [u64; MARKS.len()],
    pub counts: [i32; COUNTS.len()],
    pub line_counts: [i32; LINE_COUNTS.len()],
}

pub fn all_features() -> impl Iterator<Item = Feature> {
    MARKS.into_iter().chain(COUNTS).chain(LINE_COUNTS)
}

impl WeightTerms {
    pub const ZERO: WeightTerms = WeightTerms([[0.0; _]; _]);

    pub fn built_in() -> WeightTerms {
        WeightTerms::parse(include_str!("weights.txt")).expect("`build weights` wrote this file")
    }

    /// Reads what `Display` wrote.
    pub fn parse(text: &str) -> Option<WeightTerms> {
        let mut terms = WeightTerms::ZERO;
        let mut lines = text.lines().skip(1);
        for (row, (name, _)) in terms.0.iter_mut().zip(all_features()) {
            let mut words = lines.next()?.strip_prefix(name)?.split_whitespace();
            for term in row {
                *term = words.next()?.parse().ok()?;
            }
        }
        Some(terms)
    }
}

impl fmt::Display for WeightTerms {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:30}{:>8}", "feature", "usual")?;
        for condition in CONDITIONS {
            write!(f, "{condition:>8}")?;
        }
        for (row, (name, _)) in self.0.iter().zip(all_features()) {
            write!(f, "\n{name:30}")?;
            row.iter().try_for_each(|term| write!(f, " {term:7.2}"))?;
        }
        writeln!(f)
    }
}

impl Weights {
    pub fn built_in() -> &'static Weights {
        static BUILT_IN: LazyLock<Weights> =
            LazyLock::new(|| Weights::new(&WeightTerms::built_in()));
        &BUILT_IN
    }

    pub fn new(terms: &WeightTerms) -> Weights {
        Weights(from_fn(|holding| {
            let weight = |feature: usize| {
                let [mut weight, changes @ ..] = terms.0[feature];
                for (condition, change) in changes.into_iter().enumerate() {
                    weight += [-change, change][holding >> condition & 1];
                }
                // Within 16 bits, no sum of weights times counts can overflow.
                i32::from((UNIT * weight) as i16)
            };
            Situation {
                marks: from_fn(|mark| weight(mark) as u64),
                counts: from_fn(|count| weight(MARKS.len() + count)),
                line_counts: from_fn(|count| weight(MARKS.len() + COUNTS.len() + count)),
            }
        }))
    }

    /// The weights for a search of whether `node` scores at least `target`.
    #[inline(always)]
    pub fn for_search<G: BitGrid>(&self, grid: G, node: &Node<G::Word>, target: i32) -> &Situation {
        let own_rows = node.movers_rows(grid);
        let conditions = [
            target > 0,
            node.moves_last(grid),
            (-1..=2).contains(&target),
            node.horizon(grid, target) > 16,
            !(node.mover_threats & own_rows).is_empty(),
            !node.opponent_threats.without(own_rows).is_empty(),
        ];
        let mut holding = 0;
        for (condition, holds) in conditions.into_iter().enumerate() {
            holding |= usize::from(holds) << condition;
        }
        &self.0[holding]
    }
}
