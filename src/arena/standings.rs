//! The running totals of a tournament, in memory that does not grow with its games.

use std::time::Duration;

use super::forfeit::Forfeit;
use super::played::{MoveTimes, Played};
use super::rating::{Rating, ratings};
use super::tally::Tally;
use crate::record::Name;
use crate::rules::{Game, Player, Status};

/// One contender's line in the standings.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Standing {
    /// Its place in the list of entries.
    pub contender: usize,
    /// Its name.
    pub name: Name,
    /// Its results against everyone.
    pub tally: Tally,
    /// How many of its losses were forfeits.
    pub forfeits: u64,
    /// The mean time of a move. A program's first move includes its start-up, and is left out.
    pub mean_time: Duration,
    /// The longest time of a move, likewise.
    pub worst_time: Duration,
    /// Its strength.
    pub rating: Rating,
}

/// The first time that a contender forfeited in some way, and how often it did.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ForfeitReport {
    /// Its place in the list of entries.
    pub contender: usize,
    /// How many games it lost by this kind of fault.
    pub count: u64,
    /// The first such game's [`Played::index`].
    pub index: u64,
    /// The position in which it was to move.
    pub game: Game,
    /// What went wrong.
    pub forfeit: Forfeit,
}

/// The results of the games played so far.
#[derive(Clone, Debug)]
pub struct Standings {
    names: Vec<Name>,
    /// Row by row: how each contender did against each other.
    cross: Vec<Tally>,
    times: Vec<MoveTimes>,
    reports: Vec<ForfeitReport>,
}

impl Standings {
    pub(super) fn new(names: Vec<Name>) -> Standings {
        let cross = vec![Tally::default(); names.len().pow(2)];
        let times = vec![MoveTimes::default(); names.len()];
        Standings {
            names,
            cross,
            times,
            reports: Vec::new(),
        }
    }

    /// Counts a game of the tournament that these standings came from.
    pub fn add(&mut self, played: &Played) {
        for player in Player::BOTH {
            let own = played.contenders[player.index()];
            let rival = played.contenders[player.other().index()];
            let tally = &mut self.cross[own * self.names.len() + rival];
            let status = played.status();
            tally.wins += u64::from(status == Status::Won(player));
            tally.draws += u64::from(status == Status::Draw);
            tally.losses += u64::from(status == Status::Won(player.other()));
            self.times[own].add(played.times[player.index()]);
        }
        if let Some(forfeit) = played.forfeit.as_deref().cloned() {
            self.add_report(ForfeitReport {
                contender: played.contenders[played.game.turn().index()],
                count: 1,
                index: played.index,
                game: played.game.clone(),
                forfeit,
            });
        }
    }

    /// How many games have been counted.
    pub fn games(&self) -> u64 {
        self.cross.iter().map(|tally| tally.games()).sum::<u64>() / 2
    }

    /// How one contender did against another, by their places in the list of entries.
    pub fn between(&self, contender: usize, opponent: usize) -> Tally {
        let row = self.cross.chunks(self.names.len()).nth(contender);
        row.and_then(|row| row.get(opponent))
            .copied()
            .unwrap_or_default()
    }

    /// Every contender: most points first, then most wins, then as entered.
    pub fn table(&self) -> Vec<Standing> {
        let count = self.names.len();
        let ratings = ratings(count, |a, b| self.between(a, b));
        let standing = |contender: usize| {
            let time = self.times[contender];
            let own_reports = self
                .reports
                .iter()
                .filter(|report| report.contender == contender);
            Standing {
                contender,
                name: self.names[contender].clone(),
                tally: (0..count)
                    .map(|other| self.between(contender, other))
                    .fold(Tally::default(), Tally::plus),
                forfeits: own_reports.map(|report| report.count).sum(),
                mean_time: time.total.div_f64(time.moves.max(1) as f64),
                worst_time: time.worst,
                rating: ratings[contender],
            }
        };
        let mut table: Vec<_> = (0..count).map(standing).collect();
        table.sort_by_key(|Standing { tally, .. }| {
            std::cmp::Reverse((2 * tally.wins + tally.draws, tally.wins))
        });
        table
    }

    /// One report for each contender and kind of fault, earliest first.
    pub fn forfeits(&self) -> &[ForfeitReport] {
        &self.reports
    }

    pub(super) fn merge(&mut self, other: Standings) {
        self.cross
            .iter_mut()
            .zip(other.cross)
            .for_each(|(own, other)| *own = own.plus(other));
        self.times
            .iter_mut()
            .zip(other.times)
            .for_each(|(own, other)| own.add(other));
        other
            .reports
            .into_iter()
            .for_each(|report| self.add_report(report));
    }

    fn add_report(&mut self, new: ForfeitReport) {
        let kind = |report: &ForfeitReport| (report.contender, report.forfeit.fault);
        match self.reports.iter_mut().find(|old| kind(old) == kind(&new)) {
            Some(old) if old.index < new.index => old.count += new.count,
            Some(old) => {
                *old = ForfeitReport {
                    count: old.count + new.count,
                    ..new
                }
            }
            None => self.reports.push(new),
        }
        self.reports.sort_by_key(|report| report.index);
    }
}
