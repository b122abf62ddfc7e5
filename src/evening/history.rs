//! What follows from many evenings: each game once, the order of the results, and what is
//! remembered of a person.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::sync::Arc;

use connect4::bots::Level;
use connect4::record::{Assist, Name};
use connect4::rules::{Player, Status};

use super::bout::{Bout, Stamp};
use super::contents::Evening;
use super::person::{Colour, Naming, Person, Place};
use super::score::Scoreline;
use super::spelling::Id;

/// For two who have never had an assist, `auto` starts by this many of their results.
const RESULTS_HEEDED: usize = 3;

/// The saved evenings, wherever they are.
pub trait Past: Send + Sync {
    /// By their revisions. Each is read only when its turn comes.
    fn newest_first(&self) -> Box<dyn Iterator<Item = Arc<Evening>> + '_>;

    fn evening(&self, id: Id) -> Option<Arc<Evening>> {
        self.newest_first().find(|evening| evening.id == id)
    }

    /// Where `auto` stood for someone after the results that have no `revised`.
    fn old_level(&self, name: &Name) -> Option<Level>;

    /// What is wrong with each file that could not be read, if it was written since then.
    fn damage(&self, since: Stamp) -> Vec<String>;
}

/// A game, with the evening that knows its players.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    pub evening: &'a Evening,
    pub bout: &'a Bout,
}

impl<'a> Entry<'a> {
    pub fn person(self, side: Player) -> &'a Person {
        self.evening.person(self.bout, side)
    }

    pub fn side_of(self, name: &Name) -> Option<Player> {
        let mut sides = Player::BOTH.into_iter();
        sides.find(|&side| self.person(side).name.is_same_as(name))
    }

    /// The person, in a game against a bot.
    pub fn bots_opponent(self) -> Option<&'a Person> {
        Some(self.person(self.evening.bots_side(self.bout)?.other()))
    }

    /// The result and the assist, with whoever had `side` as the first player.
    pub fn seen_by(self, side: Player) -> (Status, Option<Assist>) {
        let turned = |assist: Assist| Assist {
            side: Player::BOTH[usize::from(assist.side != side)],
            ..assist
        };
        let result = self.bout.result_for(self.bout.seat(side));
        (result, self.bout.assist.map(turned))
    }
}

/// Each game of these evenings, once: one that was passed on as a file can be in two. One that was
/// deleted or taken over is left out.
pub(super) fn all_games<'a>(evenings: impl IntoIterator<Item = &'a Evening>) -> Vec<Entry<'a>> {
    let entries_of = |evening: &'a Evening| {
        let games = evening.games().iter();
        games.map(move |bout| Entry { evening, bout })
    };
    let mut entries: Vec<_> = evenings.into_iter().flat_map(entries_of).collect();
    let replaced: HashSet<_> = entries.iter().flat_map(|game| game.bout.replaces).collect();
    entries.sort_by_cached_key(|game| (game.bout.id, Reverse(game.bout.recency())));
    entries.dedup_by_key(|game| game.bout.id);
    entries.retain(|Entry { bout, .. }| {
        bout.is_a_game() && !replaced.contains(&(bout.id, bout.version))
    });
    entries
}

/// Each game that counts, once, in no order.
pub fn counted<'a>(evenings: impl IntoIterator<Item = &'a Evening>) -> Vec<Entry<'a>> {
    let mut games = all_games(evenings);
    games.retain(|game| game.bout.counts());
    games
}

/// The finished ones, in the order in which their results came about.
pub fn results<'a>(evenings: impl IntoIterator<Item = &'a Evening>) -> Vec<Entry<'a>> {
    let mut games = counted(evenings);
    games.retain(|game| game.bout.is_over());
    games.sort_by_cached_key(|game| (game.bout.ended.unwrap_or(Stamp::MAX), game.bout.number));
    games
}

impl Evening {
    /// Gives `look` the results of this evening, and of the saved ones that all these `people` were at.
    fn with_results<T>(
        &self,
        past: Option<&dyn Past>,
        people: &[&Name],
        look: impl FnOnce(Vec<Entry>) -> T,
    ) -> T {
        let is_theirs = |other: &Arc<Evening>| {
            other.id != self.id && people.iter().all(|name| other.seat_of(name).is_some())
        };
        let saved = past.into_iter().flat_map(Past::newest_first);
        let saved: Vec<_> = saved.filter(is_theirs).collect();
        look(results(saved.iter().map(Arc::as_ref).chain([self])))
    }

