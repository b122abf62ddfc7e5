//! A saved file in the making.

use std::fmt::{self, Display};

use super::syntax::{END, HEADING, first_format_with};

/// Prints in the oldest format that has all of its keys, which the most versions can open.
#[derive(Default)]
pub struct FileText {
    format: u64,
    fields: String,
}

impl FileText {
    pub fn add(&mut self, key: &str, value: impl Display) {
        self.format = self.format.max(first_format_with(key));
        self.fields += &format!("{key}: {value}\n");
    }
}

impl Display for FileText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{HEADING} {}\n{}{END}", self.format, self.fields)
    }
}
