//! The record: all that follows from the saved games. Each game counts once, as it stands now,
//! however many files hold it and whenever they were written.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use connect4::bots::Level;
use connect4::record::{Assist, Background, Colour, Name, Record, Scoreline};
use connect4::rules::Player;

use super::summary::{People, Person, Places, Summary};
use crate::repl::assist::RESULTS_HEEDED;
use crate::repl::{Place, players};

#[derive(Default)]
pub struct Results {
    /// One for each file, the latest saved first.
    pub games: Vec<Summary>,
    pub people: People,
}

impl Results {
    /// Works out what no game can tell by itself. It has to follow every change to `games`.
    pub fn settle(&mut self) {
        self.games
            .sort_unstable_by_key(|game| Reverse(game.last_saved()));
        let mut order: Vec<u32> = (0..self.games.len() as u32).collect();
        self.choose_among_copies(&mut order);

        order.retain(|&i| self.games[i as usize].counts());
        order.sort_unstable_by_key(|&i| {
            let game = &self.games[i as usize];
            (game.series, game.place(), Reverse(i))
        });
        let mut rest = &mut order[..];
        while let Some(&first) = rest.first() {
            let id = self.games[first as usize].series;
            let length = rest
                .iter()
                .take_while(|&&i| self.games[i as usize].series == id)
                .count();
            let (series, later) = rest.split_at_mut(length);
            self.settle_series(series);
            rest = later;
        }

        let mut parties_seen = HashSet::new();
        for game in self.games.iter_mut().filter(|game| game.counts()) {
            if let Some(party) = game.party() {
                game.can_go_on = parties_seen.insert(party) && game.does_party_go_on;
            }
        }
    }

    /// The copy whose result changed last speaks for a game, so a stale one undoes nothing.
    fn choose_among_copies(&mut self, order: &mut [u32]) {
        order.sort_unstable_by_key(|&i| {
            let game = &self.games[i as usize];
            (game.id, Reverse((game.revised, game.is_over())), i)
        });
        let mut id_before = None;
        for &i in &*order {
            let game = &mut self.games[i as usize];
            game.is_copy = id_before.replace(game.id) == Some(game.id);
            (game.can_go_on, game.series_winner) = (false, Places::Neither);
        }
    }

    /// `series` is its games in their order.
    fn settle_series(&mut self, series: &mut [u32]) {
        // A name that is given later belongs to the earlier games too.
        let mut names = People::UNNAMED;
        for &i in series.iter().rev() {
            let game = &mut self.games[i as usize];
            for (place, name) in names.iter_mut().enumerate() {
                if game.awaits_name.has(place) {
                    game.players[place] = *name;
                } else {
                    *name = game.players[place];
                }
            }
        }
        // Earlier versions let a newcomer into a series.
        let pair_of = |i: u32| self.pair(&self.games[i as usize]);
        series.sort_by_key(|&i| pair_of(i));
        let runs: Vec<_> = series.chunk_by(|&a, &b| pair_of(a) == pair_of(b)).collect();
        for run in runs {
            let last = run[run.len() - 1] as usize;
            let games = run.iter().map(|&i| &self.games[i as usize]);
            let score = self.series_score(games, self.persons(&self.games[last]));
            let first_to = self.games[last].first_to;
            let has_won = |place: usize| {
                let [own, others] = [place, 1 - place].map(|place| score.wins[place]);
                first_to.is_some_and(|wins| own >= wins.get() && own > others)
            };
            let winner = Places::such_that(has_won);
            for &i in run {
                let game = &mut self.games[i as usize];
                let awaits_more = !game.is_over() || (i as usize == last && first_to.is_some());
                game.can_go_on = awaits_more && winner == Places::Neither;
            }
            self.games[last].series_winner = winner;
        }
    }

