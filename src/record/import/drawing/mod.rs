//! A board with a row to a line. Every line of the text is a row, a border, the labels or words,
//! and one that only looks like a row is a refusal.

mod rectangle;
mod row;

use super::cells::{Cells, TOP_FIRST};
use super::context::Context;
use super::error::{Result, agree, at, refuse};
use super::marks::{Mark, symbols};
use super::one_line;
use super::turn::is_prompt;
use super::words::{DELIMITERS, has_word, is_date, is_separator, items};
use crate::record::error::quoted;
use crate::record::game_record::Record;
use crate::record::moves::is_number;
use crate::record::passage::{Cut, NumberedLine, Passage, content};
use crate::rules::Rules;
pub use row::column_labels;
use row::{Row, is_frame};

const NOT_A_ROW: &str = "is not a row of the grid; if it is a title, start it with #";

enum Line<'a> {
    /// Or a comment.
    Empty,
    Row(Row<'a>),
    Border,
    /// The numbers or letters of this many columns.
    Labels(usize),
    /// `true` for moves or a link, which had better lead to the same position.
    Words(bool),
}

fn classify(line: NumberedLine<'_>, usual: Rules) -> Line<'_> {
    let (text, is_filler) = (line.text.trim(), content(line.text).is_none());
    // `0 1 2` is cells.
    let is_labels = |&it: &usize| it > 3 || !(is_filler || text.contains('0'));
    let is_moves = is_number(text) && text.len() > 2 && text.contains(|c| c > '2');
    let is_game = || is_moves || one_line::is_more_than_moves(text, usual);
    let is_border = |c| is_frame(c) || is_separator(c);
    let row = Row::find(line.number, line.text.trim_end_matches('\n'));
    // A row may start with `#`, and a spreadsheet's may be all blank.
    let is_whole = |it: &Row| it.fields.len() >= usual.columns() || it.wrapper.is_some();
    match (column_labels(text).filter(is_labels), row) {
        (Some(count), _) => Line::Labels(count),
        (_, Some(row)) if is_filler && is_whole(&row) => Line::Row(row),
        _ if is_filler => Line::Empty,
        (_, Some(row)) if !is_moves && (row.is_bare() || !is_game()) => Line::Row(row),
        _ if text.replace("\\n", "").chars().all(is_border) => Line::Border,
        _ => Line::Words(is_game()),
    }
}

pub fn is_drawn(line: NumberedLine, usual: Rules) -> bool {
    !matches!(classify(line, usual), Line::Empty | Line::Words(_))
}

/// The rows among the first hundred lines of `text` that say something.
pub fn rows(text: Passage<'_>, usual: Rules) -> impl Iterator<Item = Row<'_>> {
    let lines = text.raw_lines().filter(|it| it.text.len() > 1).take(100);
    lines.filter_map(move |line| match classify(line, usual) {
        // On a small board, one line can hold a whole position.
        Line::Row(row) if row.shown().count() != usual.cells() => Some(row),
        _ => None,
    })
}

/// Whether a row is no list of moves, and not blank either.
pub fn is_evident(row: &Row) -> bool {
    let is_column =
        |it: &str| matches!(it.as_bytes(), [b'1'..=b'9', ..] | [b'a'..=b'g' | b'A'..=b'G']);
    let is_blank = row.separator == ',' && row.shown().next().is_none();
    let is_drawn = row.has_blank_cell() || "|[".contains(row.separator);
    !is_blank && ((is_drawn && row.separator != ',') || !row.shown().all(is_column))
}

pub fn is_drawing(text: Passage, usual: Rules) -> bool {
    let rows = Vec::from_iter(rows(text, usual));
    let usual_ones = rows.iter().filter(|it| it.fields.len() == usual.columns());
    usual_ones.count() >= usual.rows() || rows.iter().filter(|it| is_evident(it)).count() > 2
}

/// The first board with the words that belong to it, and the rest.
pub fn cut_board(text: Passage<'_>, usual: Rules) -> Cut<'_> {
    let mut lines = text.raw_lines();
    let (mut has_title, mut is_closed, mut height, mut drawn) = (false, false, 0, 0);
    // Where the next board's title may start, and the first empty line below this board.
    let (mut title, mut gap) = (None, None);
    let is_cells = |it: &Row| !it.is_dashes() || it.shown().any(|it| "-_*+".contains(it));
    while let Some(line @ NumberedLine { number, .. }) = lines.next() {
        let below = || lines.clone().take(50).map(|it| classify(it, usual));
        let before_words = || below().take_while(|it| !matches!(it, Line::Words(_)));
        let rows_below =
            || before_words().filter(|it| matches!(it, Line::Row(row) if is_cells(row)));
        let is_whole = || height >= usual.rows() || height + rows_below().count() != usual.rows();
        let kind = classify(line, usual);
        match kind {
            Line::Row(_) | Line::Labels(_) if is_closed && rows_below().nth(1).is_some() => {
                return text.split_before(gap.or(title).unwrap_or(number));
            }
            Line::Labels(_) => is_closed |= height >= Rules::MIN_SIDE,
            Line::Row(ref row) => height += usize::from(is_cells(row)),
            // Words between two boards go where those of the first board are.
            Line::Words(_) if is_closed || (height >= Rules::MIN_SIDE && is_whole()) => {
                is_closed = true;
                title = title.or((has_title && !is_prompt(line.text)).then_some(number));
            }
            Line::Words(_) => has_title = true,
            Line::Empty if is_closed => gap = gap.or(Some(number)),
            // An empty line parts two boards of one height. Otherwise it is a stray one.
            Line::Empty if drawn == usual.rows() || (drawn > 4 && 2 * drawn != usual.rows()) => {
                let next = lines
                    .clone()
                    .take(50)
                    .skip_while(|it| content(it.text).is_none());
                if next.take_while(|&it| is_drawn(it, usual)).count() == drawn {
                    return text.split_before(number);
                }
            }
            _ => {}
        }
        drawn = (drawn + 1) * usize::from(!matches!(kind, Line::Empty | Line::Words(_)));
    }
    text.split_off("")
}

/// One board, as it was cut. A line with a game beside it tells how it came about.
pub fn parse(text: Passage, context: &mut Context) -> Result<Record> {
    let (mut rows, mut others, mut games, mut labels) = (vec![], vec![], vec![], None);
    let is_comment = |it: Row| it.fields.first() == Some(&"#") || it.words[0].contains('#');
    let is_commented = self::rows(text, context.usual).any(is_comment);
    for line in text.raw_lines() {
        match classify(line, context.usual) {
            Line::Row(_) if rows.len() > 60 => refuse!("a grid has at most 20 rows"),
            Line::Row(row) => rows.push(row),
            Line::Labels(count) => labels = Some(count),
            Line::Words(true) => games.push(line),
            Line::Words(false) => others.push(line),
            Line::Empty if is_commented && line.text.trim().len() > 3 => others.push(line),
            Line::Empty if has_word(line.text) => context.take_words(line.text)?,
            Line::Empty | Line::Border => {}
        }
    }
    rectangle::drop_borders(&mut rows);
    // Markdown rules a table off below its header.
    let is_table = labels.is_some() && rows.len() == context.usual.rows() + 1;
    if is_table && rows[0].separator == '|' && rows[0].is_dashes() {
        rows.remove(0);
    }
    let Some(middle) = rows.get(rows.len() / 2).cloned() else {
        refuse!("there is no grid here");
    };
    account_for(&others, &rows, context)?;
    context.has_history |= !games.is_empty();
    let is_plain = middle.wrapper != Some('|') && !"|[".contains(middle.separator);
    let usual = context.rules().unwrap_or(context.usual);
    let lines = rectangle::cells(rows, labels.unwrap_or(usual.columns()), usual.rows())?;
    let is_numbers = lines.iter().flatten().all(|it| it.is_number());
    let is_array = middle.wrapper == Some('[') || (is_numbers && is_plain && labels.is_none());
    let cells = Cells::in_lines(lines, (!is_array).then_some(TOP_FIRST))?;
    if let Some((width, count)) = cells.width.zip(labels).filter(|it| it.0 != it.1) {
        refuse!("the rows have {width} cells, but {count} columns are labelled");
    }
    let mut record = cells.read(context)?;
    for NumberedLine { number, text } in games {
        (context.usual, context.stated) = (record.game.rules(), [None; 3]);
        let told = one_line::parse(text.trim(), context).map_err(at(number))?;
        agree(["by this line", "by the grid"], &told, &record).map_err(at(number))?;
        record = told;
    }
    Ok(record)
}

/// Takes the words above, below and beside the `rows`, unless they may be a row too: without that
/// one, the board would pass for a lower one.
fn account_for(others: &[NumberedLine], rows: &[Row], context: &mut Context) -> Result<()> {
    let signs = std::collections::HashSet::<_>::from_iter(rows.iter().flat_map(Row::shown));
    let (first, last) = (&rows[0], &rows[rows.len() - 1]);
    let has_blanks =
        (rows.iter()).any(|it| it.has_blank_cell() || it.fields.len() != first.fields.len());
    // The other rows may all be empty, so the usual discs count too.
    let is_like_signs = |it: Mark| it.is_number() == signs.contains("0");
    let is_disc = |it: &str| Mark::known(it).is_some_and(is_like_signs) && it == it.to_uppercase();
    let is_cell = |it: &str| signs.contains(it) || is_disc(it);
    let is_like = |text: &str| {
        let (mut like, mut all) = (0, 0);
        let is_rule = |it: &str| it.contains("--") && !first.text.contains("--");
        for item in items(text)
            .take(100)
            .filter(|it| !is_rule(it) && !is_date(it))
        {
            let is_mixed = symbols(item).any(|it| signs.contains(it));
            let is_own = |it: &&str| is_cell(it) || (is_mixed && "xo".contains(it));
            let own = symbols(item).filter(is_own).count();
            let (own, length) = match symbols(item).count() {
                _ if is_cell(item) => (1, 1),
                length => (own, length),
            };
            like += own * usize::from(own == length || (own > 2 && own + 2 >= length));
            all += length;
        }
        let inner = text.trim().trim_end_matches(DELIMITERS);
        let parts = inner.matches(|c| "|│[(\t,;\"".contains(c)).count();
        let is_parted = (has_blanks && parts + usize::from(first.wrapper.is_some()) > 2)
            || (first.separator != ' ' && parts + 1 >= first.fields.len().max(4));
        // Pictures have names, whether they are set apart or run together.
        let like = like.max(text.matches("::").count() + text.matches(": :").count());
        is_parted || like >= 4.max(first.fields.len() / 2) || (like > 1 && 2 * like > all)
    };
    // Such as `heights: 0 0 1 2`, beside rows that have no words before them.
    let is_led = |it: &Row| has_word(it.words[0]);
    let may_lead = first.wrapper.is_some() || rows.len() == context.usual.rows();
    let is_apart =
        |it: &Row| is_led(it) && !rows.iter().all(is_led) && (it.line > first.line || !may_lead);
    let lines = others.iter().map(|it| {
        (
            it.number,
            it.text,
            (first.line..last.line).contains(&it.number),
        )
    });
    let sides = rows
        .iter()
        .flat_map(|row| row.words.map(|it| (row.line, it, is_apart(row))));
    for (line, text, is_misplaced) in lines.chain(sides) {
        if is_misplaced || is_like(text) {
            refuse!(at line, "{} {NOT_A_ROW}", quoted(text.trim()));
        } else if has_word(text) || !(first.line..=last.line).contains(&line) {
            context.take_words(text).map_err(at(line))?;
        }
    }
    Ok(())
}
