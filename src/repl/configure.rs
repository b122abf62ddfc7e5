//! What a setting does to a game, whether it comes from a flag, the prompt or the menu.

use connect4::bots::{Level, LevelError};
use connect4::record::{BotSeat, Clock, Name, Record, Start};
use connect4::rules::{Game, Player};
use connect4::solver::Solver;

use super::opening::{self, StartChoice};
use super::party::{self, PartyError, PartyOrder};
use super::players::{self, Place, auto};
use super::setting::{Opponent, Setting, SettingError, time_controls};
use super::{assist, sequel, series};

/// A setting, and the game as it would be with it.
#[derive(Debug, PartialEq, Eq)]
pub struct Change {
    pub setting: Setting,
    pub record: Record,
    pub is_fresh_board: bool,
    /// If so, the game that was in hand stays saved as it is.
    pub is_another_game: bool,
}

/// `keeps_discs` is for a flag, which is about the position that it comes with: only a finished
/// game gives way to the next. `fresh` is a number drawn for a new series or bot.
pub fn change(
    before: &Record,
    setting: Setting,
    keeps_discs: bool,
    fresh: u32,
) -> Result<Change, SettingError> {
    if party::is_on(before)
        && (matches!(setting, Setting::Name(..)) || setting.opponent().is_some())
    {
        return Err(PartyError::Seats.into());
    }
    let mut record = before.clone();
    let is_kept = keeps_discs && !before.is_over();
    let mut is_fresh_board = wants_fresh_board(before, &setting) && !is_kept;
    // This one is about how a game leads to the next.
    if let Setting::Start(choice) = setting {
        choose_start(&mut record, choice, fresh)?;
        is_fresh_board = wants_fresh_board(before, &setting);
    }
    if is_fresh_board {
        record = sequel::next_game(&record, fresh);
    }
    apply(&mut record, &setting, fresh)?;
    if is_fresh_board
        && matches!(setting, Setting::Opponent(_))
        && !opening::has_one_starter(&record)
    {
        let_start(&mut record, Place::P1);
    }
    // Before a new pair is seated, which would drop them in silence.
    if party::is_on(&record) && has_personal_odds(&record) {
        return Err(PartyError::Odds.into());
    }
    if let Setting::Party(order) = &setting
        && let Some(party) = record.party.clone()
        && needs_another_pair(&record, order)
    {
        is_fresh_board = true;
        record.party = None;
        record = sequel::next_game(&record, fresh);
        party::seat_next(&mut record, *party, fresh);
    }
    check_party_bot(&record)?;
    // A file that has had a result keeps its players, even if that was taken back.
    let has_had_result = before.identity.is_some_and(|game| game.ended.is_some());
    let has_changed_hands = record.identity.is_none() && before.identity.is_some();
    Ok(Change {
        is_another_game: is_fresh_board
            || (has_changed_hands && (has_had_result || setting.opponent().is_some())),
        setting,
        record,
        is_fresh_board,
    })
}

/// For the games after this one.
fn choose_start(record: &mut Record, choice: StartChoice, fresh: u32) -> Result<(), SettingError> {
    let start = match choice {
        _ if choice == StartChoice::of(record) => return Ok(()),
        StartChoice::Turns => Start::Turns,
        StartChoice::Fair => Start::Fair {
            seed: fresh.into(),
            // This game was not dealt, so it is owed no return.
            is_return: true,
        },
        StartChoice::Swap => Start::Swap { is_swapped: false },
        StartChoice::By(place) => Start::By(place.side(record)),
        StartChoice::Again if opening::position(record).is_some() => Start::Again,
        StartChoice::Again => return Err(SettingError::NoPosition),
    };
    series::join(record, fresh).start = start;
    Ok(())
}

/// A result stays on the board when one of its players leaves.
fn needs_another_pair(record: &Record, order: &PartyOrder) -> bool {
    match order {
        PartyOrder::Start(..) => true,
        PartyOrder::Leave(_) => !record.is_over() && !party::is_meeting_on(record),
        _ => false,
    }
}

/// Now, rather than when its turn comes.
fn check_party_bot(record: &Record) -> Result<(), SettingError> {
    let rules = record.game.rules();
    let mut names = record
        .party
        .iter()
        .flat_map(|party| party::present_names(party));
    if !Solver::supports(rules) && names.any(|name| name.as_str().parse() == Ok(Level::Perfect)) {
        return Err(SettingError::Level(LevelError::TooLarge(rules)));
    }
    Ok(())
}

fn has_personal_odds(record: &Record) -> bool {
    matches!(opening::start(record), Start::By(_) | Start::Again)
        || record.clock.is_some_and(Clock::has_odds)
        || (assist::of(record).is_some() && !assist::is_auto(record))
}

fn wants_fresh_board(record: &Record, setting: &Setting) -> bool {
    let is_over = record.is_over();
    let rules = record.game.rules();
    match setting {
        Setting::Name(place, name) => {
            let side = place.side(record);
            !is_changing_places(record, side, name) && !may_rename(record, side, name)
        }
        Setting::Discs(_) | Setting::Seed(_) | Setting::Party(_) => false,
        Setting::Position { .. } => true,
        Setting::Opponent(opponent) => !is_seated(record, opponent),
        Setting::FirstOpponent(place, opponent) => {
            !is_seated(record, opponent) || place.side(record) != Player::One
        }
        Setting::Board(board) => board.applied_to(rules).is_ok_and(|new| new != rules),
        Setting::FirstTo(wins) => wins.is_some_and(|wins| has_reached(record, wins.get())),
        Setting::Start(choice) if *choice == StartChoice::of(record) => false,
        Setting::Start(StartChoice::Again) => is_over || !opening::has_played_moves(record),
        Setting::Start(_) => is_over || !opening::has_begun(record),
        Setting::Clock(controls) if *controls == time_controls(record) => false,
        Setting::Clock(None) | Setting::Assist(_) => is_over,
        Setting::Clock(Some(_)) => is_over || opening::has_played_moves(record),
    }
}

