//! Wording for the eye, or for the ear.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Voice {
    /// Beside a board of X and O.
    Written,
    /// On the full screen, where discs have no letters.
    Drawn,
    /// No grids, charts or symbols.
    Spoken,
}

impl Voice {
    pub fn choose<T>(self, written: T, spoken: T) -> T {
        match self {
            Voice::Written | Voice::Drawn => written,
            Voice::Spoken => spoken,
        }
    }

    /// For phrases that have asides in brackets, numbers with signs, or examples. The prompt takes
    /// the examples as they are spoken, too.
    pub fn adapt(self, phrase: &str) -> String {
        if self != Voice::Spoken {
            return phrase.to_owned();
        }
        let changes = [
            (" (", ", "),
            (")", ""),
            ("about +", "about plus "),
            ("+", " plus "),
            ("8x7", "8 by 7"),
            ("about -", "about minus "),
            ("`", ""),
        ];
        changes
            .into_iter()
            .fold(phrase.to_owned(), |text, (symbol, words)| {
                text.replace(symbol, words)
            })
    }
}
