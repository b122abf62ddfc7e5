//! Training samples for the move-ordering network: what each move of a position costs to search.

use std::fmt;

use crate::solver::bits::{self, COLUMNS, each_bit};
use crate::solver::book::Book;
use crate::solver::children::Children;
use crate::solver::control::Stopped;
use crate::solver::cpu::Cpu;
use crate::solver::node::Node;
use crate::solver::order::Ranking;
use crate::solver::position::Position;
use crate::solver::prober::Prober;
use crate::solver::search::{Context, NEAR_BYTES, Search};
use crate::solver::simd::Scalar;
use crate::solver::table::Table;
use crate::solver::{Control, SolveError};

/// Smaller searches have nothing to teach.
const FEWEST_NODES: u64 = 8;

/// A position that reaches a target, and how each move fares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sample {
    pub(super) position: Position,
    pub(super) target: i32,
    /// The nodes that each move took: positive if it reached the target, negative if it did not or
    /// was given up on, and zero if it is not a safe move.
    pub(super) costs: [i32; COLUMNS],
}

impl Sample {
    /// Reads what `Display` wrote.
    pub fn parse(line: &str) -> Option<Sample> {
        let mut words = line.split(' ');
        let mover = words.next()?.parse().ok()?;
        let filled = words.next()?.parse().ok()?;
        let target = words.next()?.parse().ok()?;
        let costs: Vec<i32> = words.map(|word| word.parse().ok()).collect::<Option<_>>()?;
        let position = Position { mover, filled };
        let sample = Sample {
            position,
            target,
            costs: costs.try_into().ok()?,
        };

        let stacked = filled & !bits::BOARD == 0 && filled & (filled + bits::BOTTOM) == 0;
        if !stacked || mover & !filled != 0 {
            return None;
        }
        let node = position.node().ok()?;
        let open = (node.floor() + 1..=node.ceiling()).contains(&target);
        (open && sample.costs.iter().any(|&cost| cost > 0)).then_some(sample)
    }

    pub(super) fn mirrored(mut self) -> Sample {
        self.costs.reverse();
        Sample {
            position: self.position.mirrored(),
            ..self
        }
    }
}

impl fmt::Display for Sample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} {} {}",
            self.position.mover, self.position.filled, self.target
        )?;
        self.costs.iter().try_for_each(|cost| write!(f, " {cost}"))
    }
}

/// What a probe of limited size found out about its target.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Probed {
    Reached,
    FellShort,
    GaveUp,
}

/// Walks down the proofs of random positions, and measures every move on the way.
pub struct Sampler {
    rng: fastrand::Rng,
    control: Control,
    /// Each measurement clears a table, so it takes the smallest that will do.
    tables: [Table; 3],
    samples: Vec<Sample>,
}

impl Sampler {
    /// The same seed and the same network give the same samples.
    pub fn new(seed: u64) -> Result<Sampler, SolveError> {
        let table = |bytes| Table::new(bytes).ok_or(SolveError::OutOfMemory(8));
        let tables = [
            table(Table::MIN_BYTES)?,
            table(2 * NEAR_BYTES)?,
            table(8 << 20)?,
        ];

        Ok(Sampler {
            rng: fastrand::Rng::with_seed(seed),
            control: Control::default(),
            tables,
            samples: Vec::new(),
        })
    }

    /// The samples of one more random position; often none.
    pub fn next_batch(&mut self) -> Vec<Sample> {
        let Some(node) = self.random_node() else {
            return Vec::new();
        };
        let prober = Prober {
            context: self.context(2),
            near_tables: &self.tables[1..2],
        };
        let score = prober
            .solve(&node)
            .expect("nothing else holds the control that could stop it")
            .value();
        // Most of a search goes on the two targets next to the true score.
        for reachable in [true, false] {
            let widest = [1, 1, 4, 14][self.rng.usize(..4)];
            let slack = self.rng.i32(0..widest);
            let target = if reachable {
                score - slack
            } else {
                score + 1 + slack
            };
            let limit = if self.rng.u8(..4) == 0 {
                600_000
            } else {
                60_000
            };
            if (node.floor() + 1..=node.ceiling()).contains(&target) {
                match self.measure(&node, target, limit, limit) {
                    (Probed::Reached, nodes) => self.study_success(&node, target, nodes),
                    (Probed::FellShort, nodes) => self.study_failure(&node, target, nodes),
                    (Probed::GaveUp, _) => {}
                }
            }
        }
        std::mem::take(&mut self.samples)
    }

