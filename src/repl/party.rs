//! A party: more than two people at one keyboard, who meet two at a time.
//!
//! Each game carries the meetings so far. The table, the next pair and the winner all follow from
//! those, so people can come and go at any point.

use std::cmp::Reverse;

use connect4::arena::all_pairs;
use connect4::bots::Level;
use connect4::record::{BotSeat, Meeting, Member, Name, NameError, Party, Record, Series, Turns};
use connect4::rules::{Game, Player, Status};

use super::opening;
use super::players::{Place, auto};

/// What can follow the word `party`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PartyOrder {
    Start(Vec<Name>, Turns),
    Turns(Turns),
    Join(Vec<Name>),
    Leave(Vec<Name>),
    Show,
}

impl PartyOrder {
    pub fn parse(text: &str) -> Result<PartyOrder, PartyError> {
        let (word, rest) = text.split_once([' ', ',']).unwrap_or((text, ""));
        Ok(match (Turns::parse(text), Turns::parse(word)) {
            _ if text.is_empty() => PartyOrder::Show,
            _ if word.eq_ignore_ascii_case("join") => PartyOrder::Join(names(rest, false)?),
            _ if word.eq_ignore_ascii_case("leave") => PartyOrder::Leave(names(rest, false)?),
            (Some(turns), _) => PartyOrder::Turns(turns),
            (_, turns) => {
                let mut names = names(if turns.is_some() { rest } else { text }, true)?;
                let last = names.last().and_then(|last| Turns::parse(last.as_str()));
                names.pop_if(|_| last.is_some());
                check(&names, *Party::SIZES.start())?;
                PartyOrder::Start(names, turns.or(last).unwrap_or(Turns::Everyone))
            }
        })
    }
}

/// Between commas. Where it takes several, spaces will do as well.
fn names(text: &str, takes_several: bool) -> Result<Vec<Name>, PartyError> {
    let is_by_spaces = takes_several && !text.contains([',', ';']);
    let items = text.split(|c| c == ',' || c == ';' || (is_by_spaces && c == ' '));
    let names = items.filter(|item| !item.trim().is_empty()).map(Name::new);
    let names: Vec<_> = names.collect::<Result<_, _>>()?;
    (!names.is_empty())
        .then_some(names)
        .ok_or(NameError::Empty.into())
}

fn check(present: &[Name], fewest: usize) -> Result<(), PartyError> {
    if !(fewest..=*Party::SIZES.end()).contains(&present.len()) {
        return Err(PartyError::Size(present.len()));
    }
    for (index, name) in present.iter().enumerate() {
        if present[..index].iter().any(|other| other.is_same_as(name)) {
            return Err(PartyError::Twice(name.clone()));
        }
    }
    match present.iter().filter_map(bot_kind).count() {
        0 | 1 => Ok(()),
        _ => Err(PartyError::TwoBots),
    }
}

/// A member with the name of a built-in bot is that bot.
pub fn bot_kind(name: &Name) -> Option<Name> {
    if name.folded() == auto::NAME {
        return Some(auto::kind(auto::FIRST_LEVEL));
    }
    Name::new(name.as_str().parse::<Level>().ok()?.name()).ok()
}

/// Makes a change to the party of `record`. Whoever plays next is seated afterwards.
pub fn apply(record: &mut Record, order: &PartyOrder, fresh: u32) -> Result<(), PartyError> {
    if let PartyOrder::Start(names, turns) = order {
        record.party = Some(Box::new(new(names, *turns, fresh)));
        return Ok(());
    }
    let party = record.party.as_mut().ok_or(PartyError::NoParty)?;
    match order {
        PartyOrder::Start(..) | PartyOrder::Show => {}
        PartyOrder::Turns(turns) => party.turns = *turns,
        PartyOrder::Join(names) => {
            check(&[&present_names(party), &names[..]].concat(), 0)?;
            for name in names {
                match party.find(name) {
                    Some(member) => party.members[member].has_left = false,
                    None => party.members.push(newcomer(name)),
                }
            }
        }
        PartyOrder::Leave(names) => {
            for name in names {
                let member = party.find(name).filter(|&i| !party.members[i].has_left);
                let member = member.ok_or_else(|| PartyError::NotHere(name.clone()))?;
                party.members[member].has_left = true;
            }
            if party.present().len() < 2 {
                return Err(PartyError::LastTwo);
            }
        }
    }
    Ok(())
}

fn new(names: &[Name], turns: Turns, id: u32) -> Party {
    Party {
        id,
        turns,
        members: names.iter().map(newcomer).collect(),
        meetings: Vec::new(),
    }
}

fn newcomer(name: &Name) -> Member {
    Member {
        name: name.clone(),
        has_left: false,
    }
}