    /// The results of a series' games, which come in their order. Where some are not here, the
    /// score that the next one began with stands in for them.
    fn series_score<'a>(
        &self,
        games: impl Iterator<Item = &'a Summary>,
        pair: [Person; 2],
    ) -> Scoreline {
        let (mut score, mut games_seen) = (Scoreline::default(), 0u32);
        for game in games {
            let Some(is_reversed) = self.is_reversed(game, pair) else {
                continue;
            };
            if game.place() > games_seen {
                games_seen = game.place();
                score = game.earlier(is_reversed);
            }
            games_seen = games_seen.saturating_add(1);
            score = score.with(game.result(is_reversed));
        }
        score
    }

    pub(super) fn persons(&self, game: &Summary) -> [Person; 2] {
        game.players.map(|spelling| self.people.person(spelling))
    }

    fn bots_opponent(&self, game: &Summary) -> Person {
        self.people.person(game.bots_opponent())
    }

    /// The same whichever place each has.
    pub(super) fn pair(&self, game: &Summary) -> [Person; 2] {
        let [a, b] = self.persons(game);
        [a.min(b), a.max(b)]
    }

    /// Whether the two have each other's places in a game; `None` if it is not theirs.
    fn is_reversed(&self, game: &Summary, [first, second]: [Person; 2]) -> Option<bool> {
        match self.persons(game) {
            persons if persons == [first, second] => Some(false),
            persons if persons == [second, first] => Some(true),
            _ => None,
        }
    }

    /// Without copies and retries, the latest saved first.
    pub fn counted(&self) -> impl Iterator<Item = &Summary> {
        self.games.iter().filter(|game| game.counts())
    }

    /// The results that pass a test, in the order in which they came about.
    pub fn in_order(&self, is_wanted: impl Fn(&Summary) -> bool) -> Vec<&Summary> {
        let results = self
            .counted()
            .filter(|game| game.is_over() && is_wanted(game));
        let mut results: Vec<_> = results.collect();
        results.sort_unstable_by_key(|game| (game.ended, game.place(), game.last_saved()));
        results
    }

    /// The game that the series or the party of `game` has got to.
    pub fn furthest<'a>(&'a self, game: &'a Summary) -> &'a Summary {
        let furthest = match game.party() {
            Some(party) => self.counted().find(|other| other.party() == Some(party)),
            None => self
                .series_of(game)
                .min_by_key(|other| Reverse(other.place())),
        };
        furthest.unwrap_or(game)
    }

    fn series_of(&self, game: &Summary) -> impl Iterator<Item = &Summary> {
        let (id, pair) = (game.series, self.persons(game));
        self.counted()
            .filter(move |other| other.series == id && self.is_reversed(other, pair).is_some())
    }

    /// What the other games say about `record`, which need not be among them. `old_level` is as
    /// for [`auto_level`](Results::auto_level).
    pub fn background(&mut self, record: &Record, old_level: Option<Level>) -> Background {
        let own = Summary::of(record, &mut self.people);
        let pair = self.persons(&own);
        let is_other = |game: &&Summary| game.id != own.id;

        let mut games: Vec<_> = self
            .series_of(&own)
            .filter(is_other)
            .chain([&own])
            .collect();
        games.sort_by_key(|game| game.place());
        let mut series = self.series_score(games.into_iter(), pair);
        let counted = Scoreline::default().with(own.result(false));
        series.wins = [0, 1].map(|place| series.wins[place].saturating_sub(counted.wins[place]));
        series.draws = series.draws.saturating_sub(counted.draws);

        let theirs = self.counted().filter(is_other);
        let results = theirs.filter_map(|game| Some(game.result(self.is_reversed(game, pair)?)));
        let all_time = results.fold(Scoreline::default(), Scoreline::with);

        let is_counted = self
            .counted()
            .any(|game| game.id == own.id && game.revised == own.revised);
        let auto_level = own
            .auto_level
            .filter(|_| own.is_over() && is_counted)
            .and_then(|_| self.auto_level(players::persons_name(record), old_level));
        let by_side = |score: Scoreline| match Place::P1.side(record) {
            Player::One => score,
            Player::Two => score.reversed(),
        };
        Background {
            series: by_side(series),
            all_time: by_side(all_time),
            auto_level: auto_level.and_then(players::level_number),
        }
    }

    /// Where `assist auto` stands for the two of `record`, by its sides.
    pub fn assist(&mut self, record: &Record) -> Option<Assist> {
        let own = Summary::of(record, &mut self.people);
        let pair = Player::BOTH.map(|side| self.persons(&own)[Place::of(side, record) as usize]);
        let theirs =
            self.in_order(|game| game.id != own.id && self.is_reversed(game, pair).is_some());
        let heeded = match theirs.iter().rposition(|game| game.was_assist_on()) {
            Some(latest) => &theirs[latest..=latest],
            None => &theirs[theirs.len().saturating_sub(RESULTS_HEEDED)..],
        };
        heeded.iter().fold(None, |assist, game| {
            let is_reversed = self.persons(game) != pair;
            Assist::after(
                game.assist(is_reversed).or(assist),
                game.result(is_reversed),
            )
        })
    }

    /// Whether `record` is a copy of a game that has come to another result since.
    pub fn is_stale(&mut self, record: &Record) -> bool {
        let own = Summary::of(record, &mut self.people);
        self.counted().any(|game| {
            game.id == own.id
                && game.revised > own.revised
                && game.result(false) != own.result(false)
        })
    }

    /// Gives an unnamed player of a saved game the name that they took later in its series.
    pub fn fill_in_names(&self, record: &mut Record) {
        let Some(game) = self.counted().find(|game| Some(game.id) == record.id()) else {
            return;
        };
        for place in Place::BOTH {
            if game.awaits_name.has(place as usize)
                && players::is_default(record.name(place.side(record)))
            {
                let name = self.people.name(game.players[place as usize]);
                record.players[place.side(record).index()] = name.clone();
            }
        }
    }

    /// Where `auto` stands for someone. `old_level` is from the progress file, and stands for the
    /// games that earlier versions saved.
    pub fn auto_level(&self, name: &Name, old_level: Option<Level>) -> Option<Level> {
        let person = self.people.find(name);
        let games = self
            .in_order(|game| game.auto_level.is_some() && Some(self.bots_opponent(game)) == person);
        let since = games.iter().rposition(|game| game.revised.is_none());
        let since = since
            .filter(|_| old_level.is_some())
            .map_or(0, |last| last + 1);
        let mut level = old_level.and_then(players::level_number);
        for (played_at, next) in games[since..]
            .iter()
            .filter_map(|game| game.auto_level.zip(game.auto_next))
        {
            let (played_at, next) = (played_at.get(), next.get());
            // A game at another level, such as an old one resumed, can only raise it.
            if level.is_none_or(|level| played_at == level || next > played_at.max(level)) {
                level = Some(next);
            }
        }
        level.and_then(players::numbered_level)
    }

    pub fn auto_players(&self) -> HashSet<Person> {
        let games = self.counted().filter(|game| game.auto_level.is_some());
        games.map(|game| self.bots_opponent(game)).collect()
    }

    /// The highest numbered level that each person has beaten.
    pub fn levels_beaten(&self) -> HashMap<Person, Level> {
        let mut highest = HashMap::new();
        for game in self.counted() {
            if let Some(level) = game
                .level_beaten
                .and_then(|number| players::numbered_level(number.get()))
            {
                let person = self.bots_opponent(game);
                let best = highest.entry(person).or_insert(level);
                *best = level.max(*best);
            }
        }
        highest
    }

    /// The people who have played under a name, as they last spelt it, the latest first.
    pub fn known_names(&self) -> Vec<Name> {
        let mut seen = HashSet::from(People::UNNAMED.map(|name| self.people.person(name)));
        let spellings = self
            .counted()
            .flat_map(|game| game.people().map(|(_, spelling)| spelling));
        let first = spellings.filter(|&spelling| seen.insert(self.people.person(spelling)));
        first
            .map(|spelling| self.people.name(spelling).clone())
            .collect()
    }

    /// Gives the person on a side the colour that they last had, unless it is the other's own too.
    pub fn give_colour(&self, record: &mut Record, side: Player) {
        let [own, others] = [side, side.other()].map(|side| self.colour(record.name(side)));
        if let (Some(own), Some(series)) = (own, &mut record.series) {
            match series.colours[side.other().index()] {
                taken if taken != own => series.colours[side.index()] = own,
                _ if others == Some(own) => {}
                _ => series.colours.reverse(),
            }
        }
    }

    /// The colour that someone last played in.
    fn colour(&self, name: &Name) -> Option<Colour> {
        let person = self
            .people
            .find(name)
            .filter(|_| !players::is_default(name))?;
        self.counted().find_map(|game| {
            let mut people = game.people();
            let (place, _) = people.find(|&(_, name)| self.people.person(name) == person)?;
            game.colour(place)
        })
    }

    /// Whether a player of `game` has this name.
    pub fn is_played_by(&self, game: &Summary, name: &Name) -> bool {
        self.people
            .find(name)
            .is_some_and(|person| self.persons(game).contains(&person))
    }
}
