//! One thread's null-window alpha-beta search.

#[cfg(target_arch = "x86_64")]
use super::avx2::Avx2;
use super::bits::each_bit;
use super::book::Book;
use super::children::Children;
use super::control::{Control, Stopped};
use super::cpu::Cpu;
use super::follow_up;
use super::node::{Node, win_score};
use super::order::Ranking;
use super::simd::{InstructionSet, Scalar};
use super::table::{Bucket, Table};
use super::team::Team;

/// Searches within this horizon are cheaper than a trip to main memory, and use the near table.
const NEAR_HORIZON: i32 = 14;
/// The size of a near table, which is meant to stay in the CPU's cache.
pub const NEAR_BYTES: usize = 256 << 10;
/// Threads share out the moves of searches beyond this horizon.
const SHARED_HORIZON: i32 = 19;
/// About a tenth of a millisecond.
const NODES_BETWEEN_CHECKS: u64 = 1024;

/// What all the threads of a search have in common.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub table: &'a Table,
    pub book: Book<'a>,
    pub control: &'a Control,
    pub cpu: Cpu,
}

pub struct Search<'a> {
    context: Context<'a>,
    near: &'a Table,
    team: Option<&'a Team>,
    nodes: u64,
    reported: u64,
    next_check: u64,
    limit: u64,
}