pub fn present_names(party: &Party) -> Vec<Name> {
    let present = party.members.iter().filter(|member| !member.has_left);
    present.map(|member| member.name.clone()).collect()
}

/// Whether a game is at a party that has not been called off.
pub fn is_on(record: &Record) -> bool {
    let party = record.party.as_ref();
    party.is_some_and(|party| party.turns != Turns::Off)
}

/// Whether that party needs more games.
pub fn goes_on(record: &Record) -> bool {
    let party = as_it_stands(record).filter(|_| is_on(record));
    party.is_some_and(|party| !matches!(next(&party), Next::Winner(_)))
}

/// The meeting of the two at the board. It is in progress until their game or series is decided.
pub fn meeting(record: &Record) -> Option<Meeting> {
    let (party, series) = (record.party.as_ref()?, record.series?);
    let [first, second] = record.players.each_ref().map(|name| party.find(name));
    Some(Meeting {
        series: series.id,
        pair: [first?, second?],
        result: match (series.first_to, record.series_winner()) {
            (None, _) if series.is_retry => Status::InProgress,
            (None, _) => record.status(),
            (_, winner) => winner.map_or(Status::InProgress, Status::Won),
        },
    })
    .filter(|_| first != second)
}

/// The party with the meeting at the board counted, once and as it is now.
pub fn as_it_stands(record: &Record) -> Option<Party> {
    let mut party = Party::clone(record.party.as_ref()?);
    if let Some(now) = meeting(record) {
        let mut meetings = party.meetings.iter_mut();
        match meetings.find(|earlier| earlier.series == now.series) {
            Some(earlier) => *earlier = now,
            None => party.meetings.push(now),
        }
        party
            .meetings
            .retain(|meeting| meeting.result != Status::InProgress);
    }
    Some(party)
}

/// Whether the two at the board are both still there, and not done with each other.
pub fn is_meeting_on(record: &Record) -> bool {
    let (Some(party), Some(meeting)) = (&record.party, meeting(record)) else {
        return false;
    };
    meeting.result == Status::InProgress && meeting.pair.iter().all(|&i| !party.members[i].has_left)
}

/// Members are given by their numbers, and the first of a pair starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    Pair([usize; 2]),
    PlayOff([usize; 2]),
    Winner(usize),
}

/// One member's line of the table.
pub struct TableRow {
    pub member: usize,
    /// Two for a win and one for a draw.
    pub half_points: usize,
    pub meetings: usize,
}

/// Of those who are there, best first. A play-off only breaks a tie.
pub fn table(party: &Party) -> Vec<TableRow> {
    let (counted, play_off) = split(party);
    let row = |member| {
        let own = counted.iter().filter(|met| met.pair.contains(&member));
        let points = |met: &&Meeting| met.winner().map_or(1, |won| 2 * usize::from(won == member));
        TableRow {
            member,
            half_points: own.clone().map(|met| points(&met)).sum(),
            meetings: own.count(),
        }
    };
    let mut rows: Vec<_> = party.present().into_iter().map(row).collect();
    rows.sort_by_key(|row| (Reverse(row.half_points), has_lost(&play_off, row.member)));
    rows
}

/// The meetings that score, and those of a play-off: where everyone plays everyone, a pair's first
/// meeting scores.
fn split(party: &Party) -> (Vec<Meeting>, Vec<Meeting>) {
    let (mut counted, mut play_off) = (Vec::new(), Vec::new());
    for &meeting in &party.meetings {
        if party.turns == Turns::Everyone && have_met(&counted, meeting.pair) {
            play_off.push(meeting);
        } else {
            counted.push(meeting);
            // It was between the leaders of an earlier table.
            play_off.clear();
        }
    }
    (counted, play_off)
}

pub fn have_met(meetings: &[Meeting], [a, b]: [usize; 2]) -> bool {
    let mut pairs = meetings.iter().map(|meeting| meeting.pair);
    pairs.any(|pair| pair == [a, b] || pair == [b, a])
}

fn has_lost(meetings: &[Meeting], member: usize) -> bool {
    let mut own = meetings.iter().filter(|met| met.pair.contains(&member));
    own.any(|met| met.winner().is_some_and(|winner| winner != member))
}

