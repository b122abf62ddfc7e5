//! Each pair's record, as `stats` shows it.

use std::collections::HashMap;

use connect4::record::{Name, Scoreline};
use connect4::rules::Status;

use super::results::Results;

/// All that two players have played. The first of them is `Player::One` here.
pub struct Rivalry {
    pub players: [Name; 2],
    pub score: Scoreline,
    pub series: [u32; 2],
    /// The wins in a row that one of them has now.
    pub streak: [u32; 2],
    /// The games in which each had an assist.
    pub assisted: [u32; 2],
    /// The latest last.
    pub last_ten: Vec<Status>,
}

impl Rivalry {
    pub fn new(players: [Name; 2]) -> Rivalry {
        Rivalry {
            players,
            score: Scoreline::default(),
            series: [0; 2],
            streak: [0; 2],
            assisted: [0; 2],
            last_ten: Vec::new(),
        }
    }

    pub fn reverse(&mut self) {
        self.players.reverse();
        self.score = self.score.reversed();
        self.series.reverse();
        self.streak.reverse();
        self.assisted.reverse();
        for result in &mut self.last_ten {
            if let Status::Won(winner) = result {
                *winner = winner.other();
            }
        }
    }

    fn add_earlier(&mut self, result: Status) {
        if let Status::Won(winner) = result
            && self.streak[winner.index()] == self.score.games()
        {
            self.streak[winner.index()] += 1;
        }
        self.score = self.score.with(result);
        if self.last_ten.len() < 10 {
            self.last_ten.insert(0, result);
        }
    }
}

impl Results {
    /// The pairs who played last come first, each in the places of their latest game.
    pub fn rivalries(&self) -> Vec<Rivalry> {
        let mut rivalries = Vec::new();
        let mut known = HashMap::new();
        for game in self.in_order(|_| true).into_iter().rev() {
            let pair = self.persons(game);
            let (index, places) = *known.entry(self.pair(game)).or_insert_with(|| {
                rivalries.push(Rivalry::new(
                    game.players.map(|name| self.people.name(name).clone()),
                ));
                (rivalries.len() - 1, pair)
            });
            rivalries[index].add_earlier(game.result(pair != places));
            if let Some(assist) = game.assist(pair != places) {
                rivalries[index].assisted[assist.side.index()] += 1;
            }
        }
        for game in self.counted() {
            let pair = self.persons(game);
            if let Some(winner) = (0..2).find(|&place| game.series_winner.has(place))
                && let Some(&(index, places)) = known.get(&self.pair(game))
            {
                rivalries[index].series[winner ^ usize::from(pair != places)] += 1;
            }
        }
        rivalries
    }
}
