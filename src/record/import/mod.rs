//! The forms in which other programs and people write games. A text is first recognised, then cut
//! into games, and only then is each game parsed. What a reader does not use goes into a caption.

mod board;
mod caption;
mod context;
mod error;
mod json;
mod marks;
mod move_list;
mod one_line;
mod table;
mod titles;
mod transcript;

use super::error::ReadError;
use super::game_record::{Assumption, Record};
use super::passage::{NumberedLine, Passage};
use super::saved;
use crate::rules::Rules;
pub use context::Context;
use error::{Refusal, Result, agreed, at};
use marks::{Mark, items};
use table::Header;

/// The text of one game, and the rest.
type Cut<'a> = (Passage<'a>, Passage<'a>);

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
    /// Boards, with a row to a line.
    Drawing,
    /// Moves with their colours.
    Kata,
    /// On each line a whole game or position.
    GamePerLine,
    /// The moves of one game, spread over all the lines.
    MoveList,
}

impl Form {
    /// `None` if no game is left. Nothing is played.
    pub fn cut_game<'a>(&self, text: Passage<'a>, context: &Context) -> Result<Option<Cut<'a>>> {
        Ok(match self {
            Form::Json => json::cut_value(text, context)?,
            Form::JsonList => json::cut_item(text)?,
            Form::Table(header) => table::cut_game(header, text),
            _ if text.lines().next().is_none() => None,
            Form::Transcript => Some(transcript::cut_game(text)),
            Form::Drawing => Some(board::cut_board(text, context.rules)),
            Form::Saved => Some(text.split_after(saved::is_end)),
            Form::GamePerLine => Some(cut_line(text, context)),
            Form::Kata | Form::MoveList => Some(text.split_off("")),
        })
    }

    /// One game, as it was cut. What it shows of the whole `file` holds for the next.
    pub fn parse(&self, game: Passage, file: &mut Context) -> Result<Record, ReadError> {
        let context = &mut file.clone();
        file.caption = Default::default();
        let comments = game.text.lines().filter_map(|line| line.split_once("# "));
        for (_, comment) in comments.filter(|(_, it)| items(it).any(|word| word.len() > 1)) {
            context.caption.add(comment);
        }
        let record = match self {
            // Our own forms tell all the rules that they know.
            Form::Saved => return saved::parse(game),
            Form::Transcript => return Ok(transcript::parse(game, file)?),
            Form::Json | Form::JsonList => json::parse(game, context),
            Form::Table(header) => table::parse(header, game, context),
            Form::Drawing => one_line::parse_drawing(game, context),
            Form::Kata => move_list::parse_kata(game, context),
            Form::MoveList => move_list::parse(game, context),
            Form::GamePerLine => {
                let (line, below) = game.split_after(|_| true);
                context.caption.add(below.text);
                one_line::parse(line.first().text, context)
            }
        };
        let mut record = record.map_err(|cause| cause.or_at(game.first().number))?;
        let rules = record.game.rules();
        if context.caption.may_give_other_rules(rules, context.rules) {
            record.assumptions.push(Assumption::Rules(rules));
        }
        let by_columns = board::Order::ColumnsFromBottom.note();
        file.is_by_columns |= record.assumptions.contains(&by_columns);
        Ok(record)
    }
}

/// The first line. A board takes the words below it too, unless they are the next game's title.
fn cut_line<'a>(text: Passage<'a>, context: &Context) -> Cut<'a> {
    let (game, rest) = text.split_after(|_| true);
    let is_board = || board::on_one_line(game.first().text, context.rules).is_some();
    let is_words = |line: &str| titles::is_caption(line, context.rules);
    if !(is_words(rest.first().text) && is_board()) {
        return (game, rest);
    }
    match rest.lines().find(|line| !is_words(line.text)) {
        Some(_) if context.has_title => (game, rest),
        next => text.split_before(next.map_or(usize::MAX, |line| line.number)),
    }
}

