//! The forms in which other programs and people write games. A text is first recognised, then cut
//! into games, and only then is each game parsed.

mod cells;
mod defaults;
mod drawing;
mod error;
mod json;
mod marks;
mod move_list;
mod one_line;
mod table;
mod titles;
mod transcript;

use std::iter;

use super::error::ReadError;
use super::game_record::Record;
use super::passage::Passage;
use super::saved;
use crate::rules::Rules;
pub use defaults::Defaults;
use error::{ImportRefusal, ListError, both_readings};
use marks::{Mark, items};
use table::Header;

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
        Ok(match self {
            Form::Json | Form::JsonList => json::parse(game, *defaults)?,
            Form::Saved => saved::parse(game)?,
            Form::Transcript => transcript::parse(game, defaults)?,
            Form::Table(header) => table::parse(header, game, *defaults)?,
            Form::Drawing => drawing::parse(game, *defaults)?,
            Form::Kata => Record::new(move_list::parse_kata(game, defaults.rules)?),
            Form::GamePerLine => one_line::parse(game.first(), *defaults)?,
            Form::MoveList => Record::new(move_list::parse(game, *defaults)?),
        })
    }
}

/// JSON or a header comes within this many lines that say something.
const MOST_TITLES: usize = 50;

/// The form of `text`, and the text from its first game on. `None` if it says nothing.
pub fn recognise(
    text: Passage<'_>,
    defaults: Defaults,
) -> Result<Option<(Form, Passage<'_>)>, ImportRefusal> {
    let Some(content) = text.starting_at(|_| true) else {
        return Ok(None);
    };
    let (form, games) = likeliest(text, content, defaults.rules);
    match form {
        Form::Drawing | Form::Json => unless_moves(form, games, content, defaults),
        Form::GamePerLine | Form::MoveList => refuse_footer(content, games).map(|()| (form, games)),
        _ => Ok((form, games)),
    }
    .map(Some)
}

/// Whether `start` is the beginning of a text whose lines must not be read each by itself.
pub fn spans_lines(start: Passage, defaults: Defaults) -> bool {
    let stands_alone = |line| match recognise(Passage::whole(line), defaults) {
        Ok(Some((form, game))) => first_of_all(&form, game, defaults).is_some(),
        _ => false,
    };
    match recognise(start, defaults) {
        Ok(None) => false,
        Ok(Some((Form::GamePerLine | Form::MoveList, _))) => start
            .lines()
            .all(|line| drawing::is_row(line.text, defaults.rules) && !stands_alone(line.text)),
        Ok(Some((Form::Json | Form::JsonList | Form::Kata, _))) => {
            let first = start.first().text;
            let is_one_object = first.starts_with('{') && first.ends_with('}');
            !is_one_object && !stands_alone(first)
        }
        Ok(Some(_)) | Err(_) => true,
    }
}

/// `content` is `text` from its first line that says something.
fn likeliest<'a>(text: Passage<'a>, content: Passage<'a>, usual: Rules) -> (Form, Passage<'a>) {
    // The names in a saved file may be anything, so they must not be searched for JSON.
    let has_heading = saved::has_heading(content) && !content.first().text.starts_with('{');
    let value = || below_titles(content, usual).find_map(|rest| json::starts_json(rest, usual));
    if !has_heading && let Some(value) = value() {
        return match json::items_of_list(value) {
            Some(items) => (Form::JsonList, items),
            None => (Form::Json, value),
        };
    }
    if saved::is_saved(content) {
        return (Form::Saved, saved::without_titles(content));
    }
    if transcript::is_transcript(content) {
        return (Form::Transcript, content);
    }
    for rest in below_titles(content, usual) {
        let (header, rows) = rest.split_after(|_| true);
        if let Some(header) = Header::of(header.first().text, rows.first().text, usual) {
            return (Form::Table(header), rows);
        }
    }
    if drawing::is_drawing(text, usual) {
        return (Form::Drawing, text);
    }
    as_moves(content, usual)
}

/// The text from each title on, and then from the first line that is none.
fn below_titles<'a>(text: Passage<'a>, usual: Rules) -> impl Iterator<Item = Passage<'a>> {
    let below_title = move |rest: &Passage<'a>| {
        let (_, below) = rest.split_after(|_| true);
        let below = below.starting_at(|_| true)?;
        titles::is_caption(rest.first().text, usual).then_some(below)
    };
    iter::successors(Some(text), below_title).take(MOST_TITLES)
}

fn as_moves(text: Passage<'_>, usual: Rules) -> (Form, Passage<'_>) {
    let text = titles::without_titles(text, usual);
    let lines = || text.lines().map(|line| line.text);
    let is_one_line = lines().nth(1).is_none();
    // The first line may be only a bracket.
    let form = if lines().take(2).any(move_list::starts_kata) {
        Form::Kata
    } else if is_one_line || lines().any(|line| one_line::is_whole_game(line, usual)) {
        Form::GamePerLine
    } else {
        Form::MoveList
    };
    (form, text)
}

/// Rows of 0, 1 and 2 can also be moves.
fn unless_moves<'a>(
    form: Form,
    games: Passage<'a>,
    content: Passage<'a>,
    defaults: Defaults,
) -> Result<(Form, Passage<'a>), ImportRefusal> {
    // One dash may part two moves, but several are empty cells.
    let has_empty_cells = content
        .lines()
        .any(|line| line.text.contains("- -") || line.text.contains("--"));
    if has_empty_cells && matches!(form, Form::Drawing) {
        return Ok((form, games));
    }
    let (moves_form, moves) = as_moves(content, defaults.rules);
    let Some(played) = first_of_all(&moves_form, moves, defaults) else {
        return Ok((form, games));
    };
    if refuse_footer(content, moves).is_err() {
        return Ok((form, games));
    }
    match first_of_all(&form, games, defaults) {
        Some(drawn) if drawn.game.board() != played.game.board() => {
            let cause = both_readings(("as a grid", &drawn), ("as moves", &played));
            Err(ImportRefusal::at(moves.first_line, cause))
        }
        _ => Ok((moves_form, moves)),
    }
}

/// The first game, if every game can be read.
fn first_of_all(form: &Form, mut text: Passage, mut defaults: Defaults) -> Option<Record> {
    let mut first = None;
    while let Some((game, rest)) = form.cut_game(text, defaults).ok()? {
        first.get_or_insert(form.parse(game, &mut defaults).ok()?);
        text = rest;
    }
    first
}

/// `1 2 3 4 5 6 7` below a picture that could not be read is no game.
fn refuse_footer(content: Passage, games: Passage) -> Result<(), ImportRefusal> {
    let line = games.first();
    let (above, _) = content.split_before(line.number);
    let is_discs = |line: &str| items(line).all(|item| Mark::known(item).is_some());
    let is_below_picture =
        above.lines().nth(2).is_some() || above.lines().any(|line| is_discs(line.text));
    if is_below_picture && line.text.contains(' ') && drawing::column_labels(line.text).is_some() {
        return Err(ImportRefusal::at(line.number, ListError::MayBeLabels));
    }
    Ok(())
}
