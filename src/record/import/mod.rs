//! The forms in which other programs and people write games. A text is first recognised, then cut
//! into games, and only then is each game parsed. Whatever stands around it goes into its context.

mod board_line;
mod cells;
mod closing;
mod context;
mod drawing;
mod error;
mod json;
mod marks;
mod move_list;
mod one_line;
mod table;
mod titles;
mod turn;
mod words;

use super::error::ReadError;
use super::game_record::{Assumption, Record};
use super::passage::{Cut, NumberedLine, Passage};
use super::saved;
use crate::rules::Rules;
pub use context::Context;
use error::{Refusal, Result, agree, at, refuse};
use marks::Mark;
use table::Header;
use words::{has_word, items};

pub enum Form {
    /// Values, each on a line or spread over several.
    Json,
    /// The items of one list.
    JsonList,
    /// Saved files, one after another.
    Saved,
    /// Anything, with labelled lines at the end of each game.
    Log,
    /// The rows below a header.
    Table(Box<Header>),
    /// Boards, with a row to a line.
    Drawing,
    /// On each line a whole game or position.
    GamePerLine,
    /// The moves of one game, spread over all the lines.
    MoveList,
}

impl Form {
    /// `None` if no game is left. Nothing is played.
    pub fn cut_game<'a>(&self, text: Passage<'a>, context: &Context) -> Result<Option<Cut<'a>>> {
        let usual = context.usual;
        Ok(match self {
            Form::Json => json::cut_value(text, context)?,
            Form::JsonList => json::cut_item(text)?,
            Form::Table(header) => header.cut_game(text)?,
            Form::Log => closing::cut_game(text, usual),
            _ if text.lines().next().is_none() && !drawing::is_drawing(text, usual) => None,
            Form::Drawing => Some(drawing::cut_board(text, usual)),
            _ if text.lines().next().is_none() => None,
            Form::Saved => Some(text.split_after(saved::is_end)),
            Form::GamePerLine => Some(cut_line(text, context)),
            Form::MoveList => Some(text.split_off("")),
        })
    }

    /// One game, as it was cut. What it shows of the whole `file` holds for the next.
    pub fn parse(&self, game: Passage, file: &mut Context) -> Result<Record, ReadError> {
        let context = &mut file.clone();
        file.remarks.clear();
        let has_comments = !matches!(self, Form::Saved | Form::Log | Form::Drawing);
        for line in game.raw_lines().filter(|_| has_comments) {
            let comment = line.text.split_once("# ").or(line.text.split_once("// "));
            let words = comment.map(|it| it.1).filter(|it| has_word(it));
            (context.take_words(words.unwrap_or_default())).map_err(at(line.number))?;
        }
        let first = game.first().number;
        let record = match self {
            Form::Saved => return saved::parse(game),
            Form::Log => closing::parse(game, context),
            Form::Json | Form::JsonList => json::parse(game, context),
            Form::Table(header) => header.parse(game, context),
            Form::Drawing => drawing::parse(game, context),
            Form::MoveList => move_list::parse(game, context),
            Form::GamePerLine => {
                let (line, below) = game.split_after(|_| true);
                context.take_words(below.text).map_err(at(first))?;
                one_line::parse(line.first().text, context)
            }
        };
        let mut record = record.map_err(|it| Refusal(if it.0 > 0 { it.0 } else { first }, it.1))?;
        let rules = record.game.rules();
        if context.has_stray_number && context.stated[2].is_none() && !matches!(self, Form::Log) {
            record.assumptions.push(Assumption::Rules(rules));
        }
        // The title of the first board may be that of the file.
        let kept = Rules::new(file.usual.columns(), file.usual.rows(), rules.connect());
        if let (Form::Drawing, Ok(kept)) = (self, kept) {
            file.usual = kept;
        }
        let by_columns = Assumption::Layout(cells::ORDERS[2].into());
        file.is_by_columns |= record.assumptions.contains(&by_columns);
        Ok(record)
    }
}

