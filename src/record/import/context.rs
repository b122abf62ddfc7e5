//! What a text is read by: the rules and the numbering in force, and what has stood around it.

use super::caption::{COLUMNS, CONNECT, Caption, Names, ROWS, SIZE};
use super::error::{Refusal, Result};
use crate::record::error::quoted;
use crate::rules::{Numbering, Rules};

#[derive(Clone, Default)]
pub struct Context {
    /// These two apply where the text does not say.
    pub rules: Rules,
    pub numbering: Numbering,
    pub caption: Caption,
    /// Words stood above the first game of the file.
    pub has_title: bool,
    /// An earlier board of the file was written column by column.
    pub is_by_columns: bool,
    /// The text is good as moves too, so it is no board by a far-fetched reading.
    pub is_also_moves: bool,
    /// Moves beside the board tell who began, so no hint is needed.
    pub has_history: bool,
}

impl Context {
    pub fn new(rules: Rules, numbering: Numbering) -> Context {
        Context {
            rules,
            numbering,
            ..Context::default()
        }
    }

    /// Takes as much of the rules as a text gives. `stated` looks for a value by any of its names.
    pub fn obey<'a>(&mut self, stated: impl Fn(Names) -> Result<Option<&'a str>>) -> Result<()> {
        let number = |names: Names| {
            let refusal = |text| Refusal::BadRule(names[0], quoted(text));
            let parse = |text: &'a str| text.parse().map_err(|_| refusal(text));
            stated(names)?.map(parse).transpose()
        };
        let [columns, rows, connect] = [number(COLUMNS)?, number(ROWS)?, number(CONNECT)?];
        if let Some(sized) = stated(SIZE)?.and_then(|size| resized(self.rules, size)) {
            // Programs differ on which of the two comes first.
            self.caption.doubts_rules = (sized.columns() != sized.rows()).then_some(true);
            self.rules = sized;
        }
        if columns.and(rows).and(connect).is_some() {
            self.caption.doubts_rules = Some(false);
        }
        self.rules = Rules::new(
            columns.unwrap_or(self.rules.columns()),
            rows.unwrap_or(self.rules.rows()),
            connect.unwrap_or(self.rules.connect()),
        )?;
        Ok(())
    }
}

/// The board of `8x7`, unless that is the `usual` one in either order.
fn resized(usual: Rules, size: &str) -> Option<Rules> {
    let (columns, rows) = size.split_once(['x', 'X', '×'])?;
    let (columns, rows) = (columns.trim().parse().ok()?, rows.trim().parse().ok()?);
    let is_usual = [(columns, rows), (rows, columns)].contains(&(usual.columns(), usual.rows()));
    let rules = Rules::new(columns, rows, usual.connect());
    rules.ok().filter(|_| !is_usual)
}
