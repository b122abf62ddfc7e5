//! From a well-formed JSON value to a game.

use serde::Deserialize;
use serde_json::Number;

use super::syntax::cause;
use super::write::{Grid, states};
use crate::record::ending::Ending;
use crate::record::error::ReadError;
use crate::record::fault::Fault;
use crate::record::forms::moves::play_number;
use crate::record::game_record::Record;
use crate::record::name::Name;
use crate::record::passage::Passage;
use crate::rules::{Game, Numbering, Player, Rules, Status};

const BAD_MOVES: &str = "`moves` must be there, and a list of columns, such as [4, 4, 5, 3]";
const BAD_STATES: &str = "`states` does not match the moves";

/// `None` is a field that is missing or `null`. Other fields are ignored.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Import {
    #[serde(deserialize_with = "field::columns")]
    columns: Option<usize>,
    #[serde(deserialize_with = "field::rows")]
    rows: Option<usize>,
    #[serde(deserialize_with = "field::connect")]
    connect: Option<usize>,
    #[serde(deserialize_with = "field::players")]
    players: Option<[String; 2]>,
    #[serde(deserialize_with = "field::moves")]
    moves: Option<Vec<Number>>,
    #[serde(deserialize_with = "field::setup")]
    setup: Option<usize>,
    #[serde(deserialize_with = "field::result")]
    result: Option<String>,
    #[serde(deserialize_with = "field::states")]
    states: Option<Vec<Grid>>,
    #[serde(deserialize_with = "field::forfeit")]
    forfeit: Option<String>,
    #[serde(deserialize_with = "field::ending")]
    ending: Option<String>,
}

/// What to say of a value of the wrong type. serde's own message would not name the field.
mod field {
    use serde::{Deserialize, Deserializer, de};

    use super::{BAD_MOVES, BAD_STATES, bad_size};

    macro_rules! on_wrong_type {
        ($($field:ident => $message:expr,)*) => {$(
            pub fn $field<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
                input: D,
            ) -> Result<T, D::Error> {
                T::deserialize(input).map_err(|_| de::Error::custom($message))
            }
        )*};
    }

    on_wrong_type! {
        columns => bad_size("columns"),
        rows => bad_size("rows"),
        connect => bad_size("connect"),
        players => "`players` must be a list of two names",
        moves => BAD_MOVES,
        setup => "`setup` must be a whole number",
        result => r#"`result` must be "player1", "player2", "draw" or "unfinished""#,
        states => BAD_STATES,
        forfeit => "a forfeit is timeout, crash, bad-reply or illegal-move",
        ending => "an ending is resigned or time",
    }
}

fn bad_size(key: &str) -> String {
    format!("`{key}` must be there, and a whole number")
}

pub fn parse(value: Passage) -> Result<Record, ReadError> {
    record(value.text).map_err(|cause| ReadError::at(value.first_line, cause))
}

fn record(text: &str) -> Result<Record, String> {
    // serde would take a list for the fields in their order.
    if !text.starts_with('{') {
        return Err("a game is an object with `columns`, `rows`, `connect` and `moves`".into());
    }
    let import: Import = serde_json::from_str(text).map_err(|error| cause(&error))?;
    let mut record = Record::new(game(&import)?);
    record.set_setup(import.setup.unwrap_or(0))?;
    if let Some([first, second]) = &import.players {
        let name = |text| Name::new(text).map_err(|error| error.to_string());
        record.players = [name(first)?, name(second)?];
    }
    if let Some(fault) = &import.forfeit {
        record.forfeit = Some(Fault::parse(fault, &record.game)?);
    }
    if let Some(ending) = &import.ending {
        let loser = loser(import.result.as_deref(), &record.game)?;
        record.ending = Some(Ending::parse(ending, loser, &record.game, record.forfeit)?);
    }
    let result = record.status().as_str();
    if import.result.is_some_and(|claimed| claimed != result) {
        return Err(format!(
            "`result` does not match the moves, which give \"{result}\""
        ));
    }
    if import
        .states
        .is_some_and(|claimed| claimed != states(&record.game))
    {
        return Err(BAD_STATES.into());
    }
    Ok(record)
}

fn game(import: &Import) -> Result<Game, String> {
    let columns = import.columns.ok_or_else(|| bad_size("columns"))?;
    let rows = import.rows.ok_or_else(|| bad_size("rows"))?;
    let connect = import.connect.ok_or_else(|| bad_size("connect"))?;
    let rules = Rules::new(columns, rows, connect).map_err(|error| error.to_string())?;
    let mut game = Game::new(rules);
    for number in import.moves.as_ref().ok_or(BAD_MOVES)? {
        if number.as_u64() == Some(0) {
            return Err(format!(
                "move {}: there is no column 0; `moves` counts from 1",
                game.moves().len() + 1
            ));
        }
        play_number(&mut game, &number.to_string(), Numbering::FromOne)?;
    }
    Ok(game)
}

/// Who lost a game with an `ending`: the one whom `result` does not name, or the player to move.
fn loser(result: Option<&str>, game: &Game) -> Result<Player, &'static str> {
    let Some(result) = result else {
        return Ok(game.turn());
    };
    Player::BOTH
        .into_iter()
        .find(|loser| Status::Won(loser.other()).as_str() == result)
        .ok_or(r#"with an `ending`, `result` must be "player1" or "player2""#)
}