/// The form of `text`, and the text from its first game on. `None` if it says nothing.
pub fn recognise<'a>(text: Passage<'a>, context: &Context) -> Result<Option<(Form, Passage<'a>)>> {
    let Some(content) = text.starting_at(|_| true) else {
        return Ok(None);
    };
    let (form, games) = likeliest(text, content, context.rules);
    // One dash may part two moves, but several are empty cells.
    let has_dashes = |line: NumberedLine| line.text.contains("- -") || line.text.contains("--");
    match form {
        Form::Drawing if content.lines().any(has_dashes) => {}
        Form::Drawing | Form::Json => {
            // Rows of 0, 1 and 2 can also be moves.
            let (moves_form, moves) = as_moves(content, context.rules);
            let is_same = matches!(form, Form::Json)
                && moves.first().number == games.first().number
                && board::on_one_line(moves.first().text, context.rules).is_some();
            if !is_same
                && !is_footer(content, moves)
                && let Some(played) = first_of_all(&moves_form, moves, context.clone())
            {
                let sure = Context {
                    is_also_moves: true,
                    ..context.clone()
                };
                if let Some(drawn) = first_of_all(&form, games, sure) {
                    agreed(("as a grid", drawn), ("as moves", &played))
                        .map_err(|cause| at(moves.first_line, cause))?;
                }
                return Ok(Some((moves_form, moves)));
            }
        }
        Form::GamePerLine | Form::MoveList if is_footer(content, games) => {
            return Err(at(games.first().number, Refusal::MayBeLabels));
        }
        _ => {}
    }
    Ok(Some((form, games)))
}

/// Whether `start` is the beginning of a text whose lines must not be read each by itself.
pub fn spans_lines(start: Passage, context: &Context) -> bool {
    let stands_alone = |line| match recognise(Passage::whole(line), context) {
        Ok(Some((form, game))) => first_of_all(&form, game, context.clone()).is_some(),
        _ => false,
    };
    match recognise(start, context) {
        Ok(None) => false,
        Ok(Some((Form::GamePerLine | Form::MoveList, _))) => start
            .lines()
            .all(|line| board::is_row(line, context.rules) && !stands_alone(line.text)),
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
    let value = || titles::below_each(content, usual).find_map(|it| json::starts_json(it, usual));
    if !has_heading && let Some(value) = value() {
        return json::items_of_list(value).map_or((Form::Json, value), |it| (Form::JsonList, it));
    }
    if saved::is_saved(content) {
        return (Form::Saved, saved::without_titles(content));
    }
    if transcript::is_transcript(content) {
        return (Form::Transcript, content);
    }
    for rest in titles::below_each(content, usual) {
        let (header, rows) = rest.split_after(|_| true);
        if let Some(header) = Header::of(header.first().text, rows.first().text, usual) {
            return (Form::Table(header), rows);
        }
    }
    if board::is_drawing(text, usual) {
        return (Form::Drawing, text);
    }
    as_moves(content, usual)
}

fn as_moves(text: Passage<'_>, usual: Rules) -> (Form, Passage<'_>) {
    let text = titles::without_titles(text, usual);
    let lines = || text.lines().map(|line| line.text);
    // The first line may be only a bracket.
    if lines().take(2).any(move_list::starts_kata) {
        (Form::Kata, text)
    } else if lines().nth(1).is_none() || lines().any(|it| one_line::is_whole_game(it, usual)) {
        (Form::GamePerLine, text)
    } else {
        (Form::MoveList, text)
    }
}

/// The first game, if every game can be read.
fn first_of_all(form: &Form, mut text: Passage, mut context: Context) -> Option<Record> {
    let mut first = None;
    while let Some((game, rest)) = form.cut_game(text, &context).ok()? {
        first.get_or_insert(form.parse(game, &mut context).ok()?);
        text = rest;
    }
    first
}

/// `1 2 3 4 5 6 7` below a picture that could not be read is no game.
fn is_footer(content: Passage, games: Passage) -> bool {
    let line = games.first();
    let (above, _) = content.split_before(line.number);
    let is_discs = |line: NumberedLine| items(line.text).all(|it| Mark::known(it).is_some());
    let is_below_picture = above.lines().nth(2).is_some() || above.lines().any(is_discs);
    is_below_picture && line.text.contains(' ') && board::column_labels(line.text).is_some()
}
