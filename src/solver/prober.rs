//! How searches are strung together: several threads on one probe, several probes for one score.

use super::bounds::Bounds;
use super::control::Stopped;
use super::node::Node;
use super::score::Score;
use super::search::{Context, Search};
use super::table::Table;
use super::team::Team;
use super::threads::share_work;

/// A probe that is over within this many nodes is not worth starting threads for.
const SOLO_NODES: u64 = 4_000;
/// How long to look for a quick win or loss before probing outward from a draw.
const QUICK_NODES: u64 = 2_500;

/// From here on the whole game is a shallow search, and looking for a quick end saves nothing.
const LATE_DISCS: i32 = 28;

/// Searches with a thread for each near table.
#[derive(Clone, Copy)]
pub struct Prober<'a> {
    pub context: Context<'a>,
    pub near_tables: &'a [Table],
}

impl Prober<'_> {
    /// The exact score of `node`.
    pub fn solve(self, node: &Node) -> Result<Score, Stopped> {
        let mut known = Bounds {
            lower: node.floor(),
            upper: node.ceiling(),
        };
        let mut spent = 0;
        loop {
            if let Some(score) = known.exact() {
                return Ok(score);
            }
            let target = if spent < QUICK_NODES && node.discs < LATE_DISCS {
                extreme(known)
            } else {
                nearest_draw(known, node)
            };
            let (bound, nodes) = self.counted_probe(node, target)?;
            spent += nodes;
            if bound >= target {
                known.lower = bound;
            } else {
                known.upper = bound;
            }
        }
    }

    /// Whether `node` scores at least `target`.
    pub fn reaches(self, node: &Node, target: i32) -> Result<bool, Stopped> {
        let (bound, _) = self.counted_probe(node, target)?;
        Ok(bound >= target)
    }

    /// As [`Search::probe`], and how many nodes were searched before any other thread joined.
    fn counted_probe(self, node: &Node, target: i32) -> Result<(i32, u64), Stopped> {
        let alone = self.near_tables.len() == 1;
        let limit = if alone { u64::MAX } else { SOLO_NODES };
        let mut search = Search::new(self.context, &self.near_tables[0]).limited_to(limit);
        let bound = match search.probe(node, target) {
            Err(Stopped) if !self.context.control.is_cancelled() => {
                self.probe_together(node, target)
            }
            result => result,
        };
        Ok((bound?, search.nodes()))
    }

    fn probe_together(self, node: &Node, target: i32) -> Result<i32, Stopped> {
        let team = Team::new();
        let results = share_work(self.near_tables, |near| {
            let result = Search::new(self.context, near)
                .in_team(&team)
                .probe(node, target);
            team.finish();
            result
        });
        results.into_iter().fold(Err(Stopped), Result::or)
    }
}

/// Asks for the quickest win or loss not yet ruled out, which takes only a shallow search.
fn extreme(Bounds { lower, upper }: Bounds) -> i32 {
    if upper > -lower {
        (upper - 1).max(lower + 1).max(1)
    } else {
        (lower + 2).min(upper).min(0)
    }
}

/// Long games end near a score of zero. The first question is whether the first player wins.
fn nearest_draw(Bounds { lower, upper }: Bounds, node: &Node) -> i32 {
    i32::from(node.discs % 2 == 0).clamp(lower + 1, upper)
}
