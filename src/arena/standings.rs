//! The running totals of a tournament, in memory that does not grow with its games.

use std::time::Duration;

use super::distinct::{DistinctGames, Fingerprints};
use super::error::Forfeit;
use super::played::{MoveTimes, Played};
use super::rating::{HeadToHead, MEAN_RATING, Rating, Tally, ratings};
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
    /// Whether that game is [from an earlier run](Played::is_recalled). It is only if all were.
    pub is_recalled: bool,
}

/// The results of the games played so far.
#[derive(Clone, Debug)]
pub struct Standings {
    names: Vec<Name>,
    /// Row by row: how each contender did against each other.
    cross: Vec<Tally>,
    /// Likewise, but only for those that meet, and in the row of the one entered first.
    fingerprints: Vec<Option<Fingerprints>>,
    is_round_robin: bool,
    times: Vec<MoveTimes>,
    reports: Vec<ForfeitReport>,
}

impl Standings {
    pub(super) fn new(names: Vec<Name>, pairings: &[[usize; 2]]) -> Standings {
        let cross = vec![Tally::default(); names.len().pow(2)];
        let times = vec![MoveTimes::default(); names.len()];
        let mut fingerprints = vec![None; cross.len()];
        for [a, b] in pairings {
            fingerprints[a * names.len() + b] = Some(Fingerprints::for_one_of(pairings.len()));
        }
        Standings {
            is_round_robin: 2 * pairings.len() == cross.len() - names.len(),
            names,
            fingerprints,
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
        let pairing = self.pairing(played.contenders);
        if let Some(fingerprints) = &mut self.fingerprints[pairing] {
            fingerprints.add(played);
        }
        if let Some(forfeit) = played.forfeit.as_deref().cloned() {
            self.add_report(ForfeitReport {
                contender: played.contenders[played.game.turn().index()],
                count: 1,
                index: played.index,
                game: played.game.clone(),
                forfeit,
                is_recalled: played.is_recalled,
            });
        }
    }

    /// How many games have been counted.
    pub fn games(&self) -> u64 {
        self.cross.iter().map(|tally| tally.games()).sum::<u64>() / 2
    }

    /// How many of them were distinct.
    pub fn distinct_games(&self) -> DistinctGames {
        let pairings = self.distinct_by_pairing();
        DistinctGames {
            count: pairings.iter().flatten().map(|games| games.count).sum(),
            is_exact: pairings.iter().flatten().all(|games| games.is_exact),
        }
    }

    /// Of two contenders, the one whose rating is above the mean by more than its margin. `None` if
    /// the games cannot tell, or there are more than two.
    pub fn stronger(&self) -> Option<usize> {
        if self.names.len() > 2 {
            return None;
        }
        let is_clear = |rating: &Rating| rating.elo - rating.margin > MEAN_RATING;
        self.ratings().iter().position(is_clear)
    }

    /// Whether the schedule has games between these two places in the list of entries.
    pub fn are_paired(&self, contender: usize, opponent: usize) -> bool {
        contender.max(opponent) < self.names.len()
            && self.fingerprints[self.pairing([contender, opponent])].is_some()
    }

    /// How one contender did against another, by their places in the list of entries.
    pub fn between(&self, contender: usize, opponent: usize) -> Tally {
        let row = self.cross.chunks(self.names.len()).nth(contender);
        let tally = row.and_then(|row| row.get(opponent));
        tally.copied().unwrap_or_default()
    }

    /// Every contender: most points first, then most wins, then as entered. Points mean little
    /// unless all have the same opponents, so a gauntlet goes by rating.
    pub fn table(&self) -> Vec<Standing> {
        let count = self.names.len();
        let ratings = self.ratings();
        let standing = |contender: usize| {
            let time = self.times[contender];
            let own_reports = self.reports.iter().filter(|it| it.contender == contender);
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
        if !self.is_round_robin {
            table.sort_by(|a, b| b.rating.elo.round().total_cmp(&a.rating.elo.round()));
        }
        table
    }

    /// One report for each contender and kind of fault, earliest first.
    pub fn forfeits(&self) -> &[ForfeitReport] {
        &self.reports
    }

    pub(super) fn merge(&mut self, other: Standings) {
        for (own, other) in self.cross.iter_mut().zip(other.cross) {
            *own = own.plus(other);
        }
        for (own, other) in self.times.iter_mut().zip(other.times) {
            own.add(other);
        }
        for both in self.fingerprints.iter_mut().zip(other.fingerprints) {
            if let (Some(own), Some(other)) = both {
                own.merge(other);
            }
        }
        for report in other.reports {
            self.add_report(report);
        }
    }

    #[inline]
    fn pairing(&self, [a, b]: [usize; 2]) -> usize {
        a.min(b) * self.names.len() + a.max(b)
    }

    fn distinct_by_pairing(&self) -> Vec<Option<DistinctGames>> {
        let count = |(seen, tally): (&Option<Fingerprints>, &Tally)| {
            Some(seen.as_ref()?.count(tally.games()))
        };
        self.fingerprints
            .iter()
            .zip(&self.cross)
            .map(count)
            .collect()
    }

    fn ratings(&self) -> Vec<Rating> {
        let distinct = self.distinct_by_pairing();
        let everyone = 0..self.names.len();
        let meetings_of = |contender| {
            let meeting = |opponent| {
                Some(HeadToHead {
                    opponent,
                    tally: self.between(contender, opponent),
                    distinct_games: distinct[self.pairing([contender, opponent])]?.count,
                })
            };
            everyone.clone().filter_map(meeting).collect()
        };
        ratings(&everyone.clone().map(meetings_of).collect::<Vec<_>>())
    }

    fn add_report(&mut self, mut new: ForfeitReport) {
        let kind = |report: &ForfeitReport| (report.contender, report.forfeit.fault);
        let rank = |report: &ForfeitReport| (report.is_recalled, report.index);
        match self.reports.iter_mut().find(|old| kind(old) == kind(&new)) {
            Some(old) if rank(old) < rank(&new) => old.count += new.count,
            Some(old) => {
                new.count += old.count;
                *old = new;
            }
            None => self.reports.push(new),
        }
        self.reports.sort_by_key(|report| report.index);
    }
}
