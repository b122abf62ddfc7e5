//! A party as each of its games carries it: who is there, and who has beaten whom.

use std::fmt;

use super::name::Name;
use crate::rules::{Player, Status};

#[doc(hidden)]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Party {
    pub id: u32,
    pub turns: Turns,
    /// In the order in which they came. Those who have left keep their numbers.
    pub members: Vec<Member>,
    /// The meetings that were decided before this game's, in order.
    pub meetings: Vec<Meeting>,
}

/// How the next pair is found.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turns {
    Everyone,
    WinnerStays,
    /// The party has been called off.
    Off,
}

#[doc(hidden)]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Member {
    pub name: Name,
    pub has_left: bool,
}

/// One game between two members, or one series if they play those.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Meeting {
    pub series: u32,
    /// Where they are in [`Party::members`].
    pub pair: [usize; 2],
    /// By the order of `pair`, and never in progress.
    pub result: Status,
}

impl Party {
    /// The fewest that start a party, and the most that can be there at once.
    pub const SIZES: std::ops::RangeInclusive<usize> = 3..=12;

    pub fn find(&self, name: &Name) -> Option<usize> {
        let mut members = self.members.iter();
        members.position(|member| member.name.is_same_as(name))
    }

    pub fn present(&self) -> Vec<usize> {
        let numbers = 0..self.members.len();
        numbers.filter(|&i| !self.members[i].has_left).collect()
    }
}

impl Turns {
    pub fn as_str(self) -> &'static str {
        match self {
            Turns::Everyone => "everyone",
            Turns::WinnerStays => "winner-stays",
            Turns::Off => "off",
        }
    }

    pub fn parse(text: &str) -> Option<Turns> {
        let text = text.replace(' ', "-");
        [Turns::Everyone, Turns::WinnerStays, Turns::Off]
            .into_iter()
            .find(|turns| turns.as_str().eq_ignore_ascii_case(&text))
    }
}

const SIGNS: [(char, Status); 3] = [
    ('>', Status::Won(Player::One)),
    ('<', Status::Won(Player::Two)),
    ('=', Status::Draw),
];

impl Meeting {
    pub fn winner(&self) -> Option<usize> {
        match self.result {
            Status::Won(side) => Some(self.pair[side.index()]),
            _ => None,
        }
    }

    /// `48213:1>3`: in that series the first member beat the third.
    pub(super) fn parse(text: &str, members: usize) -> Option<Meeting> {
        let (series, pair) = text.split_once(':')?;
        let (sign, result) = SIGNS.into_iter().find(|&(sign, _)| pair.contains(sign))?;
        let (first, second) = pair.split_once(sign)?;
        let member = |text: &str| text.parse::<usize>().ok()?.checked_sub(1);
        let pair = [member(first)?, member(second)?];
        let is_a_pair = pair[0] != pair[1] && pair.iter().all(|&member| member < members);
        is_a_pair.then_some(Meeting {
            series: series.parse().ok()?,
            pair,
            result,
        })
    }
}

impl fmt::Display for Meeting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = SIGNS.into_iter().find(|&(_, result)| result == self.result);
        let sign = sign.map_or('=', |(sign, _)| sign);
        let [first, second] = self.pair.map(|member| member + 1);
        write!(f, "{}:{first}{sign}{second}", self.series)
    }
}