    fn random_node(&mut self) -> Option<Node> {
        let mut node = Position::default().node().ok()?;
        let likes_the_centre = self.rng.bool();
        for _ in 0..self.rng.i32(7..=22) {
            let moves: Vec<_> = each_bit(node.moves).collect();
            let picks = (0..=usize::from(likes_the_centre)).filter_map(|_| self.rng.choice(&moves));
            node = node.after(1 << picks.min_by_key(|&bit| (bit / 8).abs_diff(COLUMNS / 2))?);
            if node.moves == 0 {
                return None;
            }
        }
        Some(node)
    }

    /// Records the cost of each move, and follows the cheapest.
    fn study_success(&mut self, node: &Node, target: i32, size: u64) {
        let children = Children::of(node, Scalar);
        if size < FEWEST_NODES || children.winning != 0 {
            return;
        }
        let mut cheapest: Option<(u64, usize)> = None;
        let mut costs = [0; COLUMNS];
        for column in Ranking::of(node, &children, children.columns, target) {
            let limit = cheapest.map_or(size * 20, |(nodes, _)| nodes * 3 + 10);
            let (reply, nodes) = self.measure(&children.get(node, column), 1 - target, limit, size);
            costs[column] = nodes as i32
                * match reply {
                    Probed::FellShort => 1,
                    Probed::Reached => -1,
                    Probed::GaveUp => -2,
                };
            if reply == Probed::FellShort && cheapest.is_none_or(|(least, _)| nodes < least) {
                cheapest = Some((nodes, column));
            }
        }
        if let Some((nodes, column)) = cheapest {
            if !node.moves.is_power_of_two() {
                self.samples.push(Sample {
                    position: node.into(),
                    target,
                    costs,
                });
            }
            self.study_failure(&children.get(node, column), 1 - target, nodes);
        }
    }

    /// Follows a few of the moves, drawn in proportion to their cost, as a search spends its time.
    fn study_failure(&mut self, node: &Node, target: i32, size: u64) {
        if size < FEWEST_NODES {
            return;
        }
        let children = Children::of(node, Scalar);
        let mut draws = Vec::new();
        for column in each_bit(children.columns.into()) {
            let child = children.get(node, column);
            let (_, nodes) = self.measure(&child, 1 - target, u64::MAX, size);
            draws.push((-self.rng.f64().ln() / nodes as f64, child, nodes));
        }
        draws.sort_by(|a, b| a.0.total_cmp(&b.0));
        draws.truncate(1 + usize::from(size > 50) + usize::from(size > 1000));
        for (_, child, nodes) in draws {
            self.study_success(&child, 1 - target, nodes);
        }
    }

    /// Whether `node` reaches `target`, if `limit` nodes tell, and how many it took.
    fn measure(&mut self, node: &Node, target: i32, limit: u64, size: u64) -> (Probed, u64) {
        let table = usize::from(size > 3_000) + usize::from(size > 100_000);
        self.tables[table].clear();
        let mut search = Search::new(self.context(table), &self.tables[table]).limited_to(limit);
        let probed = match search.probe(node, target) {
            Ok(bound) if bound >= target => Probed::Reached,
            Ok(_) => Probed::FellShort,
            Err(Stopped) => Probed::GaveUp,
        };
        (probed, search.nodes())
    }

    fn context(&self, table: usize) -> Context<'_> {
        Context {
            table: &self.tables[table],
            book: Book::NONE,
            control: &self.control,
            cpu: Cpu::detect(),
        }
    }
}