    /// Gives `look` the results between the two of `bout`, each with the side that its first player had.
    fn with_their_results<T>(
        &self,
        bout: &Bout,
        past: Option<&dyn Past>,
        look: impl FnOnce(Vec<(Entry, Player)>) -> T,
    ) -> T {
        let [first, second] = Player::BOTH.map(|side| &self.person(bout, side).name);
        self.with_results(past, &[first, second], |games| {
            let theirs = games.into_iter().filter_map(|game| {
                let side = game.side_of(first)?;
                let other = &game.person(side.other()).name;
                other.is_same_as(second).then_some((game, side))
            });
            look(theirs.collect())
        })
    }

    /// The score of every game between the two of `bout`, by its sides.
    pub(super) fn all_time(&self, bout: &Bout, past: &dyn Past) -> Scoreline {
        self.with_their_results(bout, Some(past), |games| {
            let results = games.iter().map(|&(game, side)| game.seen_by(side).0);
            results.fold(Scoreline::default(), Scoreline::with)
        })
    }

    /// Where `assist auto` stands for the two of `bout`: a step on from their last game that had an
    /// assist, or else by their last few results.
    pub(super) fn auto_assist(&self, bout: &Bout, past: Option<&dyn Past>) -> Option<Assist> {
        self.with_their_results(bout, past, |mut games| {
            games.retain(|(game, _)| game.bout.id != bout.id);
            let had_one = |bout: &Bout| bout.had_auto_assist || bout.assist.is_some();
            let heeded = match games.iter().rposition(|(game, _)| had_one(game.bout)) {
                Some(latest) => &games[latest..=latest],
                None => &games[games.len().saturating_sub(RESULTS_HEEDED)..],
            };
            heeded.iter().fold(None, |assist, &(game, side)| {
                let (result, own) = game.seen_by(side);
                Assist::after(own.or(assist), result)
            })
        })
    }

    /// Where `auto` stands for someone, with this evening as it is now.
    pub(super) fn level_for(&self, name: &Name, past: &dyn Past) -> Option<Level> {
        let old_level = past.old_level(name);
        self.with_results(Some(past), &[name], |games| {
            auto_level(&games, name, old_level)
        })
    }
}

/// Where `auto` stands for someone after these `results`. `old_level` is from [`Past::old_level`].
pub fn auto_level(results: &[Entry], name: &Name, old_level: Option<Level>) -> Option<Level> {
    let is_theirs = |game: &&Entry| {
        let person = game.bout.level.and_then(|_| game.bots_opponent());
        person.is_some_and(|person| person.name.is_same_as(name))
    };
    let games: Vec<_> = results.iter().filter(is_theirs).collect();
    let last_old = games.iter().rposition(|game| game.bout.revised.is_none());
    let since = last_old.filter(|_| old_level.is_some());
    let games = &games[since.map_or(0, |last| last + 1)..];
    games.iter().fold(old_level, |level, game| {
        let (Entry { evening, bout }, played_at) = (**game, game.bout.level?);
        let next = played_at.after_game(bout.status(), evening.bots_side(bout)?.other());
        let is_earned = next < played_at || evening.level_beaten(bout).is_some();
        let counts = bout.setup == 0 && is_earned;
        let next = if counts { next } else { played_at };
        // A game at another level, such as an old one resumed, can only raise it.
        let is_heeded = level.is_none_or(|level| played_at == level || next > played_at.max(level));
        if is_heeded { Some(next) } else { level }
    })
}

/// The people who have played under a name, as they last spelt it, the latest first.
pub fn known_names(past: &dyn Past) -> Vec<Name> {
    let (mut names, mut seen) = (Vec::new(), HashSet::new());
    for evening in past.newest_first() {
        let games = evening.games().iter().rev().filter(|bout| bout.counts());
        for person in games.flat_map(|bout| bout.seats.map(|seat| &evening.people()[seat])) {
            let is_named = person.bot.is_none() && !person.name.is_default();
            if is_named && seen.insert(person.name.folded()) {
                names.push(person.name.clone());
            }
        }
    }
    names
}

/// The colour that someone last played in.
pub(super) fn last_colour(past: &dyn Past, name: &Name) -> Option<Colour> {
    past.newest_first().find_map(|evening| {
        let seat = evening.seat_of(name).filter(|_| !name.is_default())?;
        let games = evening.games().iter().filter(|bout| bout.counts());
        let own = games.filter_map(|bout| Some((bout, bout.place(bout.side_of(seat)?))));
        let (bout, place): (_, Place) = own.max_by_key(|(bout, _)| bout.saved)?;
        Some(bout.colours[place as usize])
    })
}
