//! One question about a position, put to one thread or several.

use super::context::Context;
use super::control::Stopped;
use super::node::Node;
use super::probe::{Probe, Probed};
use super::table::Memory;
use super::team::Team;
use super::threads::share_work;

/// A probe that is over within this many nodes is not worth starting threads for.
const SOLO_NODES: u64 = 4_000;

/// Searches with a thread for each near table.
#[derive(Clone, Copy)]
pub struct Prober<'a> {
    pub context: Context<'a>,
    pub near_tables: &'a [Memory],
}

impl Prober<'_> {
    /// Finds out whether `node` scores at least `target`, if `limit` nodes on each thread tell.
    pub fn probe(self, node: &Node, target: i32, limit: u64) -> Probed {
        let alone = |limit| Probe::new(self.context, &self.near_tables[0], limit).run(node, target);
        if self.near_tables.len() == 1 || limit <= SOLO_NODES {
            return alone(limit);
        }
        let solo = alone(SOLO_NODES);
        if solo.bound != Err(Stopped) || self.context.control.is_cancelled() {
            return solo;
        }

        let team = Team::new();
        let shares = share_work(self.near_tables, |near| {
            let probe = Probe {
                team: Some(&team),
                ..Probe::new(self.context, near, limit)
            };
            let share = probe.run(node, target);
            team.finish();
            share
        });
        shares.into_iter().fold(solo, |all, share| Probed {
            bound: all.bound.or(share.bound),
            nodes: all.nodes + share.nodes,
        })
    }
}
