//! The file of one game: a heading with the format's version, `key: value` lines, and `end`.

mod fields;

use std::time::Duration;

use super::clock::{Clock, TimeControl, parse_digits, parse_minutes_and_seconds};
use super::error::ReadError;
use super::game_record::{Assist, BotSeat, Ending, Fault, Record};
use super::moves::{column_list, move_string, play_line};
use super::name::Name;
use super::passage::Passage;
use crate::rules::{Game, Player, Rules, RulesError};
use fields::{Fields, FileText, ValueError, side, side_name, whole_number};
pub use fields::{has_heading, is_end, is_saved, without_titles};

impl Record {
    /// The `.c4` file, in the newest format.
    pub fn to_text(&self) -> String {
        let mut file = FileText::default();
        write_pairing(&mut file, self);
        write_play(&mut file, self);
        if let Some(clock) = self.clock {
            write_clock(&mut file, clock);
        }
        file.add_optional("assisted", self.assist);
        for note in &self.notes {
            file.add(note.key, &note.value);
        }
        let board = self.game.board().to_string().replace('\n', "\n# ");
        format!("{file}\n\n# {board}\n# Result: {}\n", self.result())
    }
}

fn write_pairing(file: &mut FileText, record: &Record) {
    file.add_optional("date", record.date);
    let rules = record.game.rules();
    file.add("columns", rules.columns());
    file.add("rows", rules.rows());
    file.add("connect", rules.connect());
    for player in Player::BOTH {
        file.add(side_name(player), record.name(player));
    }
    if let Some(bot) = &record.bot {
        file.add("bot", &bot.kind);
        file.add("bot-side", side_name(bot.side));
        file.add("seed", bot.seed);
    }
}

fn write_play(file: &mut FileText, record: &Record) {
    let game = &record.game;
    file.add("moves", move_string(game));
    if record.setup_within_moves() > 0 {
        file.add("setup", record.setup_within_moves());
    }
    if game.undone_moves().len() > 0 {
        file.add("undone", column_list(game.rules(), game.undone_moves()));
    }
    file.add_optional("forfeit", record.forfeit.map(Fault::as_str));
    if let Some(ending) = record.ending {
        // In this order, a file cut off at the `end` of `ending` is refused for its stray `loser`.
        file.add("loser", side_name(ending.loser()));
        file.add("ending", ending.as_str());
    }
}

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
    record.date = fields.optional("date", str::parse)?;
    record.forfeit = fields.optional("forfeit", |text| Fault::parse(text, &record.game))?;
    record.bot = bot(&fields)?;
    record.ending = ending(&fields, &record)?;
    record.clock = read_clock(&fields, record.ending)?;
    let assist = |text: &str| Assist::parse(text).ok_or(ValueError::Assist);
    record.assist = fields.optional("assisted", assist)?;
    record.notes = fields.notes();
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
        return Ok(None);
    }
    let loser = fields.required("loser", side)?;
    fields.optional("ending", |text| {
        Ending::parse(text, loser, &record.game, record.forfeit)
    })
}

const TIME_KEYS: [&str; 2] = ["player1-time", "player2-time"];

fn write_clock(file: &mut FileText, clock: Clock) {
    file.add("clock", clock.controls[0]);
    if clock.has_odds() {
        file.add("player2-clock", clock.controls[1]);
    }
    for (key, left) in TIME_KEYS.into_iter().zip(clock.left) {
        let minutes = left.as_secs() / 60;
        let seconds = left.as_secs() % 60;
        let millis = left.subsec_millis();
        file.add(key, format_args!("{minutes}:{seconds:02}.{millis:03}"));
    }
}

fn read_clock(fields: &Fields, ending: Option<Ending>) -> Result<Option<Clock>, ReadError> {
    let Some(control) = fields.optional("clock", str::parse)? else {
        return Ok(None);
    };
    let odds = fields.optional("player2-clock", str::parse)?;
    let mut clock = Clock::new([control, odds.unwrap_or(control)]);
    for player in Player::BOTH {
        let control = clock.controls[player.index()];
        let has_run_out = ending == Some(Ending::OutOfTime(player));
        let parse = |text: &str| time_left(text, control, has_run_out);
        clock.left[player.index()] = fields.required(TIME_KEYS[player.index()], parse)?;
    }
    Ok(Some(clock))
}

fn time_left(text: &str, control: TimeControl, has_run_out: bool) -> Result<Duration, ValueError> {
    let left = parse_time(text).ok_or(ValueError::Time)?;
    if left > Clock::MOST_LEFT || (left > control.base() && control.increment().is_zero()) {
        return Err(ValueError::TooMuchTime);
    }
    if has_run_out && !left.is_zero() {
        return Err(ValueError::TimeAfterLoss);
    }
    Ok(left)
}

fn parse_time(text: &str) -> Option<Duration> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, "0"));
    // `2.5` could be minutes or seconds.
    if !whole.contains(':') || fraction.len() > 3 {
        return None;
    }
    let seconds = parse_minutes_and_seconds(whole)?;
    let millis = parse_digits(&format!("{fraction:0<3}"))?;
    Some(Duration::from_secs(seconds) + Duration::from_millis(millis))
}
