//! What a setting does to a game.

use connect4::bots::{Level, LevelError};
use connect4::record::{BotSeat, Clock, Name, Record};
use connect4::rules::{Game, Player, Rules, Status};
use connect4::solver::Solver;

use super::setting::{Opponent, Place, Setting};
use super::{auto, series};

/// Whether the game in hand has to be left as it is, for the setting to apply to the next.
pub fn needs_fresh_board(record: &Record, setting: &Setting) -> bool {
    let is_over = record.status() != Status::InProgress;
    let rules = record.game.rules();
    match setting {
        // A finished game stays in the name of whoever played it.
        Setting::Name(place, name) => {
            let old = record.name(place.side(record));
            is_over && record.remote.is_none() && old != name && !is_default(old)
        }
        Setting::Discs(_) => false,
        Setting::Position { .. } => true,
        Setting::Opponent(opponent) => !is_seated(record, opponent),
        Setting::Size(size) => (size.columns, size.rows) != (rules.columns(), rules.rows()),
        Setting::Connect(length) => *length != rules.connect(),
        Setting::FirstTo(wins) => wins.is_some_and(|wins| has_reached(record, wins.get())),
        Setting::Clock(control) if *control == record.clock.map(|clock| clock.control) => false,
        Setting::Clock(None) => is_over,
        Setting::Clock(Some(_)) => is_over || record.game.moves().len() > record.setup,
    }
}

/// `fresh` is a number drawn for a new series or bot. An error says what is allowed.
pub fn apply(record: &mut Record, setting: &Setting, fresh: u32) -> Result<(), String> {
    let rules = record.game.rules();
    match setting {
        Setting::Name(place, name) => record.players[place.side(record).index()] = name.clone(),
        Setting::Opponent(opponent) => {
            record.remote = None;
            seat(record, opponent, opponents_side(record), fresh);
        }
        Setting::Size(size) => {
            let longest = size.columns.max(size.rows);
            if rules.connect() > longest {
                let length = rules.connect();
                return Err(format!(
                    "a line of {length} does not fit that size; first type connect {longest}"
                ));
            }
            set_rules(record, size.columns, size.rows, rules.connect())?;
        }
        Setting::Connect(length) => set_rules(record, rules.columns(), rules.rows(), *length)?,
        Setting::FirstTo(wins) => {
            let earlier = series::join(record, fresh).wins;
            if wins.is_some_and(|wins| earlier.iter().any(|&had| had >= wins.get())) {
                series::start_afresh(record, fresh);
            }
            series::join(record, fresh).first_to = *wins;
        }
        Setting::Clock(control) => {
            if *control != record.clock.map(|clock| clock.control) {
                record.clock = control.map(Clock::new);
            }
        }
        Setting::Position { game, first } => {
            if first.side(record) != Player::One {
                series::swap_sides(record);
            }
            record.game = Game::clone(game);
            record.setup = game.moves().len();
            // Nobody earns a point by putting a line down.
            series::join(record, fresh).is_retry = game.is_over();
        }
        Setting::Discs(colours) => {
            let sides = Place::BOTH.map(|place| place.side(record));
            let series = series::join(record, fresh);
            for (side, colour) in sides.into_iter().zip(colours) {
                series.colours[side.index()] = *colour;
            }
        }
    }
    Ok(())
}

/// Whether the bot, if there is one, can play by the game's rules.
pub fn check_bot(record: &Record) -> Result<(), LevelError> {
    let rules = record.game.rules();
    if level(record) == Some(Level::Perfect) && !Solver::supports(rules) {
        return Err(LevelError::NotStandard(rules));
    }
    Ok(())
}

/// The built-in bot that plays in a game.
pub fn level(record: &Record) -> Option<Level> {
    auto::level(record).or(record.bot.as_ref()?.kind.as_str().parse().ok())
}

/// A program counts as the same opponent if it has the same name.
fn is_seated(record: &Record, opponent: &Opponent) -> bool {
    match (opponent, &record.bot) {
        (Opponent::Human, bot) => bot.is_none(),
        (Opponent::Auto, _) => auto::level(record).is_some(),
        (Opponent::Bot { level: wanted, .. }, _) => {
            level(record) == Some(*wanted) && auto::level(record).is_none()
        }
        (Opponent::Program { name, .. }, Some(bot)) => {
            level(record).is_none() && record.name(bot.side) == name
        }
        (Opponent::Program { .. }, None) => false,
    }
}

/// The bot's side, or else that of the second place.
pub fn opponents_side(record: &Record) -> Player {
    record
        .bot
        .as_ref()
        .map_or(Place::P2.side(record), |bot| bot.side)
}

/// Against a new opponent the score starts again.
pub fn seat(record: &mut Record, opponent: &Opponent, side: Player, fresh: u32) {
    if is_seated(record, opponent) {
        return;
    }
    let place = Place::of(side, record);
    let seed = record.bot.as_ref().map_or(fresh.into(), |bot| bot.seed);
    let bot = |kind: &str| {
        Name::new(kind)
            .ok()
            .map(|kind| BotSeat { kind, side, seed })
    };
    let (name, bot) = match opponent {
        Opponent::Human => (place.default_name(), None),
        // Whoever seats it looks up the person's own level.
        Opponent::Auto => (
            Name::new(auto::NAME).expect("that is a name"),
            bot(&auto::kind(Level::One)),
        ),
        Opponent::Bot { name, level } => (name.clone(), bot(level.name())),
        Opponent::Program { name, .. } => (name.clone(), bot(BotSeat::PROGRAM)),
    };
    record.players[side.index()] = name;
    record.bot = bot;
    series::start_afresh(record, fresh);
}

fn set_rules(
    record: &mut Record,
    columns: usize,
    rows: usize,
    connect: usize,
) -> Result<(), String> {
    let rules = Rules::new(columns, rows, connect).map_err(|error| error.to_string())?;
    if rules != record.game.rules() {
        record.game = Game::new(rules);
        record.setup = 0;
    }
    Ok(())
}

fn has_reached(record: &Record, wins: u32) -> bool {
    Player::BOTH
        .into_iter()
        .any(|player| record.wins(player) >= wins)
}

/// The name of the person at this keyboard, or of the first of two.
pub fn persons_name(record: &Record) -> &Name {
    let other_side = record
        .remote
        .map_or(opponents_side(record), |remote| remote.side);
    record.name(other_side.other())
}

/// That name, if they have chosen it.
pub fn given_name(record: &Record) -> Option<Name> {
    let name = persons_name(record);
    (!is_default(name)).then(|| name.clone())
}

pub fn is_default(name: &Name) -> bool {
    Player::BOTH.map(Name::of).contains(name)
}
