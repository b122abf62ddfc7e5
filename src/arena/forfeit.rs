use std::fmt;

use crate::record::Fault;

/// How a bot failed to move, with all that its author needs to mend it. It prints as one sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Forfeit {
    /// The kind of failure.
    pub fault: Fault,
    /// What happened, such as `it gave no reply within 500 ms`.
    pub detail: String,
    /// The start of what the bot wrote for this move, safe to print.
    pub said: String,
    /// The last lines of its standard error, safe to print.
    pub stderr: Vec<String>,
    /// The likely mend.
    pub advice: &'static str,
}

impl Forfeit {
    pub(super) fn new(
        fault: Fault,
        detail: impl Into<String>,
        advice: &'static str,
    ) -> Box<Forfeit> {
        Box::new(Forfeit {
            fault,
            detail: detail.into(),
            said: String::new(),
            stderr: Vec::new(),
            advice,
        })
    }

    /// A saved game keeps nothing but the fault.
    pub(super) fn recalled(fault: Fault) -> Box<Forfeit> {
        let advice = "Play a game without resuming, to see the details.";
        Forfeit::new(fault, "that was in an earlier run", advice)
    }
}

impl fmt::Display for Forfeit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.fault.as_str(), self.detail)
    }
}

impl std::error::Error for Forfeit {}