fn apply(record: &mut Record, setting: &Setting, fresh: u32) -> Result<(), SettingError> {
    match setting {
        Setting::Name(place, name) if is_changing_places(record, place.side(record), name) => {
            let series = series::join(record, fresh);
            series.p1 = series.p1.other();
        }
        Setting::Name(place, name) => rename(record, place.side(record), name, fresh),
        Setting::Party(order) => party::apply(record, order, fresh)?,
        Setting::Discs(colours) => {
            let sides = Place::BOTH.map(|place| place.side(record));
            let series = series::join(record, fresh);
            for (side, colour) in sides.into_iter().zip(colours) {
                series.colours[side.index()] = *colour;
            }
        }
        Setting::Opponent(opponent) => {
            record.remote = None;
            seat(record, opponent, players::opponents_side(record), fresh);
        }
        Setting::FirstOpponent(place, opponent) => {
            let_start(record, *place);
            seat(record, opponent, Player::One, fresh);
        }
        Setting::Seed(seed) => {
            if let Some(bot) = &mut record.bot {
                bot.seed = *seed;
            }
            if let Some(series) = &mut record.series
                && let Start::Fair { seed: dealt, .. } = &mut series.start
            {
                *dealt = *seed;
            }
        }
        Setting::Board(board) => {
            let rules = board.applied_to(record.game.rules())?;
            if rules != record.game.rules() {
                opening::set_up(record, Game::new(rules));
            }
        }
        Setting::FirstTo(wins) => {
            let earlier = series::join(record, fresh).wins;
            if wins.is_some_and(|wins| earlier.iter().any(|&had| had >= wins.get())) {
                series::start_afresh(record, fresh);
            }
            series::join(record, fresh).first_to = *wins;
        }
        Setting::Clock(controls) => {
            if *controls != time_controls(record) {
                let places = Player::BOTH.map(|side| Place::of(side, record) as usize);
                record.clock =
                    controls.map(|controls| Clock::with_odds(places.map(|place| controls[place])));
            }
        }
        Setting::Start(_) => {}
        Setting::Assist(choice) => assist::choose(record, choice, fresh)?,
        Setting::Position { game, first } => {
            let_start(record, *first);
            opening::set_up(record, Game::clone(game));
            // Nobody earns a point by putting a line down.
            series::join(record, fresh).is_retry = game.is_over();
        }
    }
    Ok(())
}

fn let_start(record: &mut Record, place: Place) {
    if place.side(record) != Player::One {
        series::swap_sides(record);
    }
}

/// Giving one of two people the other's name has them change places on the screen.
fn is_changing_places(record: &Record, side: Player, name: &Name) -> bool {
    let are_both_here = record.bot.is_none() && record.remote.is_none();
    are_both_here
        && !record.players.iter().any(players::is_default)
        && record.name(side.other()).is_same_as(name)
        && !record.name(side).is_same_as(name)
}

/// A finished game stays in the name of whoever played it.
pub fn may_rename(record: &Record, side: Player, name: &Name) -> bool {
    let name = players::told_apart(name, record.name(side.other()));
    !record.is_over() || !players::is_newcomer(record.name(side), &name)
}

pub fn rename(record: &mut Record, side: Player, name: &Name, fresh: u32) {
    let name = players::told_apart(name, record.name(side.other()));
    if players::is_newcomer(record.name(side), &name) {
        change_hands(record, fresh);
    }
    record.players[side.index()] = name;
}

/// With a new person or opponent it is another game: no score and no assist, and its moves so far
/// are handed in.
pub fn change_hands(record: &mut Record, fresh: u32) {
    series::start_afresh(record, fresh);
    assist::set(record, None);
    record.identity = None;
    record.party = None;
    record.is_helped = !opening::is_blank(&record.game);
}

pub fn seat(record: &mut Record, opponent: &Opponent, side: Player, fresh: u32) {
    if is_seated(record, opponent) {
        return;
    }
    let place = Place::of(side, record);
    let seed = record.bot.as_ref().map_or(fresh.into(), |bot| bot.seed);
    let named = |text| Name::new(text).expect("that is a name");
    let (name, kind) = match opponent {
        Opponent::Human => (place.default_name(), None),
        // Whoever seats it looks up the person's own level.
        Opponent::Auto => (named(auto::NAME), Some(auto::kind(auto::FIRST_LEVEL))),
        Opponent::Bot { name, level } => (name.clone(), Some(named(level.name()))),
        Opponent::Program { name, .. } => (name.clone(), Some(named(BotSeat::PROGRAM))),
    };
    players::set_name(record, side, &name);
    record.bot = kind.map(|kind| BotSeat { kind, side, seed });
    change_hands(record, fresh);
}

/// A program counts as the same opponent if it has the same name.
fn is_seated(record: &Record, opponent: &Opponent) -> bool {
    match (opponent, &record.bot) {
        (Opponent::Human, bot) => bot.is_none(),
        (Opponent::Auto, _) => auto::level(record).is_some(),
        (Opponent::Bot { level: wanted, .. }, _) => {
            players::level(record) == Some(*wanted) && auto::level(record).is_none()
        }
        (Opponent::Program { name, .. }, Some(bot)) => {
            players::level(record).is_none() && record.name(bot.side) == name
        }
        (Opponent::Program { .. }, None) => false,
    }
}

fn has_reached(record: &Record, wins: u32) -> bool {
    Player::BOTH
        .into_iter()
        .any(|player| record.wins(player) >= wins)
}
