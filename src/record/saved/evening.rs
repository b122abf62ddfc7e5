//! The keys for what surrounds a game: its series, the other machine and the party.

use std::collections::HashSet;
use std::num::NonZeroU32;

use super::fields::{Fields, FileText, SavedError, ValueError, side, side_name, whole_number};
use crate::record::error::ReadError;
use crate::record::name::Name;
use crate::record::party::{Meeting, Member, Party, Turns};
use crate::record::series::{Assist, Colour, Proposal, Remote, Series, Start};

const WINS_KEYS: [&str; 2] = ["player1-wins", "player2-wins"];
const COLOUR_KEYS: [&str; 2] = ["player1-colour", "player2-colour"];

pub fn write_series(file: &mut FileText, series: Series) {
    file.add("series", series.id);
    file.add_optional("first-to", series.first_to);
    for (key, wins) in WINS_KEYS.into_iter().zip(series.wins) {
        file.add(key, wins);
    }
    file.add("draws", series.draws);
    for (key, colour) in COLOUR_KEYS.into_iter().zip(series.colours) {
        file.add(key, colour);
    }
    file.add("p1-side", side_name(series.p1));
    file.add_flag("retry", series.is_retry);
    match series.start {
        Start::Turns => {}
        Start::By(side) => file.add("start", side_name(side)),
        Start::Again => file.add("start", "again"),
        Start::Swap { is_swapped } => {
            file.add("start", if is_swapped { "swapped" } else { "swap" })
        }
        Start::Fair { seed, is_return } => {
            let game = if is_return { "return" } else { "fair" };
            file.add("start", format_args!("{game} {seed}"));
        }
    }
    write_assist(file, "assist", series.assist);
    file.add_flag("assist-auto", series.is_assist_auto);
}

pub fn write_assist(file: &mut FileText, key: &str, assist: Option<Assist>) {
    if let Some(Assist { side, step }) = assist {
        file.add(key, format_args!("{} {step}", side_name(side)));
    }
}

pub fn read_series(fields: &Fields) -> Result<Option<Series>, ReadError> {
    let Some(id) = fields.optional("series", whole_number)? else {
        return Ok(None);
    };
    let usual = Series::new(id);
    let first_to = fields.optional("first-to", first_to)?;
    let is_retry = fields.flag("retry")?;
    // A retry may come after the game that decided the series.
    let limit = if is_retry { None } else { first_to };
    let wins = |key| fields.optional(key, |text| earlier_wins(text, limit));
    Ok(Some(Series {
        id,
        first_to,
        wins: [
            wins(WINS_KEYS[0])?.unwrap_or(0),
            wins(WINS_KEYS[1])?.unwrap_or(0),
        ],
        draws: fields.optional("draws", whole_number)?.unwrap_or(0),
        colours: colours(fields, usual.colours)?,
        p1: fields.optional("p1-side", side)?.unwrap_or(usual.p1),
        is_retry,
        start: fields.optional("start", start)?.unwrap_or(usual.start),
        assist: fields.optional("assist", read_assist)?,
        is_assist_auto: fields.flag("assist-auto")?,
    }))
}

fn start(text: &str) -> Result<Start, ValueError> {
    let text = text.to_ascii_lowercase();
    Ok(match text.split_whitespace().collect::<Vec<_>>()[..] {
        ["turns"] => Start::Turns,
        ["again"] => Start::Again,
        [word @ ("swap" | "swapped")] => Start::Swap {
            is_swapped: word == "swapped",
        },
        [word @ ("fair" | "return"), seed] => Start::Fair {
            seed: whole_number(seed)?,
            is_return: word == "return",
        },
        _ => Start::By(side(&text).map_err(|_| ValueError::Start)?),
    })
}

pub fn read_assist(text: &str) -> Result<Assist, ValueError> {
    let assist = text
        .split_once([' ', ',', '\t'])
        .and_then(|(who, step)| Assist::new(side(who).ok()?, step.trim().parse().ok()?));
    assist.ok_or(ValueError::Assist)
}

fn first_to(text: &str) -> Result<NonZeroU32, ValueError> {
    match text.parse::<NonZeroU32>() {
        Ok(wins) if wins.get() <= Series::MAX_FIRST_TO => Ok(wins),
        _ => Err(ValueError::FirstTo),
    }
}

fn earlier_wins(text: &str, first_to: Option<NonZeroU32>) -> Result<u32, ValueError> {
    let wins = whole_number(text)?;
    match first_to {
        Some(first_to) if wins >= first_to.get() => Err(ValueError::SeriesWasOver(first_to)),
        _ => Ok(wins),
    }
}