impl<'a> Search<'a> {
    pub fn new(context: Context<'a>, near: &'a Table) -> Search<'a> {
        Search {
            context,
            near,
            team: None,
            nodes: 0,
            reported: 0,
            next_check: NODES_BETWEEN_CHECKS,
            limit: u64::MAX,
        }
    }

    pub fn in_team(self, team: &'a Team) -> Search<'a> {
        Search {
            team: Some(team),
            ..self
        }
    }

    pub fn limited_to(self, nodes: u64) -> Search<'a> {
        Search {
            limit: nodes,
            next_check: self.next_check.min(nodes),
            ..self
        }
    }

    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Finds out whether `node` scores at least `target`.
    ///
    /// A result of `target` or more is a lower bound on the score. A result below `target` is an
    /// upper bound.
    pub fn probe(&mut self, node: &Node, target: i32) -> Result<i32, Stopped> {
        if self.context.control.is_cancelled() {
            return Err(Stopped);
        }
        let result = match self.context.cpu {
            #[cfg(target_arch = "x86_64")]
            Cpu::Avx2(cpu) => cpu.search(self, node, target),
            Cpu::Portable => Scalar.search(self, node, target),
        };
        self.report();
        result
    }

    #[inline(always)]
    fn visit(&mut self, cpu: impl Kernel, node: &Node, target: i32) -> Result<i32, Stopped> {
        self.nodes += 1;
        if self.nodes >= self.next_check {
            self.check_in()?;
        }

        // Step 1: the target may be out of reach, or out of danger, for lack of time.
        if node.floor() >= target {
            return Ok(node.floor());
        }
        if node.ceiling() < target {
            return Ok(node.ceiling());
        }
        if let Some(score) = self.context.book.score(node) {
            return Ok(score);
        }

        // Step 2: a forced move is not worth a table entry.
        if node.moves.is_power_of_two() {
            let child = node.after(node.moves);
            if child.moves == 0 {
                return Ok(node.ceiling());
            }
            return match follow_up::guarantee(&child) {
                Some(score) if score >= target => Ok(score),
                _ => Ok(-cpu.search(self, &child, 1 - target)?),
            };
        }

        // Step 3: look at all moves at once. Either one wins next time, or the ceiling drops.
        let children = Children::of(node, cpu);
        if children.winning != 0 {
            return Ok(node.ceiling());
        }
        let ceiling = win_score(node.discs + 4);
        if ceiling < target {
            return Ok(ceiling);
        }

        // Step 4: while the table entries are on their way, try following up after each move.
        let horizon = node.horizon(target);
        let bucket = self.table_for(horizon).bucket(node.key());
        let child_table = self.table_for(horizon - 1);
        let mut child_buckets = [bucket; 8];
        for column in each_bit(children.columns.into()) {
            child_buckets[column % 8] = child_table.bucket(children.get(node, column).key());
            child_buckets[column % 8].prefetch();
        }
        for column in each_bit(children.worth_following_up(node, cpu).into()) {
            match follow_up::guarantee(&children.get(node, column)) {
                Some(score) if score >= target => return Ok(score),
                _ => {}
            }
        }

        // Step 5: the table may settle the position, or any of its moves.
        if let Some(score) = bucket.bounds().settle(target) {
            return Ok(score);
        }
        let mut best = node.floor();
        let mut open = children.columns;
        for column in each_bit(children.columns.into()) {
            let known = child_buckets[column % 8].bounds();
            if -known.upper >= target {
                bucket.record(-known.upper, target, 1);
                return Ok(-known.upper);
            }
            let fails = -known.lower < target;
            best = best.max(if fails { -known.lower } else { best });
            open ^= u32::from(fails) << column;
        }

        // Step 6: search the moves that are left until one reaches the target.
        let nodes_before = self.nodes;
        let ranking = Ranking::of(node, &children, open, target);
        if let Some(team) = self.team
            && horizon > SHARED_HORIZON
        {
            best = self.share_out(cpu, team, node, &children, ranking, bucket, best, target)?;
        } else {
            for column in ranking {
                best = best.max(-cpu.search(self, &children.get(node, column), 1 - target)?);
                if best >= target {
                    break;
                }
            }
        }
        bucket.record(best, target, self.nodes - nodes_before);
        Ok(best)
    }

    /// Step 6 in a team. All threads try the first move, which most often settles the position;
    /// after that, each leaves for last the moves that another is busy with.
    #[inline(always)]
    #[expect(
        clippy::too_many_arguments,
        reason = "the state of `visit`, which is kept in registers"
    )]
    fn share_out(
        &mut self,
        cpu: impl Kernel,
        team: &Team,
        node: &Node,
        children: &Children,
        ranking: Ranking,
        bucket: Bucket,
        mut best: i32,
        target: i32,
    ) -> Result<i32, Stopped> {
        let mut queue = [0; 16];
        let mut moves = 0;
        for column in ranking {
            queue[moves] = column;
            moves += 1;
        }
        let mut next = 0;
        let mut end = moves;
        while next < end && best < target {
            let column = queue[next];
            let may_wait = (1..moves).contains(&next);
            next += 1;
            let child = children.get(node, column);
            if may_wait && team.is_busy_with(child.key()) {
                queue[end] = column;
                end += 1;
                continue;
            }
            let _busy = team.mark_busy(child.key());
            best = best.max(-cpu.search(self, &child, 1 - target)?);
            if let Some(score) = bucket.bounds().settle(target) {
                return Ok(score);
            }
        }
        Ok(best)
    }

    #[inline(always)]
    fn table_for(&self, horizon: i32) -> &'a Table {
        if horizon <= NEAR_HORIZON {
            self.near
        } else {
            self.context.table
        }
    }

    #[cold]
    fn check_in(&mut self) -> Result<(), Stopped> {
        self.report();
        self.next_check = self.limit.min(self.nodes + NODES_BETWEEN_CHECKS);
        let stop = self.nodes >= self.limit
            || self.context.control.is_cancelled()
            || self.team.is_some_and(Team::has_finished);
        if stop { Err(Stopped) } else { Ok(()) }
    }

    fn report(&mut self) {
        self.context.control.count(self.nodes - self.reported);
        self.reported = self.nodes;
    }
}

/// The search, compiled for one instruction set.
trait Kernel: InstructionSet {
    fn search(self, search: &mut Search, node: &Node, target: i32) -> Result<i32, Stopped>;
}

impl Kernel for Scalar {
    fn search(self, search: &mut Search, node: &Node, target: i32) -> Result<i32, Stopped> {
        search.visit(self, node, target)
    }
}

#[cfg(target_arch = "x86_64")]
impl Kernel for Avx2 {
    #[inline(always)]
    fn search(self, search: &mut Search, node: &Node, target: i32) -> Result<i32, Stopped> {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn with_avx2(
            cpu: Avx2,
            search: &mut Search,
            node: &Node,
            target: i32,
        ) -> Result<i32, Stopped> {
            search.visit(cpu, node, target)
        }
        // SAFETY: `self` is the proof that this CPU has these features.
        unsafe { with_avx2(self, search, node, target) }
    }
}
