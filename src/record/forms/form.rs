//! Which form a text has, and which reader that calls for.

use super::{json, moves, saved};
use crate::record::error::ReadError;
use crate::record::game_record::Record;
use crate::record::passage::Passage;
use crate::rules::{Numbering, Rules};

#[derive(Clone, Copy)]
pub enum Form {
    /// Objects, each on a line or spread over several.
    Json,
    /// Saved files, one after another.
    Saved,
    /// On each line a whole game, as moves or as a link.
    GamePerLine,
    /// The moves of one game, spread over all the lines.
    MoveList,
}

impl Form {
    /// The form of `text`, and the text from its first game on. `None` if it says nothing.
    pub fn recognise(text: Passage<'_>, rules: Rules) -> Option<(Form, Passage<'_>)> {
        let text = text.starting_at(|_| true)?;
        if json::is_json(text) {
            return Some((Form::Json, text));
        }
        if saved::is_saved(text) {
            return Some((Form::Saved, saved::without_titles(text)));
        }
        let text = moves::without_titles(text, rules);
        if moves::has_game_per_line(text, rules) {
            Some((Form::GamePerLine, text))
        } else {
            Some((Form::MoveList, text))
        }
    }

    /// The text of the first game, and the rest; `None` if no game is left. Nothing is played.
    pub fn cut_game(
        self,
        text: Passage<'_>,
    ) -> Result<Option<(Passage<'_>, Passage<'_>)>, ReadError> {
        match self {
            Form::Json => json::cut_value(text),
            _ if text.lines().next().is_none() => Ok(None),
            Form::Saved => Ok(Some(text.split_after(saved::is_end))),
            Form::GamePerLine => Ok(Some(text.split_after(|_| true))),
            Form::MoveList => Ok(Some(text.split_at(text.text.len()))),
        }
    }

    /// One game, as [`Form::cut_game`] gives it. The rules and the numbering apply to bare moves.
    pub fn parse(
        self,
        game: Passage,
        rules: Rules,
        numbering: Numbering,
    ) -> Result<Record, ReadError> {
        match self {
            Form::Json => json::parse(game),
            Form::Saved => saved::parse(game),
            Form::GamePerLine | Form::MoveList => {
                moves::parse(game, rules, numbering).map(Record::new)
            }
        }
    }
}