fn colours(fields: &Fields, usual: [Colour; 2]) -> Result<[Colour; 2], ReadError> {
    let [first_key, second_key] = COLOUR_KEYS;
    let first = fields.optional(first_key, str::parse)?;
    let second = fields.optional(second_key, str::parse)?;
    let colours = [first.unwrap_or(usual[0]), second.unwrap_or(usual[1])];
    if colours[0] == colours[1] {
        let key = if second.is_some() {
            second_key
        } else {
            first_key
        };
        return Err(fields.error_at(key, SavedError::SameColour(colours[0])));
    }
    Ok(colours)
}

pub fn write_remote(file: &mut FileText, remote: Remote) {
    file.add("remote", remote.id);
    file.add("remote-side", side_name(remote.side));
    file.add("answers", remote.answers);
    file.add_flag("agreed", remote.was_agreed);
    file.add_optional("proposal", remote.proposal.map(Proposal::as_str));
    file.add_optional("agreed-to", remote.agreed_to.map(Proposal::as_str));
    file.add_optional("withdrawn-undo", remote.withdrawn_undo);
    file.add_flag("withdrawn-rematch", remote.has_withdrawn_rematch);
}

pub fn read_remote(fields: &Fields) -> Result<Option<Remote>, ReadError> {
    let Some(id) = fields.optional("remote", whole_number)? else {
        return Ok(None);
    };
    Ok(Some(Remote {
        id,
        side: fields.required("remote-side", side)?,
        answers: fields.optional("answers", whole_number)?.unwrap_or(0),
        was_agreed: fields.flag("agreed")?,
        proposal: fields.optional("proposal", proposal)?,
        agreed_to: fields.optional("agreed-to", proposal)?,
        withdrawn_undo: fields.optional("withdrawn-undo", whole_number)?,
        has_withdrawn_rematch: fields.flag("withdrawn-rematch")?,
    }))
}

fn proposal(text: &str) -> Result<Proposal, ValueError> {
    let is_spelt = |proposal: &Proposal| proposal.as_str().eq_ignore_ascii_case(text);
    [Proposal::Undo, Proposal::Rematch]
        .into_iter()
        .find(is_spelt)
        .ok_or(ValueError::Proposal)
}

pub fn write_party(file: &mut FileText, party: &Party) {
    let names = |is_listed: fn(&&Member) -> bool| {
        let members = party.members.iter().filter(is_listed);
        list(members.map(|member| &member.name))
    };
    file.add("party-id", party.id);
    file.add("party-turns", party.turns.as_str());
    file.add_optional("party-members", names(|_| true));
    file.add_optional("party-left", names(|member| member.has_left));
    file.add_optional("party-results", list(party.meetings.iter()));
}

/// `None` if there are no items.
fn list(items: impl Iterator<Item = impl ToString>) -> Option<String> {
    let items: Vec<_> = items.map(|item| item.to_string()).collect();
    (!items.is_empty()).then(|| items.join(", "))
}

pub fn read_party(fields: &Fields) -> Result<Option<Party>, ReadError> {
    let Some(id) = fields.optional("party-id", whole_number)? else {
        return Ok(None);
    };
    let turns = |text: &str| Turns::parse(text).ok_or(ValueError::Turns);
    let left = fields.optional("party-left", names)?.unwrap_or_default();
    let members = fields.required("party-members", |text| members(text, &left))?;
    let meetings = fields.optional("party-results", |text| {
        let meetings = items(text).map(|text| Meeting::parse(text, members.len()));
        meetings.collect::<Option<_>>().ok_or(ValueError::Meetings)
    })?;
    Ok(Some(Party {
        id,
        turns: fields
            .optional("party-turns", turns)?
            .unwrap_or(Turns::Everyone),
        members,
        meetings: meetings.unwrap_or_default(),
    }))
}

fn members(text: &str, left: &HashSet<String>) -> Result<Vec<Member>, ValueError> {
    let member = |text| {
        let name = Name::new(text)?;
        let has_left = left.contains(&name.folded());
        Ok::<_, ValueError>(Member { name, has_left })
    };
    let members: Vec<_> = items(text).map(member).collect::<Result<_, _>>()?;
    let present = members.iter().filter(|member| !member.has_left).count();
    let is_a_party = names(text)?.len() == members.len()
        && present + left.len() == members.len()
        && (2..=*Party::SIZES.end()).contains(&present);
    is_a_party.then_some(members).ok_or(ValueError::Members)
}

fn names(text: &str) -> Result<HashSet<String>, ValueError> {
    items(text)
        .map(|name| Ok(Name::new(name)?.folded()))
        .collect()
}

fn items(text: &str) -> impl Iterator<Item = &str> {
    let items = text.split([',', ';']).map(str::trim);
    items.filter(|item| !item.is_empty())
}
