//! Counts one thread's nodes, and says when it must stop.

use super::control::{Control, Stopped};
use super::team::Team;

/// About a tenth of a millisecond.
const NODES_BETWEEN_CHECKS: u64 = 1024;

pub struct Meter<'a> {
    control: &'a Control,
    team: Option<&'a Team>,
    nodes: u64,
    reported: u64,
    next_check: u64,
    limit: u64,
}

impl<'a> Meter<'a> {
    pub fn new(control: &'a Control, team: Option<&'a Team>, limit: u64) -> Meter<'a> {
        Meter {
            control,
            team,
            nodes: 0,
            reported: 0,
            next_check: NODES_BETWEEN_CHECKS.min(limit),
            limit,
        }
    }

    #[inline(always)]
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    #[inline(always)]
    pub fn count_node(&mut self) -> Result<(), Stopped> {
        self.nodes += 1;
        if self.nodes >= self.next_check {
            self.check_in()?;
        }
        Ok(())
    }

    #[cold]
    fn check_in(&mut self) -> Result<(), Stopped> {
        self.report();
        self.next_check = self.limit.min(self.nodes + NODES_BETWEEN_CHECKS);
        let stop = self.nodes >= self.limit
            || self.control.is_cancelled()
            || self.team.is_some_and(Team::has_finished);
        if stop { Err(Stopped) } else { Ok(()) }
    }

    pub fn report(&mut self) {
        self.control.count(self.nodes - self.reported);
        self.reported = self.nodes;
    }
}
