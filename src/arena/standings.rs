//! The running totals of a tournament, in memory that does not grow with its games.

use std::time::Duration;

use super::rating::{Rating, ratings};
use super::{Forfeit, Played};
use crate::record::Name;
use crate::rules::{Game, Player, Status};

/// Games won, drawn and lost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Games won, by a line or by the opponent's forfeit.
    pub wins: u64,
    /// Games drawn.
    pub draws: u64,
    /// Games lost, forfeits included.
    pub losses: u64,
}

impl Tally {
    /// A win is 1 and a draw is 1/2.
    pub fn points(self) -> f64 {
        self.wins as f64 + self.draws as f64 / 2.0
    }

    /// All the games.
    pub fn games(self) -> u64 {
        self.wins + self.draws + self.losses
    }

    fn plus(self, other: Tally) -> Tally {
        Tally {
            wins: self.wins + other.wins,
            draws: self.draws + other.draws,
            losses: self.losses + other.losses,
        }
    }
}

/// The time that some moves took.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Clock {
    moves: u64,
    total: Duration,
    worst: Duration,
}

impl Clock {
    #[inline]
    pub fn add_move(&mut self, time: Duration) {
        self.add(Clock {
            moves: 1,
            total: time,
            worst: time,
        });
    }

    #[inline]
    fn add(&mut self, other: Clock) {
        self.moves += other.moves;
        self.total += other.total;
        self.worst = self.worst.max(other.worst);
    }
}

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
    clocks: Vec<Clock>,
    reports: Vec<ForfeitReport>,
}

impl Standings {
    pub(super) fn new(names: Vec<Name>) -> Standings {
        let (cross, clocks) = (
            vec![Tally::default(); names.len().pow(2)],
            vec![Clock::default(); names.len()],
        );
        Standings {
            names,
            cross,
            clocks,
            reports: Vec::new(),
        }
    }

    /// Counts a game of the tournament that these standings came from.
    pub fn add(&mut self, played: &Played) {
        for player in Player::BOTH {
            let [own, rival] =
                [player, player.other()].map(|player| played.contenders[player.index()]);
            let tally = &mut self.cross[own * self.names.len() + rival];
            let status = played.status();
            tally.wins += u64::from(status == Status::Won(player));
            tally.draws += u64::from(status == Status::Draw);
            tally.losses += u64::from(status == Status::Won(player.other()));
            self.clocks[own].add(played.clocks[player.index()]);
        }
        if let Some(forfeit) = played.forfeit.as_deref().cloned() {
            let (contender, game) = (
                played.contenders[played.game.turn().index()],
                played.game.clone(),
            );
            self.add_report(ForfeitReport {
                contender,
                count: 1,
                index: played.index,
                game,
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
            let clock = self.clocks[contender];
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
                mean_time: clock.total.div_f64(clock.moves.max(1) as f64),
                worst_time: clock.worst,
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
        self.clocks
            .iter_mut()
            .zip(other.clocks)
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
