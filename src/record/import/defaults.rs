//! The rules and the numbering that a text is read by.

use crate::rules::{Numbering, Rules, RulesError};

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

    /// With as much of the rules as a text gives.
    pub fn with_rules(
        self,
        columns: Option<usize>,
        rows: Option<usize>,
        connect: Option<usize>,
    ) -> Result<Defaults, RulesError> {
        let rules = Rules::new(
            columns.unwrap_or(self.rules.columns()),
            rows.unwrap_or(self.rules.rows()),
            connect.unwrap_or(self.rules.connect()),
        )?;
        Ok(Defaults { rules, ..self })
    }
}
