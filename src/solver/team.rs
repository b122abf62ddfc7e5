//! How searches are strung together: several threads on one probe, several probes for one score.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::thread;

use super::node::Node;
use super::search::{Context, Search, Stopped};
use super::table::{Bounds, SCRAMBLER, Table};

/// A probe that is over within this many nodes is not worth starting threads for.
const SOLO_NODES: u64 = 4_000;
/// How long to look for a quick win or loss before probing outward from a draw.
const QUICK_NODES: u64 = 2_500;

/// From here on the whole game is a shallow search, and looking for a quick end saves nothing.
const LATE_DISCS: i32 = 28;

/// Threads that all search the same position, and tell each other where they are.
pub struct Team {
    busy: [AtomicU64; 1024],
    finished: AtomicBool,
}

/// Marks a position as being searched, until dropped.
pub struct Claim<'a>(Option<&'a AtomicU64>);

impl Team {
    fn mark(&self, key: u64) -> &AtomicU64 {
        &self.busy[(key.wrapping_mul(SCRAMBLER) >> 54) as usize]
    }

    pub fn is_busy_with(&self, key: u64) -> bool {
        self.mark(key).load(Relaxed) == key
    }

    pub fn claim(&self, key: u64) -> Claim<'_> {
        let mark = self.mark(key);
        Claim(
            mark.compare_exchange(0, key, Relaxed, Relaxed)
                .is_ok()
                .then_some(mark),
        )
    }

    pub fn has_finished(&self) -> bool {
        self.finished.load(Relaxed)
    }
}

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        if let Some(mark) = self.0 {
            mark.store(0, Relaxed);
        }
    }
}

/// Searches with a thread for each near table.
#[derive(Clone, Copy)]
pub struct Prober<'a> {
    pub context: Context<'a>,
    pub near_tables: &'a [Table],
}

impl Prober<'_> {
    /// The exact score of `node`.
    pub fn solve(self, node: &Node) -> Result<i32, Stopped> {
        let mut known = Bounds {
            lower: node.floor(),
            upper: node.ceiling(),
        };
        let mut spent = 0;
        while known.lower < known.upper {
            let target = if spent < QUICK_NODES && node.discs < LATE_DISCS {
                extreme(known)
            } else {
                nearest_draw(known, node)
            };
            let (score, nodes) = self.counted_probe(node, target)?;
            spent += nodes;
            if score >= target {
                known.lower = score;
            } else {
                known.upper = score;
            }
        }
        Ok(known.lower)
    }

    /// As [`Search::probe`].
    pub fn probe(self, node: &Node, target: i32) -> Result<i32, Stopped> {
        Ok(self.counted_probe(node, target)?.0)
    }

    /// Also says how many nodes were searched before any other thread joined.
    fn counted_probe(self, node: &Node, target: i32) -> Result<(i32, u64), Stopped> {
        let alone = self.near_tables.len() == 1;
        let limit = if alone { u64::MAX } else { SOLO_NODES };
        let mut search = Search::new(self.context, &self.near_tables[0]).limited_to(limit);
        let score = match search.probe(node, target) {
            Err(Stopped) if !self.context.control.is_cancelled() => {
                self.probe_together(node, target)
            }
            result => result,
        };
        Ok((score?, search.nodes()))
    }

    fn probe_together(self, node: &Node, target: i32) -> Result<i32, Stopped> {
        let team = Team {
            busy: [const { AtomicU64::new(0) }; _],
            finished: AtomicBool::new(false),
        };
        let work = |near| {
            let result = Search::new(self.context, near)
                .in_team(&team)
                .probe(node, target);
            team.finished.store(true, Relaxed);
            result
        };
        thread::scope(|scope| {
            // A thread that cannot be started only costs speed.
            let start = |near| {
                thread::Builder::new()
                    .spawn_scoped(scope, move || work(near))
                    .ok()
            };
            let helpers: Vec<_> = self.near_tables[1..].iter().map_while(start).collect();
            let own = work(&self.near_tables[0]);
            helpers
                .into_iter()
                .filter_map(|helper| helper.join().ok())
                .fold(own, Result::or)
        })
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