pub fn next(party: &Party) -> Next {
    let present = party.present();
    let meetings = &party.meetings;
    let has_played = |met: &Meeting, member: usize| met.pair.contains(&member);
    let played = |member| {
        meetings
            .iter()
            .filter(|met| has_played(met, member))
            .count()
    };
    let last_played = |member| meetings.iter().rposition(|met| has_played(met, member));
    let longest_waiting = |mut members: Vec<usize>| {
        members.sort_by_key(|&member| last_played(member));
        members
    };

    if party.turns == Turns::WinnerStays {
        let mut queue = longest_waiting(present);
        // After a draw, whoever came to the board later stays.
        let stay = |&member: &usize| {
            meetings
                .iter()
                .rev()
                .take_while(|met| has_played(met, member))
                .count()
        };
        let stays = meetings
            .last()
            .and_then(|last| last.winner().or(last.pair.into_iter().min_by_key(stay)));
        return Next::Pair(
            match stays.and_then(|stays| queue.iter().position(|&i| i == stays)) {
                Some(place) => {
                    let stays = queue.remove(place);
                    [queue[0], stays]
                }
                None => [queue[0], queue[1]],
            },
        );
    }

    // Each starts against every other one of the rest, which is half of them.
    let by_start = |[a, b]: [usize; 2]| if (b - a) % 2 == 1 { [a, b] } else { [b, a] };
    let pairs = all_pairs(present.len()).map(|pair| by_start(pair).map(|place| present[place]));
    let fairest = pairs
        .filter(|&pair| !have_met(meetings, pair))
        .min_by_key(|&[a, b]| {
            let (a_last, b_last) = (last_played(a), last_played(b));
            let has_just_played = a_last.max(b_last) == meetings.len().checked_sub(1);
            (
                has_just_played,
                played(a) + played(b),
                a_last.min(b_last),
                a_last.max(b_last),
            )
        });
    if let Some(pair) = fairest {
        return Next::Pair(pair);
    }

    let (rows, (_, play_off)) = (table(party), split(party));
    let leaders = rows
        .iter()
        .filter(|row| row.half_points == rows[0].half_points);
    let unbeaten = leaders
        .map(|row| row.member)
        .filter(|&i| !has_lost(&play_off, i));
    match longest_waiting(unbeaten.collect())[..] {
        [a, b, ..] if meetings.last().is_some_and(|last| last.pair == [a, b]) => {
            Next::PlayOff([b, a])
        }
        [a, b, ..] => Next::PlayOff([a, b]),
        _ => Next::Winner(rows[0].member),
    }
}

/// Seats the next pair at an empty board. After the last, the same people begin another party.
pub fn seat_next(record: &mut Record, party: Party, fresh: u32) {
    let pair = match next(&party) {
        Next::Pair(pair) | Next::PlayOff(pair) => pair,
        Next::Winner(_) => {
            let mut names = present_names(&party);
            names.rotate_left(1);
            return seat_next(record, new(&names, party.turns, fresh), fresh);
        }
    };
    let names = pair.map(|member| party.members[member].name.clone());
    // Whoever stays at the board keeps their place on the screen, and each place its colour.
    let sides_before = Place::BOTH.map(|place| place.side(record));
    let [p1, p2] = sides_before.map(|side| record.name(side));
    let mut series = Series::new(fresh);
    if let Some(before) = record.series {
        series.first_to = before.first_to;
        series.is_assist_auto = before.is_assist_auto;
        series.start = before.start;
        series.colours = sides_before.map(|side| before.colours[side.index()]);
    }
    if !party.meetings.is_empty() && (names[1].is_same_as(p1) || names[0].is_same_as(p2)) {
        series.p1 = Player::Two;
        series.colours.reverse();
    }
    record.bot = Player::BOTH.into_iter().find_map(|side| {
        let kind = bot_kind(&names[side.index()])?;
        let seed = fresh.into();
        Some(BotSeat { kind, side, seed })
    });
    // Each pair gets a deal of its own.
    opening::set_up(record, Game::new(record.game.rules()));
    record.series = Some(series);
    record.players = names;
    record.remote = None;
    record.party = Some(Box::new(party));
}

/// Each says what is allowed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PartyError {
    #[error(transparent)]
    Name(#[from] NameError),
    #[error("a party is {least} to {most} people, as in Ada,Bo,Cy, and not {0}", least = Party::SIZES.start(), most = Party::SIZES.end())]
    Size(usize),
    #[error("{0:.40} would be at the party twice; each needs a name of their own")]
    Twice(Name),
    #[error("a party has room for one bot, as two would play each other")]
    TwoBots,
    #[error("there is no party yet; party Ada,Bo,Cy starts one")]
    NoParty,
    #[error("{0:.40} is not at this party")]
    NotHere(Name),
    #[error("a party cannot go on with fewer than two; party off ends it")]
    LastTwo,
    #[error("the party decides who plays; use party join NAME, party leave NAME or party off")]
    Seats,
    #[error(
        "the pairs change at a party, so it takes one clock for both, start turns, fair or swap, \
         and assist auto or off"
    )]
    Odds,
}