/// The first line, with the words below it unless they are the next game's title.
fn cut_line<'a>(text: Passage<'a>, context: &Context) -> Cut<'a> {
    let (game, rest) = text.split_after(|_| true);
    let is_whole = || one_line::is_more_than_moves(game.first().text, context.usual);
    let is_words = |line: &str| titles::is_caption(line, context.usual);
    if !(is_words(rest.first().text) && is_whole()) {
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
        return Ok(drawing::is_drawing(text, context.usual).then_some((Form::Drawing, text)));
    };
    let (form, games) = likeliest(text, content, context.usual);
    // Rows of 0, 1 and 2 can also be moves. One dash may part two moves, but several are cells.
    if matches!(form, Form::Drawing) && !text.text.contains("- -") && !text.text.contains("--") {
        let (other, moves) = as_moves(content, context.usual);
        let is_odd = drawing::rows(text, context.usual).count() != context.usual.rows();
        let mut sure = context.clone();
        sure.is_also_moves = true;
        if drawing::rows(text, context.usual).all(|it| it.line >= moves.first_line)
            && let Some(played) = first_of_all(&other, moves, context.clone())
            && let Some(drawn) =
                first_of_all(&form, games, sure).or_else(|| is_odd.then(|| played.clone()))
        {
            agree(["as a grid", "as moves"], &drawn, &played).map_err(at(moves.first_line))?;
            return Ok(Some((other, moves)));
        }
    } else if matches!(form, Form::GamePerLine | Form::MoveList) && is_footer(content, games) {
        refuse!(at games.first_line, "are these moves, or the columns of a board above?");
    }
    Ok(Some((form, games)))
}

/// Whether `start` is the beginning of a text whose lines must not be read each by itself.
pub fn spans_lines(start: Passage, context: &Context) -> bool {
    let first = start.first().text;
    let alone = recognise(Passage::whole(first), context).ok().flatten();
    let is_part =
        || (alone.as_ref()).is_none_or(|it| first_of_all(&it.0, it.1, context.clone()).is_none());
    match recognise(start, context) {
        Ok(None) => false,
        Ok(Some((Form::Json, _))) if first.starts_with('{') => !first.ends_with('}'),
        Ok(Some((Form::Json | Form::JsonList, _))) => is_part(),
        Ok(Some((Form::GamePerLine | Form::MoveList, _))) => {
            let is_row = drawing::rows(start, context.usual).any(|it| drawing::is_evident(&it));
            (is_row && is_part()) || (move_list::has_players(start) && first.contains("col"))
        }
        Ok(Some(_)) | Err(_) => true,
    }
}

/// `content` is `text` from its first line that says something.
fn likeliest<'a>(text: Passage<'a>, content: Passage<'a>, usual: Rules) -> (Form, Passage<'a>) {
    let (start, _) = content.split_before(content.first_line + 500);
    // The names in a saved file or a log may be anything, so they must not be searched for JSON.
    if saved::has_heading(start) && !start.first().text.starts_with('{') {
        return (Form::Saved, saved::without_titles(content));
    } else if closing::is_log(content, usual) {
        return (Form::Log, content);
    }
    let below_titles = || titles::below_each(content, usual);
    if let Some(value) = below_titles().find_map(|it| json::starts_json(it, usual)) {
        return json::items_of_list(value).map_or((Form::Json, value), |it| (Form::JsonList, it));
    }
    let is_drawing = drawing::is_drawing(text, usual);
    if saved::is_saved(start) && (!is_drawing || start.lines().any(|it| saved::is_end(it.text))) {
        return (Form::Saved, content);
    }
    match below_titles().find_map(|it| Header::of(it, usual)) {
        Some((header, rows)) => (Form::Table(header), rows),
        None if is_drawing => (Form::Drawing, text),
        None => as_moves(content, usual),
    }
}

fn as_moves(text: Passage<'_>, usual: Rules) -> (Form, Passage<'_>) {
    let text = titles::without_titles(text, usual);
    let is_game = |it: NumberedLine| one_line::is_whole_game(it.text, usual);
    let is_per_line = text.lines().nth(1).is_none() || text.lines().any(is_game);
    match is_per_line && !move_list::has_players(text) {
        true => (Form::GamePerLine, text),
        false => (Form::MoveList, text),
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
    is_below_picture && line.text.contains(' ') && drawing::column_labels(line.text).is_some()
}
