//! The rules and the numbering that a text is read by.

use super::error::ImportError;
use crate::rules::{Numbering, Rules};

/// What links, tables and JSON call one of the rules, our own name first.
pub type Names = &'static [&'static str];
pub const COLUMNS: Names = &["columns", "cols", "width"];
pub const ROWS: Names = &["rows", "height"];
pub const CONNECT: Names = &["connect", "inarow"];

/// What applies where a text does not say.
#[derive(Clone, Copy, Debug, Default)]
pub struct Defaults {
    pub rules: Rules,
    pub numbering: Numbering,
}

impl Defaults {
    /// For a text that is known to count from 1.
    pub fn counted_from_one(self) -> Defaults {
        Defaults {
            numbering: Numbering::FromOne,
            ..self
        }
    }

    /// With as much of the rules as a text gives. `stated` looks for a number by any of its names.
    pub fn with_stated_rules(
        self,
        stated: impl Fn(Names) -> Result<Option<usize>, ImportError>,
    ) -> Result<Defaults, ImportError> {
        let rules = Rules::new(
            stated(COLUMNS)?.unwrap_or(self.rules.columns()),
            stated(ROWS)?.unwrap_or(self.rules.rows()),
            stated(CONNECT)?.unwrap_or(self.rules.connect()),
        )?;
        Ok(Defaults { rules, ..self })
    }
}
