//! How each form is cut into games, and which reader it calls for.

use super::defaults::Defaults;
use super::table::Header;
use super::{drawing, json, kata, moves, one_line, saved, table, transcript};
use crate::record::error::ReadError;
use crate::record::game_record::Record;
use crate::record::passage::Passage;

pub enum Form {
    /// Values, each on a line or spread over several.
    Json,
    /// The items of one list.
    JsonList,
    /// Saved files, one after another.
    Saved,
    /// What `connect4` prints as it plays.
    Transcript,
    /// The rows below a header.
    Table(Header),
    /// Grids, with a row to a line.
    Drawing,
    /// Moves with their colours.
    Kata,
    /// On each line a whole game or position.
    GamePerLine,
    /// The moves of one game, spread over all the lines.
    MoveList,
}

impl Form {
    /// The text of the first game, and the rest; `None` if no game is left. Nothing is played.
    pub fn cut_game<'a>(
        &self,
        text: Passage<'a>,
        defaults: Defaults,
    ) -> Result<Option<(Passage<'a>, Passage<'a>)>, ReadError> {
        Ok(match self {
            Form::Json => json::cut_value(text)?,
            Form::JsonList => json::cut_item(text)?,
            Form::Transcript => transcript::cut_game(text),
            Form::Table(header) => table::cut_game(header, text),
            Form::Drawing => drawing::cut_grid(text, defaults.rules),
            _ if text.lines().next().is_none() => None,
            Form::Saved => Some(text.split_after(saved::is_end)),
            Form::GamePerLine => Some(text.split_after(|_| true)),
            Form::Kata | Form::MoveList => Some(text.split_at(text.text.len())),
        })
    }

    /// One game, as [`Form::cut_game`] gives it. A transcript may change `defaults` for the next.
    pub fn parse(&self, game: Passage, defaults: &mut Defaults) -> Result<Record, ReadError> {
        match self {
            Form::Json | Form::JsonList => json::parse(game, *defaults),
            Form::Saved => saved::parse(game),
            Form::Transcript => transcript::parse(game, defaults),
            Form::Table(header) => table::parse(header, game, *defaults),
            Form::Drawing => drawing::parse(game, *defaults),
            Form::Kata => kata::parse(game, defaults.rules).map(Record::new),
            Form::GamePerLine => one_line::parse(game.first(), *defaults),
            Form::MoveList => moves::parse(game, *defaults).map(Record::new),
        }
    }
}
