//! From a saved file to a game.

use super::fields::{Fields, side, whole_number};
use super::syntax::side_name;
use super::{clock, remote, series};
use crate::record::ending::Ending;
use crate::record::error::ReadError;
use crate::record::fault::Fault;
use crate::record::forms::moves::play_line;
use crate::record::game_record::{BotSeat, Record};
use crate::record::name::Name;
use crate::record::passage::Passage;
use crate::record::timestamp::Timestamp;
use crate::rules::{Game, Player, Rules, RulesError};

pub fn parse(text: Passage) -> Result<Record, ReadError> {
    let fields = Fields::of(text)?;
    let mut record = Record::new(game(&fields)?);
    if let Some(setup) = fields.optional("setup", whole_number)? {
        record
            .set_setup(setup)
            .map_err(|cause| fields.error_at("setup", cause))?;
    }
    for player in Player::BOTH {
        if let Some(name) = fields.optional(side_name(player), Name::new)? {
            record.players[player.index()] = name;
        }
    }
    record.date = fields.optional("date", date)?;
    record.forfeit = fields.optional("forfeit", |text| Fault::parse(text, &record.game))?;
    record.bot = bot(&fields)?;
    record.ending = ending(&fields, &record)?;
    record.series = series::read(&fields)?;
    record.remote = remote::read(&fields)?;
    record.clock = clock::read(&fields, record.ending)?;
    Ok(record)
}

fn game(fields: &Fields) -> Result<Game, ReadError> {
    let empty = Game::new(rules(fields)?);
    let moves = fields.get("moves").ok_or_else(|| fields.missing("moves"))?;
    let mut game = play_line(empty, moves)?;
    if let Some(undone) = fields.get("undone") {
        let played = game.moves().len();
        game = play_line(game, undone)?;
        while game.moves().len() > played {
            game.undo();
        }
    }
    Ok(game)
}

fn rules(fields: &Fields) -> Result<Rules, ReadError> {
    let size = |key| fields.required(key, whole_number);
    Rules::new(size("columns")?, size("rows")?, size("connect")?).map_err(|error| {
        let key = match error {
            RulesError::Columns(_) => "columns",
            RulesError::Rows(_) => "rows",
            RulesError::Connect { .. } => "connect",
        };
        fields.error_at(key, error)
    })
}

fn date(text: &str) -> Result<Timestamp, &'static str> {
    Timestamp::parse(text).ok_or("write it like 2026-12-25T14:03:00+01:00")
}

fn bot(fields: &Fields) -> Result<Option<BotSeat>, ReadError> {
    let Some(kind) = fields.optional("bot", Name::new)? else {
        return Ok(None);
    };
    Ok(Some(BotSeat {
        kind,
        seed: fields.optional("seed", whole_number)?.unwrap_or(0),
        side: fields.required("bot-side", side)?,
    }))
}

fn ending(fields: &Fields, record: &Record) -> Result<Option<Ending>, ReadError> {
    if fields.get("ending").is_none() {
        fields.refuse_without("ending", &["loser"])?;
        return Ok(None);
    }
    let loser = fields.required("loser", side)?;
    fields.optional("ending", |text| {
        Ending::parse(text, loser, &record.game, record.forfeit)
    })
}
